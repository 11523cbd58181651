//! What every method must do, under every rule: learn, follow its seed, ignore how rows are
//! sliced, and survive saving.

use ndarray::Array2;
use rand::RngExt;
use serde_json::{Value, json};

use super::{Feed, Learner, Method, Problem};
use crate::data::{ImageShape, Samples, Targets};
use crate::score::{Metric, scores};

/// Few distinct inputs, so that even `lookup` meets its test rows.
fn samples(regression: bool, seed: u64) -> Samples {
    let mut random = crate::random::stream(seed, "test");
    let x =
        Array2::from_shape_simple_fn(
            (300, 4),
            || if random.random_bool(0.5) { 1.0 } else { -1.0 },
        );
    let y = match regression {
        true => Targets::Values(
            x.rows()
                .into_iter()
                .map(|row| 0.7 * (row[0] - row[1]))
                .collect(),
        ),
        false => Targets::Classes {
            labels: x
                .column(0)
                .iter()
                .map(|&value| u32::from(value > 0.0))
                .collect(),
            count: 2,
        },
    };
    Samples { x, y, image: None }
}

fn methods(regression: bool) -> Vec<Method> {
    let rules: &[&str] = if regression {
        &["hebb", "three_factor"]
    } else {
        &["hebb", "oja", "covariance", "bcm", "three_factor"]
    };
    let variants = |key: &&str| -> Vec<Value> {
        match *key {
            "hebb" | "lookup" | "mcells" | "tiles" => rules
                .iter()
                .map(|rule| json!({*key: {"rule": rule, "epochs": 3}}))
                .collect(),
            "mlp" => vec![
                json!({"mlp": {"dropout": 0.1, "epochs": 30}}),
                json!({"mlp": {"feedback": "random", "schedule": "cosine", "learning_rate": 0.01, "epochs": 10}}),
                json!({"mlp": {"feedback": "direct", "hidden": [32, 32], "epochs": 30}}),
                json!({"mlp": {"feedback": "learned", "hidden": [32, 32], "epochs": 30}}),
                json!({"mlp": {"feedback": "local", "hidden": [32, 32], "learning_rate": 0.005, "epochs": 30}}),
                json!({"mlp": {"rule": "predictive", "hidden": [32, 32], "epochs": 30}}),
                json!({"mlp": {"rule": "equilibrium", "hidden": [32, 32], "epochs": 30}}),
                json!({"mlp": {"rule": if regression { "none" } else { "forward_forward" }}}),
            ],

            "hebbnet" => vec![json!({"hebbnet": {"layers": [{"units": 16}], "epochs": 3}})],
            _ => vec![json!({*key: {}})],
        }
    };
    Method::KEYS
        .iter()
        .flat_map(variants)
        .map(|value| serde_json::from_value(value).unwrap())
        .collect()
}

/// Follows the schedule as the engine does, with a preview wherever a curve might take one.
pub fn train(
    method: &Method,
    data: &Samples,
    seed: u64,
    batches_per_slice: usize,
) -> Box<dyn Learner> {
    let learner = method.build(&Problem::of(data), data.rows(), seed).unwrap();
    follow_schedule(method, learner, data, batches_per_slice)
}

pub fn train_weighted(method: &Method, data: &Samples, weights: &[f32]) -> Box<dyn Learner> {
    let mut learner = method.build(&Problem::of(data), data.rows(), 1).unwrap();
    learner.weigh_classes(weights);
    follow_schedule(method, learner, data, 1_000)
}

