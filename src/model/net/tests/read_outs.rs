use ndarray::{Array1, Array2, Axis, s};
use serde_json::json;

use super::*;
use crate::model::cells::temperature;
use crate::score::{Metric, scores};

/// Ridge regression with an unpenalised intercept, by Gauss-Jordan elimination in `f64`.
fn ridge_answers(
    x: &Array2<f32>,
    t: &Array2<f32>,
    lambda: f64,
    test: ArrayView2<f32>,
) -> Array2<f32> {
    let (x, t) = (x.mapv(f64::from), t.mapv(f64::from));
    let (means, shares) = (x.mean_axis(Axis(0)).unwrap(), t.mean_axis(Axis(0)).unwrap());
    let (x, width) = (x - &means, means.len());
    let system = x.t().dot(&x) + Array2::<f64>::eye(width) * lambda;
    let mut both = ndarray::concatenate![Axis(1), system, x.t().dot(&t)];
    for k in 0..width {
        let pivot = &both.row(k) / both[[k, k]];
        both.rows_mut()
            .into_iter()
            .for_each(|mut row| row -= &(&pivot * row[k]));
        both.row_mut(k).assign(&pivot);
    }
    ((test.mapv(f64::from) - means).dot(&both.slice(s![.., width..])) + shares)
        .mapv(|value| value as f32)
}

/// The read-out alone, with the rows in this order.
fn read_in_order(ridge: f64, data: &Samples, rows: &[usize]) -> Box<dyn Learner> {
    let (method, problem) = (
        method(json!({"layers": [], "ridge": ridge})),
        Problem::of(data),
    );
    let mut learner = method.build(&problem, rows.len(), 1).unwrap();
    for (position, phase) in method.schedule(&problem, rows.len()).iter().enumerate() {
        learner.begin_phase(position);
        match phase.feed {
            Feed::Steps(steps) => (0..steps).for_each(|step| _ = learner.step(step, data, rows)),
            Feed::Rows { .. } => learner.learn(data, rows),
        }
    }
    learner
}

/// `λ` for unscaled features: the ridge times all of their variance.
fn lambda(ridge: f64, x: &Array2<f32>) -> f64 {
    ridge * f64::from(x.var_axis(Axis(0), 0.0).sum())
}

#[test]
fn decorrelated_is_ridge_regression_in_any_order() {
    // Primal and dual, each within one panel and past it.
    for (rows, width) in [(50, 6), (500, 200), (20, 45), (195, 200)] {
        let x = normal(rows, width, 1) * Array1::linspace(0.5, 3.0, width) + 20.0;
        let values = &x.column(0) - &x.column(1) + normal(rows, 1, 2).column(0) + 3.0;
        let (test, t) = (
            normal(9, width, 3) + 20.0,
            values.clone().insert_axis(Axis(1)),
        );
        let wanted = ridge_answers(&x, &t, lambda(0.05, &x), test.view());
        let mut sorted = Vec::from_iter(0..rows);
        sorted.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        let y = Targets::Values(values.to_vec());
        let data = Samples { x, y, image: None };
        for order in [Vec::from_iter(0..rows), sorted] {
            let found = read_in_order(0.05, &data, &order).predict(test.view());
            assert_close(found.outputs.view(), wanted.view(), 1e-3);
        }
    }
}

#[test]
fn the_temperature_is_fitted_on_rows_left_out_one_at_a_time() {
    for (rows, width) in [(30, 8), (18, 25)] {
        let (mut x, y) = (normal(rows, width, 1), classes(rows, 3));
        (0..rows).for_each(|row| x[[row, row % 3]] += 2.5);
        let t = Array2::from_shape_fn((rows, 3), |(row, class)| y.wanted(row, class));
        let (lambda, mut left_out) = (lambda(0.1, &x), t.clone());
        for (row, mut answer) in left_out.rows_mut().into_iter().enumerate() {
            let others = Vec::from_iter((0..rows).filter(|&other| other != row));
            let [others_x, others_t] = [&x, &t].map(|all| all.select(Axis(0), &others));
            answer.assign(
                &ridge_answers(&others_x, &others_t, lambda, x.slice(s![row..=row, ..])).row(0),
            );
        }
        let (gain, mut wanted) = (
            temperature::fit_gain(&left_out, &[], &y),
            ridge_answers(&x, &t, lambda, x.view()),
        );
        for row in wanted.rows_mut() {
            temperature::apply(row.into_slice().unwrap(), gain, &[]);
        }
        let data = Samples { x, y, image: None };
        let found = read_in_order(0.1, &data, &Vec::from_iter(0..rows)).predict(data.x.view());
        assert_close(found.outputs.view(), wanted.view(), 2e-3);
    }
}

