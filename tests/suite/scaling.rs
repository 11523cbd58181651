//! Every method learns at its defaults, whatever the range of the data.

use serde_json::Value;

use crate::common::{Lab, fixture, methods, model, npy, scores, test_mean};

/// Numbers from 0 to 1 that are the same in every run.
fn uniform() -> impl FnMut() -> f64 {
    let mut state = 1u64;
    move || {
        state =
            (state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// All but `majority`, `lookup`, which answers only rows that it has seen, and the slow `evolve`.
fn learners() -> Vec<&'static str> {
    let mut all = methods();
    all.retain(|name| !["majority", "lookup", "evolve"].contains(name));
    all
}

fn run(lab: &Lab, data: &str, models: &[&str]) -> Value {
    let models = models.join(", ");
    let text = format!("data: {{{data}}}\nevaluation: {{folds: 2}}\nmodels: [{models}]");
    lab.write("e.yaml", text).json("run e.yaml")
}

/// 300 rows whose target depends on `u` alone, which the file holds as `spelled(row, u)`.
fn table(lab: &Lab, spelled: fn(usize, f64) -> f64, target: fn(f64) -> String) {
    let mut next = uniform();
    let line = |row| {
        let u = next();
        format!("{:e},{:.3},{}\n", spelled(row, u), next(), target(u))
    };
    lab.write(
        "t.csv",
        format!("x,noise,y\n{}", String::from_iter((0..300).map(line))),
    );
}

#[test]
fn every_method_learns_on_wild_ranges_and_single_wild_cells() {
    let lab = Lab::new();
    let columns: [fn(usize, f64) -> f64; 4] = [
        |_, u| 10f64.powf(24.0 * u - 12.0),
        |_, u| -(10f64.powf(-20.0 * u)),
        |row, u| if row == 7 { 1e12 } else { u },
        |row, u| if row % 100 == 7 { -4e5 } else { 1000.0 + u },
    ];
    for (number, spelled) in columns.into_iter().enumerate() {
        table(&lab, spelled, |u| (u > 0.45).to_string());
        let report = run(&lab, "source: t.csv", &learners());
        for name in learners() {
            let score = test_mean(&report, name, "accuracy");
            assert!(score > 0.8, "column {number}, {name}: {score}");
        }
    }
}

#[test]
fn a_regression_survives_a_wild_cell_and_keeps_a_true_proportion() {
    let (lab, models) = (Lab::new(), ["linear", "knn", "mlp", "forest"]);
    table(
        &lab,
        |row, u| if row == 7 { 1e12 } else { u },
        |u| u.to_string(),
    );
    let report = run(&lab, "source: t.csv", &models);
    for name in models {
        assert!(test_mean(&report, name, "r2") > 0.7, "{name}");
    }
    table(
        &lab,
        |_, u| (12.0 * u).exp(),
        |u| (12.0 * u).exp().to_string(),
    );
    assert!(test_mean(&run(&lab, "source: t.csv", &["linear"]), "linear", "r2") > 0.99);
}

#[test]
fn a_forest_loses_nothing_to_scaling() {
    let lab = Lab::new();
    lab.copy_from(&fixture("faults/learning"), "");
    for name in ["huge-range", "one-outlier"] {
        let [usual, unscaled] = ["", "--set data.scale=none"].map(|flag| {
            test_mean(
                &lab.json(&format!("run {name}.yaml {flag}")),
                "forest",
                "accuracy",
            )
        });
        assert!(
            usual > 0.98 && (usual - unscaled).abs() < 0.005,
            "{name}: {usual}"
        );
    }
}

#[test]
fn a_saved_model_squashes_as_in_training() {
    let lab = Lab::new();
    table(
        &lab,
        |_, u| 10f64.powf(24.0 * u - 12.0),
        |u| (u > 0.45).to_string(),
    );
    lab.ok("train t.csv --model linear --out m");
    assert!(
        lab.json("predict m t.csv --scores")["accuracy"]
            .as_f64()
            .unwrap()
            > 0.97
    );
    lab.write("wild.csv", "x,noise\n1,1e9\n");
    assert!(
        lab.run("predict m wild.csv")
            .stderr
            .contains("count as missing")
    );
}

#[test]
fn every_method_learns_on_pale_dark_and_flat_images() {
    let lab = Lab::new();
    // Each is given the image's number, the pixel's number, and its brightness from 0 to 1.
    let kinds: [fn(usize, usize, f32) -> f32; 4] = [
        |_, pixel, x| if pixel == 0 { 0.0 } else { 255.0 - 12.0 * x },
        |_, pixel, x| if pixel == 0 { 255.0 } else { 6.0 * x },
        |_, pixel, x| if pixel % 12 < 6 { 40.0 } else { 200.0 } + 8.0 * x,
        |image, pixel, x| {
            if (image, pixel) == (3, 5) {
                65_535.0
            } else {
                (30.0 * x - 9.0).max(0.0)
            }
        },
    ];
    // One grid cannot fill so many dimensions.
    let models = Vec::from_iter(learners().into_iter().filter(|&name| name != "mcells"));
    lab.write(
        "y.npy",
        npy(&[120], (0..120).map(|image| (image % 3) as f32)),
    );
    for (number, kind) in kinds.into_iter().enumerate() {
        let mut next = uniform();
        let pixels = (0..120 * 144).map(|i| {
            let (image, pixel) = (i / 144, i % 144);
            let along = [pixel / 12, pixel % 12, pixel / 12 + pixel % 12][image % 3];
            kind(
                image,
                pixel,
                0.6 * f32::from(along % 4 < 2) + 0.4 * next() as f32,
            )
        });
        lab.write("x.npy", npy(&[120, 12, 12], pixels));
        let report = run(&lab, "source: x.npy, labels: y.npy", &models);
        for name in &models {
            let score = test_mean(&report, name, "accuracy");
            assert!(score > 0.9, "images {number}, {name}: {score}");
        }
    }
}

#[test]
fn an_mlp_learns_on_large_pale_images() {
    let lab = Lab::new();
    lab.copy_from(&fixture("faults/learning"), "pale-images");
    let report = lab.json("run pale-images.yaml --set evaluation.test_fraction=0.25");
    assert!(test_mean(&report, "mlp", "accuracy") > 0.95);
}

#[test]
fn ordinary_data_is_scaled_plainly() {
    let lab = Lab::new();
    for data in [
        "breast_cancer",
        "penguins",
        "diabetes",
        "digits, shape: [8, 8]",
    ] {
        let models = ["{mlp: {epochs: 2}}", "{forest: {trees: 5}}", "knn"];
        let [usual, plain] = ["auto", "plain"]
            .map(|scale| run(&lab, &format!("source: {data}, scale: {scale}"), &models));
        assert_eq!(scores(&usual), scores(&plain), "{data}");
    }
}

#[test]
fn a_stream_scales_on_nothing_that_it_has_not_met() {
    let lab = Lab::new();
    lab.copy_from(&fixture("faults/learning"), "stream");
    let models = "'models=[mlp, hebbnet, tiles, {name: raw, tiles: {axes: raw}}, {mcells: , most_telling: 2}]'";
    let reports = |flags: &str| {
        ["far", "near"].map(|file| {
            lab.json(&format!(
                "run stream.yaml --set {models} --set data.source=stream-{file}.csv {flags}"
            ))
        })
    };
    let first = |report: &Value, name| model(report, name)["stages"]["accuracy"][0][0].clone();
    let [far, near] = reports("");
    for name in ["mlp", "hebbnet", "tiles", "raw", "mcells"] {
        assert_eq!(first(&far, name), first(&near, name), "{name}");
    }
    assert!(first(&far, "mlp").as_f64().unwrap() > 0.95);
    let [far, near] = reports("--set data.scale_on=train");
    assert_ne!(first(&far, "mlp"), first(&near, "mlp"));
}