pub fn follow_schedule(
    method: &Method,
    mut learner: Box<dyn Learner>,
    data: &Samples,
    batches_per_slice: usize,
) -> Box<dyn Learner> {
    const MAX_EPOCHS: usize = 50;
    let (problem, rows) = (Problem::of(data), Vec::from_iter(0..data.rows()));
    let thumbnail = |learner: &mut Box<dyn Learner>| {
        if batches_per_slice < 10 {
            learner.preview(data);
            assert_eq!(
                learner
                    .snapshot()
                    .predict(data.x.slice(ndarray::s![..1, ..]))
                    .rows(),
                1
            );
        }
    };
    for (position, phase) in method.schedule(&problem, rows.len()).iter().enumerate() {
        learner.begin_phase(position);
        match phase.feed {
            Feed::Steps(steps) => (0..steps).for_each(|step| {
                thumbnail(&mut learner);
                learner.step(step, data, &rows);
            }),
            Feed::Rows {
                epochs,
                batch,
                most,
            } => (0..epochs.min(MAX_EPOCHS)).for_each(|_| {
                thumbnail(&mut learner);
                let rows = &rows[..rows.len().min(most.unwrap_or(usize::MAX))];
                for slice in rows.chunks(batch.unwrap_or(rows.len()) * batches_per_slice) {
                    learner.learn(data, slice);
                    while learner.is_midway() {
                        learner.learn(data, slice);
                    }
                }
                learner.end_epoch();
            }),
        }
    }
    learner
}

pub fn check(method: &Method, data: &Samples, test: &Samples) {
    check_above(0.85, method, data, test);
}

fn check_above(floor: f64, method: &Method, data: &Samples, test: &Samples) {
    method.check(&Problem::of(data)).unwrap();
    let learner = train(method, data, 1, 1_000);
    let answers = learner.predict(test.x.view());
    let score = scores(&answers, &test.y, None)[if data.y.classes().is_some() {
        &Metric::Accuracy
    } else {
        &Metric::R2
    }];
    assert!(
        score > floor || method.is_baseline(),
        "{method:?} scores {score}"
    );
    assert_eq!(
        train(method, data, 1, 3).predict(test.x.view()),
        answers,
        "{method:?} depends on slices"
    );
    assert_eq!(
        learner.snapshot().predict(test.x.view()),
        answers,
        "{method:?} has a wrong snapshot"
    );
    let loaded = method.load(&Problem::of(data), &learner.save()).unwrap();
    assert_eq!(
        loaded.predict(test.x.view()),
        answers,
        "{method:?} changes when saved"
    );
    assert!(
        learner.cost().parameters
            <= method
                .outline(&Problem::of(data), data.rows())
                .cost
                .parameters
    );
    let alone = learner.predict(test.x.slice(ndarray::s![7..8, ..]));
    assert_eq!(
        alone.outputs.row(0),
        answers.outputs.row(7),
        "{method:?} depends on other rows"
    );
    if ["mlp", "cnn", "tiles", "hebbnet", "forest"].contains(&method.key()) {
        assert!(
            train(method, data, 2, 1_000).save().0 != learner.save().0,
            "{method:?} ignores its seed"
        );
    }
}

#[test]
fn every_method_conforms_in_classification() {
    methods(false)
        .iter()
        .for_each(|method| check(method, &samples(false, 1), &samples(false, 2)));
}

#[test]
fn every_method_conforms_in_regression() {
    methods(true)
        .iter()
        .for_each(|method| check(method, &samples(true, 1), &samples(true, 2)));
}

/// Four kinds of row, in which the rare class has a share of 0, 0, 0.1 and 0.3. So no row is more
/// likely rare than not, until the classes are balanced.
fn with_a_rare_class() -> Samples {
    let kind = |row: usize| row % 4;
    let is_rare = |row: usize| row / 4 % 10 < [0, 0, 1, 3][kind(row)];
    // In an order that has no runs, and with features that are centred.
    let rows = Vec::from_iter((0..240).map(|row| row * 77 % 240));
    let x = Array2::from_shape_fn((240, 4), |(i, input)| {
        f32::from(kind(rows[i]) == input) - 0.25
    });
    let labels = rows.iter().map(|&row| u32::from(is_rare(row))).collect();
    let y = Targets::Classes { labels, count: 2 };
    Samples { x, y, image: None }
}

