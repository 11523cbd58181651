//! `empty: nearest`: the occupied cells that lie nearest to empty ones.

use ndarray::Array2;

use crate::model::neighbours::Neighbours;

/// An `f32` holds whole numbers exactly up to here.
const EXACT: i32 = 1 << f32::MANTISSA_DIGITS;

/// For one set of occupied cells, each of which has a coordinate per axis.
pub struct Nearest {
    points: Array2<f32>,
    neighbours: Neighbours,
}

/// Clamping only brings cells closer, so it rules none out wrongly.
fn as_points(cells: &[i32], axes: usize) -> Array2<f32> {
    let values = cells.iter().map(|&at| at.clamp(-EXACT, EXACT) as f32);
    Array2::from_shape_vec((cells.len() / axes, axes), values.collect()).expect("whole cells")
}

impl Nearest {
    pub fn new(occupied: &[i32], axes: usize) -> Self {
        Self {
            points: as_points(occupied, axes),
            neighbours: Neighbours::default(),
        }
    }

    /// For each empty cell, all the neurons at the least distance, so that the order of rows plays
    /// no part. They are in rising order.
    pub fn find(&self, occupied: &[i32], empty: &[i32]) -> Vec<Vec<u32>> {
        let axes = self.points.ncols();
        let queries = as_points(empty, axes);
        let mut found = vec![(f64::MAX, Vec::new()); queries.nrows()];
        (self.neighbours).search(self.points.view(), queries.view(), &mut |query, neuron| {
            let pairs = occupied[neuron * axes..][..axes]
                .iter()
                .zip(&empty[query * axes..]);
            let distance: f64 = pairs
                .map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2))
                .sum();
            let (least, nearest) = &mut found[query];
            if distance < *least {
                *least = distance;
                nearest.clear();
            }
            nearest.extend((distance == *least).then_some(neuron as u32));
            *least as f32
        });
        let sorted = |(_, mut nearest): (f64, Vec<u32>)| {
            nearest.sort_unstable();
            nearest
        };
        found.into_iter().map(sorted).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::Nearest;

    #[test]
    fn the_nearest_cells_are_those_of_a_full_search_with_all_their_ties() {
        let mut random = crate::random::stream(1, "test");
        for (axes, low, high) in [
            (2, -30, 30),
            (5, -2, 3),
            (40, 0, 2),
            (2, 1 << 30, (1 << 30) + 9),
        ] {
            let [occupied, empty] = [150, 450].map(|cells| {
                Vec::from_iter((0..cells * axes).map(|_| random.random_range(low..high)))
            });
            let (found, mut ties) = (Nearest::new(&occupied, axes).find(&occupied, &empty), 0);
            for (cell, found) in empty.chunks(axes).zip(found) {
                let distance = |other: &[i32]| -> i32 {
                    other.iter().zip(cell).map(|(a, b)| (a - b).pow(2)).sum()
                };
                let least = occupied.chunks(axes).map(distance).min();
                let all = (0..).zip(occupied.chunks(axes));
                let wanted = all.filter(|(_, other)| Some(distance(other)) == least);
                assert_eq!(found, Vec::from_iter(wanted.map(|(neuron, _)| neuron)));
                ties += found.len() - 1;
            }
            assert!(ties > 0);
        }
    }
}
