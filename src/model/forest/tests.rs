use ndarray::{Array2, ArrayView2};
use rand::RngExt;
use serde_json::{Value, from_value, json};

use super::ForestSettings;
use crate::data::{Samples, Targets};
use crate::model::{Learner, Method, Problem, conformance};

fn method(settings: Value) -> Method {
    from_value(json!({"forest": settings})).unwrap()
}

fn reference() -> Value {
    serde_json::from_str(include_str!(
        "../../../tests/fixtures/scikit-learn-trees.json"
    ))
    .unwrap()
}

/// The reference's training rows, and its test rows.
fn reference_rows(regression: bool) -> [Samples; 2] {
    let all = reference();
    let x = Array2::from(from_value::<Vec<[f32; 4]>>(all["x"].clone()).unwrap());
    let labels = from_value(all["classes"].clone()).unwrap();
    let y = match regression {
        true => Targets::Values(from_value(all["values"].clone()).unwrap()),
        false => Targets::Classes { labels, count: 3 },
    };
    let all = Samples { x, y, image: None };
    [0..240, 240..260].map(|rows| all.select(&Vec::from_iter(rows)))
}

fn balanced(data: &Samples) -> Vec<f32> {
    let sizes = data.y.class_sizes(0..data.rows());
    let even = data.rows() as f32 / sizes.len() as f32;
    sizes.iter().map(|&size| even / size as f32).collect()
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f32>, wanted: &Value) {
    let (found, wanted) = (
        Vec::from_iter(found),
        from_value::<Vec<f32>>(wanted.clone()).unwrap(),
    );
    let is_close = found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 2e-4);
    assert!(
        is_close && found.len() == wanted.len(),
        "{found:?} for {wanted:?}"
    );
}

#[test]
fn one_tree_on_all_rows_is_scikit_learns() {
    let keys =
        json!({"trees": 1, "bootstrap": false, "max_features": 4, "max_depth": 4, "min_leaf": 8});
    for name in ["tree", "balanced_tree", "regression_tree"] {
        let ([data, test], wanted) = (
            reference_rows(name == "regression_tree"),
            &reference()[name],
        );
        let weights = if name == "balanced_tree" {
            balanced(&data)
        } else {
            Vec::new()
        };
        let learner = conformance::train_weighted(&method(keys.clone()), &data, &weights);
        let forest = learner.inside().forest().unwrap();
        assert_close(learner.predict(test.x.view()).outputs, &wanted["outputs"]);
        assert_close(
            forest.gains.iter().map(|&gain| gain as f32),
            &wanted["importances"],
        );
        assert_eq!(forest.trees[0].leaves(), wanted["leaves"]);
        assert_eq!(forest.trees[0].depth(), 4);
    }
}

#[test]
fn balanced_linear_is_scikit_learns() {
    let ([data, test], linear) = (
        reference_rows(false),
        from_value(json!({"linear": {}})).unwrap(),
    );
    let learner = conformance::train_weighted(&linear, &data, &balanced(&data));
    let wanted = &reference()["balanced_linear"]["outputs"];
    assert_close(learner.predict(test.x.view()).outputs, wanted);
}

#[test]
fn neither_slices_nor_threads_change_a_tree() {
    // Enough rows and inputs for trees to be grown side by side.
    let mut random = crate::random::stream(1, "test");
    let x = Array2::from_shape_simple_fn((1_100, 30), || random.random::<f32>());
    let y = Targets::Values(x.rows().into_iter().map(|row| row[0] * row[1]).collect());
    let (data, keys) = (
        Samples { x, y, image: None },
        json!({"trees": 4, "max_depth": 3}),
    );
    let settings: ForestSettings = from_value(keys.clone()).unwrap();
    let wanted = conformance::train(&method(keys), &data, 1, 1).save().0;
    for threads in [1, 3] {
        let mut forest = settings.start(&Problem::of(&data), data.rows(), 1);
        forest.training.as_mut().unwrap().values_per_slice = 3_000;
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
        let slices = pool.build().unwrap().install(|| {
            let slice = |_: &usize| {
                forest.learn(&data, &[]);
                forest.training.is_some()
            };
            (0..).take_while(slice).count()
        });
        assert!(slices > 50 && forest.save().0 == wanted, "{slices}");
    }
}

fn tree_on(values: &[f32], labels: Vec<u32>) -> impl Fn(&[f32]) -> Vec<usize> + use<> {
    let column = |values: &[f32]| {
        ArrayView2::from_shape((values.len(), 1), values)
            .unwrap()
            .to_owned()
    };
    let data = Samples {
        x: column(values),
        y: Targets::Classes { labels, count: 2 },
        image: None,
    };
    let learner = conformance::train(
        &method(json!({"trees": 1, "bootstrap": false})),
        &data,
        1,
        1_000,
    );
    move |values| {
        let answers = learner.predict(column(values).view());
        Vec::from_iter((0..values.len()).flat_map(|row| answers.class(row)))
    }
}

#[test]
fn a_threshold_parts_neighbouring_floats_but_not_the_two_zeros() {
    let one = 1f32.next_up();
    let values = [-1e15, -0.0, 0.0, 0.0, one, one.next_up()];
    assert_eq!(
        tree_on(&values, vec![0, 0, 1, 1, 0, 1])(&values),
        [0, 1, 1, 1, 0, 1]
    );
}

#[test]
fn values_that_share_a_rank_stay_on_one_side() {
    let values = Vec::from_iter((0..1 << 17).rev().map(|value| value as f32));
    let labels = values.iter().map(|&value| u32::from(value >= 70_000.0));
    assert_eq!(
        tree_on(&values, labels.collect())(&[69_999.4, 69_999.6]),
        [0, 1]
    );
}

#[test]
fn a_damaged_forest_is_refused_or_still_answers() {
    let ([data, test], method) = (
        reference_rows(false),
        method(json!({"trees": 2, "max_depth": 2})),
    );
    let (learner, problem) = (conformance::train(&method, &data, 1, 1), Problem::of(&data));
    let mut refused = 0;
    for (name, (_, _, bytes)) in learner.save().0 {
        for place in (0..bytes.len()).step_by(4) {
            for word in [0, 1, 3, 6, 99, -1, -99, i32::MAX, i32::MIN] {
                let mut tensors = learner.save();
                tensors.0.get_mut(&name).unwrap().2[place..place + 4]
                    .copy_from_slice(&word.to_le_bytes());
                let Ok(loaded) = method.load(&problem, &tensors) else {
                    refused += 1;
                    continue;
                };
                let outputs = loaded.predict(test.x.view()).outputs;
                assert!(outputs.iter().all(|output| output.is_finite()), "{name}");
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn its_size_is_bounded_on_very_many_rows() {
    let problem = Problem::of(&reference_rows(true)[0]);
    let outline = method(json!({})).outline(&problem, 16_000_000);
    assert!(outline.cost.bytes < 2 << 30);
    assert!(
        method(json!({"min_leaf": 1}))
            .build(&problem, 16_000_000, 1)
            .is_err()
    );
}
