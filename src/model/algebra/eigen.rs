//! Eigenvalues of symmetric matrices: Householder's reduction to a tridiagonal matrix, then QL
//! iterations with implicit shifts. Eigenvectors are wanted only of tiny ones, by Jacobi's rotations.

use ndarray::{Array1, Array2, s};

const MAX_ITERATIONS: usize = 50;

/// The diagonal and the elements beside it, of a matrix with the same eigenvalues.
fn tridiagonal(mut a: Array2<f64>) -> (Vec<f64>, Vec<f64>) {
    let mut beside = vec![0.0; a.nrows()];
    for (k, beside) in beside
        .iter_mut()
        .enumerate()
        .take(a.nrows().saturating_sub(1))
    {
        let mut v = a.slice(s![k, k + 1..]).to_owned();
        *beside = -v.dot(&v).sqrt().copysign(v[0]);
        v[0] -= *beside;
        let length = v.dot(&v).sqrt();
        if !length.is_normal() {
            continue;
        }
        v /= length;
        let mut rest = a.slice_mut(s![k + 1.., k + 1..]);
        let p = rest.dot(&v);
        let q = (&p - &v * v.dot(&p)) * 2.0;
        for (i, mut row) in rest.rows_mut().into_iter().enumerate() {
            row.scaled_add(-v[i], &q);
            row.scaled_add(-q[i], &v);
        }
    }
    (a.diag().to_vec(), beside)
}

/// In no order.
pub fn eigenvalues(a: Array2<f64>) -> Vec<f64> {
    let (mut d, mut e) = tridiagonal(a);
    let negligible = f64::EPSILON
        * d.iter()
            .chain(&e)
            .fold(0.0, |most: f64, own| most.max(own.abs()));
    for low in 0..d.len() {
        for _ in 0..MAX_ITERATIONS {
            let high = (low..d.len() - 1)
                .find(|&i| e[i].abs() <= negligible)
                .unwrap_or(d.len() - 1);
            if high == low {
                break;
            }
            let half_gap = (d[low + 1] - d[low]) / (2.0 * e[low]);
            let mut g =
                d[high] - d[low] + e[low] / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
            let (mut sine, mut cosine, mut p) = (1.0, 1.0, 0.0);
            for i in (low..high).rev() {
                let (f, b) = (sine * e[i], cosine * e[i]);
                e[i + 1] = (f * f + g * g).sqrt().max(f64::MIN_POSITIVE);
                (sine, cosine) = (f / e[i + 1], g / e[i + 1]);
                g = d[i + 1] - p;
                let r = (d[i] - g) * sine + 2.0 * cosine * b;
                p = sine * r;
                d[i + 1] = g + p;
                g = cosine * r - b;
            }
            (d[low], e[low], e[high]) = (d[low] - p, g, 0.0);
        }
    }
    d
}

/// The eigenvalues, and the eigenvectors as columns.
pub fn eigenvectors(mut a: Array2<f64>) -> (Array1<f64>, Array2<f64>) {
    const SWEEPS: usize = 12;
    let mut vectors = Array2::eye(a.nrows());
    let pairs = Vec::from_iter((0..a.nrows()).flat_map(|q| (0..q).map(move |p| (p, q))));
    for &(p, q) in pairs.iter().cycle().take(SWEEPS * pairs.len()) {
        let (sine, cosine) = (0.5 * (2.0 * a[[p, q]] / (a[[q, q]] - a[[p, p]])).atan()).sin_cos();
        let rotate = |mut matrix: ndarray::ArrayViewMut2<f64>| {
            for mut row in matrix.rows_mut() {
                (row[p], row[q]) = (
                    cosine * row[p] - sine * row[q],
                    sine * row[p] + cosine * row[q],
                );
            }
        };
        if a[[p, q]] != 0.0 {
            rotate(a.view_mut());
            rotate(a.view_mut().reversed_axes());
            rotate(vectors.view_mut());
        }
    }
    (a.diag().to_owned(), vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_give_back_the_matrix_even_if_it_is_singular() {
        let factor = Array2::from_shape_fn((9, 6), |(i, j)| ((i * i + 3 * j * i + j) as f64).sin());
        let a = factor.dot(&factor.t());
        let (values, vectors) = eigenvectors(a.clone());
        assert!(
            ((&vectors * &values).dot(&vectors.t()) - &a)
                .iter()
                .all(|miss| miss.abs() < 1e-10)
        );
        let mut both = [values.to_vec(), eigenvalues(a)];
        both.iter_mut().for_each(|own| own.sort_by(f64::total_cmp));
        assert!(
            both[0]
                .iter()
                .zip(&both[1])
                .all(|(a, b)| (a - b).abs() < 1e-10),
            "{both:?}"
        );
    }
}