#[test]
fn a_class_weight_counts_as_that_many_copies_of_a_row() {
    for (rows, width) in [(30, 8), (18, 25)] {
        let (mut x, y) = (normal(rows, width, 1), classes(rows, 3));
        (0..rows).for_each(|row| x[[row, row % 3]] += 2.5);
        let t = Array2::from_shape_fn((rows, 3), |(row, class)| y.wanted(row, class));
        let copies = |left_out: usize| {
            let kept = (0..rows).filter(|&row| row != left_out);
            let kept = Vec::from_iter(kept.flat_map(|row| vec![row; [1, 1, 4][row % 3]]));
            [&x, &t].map(|all| all.select(Axis(0), &kept))
        };
        // A copy has the weight ½, which is the same as twice the ridge.
        let ([all_x, all_t], mut left_out) = (copies(rows), t.clone());
        let lambda = 2.0 * lambda(0.1, &all_x);
        for (row, mut answer) in left_out.rows_mut().into_iter().enumerate() {
            let [others_x, others_t] = copies(row);
            let own = x.slice(s![row..=row, ..]);
            answer.assign(&ridge_answers(&others_x, &others_t, lambda, own).row(0));
        }
        let gain = temperature::fit_gain(&left_out, &[], &y);
        let mut wanted = ridge_answers(&all_x, &all_t, lambda, x.view());
        for row in wanted.rows_mut() {
            temperature::apply(row.into_slice().unwrap(), gain, &[]);
        }
        let (data, method) = (
            Samples { x, y, image: None },
            method(json!({"layers": [], "ridge": 0.1})),
        );
        let found = conformance::train_weighted(&method, &data, &[0.5, 0.5, 2.0]);
        assert_close(
            found.predict(data.x.view()).outputs.view(),
            wanted.view(),
            2e-3,
        );
    }
}

#[test]
fn hebb_answers_with_the_nearest_class_mean() {
    let (mut x, y) = (normal(60, 5, 1), classes(60, 3));
    (0..60).for_each(|row| x[[row, row % 3]] += 1.5);
    let means = x.to_shape((20, 3, 5)).unwrap().mean_axis(Axis(0)).unwrap();
    let network = train(
        json!({"layers": [], "readout": "hebb"}),
        &Samples { x, y, image: None },
    );
    let test = normal(100, 5, 2);
    let answers = network.predict(test.view());
    for (row, x) in test.rows().into_iter().enumerate() {
        let distances = (&means - &x).pow2().sum_axis(Axis(1));
        let nearest = (0..3).min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
        assert_eq!(answers.class(row), nearest);
    }
}

#[test]
fn every_read_out_learns_a_regression() {
    let wave = |seed| {
        let x = normal(400, 2, seed);
        let y = Targets::Values(
            x.rows()
                .into_iter()
                .map(|x| x[0] + 0.5 * (2.0 * x[1]).sin())
                .collect(),
        );
        Samples { x, y, image: None }
    };
    for (readout, least) in [
        ("hebb", 0.7),
        ("decorrelated", 0.97),
        ("tiles", 0.8),
        ("three_factor", 0.85),
    ] {
        let network = train(
            json!({"layers": [{"units": 64}], "readout": readout, "epochs": 5}),
            &wave(1),
        );
        let score = scores(&network.predict(wave(2).x.view()), &wave(2).y, None)[&Metric::R2];
        assert!(score > least, "{readout}: {score}");
    }
}

#[test]
fn a_preview_answers_before_the_read_out_has_seen_a_row() {
    let (data, test) = (stripes(60, 1), stripes(40, 3));
    let (method, problem) = (
        method(json!({"layers": [{"filters": 48, "pool": 7}, {"units": 9}]})),
        Problem::of(&data),
    );
    let mut learner = method.build(&problem, 60, 1).unwrap();
    let Feed::Steps(steps) = method.schedule(&problem, 60)[0].feed else {
        panic!("whitening comes first");
    };
    learner.begin_phase(0);
    (0..steps).for_each(|step| _ = learner.step(step, &data, &Vec::from_iter(0..60)));
    learner.preview(&data);
    let answers = learner.predict(test.x.view());
    let accuracy = scores(&answers, &test.y, None)[&Metric::Accuracy];
    assert!(accuracy > 0.9, "{accuracy}");
    let loaded = method.load(&problem, &learner.save()).unwrap();
    assert_eq!(loaded.predict(test.x.view()), answers);
}
