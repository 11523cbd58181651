use ndarray::{Array2, array};
use rand::RngExt;
use serde_json::{Value, json};

use crate::data::{Samples, Targets};
use crate::model::{Learner, conformance};
use crate::score::{Answer, Metric, scores, softmax};

fn train(
    method: Value,
    x: Array2<f32>,
    labels: Vec<u32>,
    count: usize,
) -> (Box<dyn Learner>, Samples) {
    let data = Samples {
        x,
        y: Targets::Classes { labels, count },
        image: None,
    };
    let learner = conformance::train(&serde_json::from_value(method).unwrap(), &data, 0, 10_000);
    (learner, data)
}

/// The long run and strong decay make Oja's lazy scale wrap several times.
#[test]
fn every_rule_matches_its_formula_written_out() {
    let mut random = crate::random::stream(0, "test");
    let x = Array2::from_shape_simple_fn((900, 3), || random.random_range(-1.0..1.0f32));
    let labels: Vec<u32> = (0..900).map(|_| random.random_range(0..3)).collect();
    for rule in ["hebb", "oja", "covariance", "bcm", "three_factor"] {
        let (rate, beta, tau) = (0.5, 0.4, 7.0);
        let (mut weights, mut totals, mut thresholds) =
            (Array2::<f32>::zeros((3, 3)), [0.0; 3], [0.0; 3]);
        for (row, (r, &label)) in x.rows().into_iter().zip(&labels).enumerate() {
            let mut p = r.dot(&weights).to_vec();
            softmax(&mut p);
            for j in 0..3 {
                let t = f32::from(label as usize == j);
                totals[j] += t;
                for i in 0..3 {
                    weights[[i, j]] += match rule {
                        "hebb" => rate * t * r[i],
                        "oja" => rate * t * r[i] - beta * t * t * weights[[i, j]],
                        "covariance" => rate * (t - totals[j] / (row + 1) as f32) * r[i],
                        "bcm" => rate * t * (t - thresholds[j]) * r[i],
                        _ => rate * (t - p[j]) * r[i],
                    };
                }
                thresholds[j] += (t * t - thresholds[j]) / tau;
            }
        }
        let settings =
            json!({"hebb": {"rule": rule, "learning_rate": rate, "beta": beta, "tau": tau}});
        let (learner, _) = train(settings, x.clone(), labels.clone(), 3);
        assert!(
            (&learner.inside().parts()[0].weights - &weights)
                .iter()
                .all(|gap| gap.abs() < 1e-3),
            "{rule}"
        );
    }
}

#[test]
fn an_empty_cell_follows_its_policy() {
    for (empty, answer, class) in [
        ("abstain", Answer::Abstained, None),
        ("majority", Answer::Fallback, Some(1)),
        ("nearest", Answer::Fallback, Some(0)),
    ] {
        let (learner, _) = train(
            json!({"mcells": {"s": 1, "empty": empty}}),
            array![[-0.5], [5.1], [5.2]],
            vec![0, 1, 1],
            2,
        );
        let found = learner.predict(array![[0.5], [5.9]].view());
        assert_eq!(
            (found.answers[0], found.class(0)),
            (answer, class),
            "{empty}"
        );
        assert_eq!(found.outputs.row(1).to_vec(), [0.5 / 3.0, 2.5 / 3.0]);
    }
}

#[test]
fn tiles_falls_back_to_the_class_shares() {
    let (learner, _) = train(
        json!({"tiles": {"axes": "raw"}}),
        array![[0.0], [1.0], [1.1]],
        vec![0, 1, 1],
        2,
    );
    let found = learner.predict(array![[1e4]].view());
    assert_eq!(
        (found.answers[0], found.class(0)),
        (Answer::Fallback, Some(1))
    );
}

/// Every function from three bits to three classes is tried.
#[test]
fn theorem_1_lookup_reaches_the_least_possible_training_error() {
    let mut random = crate::random::stream(0, "test");
    for _ in 0..20 {
        let rows: Vec<(u32, u32)> = (0..40)
            .map(|_| (random.random_range(0..8), random.random_range(0..3)))
            .collect();
        let right = |function: u32| {
            rows.iter()
                .filter(|&&(input, label)| function / 3u32.pow(input) % 3 == label)
                .count()
        };
        let best = (0..3u32.pow(8)).map(right).max().unwrap();
        let x = Array2::from_shape_fn((40, 3), |(row, bit)| (rows[row].0 >> bit & 1) as f32);
        let (learner, data) = train(
            json!({"lookup": {}}),
            x,
            rows.iter().map(|row| row.1).collect(),
            3,
        );
        assert_eq!(
            scores(&learner.predict(data.x.view()), &data.y, None)[&Metric::Accuracy],
            best as f64 / 40.0
        );
    }
}

/// The spread is wide, so that rows fall both inside and outside the dense table.
#[test]
fn mcells_counts_each_row_in_its_own_cell() {
    let mut random = crate::random::stream(0, "test");
    let roundings = [
        ("floor", f32::floor as fn(f32) -> f32),
        ("toward_zero", f32::trunc),
    ];
    for (rounding, round) in roundings {
        for (axes, reach) in [(1, 6_000.0), (2, 50.0), (3, 6.0), (4, 3.0), (5, 1.0f32)] {
            let x = Array2::from_shape_simple_fn((1_500, axes), || {
                reach * random.random_range(-1.0..1.0f32).powi(3)
            });
            let cells = x.mapv(|x| round(2.0 * x));
            let labels: Vec<u32> = (0..1_500).map(|_| random.random_range(0..2)).collect();
            let (mut learner, data) = train(
                json!({"mcells": {"s": 2, "rounding": rounding}}),
                x,
                labels.clone(),
                2,
            );
            learner.learn(&data, &Vec::from_iter((0..1_500).rev()));
            for row in (0..1_500).step_by(7) {
                let mut counts = [0.0; 2];
                for other in (0..1_500).filter(|&other| cells.row(other) == cells.row(row)) {
                    counts[labels[other] as usize] += 2.0;
                }
                let found = learner
                    .inside()
                    .cells()
                    .unwrap()
                    .cell_at(data.row(row))
                    .unwrap()
                    .weights;
                assert_eq!(found, counts, "{rounding} in {axes} axes");
            }
        }
    }
}