#[test]
fn every_method_honours_class_weights_or_says_that_it_cannot() {
    let (data, balanced) = (with_a_rare_class(), [0.5 / 0.9, 0.5 / 0.1]);
    let kinds = Array2::eye(4) - 0.25;
    let others = [
        json!({"knn": {"k": 60}}),
        json!({"forest": {"bootstrap": false}}),
        json!({"hebbnet": {"layers": [], "readout": "hebb"}}),
        json!({"hebbnet": {"layers": [], "readout": "tiles"}}),
        json!({"hebbnet": {"layers": [], "readout": "three_factor"}}),
    ];
    let mut all = methods(false);
    // Five of sixty equal rows are too few to stand for them.
    all.retain(|method| method.key() != "knn");
    all.extend(others.map(|value| serde_json::from_value(value).unwrap()));
    for method in all {
        let settings = &json!(method)[method.key()];
        let cannot = method.is_baseline()
            || settings["readout"] == "hebb"
            || settings["readout"] == "votes"
            || ["oja", "covariance", "bcm"]
                .iter()
                .any(|rule| settings["rule"] == *rule);
        assert_eq!(method.can_weigh_classes(), !cannot, "{method:?}");
        if cannot {
            continue;
        }
        let learner = train_weighted(&method, &data, &balanced);
        let answers = learner.predict(kinds.view());
        let classes = [0, 3].map(|kind| answers.class(kind));
        assert_eq!(classes, [Some(0), Some(1)], "{method:?}: {answers:?}");
        let loaded = method.load(&Problem::of(&data), &learner.save()).unwrap();
        for copy in [loaded, learner.snapshot()] {
            assert_eq!(copy.predict(kinds.view()), answers, "{method:?}");
        }
        // Balanced, the last kind is rare with a chance of 0.3 × 5 against 0.7 × 5/9.
        if ["linear", "mcells", "knn", "forest"].contains(&method.key())
            && settings["rule"] != "three_factor"
        {
            assert!(
                (answers.outputs[[3, 1]] - 0.794).abs() < 0.03,
                "{method:?}: {answers:?}"
            );
        }
    }
}

#[test]
fn tiles_conforms_on_images() {
    let as_images = |seed| Samples {
        image: Some(ImageShape {
            height: 2,
            width: 2,
            channels: 1,
        }),
        ..samples(false, seed)
    };
    for axes in ["auto", "edges", "raw"] {
        check(
            &serde_json::from_value(json!({"tiles": {"axes": axes, "grids": 64}})).unwrap(),
            &as_images(1),
            &as_images(2),
        );
    }
}

#[test]
fn every_rule_conforms_on_filters() {
    let layers = |width: usize| {
        json!([
            {"filters": width, "size": 2, "padding": "same"},
            {"filters": width, "size": 2, "padding": "same", "pool": 2},
            {"units": 2 * width},
        ])
    };
    let rules = [
        "predictive",
        "equilibrium",
        "forward_forward",
        "competitive",
        "none",
    ]
    .map(|rule| json!({"rule": rule}));
    let paths = ["backprop", "random", "direct", "learned", "local"]
        .map(|path| json!({"feedback": path, "dropout": 0.1}));
    for (regression, own) in [false, true]
        .into_iter()
        .flat_map(|task| rules.iter().chain(&paths).map(move |own| (task, own)))
    {
        if regression && own["rule"] == "forward_forward" {
            continue;
        }
        // Layers that see no labels must keep every input, since they cannot tell which one matters.
        let sees_labels = own["rule"] != "competitive" && own["rule"] != "none";
        let layers = layers(if sees_labels { 8 } else { 32 });
        let mut keys =
            json!({"layers": layers, "mirror": true, "epochs": 40, "learning_rate": 0.01});
        keys.as_object_mut()
            .unwrap()
            .extend(own.as_object().unwrap().clone());
        if own["rule"] == "equilibrium" {
            // A nudge fades before it reaches the lowest of three such narrow layers.
            keys["layers"].as_array_mut().unwrap().remove(0);
            (keys["epochs"], keys["learning_rate"]) = (json!(100), json!(0.002));
        }
        // A mirror leaves an image of one column as it is, so it cannot spoil the target.
        let as_images = |seed| Samples {
            image: Some(ImageShape {
                height: 2,
                width: 1,
                channels: 2,
            }),
            ..samples(regression, seed)
        };
        let method = serde_json::from_value(json!({"cnn": keys})).unwrap();
        // Pooling mixes the inputs, and only an exact error undoes that well enough for a regression.
        let is_rough = regression && (!sees_labels || own["rule"] == "equilibrium");
        let floor = if is_rough { 0.1 } else { 0.85 };
        check_above(floor, &method, &as_images(1), &as_images(2));
    }
}
