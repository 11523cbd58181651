//! Each lesson in `configs/` makes its point, and what its comments suggest trying does too.

use crate::common::{Lab, model, test_mean};
use serde_json::Value;

fn run(lesson: &str) -> Value {
    Lab::new().json(&format!("run {lesson}"))
}

/// One figure for each model, in the file's order.
#[track_caller]
fn means<const MODELS: usize>(report: &Value, side: &str, metric: &str) -> [f64; MODELS] {
    let models = report["models"].as_array().unwrap().iter();
    let means: Vec<f64> = models
        .map(|model| model[side][metric]["mean"].as_f64().unwrap())
        .collect();
    println!("{side} {metric}: {means:?}");
    means.try_into().unwrap()
}

#[track_caller]
fn accuracies<const MODELS: usize>(report: &Value) -> [f64; MODELS] {
    means(report, "test", "accuracy")
}

fn rises(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b)
}

fn falls(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a > b)
}

#[test]
fn every_lesson_has_a_test() {
    let configs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("configs");
    for entry in configs.read_dir().unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let name = file.trim_end_matches(".yaml");
        let is_run = include_str!("lessons.rs").contains(&format!("run(\"{name}\")"))
            || include_str!("textbook.rs").contains(name);
        assert!(is_run || !name.starts_with("lesson-"), "{name}");
    }
}

#[test]
fn one_neuron_is_no_better_than_a_line() {
    let [neuron] = accuracies(&run("lesson-neuron"));
    assert!((0.75..0.92).contains(&neuron));
}

#[test]
fn five_rows_are_remembered_and_leave_cells_empty() {
    let report = run("lesson-hebb");
    assert!(
        means::<1>(&report, "train", "accuracy") == [1.0]
            && means::<1>(&report, "test", "coverage")[0] < 0.9
    );
}

#[test]
fn a_large_network_overfits_a_few_noisy_rows() {
    let report = run("lesson-overfitting");
    let [[train], [test]] = ["train", "test"].map(|side| means(&report, side, "log_loss"));
    assert!(train < 0.1 && test > 0.7);
}

#[test]
fn xor_needs_a_hidden_layer() {
    let [line, hidden] = accuracies(&run("lesson-xor"));
    assert!(line < 0.7 && hidden > 0.9);
}

#[test]
fn only_an_activation_bends_the_boundary() {
    let [identity, bent @ ..] = accuracies::<4>(&run("lesson-activations"));
    assert!(identity < 0.65 && bent.iter().all(|&accuracy| accuracy > 0.95));

    // The log odds of a linear model change evenly along any line.
    let lab = Lab::new();
    lab.write("line.csv", "x1,x2\n-1,-0.5\n0,0\n1,0.5\n");
    lab.ok("train lesson-activations --model 'MLP activation=identity' --out model");
    let rows = lab.json("predict model line.csv");
    let [start, middle, end] = [0, 1, 2].map(|row| {
        let p = rows[row]["p_inner"].as_f64().unwrap();
        (p / (1.0 - p)).ln()
    });
    assert!((start + end - 2.0 * middle).abs() < 1e-4);
}

#[test]
fn zeros_never_learn_and_he_starts_sooner_than_xavier() {
    let report = run("lesson-init");
    let [zeros, xavier, he] = means(&report, "test", "log_loss");
    assert!((zeros - std::f64::consts::LN_2).abs() < 0.001);
    assert!(he + 0.1 < xavier && xavier < zeros);
    let [zeros, xavier, he] = accuracies(&report);
    assert!(zeros == 0.5 && xavier < he);
}

/// How far each layer's weights move in the second epoch, which under `sgd` follows the gradient.
fn movement_by_layer(name: &str) -> Vec<f32> {
    let lab = Lab::new();
    let [before, after] = [1, 2].map(|epochs| {
        lab.ok(&format!(
            "train lesson-vanishing --model '{name}' --set models.deep.mlp.epochs={epochs} --out model"
        ));
        let bytes = std::fs::read(lab.path("model")).unwrap();
        let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
        let layers = (0..).map_while(|i| file.tensor(&format!("layers.{i}.weight")).ok());
        layers
            .map(|layer| bytemuck::pod_collect_to_vec(layer.data()))
            .collect::<Vec<Vec<f32>>>()
    });
    let mean_step = |(before, after): (&Vec<f32>, &Vec<f32>)| {
        let steps = before.iter().zip(after).map(|(a, b)| (a - b).abs());
        steps.sum::<f32>() / before.len() as f32
    };
    before.iter().zip(&after).map(mean_step).collect()
}

#[test]
fn gradients_vanish_through_sigmoids() {
    let [sigmoid, relu] = accuracies(&run("lesson-vanishing"));
    assert!(sigmoid < 0.6 && relu > 0.9);
    let fading = |name: &str| {
        let movement = movement_by_layer(name);
        println!("{name}: {movement:?}");
        movement[movement.len() - 1] / movement[0]
    };
    assert!(fading("deep activation=sigmoid") > 100.0);
    assert!(fading("deep activation=relu") < 10.0);

    let [with_adam, _] = accuracies(&run(
        "lesson-vanishing --set models.deep.mlp.optimizer=adam",
    ));
    assert!(with_adam > 0.8);
}

#[test]
fn a_learning_rate_can_be_too_small_or_too_large() {
    let report = run("lesson-learning-rate");
    let [slow, right, fast] = accuracies(&report);
    assert!(slow < 0.65 && right > 0.95 && fast < right);
    let [slow, right, fast] = means(&report, "train", "log_loss");
    assert!(slow > 0.65 && right < 0.1 && fast > slow);

    let output = Lab::new()
        .run("run lesson-learning-rate --set models.MLP.sweep.learning_rate=[1000] --format json");
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(report["models"][0]["status"], "diverged");
}

#[test]
fn a_finer_grid_fits_better_and_covers_less() {
    let report = run("lesson-grid-size");
    assert!(rises(&means::<4>(&report, "train", "accuracy")));
    assert!(falls(&means::<4>(&report, "test", "coverage")));
    let [coarse, middling, _, fine] = accuracies(&report);
    assert!(middling > coarse && fine < 0.5);
    assert!(test_mean(&report, "m-cells s=12", "lenient_accuracy") > 0.95);

    let [.., borrowed] = accuracies::<4>(&run(
        "lesson-grid-size --set models.m-cells.mcells.empty=nearest",
    ));
    assert!(borrowed > 0.95);
}

#[test]
fn useless_features_empty_one_grid_but_not_many() {
    let report = run("lesson-dimensions");
    let [two, four, eight, tiles] = means(&report, "test", "coverage");
    assert!(two > 0.95 && four < 0.5 && eight < 0.01 && tiles == 1.0);
    let [two, .., tiles] = accuracies::<4>(&report);
    assert!(two > 0.9 && tiles > 0.8);
}

#[test]
fn theorem_1_no_model_passes_lookup_on_training_rows() {
    let report = run("lesson-lookup");
    let fits = |name: &str| -> Vec<f64> {
        serde_json::from_value(model(&report, name)["train"]["accuracy"]["values"].clone()).unwrap()
    };
    for rival in ["MLP", "majority"] {
        let mut pairs = fits("lookup").into_iter().zip(fits(rival));
        assert!(pairs.all(|(lookup, rival)| rival <= lookup && lookup < 1.0));
    }
    let [trained, ..] = means::<3>(&report, "train", "accuracy");
    assert!(test_mean(&report, "lookup", "accuracy") < trained);
}

#[test]
fn cells_carry_even_grey_levels_over_to_odd_ones() {
    let report = run("lesson-grey-levels");
    assert_eq!(means(&report, "train", "accuracy"), [1.0, 1.0]);
    assert_eq!(test_mean(&report, "lookup", "coverage"), 0.0);
    assert!(test_mean(&report, "mcells", "accuracy") >= 127.0 / 128.0);
}

#[test]
fn theorem_2_error_falls_toward_zero_as_cells_shrink() {
    let report = run("lesson-shrinking-cells");
    assert_eq!(report["data"]["rows"], 1_000_000);
    let accuracies = accuracies::<4>(&report);
    assert!(rises(&accuracies) && accuracies[0] < 0.7 && accuracies[3] > 0.999);
}

#[test]
fn one_pass_is_all_that_hebbs_rule_needs() {
    let [tiles, brief, long] = accuracies(&run("lesson-one-pass"));
    assert!(tiles > brief + 0.2 && (tiles - long).abs() < 0.03);
    let [again, ..] = accuracies::<3>(&run(
        "lesson-one-pass --set 'models.tiles, 1 pass.tiles.epochs=3'",
    ));
    assert!((again - tiles).abs() < 0.01);
}

#[test]
fn the_mlp_forgets_at_any_rate_unless_it_rehearses_and_the_hebbian_network_does_not() {
    let [mlp, replay, hebbian] = accuracies(&run("lesson-forgetting"));
    let shuffled: [f64; 3] = accuracies(&run("lesson-forgetting --set data.order=shuffled"));
    assert!(shuffled.iter().all(|&accuracy| accuracy > 0.9));
    assert!(mlp < 0.3 && replay > mlp + 0.2 && (hebbian - shuffled[2]).abs() < 0.02);
    let rates = "'models=[{mlp: {epochs: 10}, sweep: {learning_rate: [0.001, 0.003, 0.1]}}]'";
    let others: [f64; 3] = accuracies(&run(&format!(
        "lesson-forgetting --set lesson=null --set {rates}"
    )));
    assert!(others.iter().all(|&accuracy| accuracy < 0.5), "{others:?}");
}

/// The first layer's filters of one model of `lesson-rules`, each of length 1.
fn filters(rule: &str) -> Vec<Vec<f32>> {
    let lab = Lab::new();
    lab.ok(&format!(
        "train lesson-rules --model 'net rule={rule}' --out model"
    ));
    let bytes = std::fs::read(lab.path("model")).unwrap();
    let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    let tensor = file.tensor("layers.0.weight").unwrap();
    let weights: Vec<f32> = bytemuck::pod_collect_to_vec(tensor.data());
    let of_length_one = |filter: &[f32]| {
        let length = filter.iter().map(|w| w * w).sum::<f32>().sqrt();
        filter.iter().map(|w| w / length).collect()
    };
    weights
        .chunks(tensor.shape()[1])
        .map(of_length_one)
        .collect()
}

#[test]
fn hebb_and_oja_turn_every_filter_one_way_and_the_others_do_not() {
    let [_, hebb, oja, sanger, _, competitive, _] = accuracies(&run("lesson-rules"));
    assert!(hebb.max(oja) + 0.05 < sanger.min(competitive));

    let likeness = |rule| {
        let filters = filters(rule);
        let cosine = |other: &Vec<f32>| {
            filters[0]
                .iter()
                .zip(other)
                .map(|(a, b)| a * b)
                .sum::<f32>()
                .abs()
        };
        filters[1..].iter().map(cosine).sum::<f32>() / (filters.len() - 1) as f32
    };
    assert!(likeness("oja") > 0.99 && likeness("sanger") < 0.1);
}

#[test]
fn class_means_of_learned_features_beat_those_of_pixels() {
    let [features, pixels] = accuracies(&run("lesson-features"));
    assert!(features > pixels + 0.02);
}

#[test]
fn with_few_labels_fixed_filters_beat_backpropagation_whether_learned_or_not() {
    let [backprop, _, _, hebbian, _, _, untrained, _, _] = accuracies(&run("lesson-few-labels"));
    assert!(hebbian > backprop + 0.05 && (hebbian - untrained).abs() < 0.03);
}

#[test]
fn a_long_memory_falls_behind_a_drift() {
    let [hebbian, mlp, last_label] = accuracies(&run("lesson-drift"));
    assert!(hebbian < 0.7 && mlp > 0.9 && last_label < 0.6);
}

#[test]
fn hidden_layers_learn_without_weight_transport_or_a_backward_pass() {
    let [learned @ .., untrained] = accuracies::<4>(&run("lesson-feedback"));
    assert!(learned.iter().all(|&own| own > 0.93) && untrained < 0.75);
}

#[test]
fn neurons_that_learn_by_timing_beat_those_that_do_not() {
    let [stdp, untrained] = accuracies(&run("lesson-spiking-digits"));
    assert!(stdp > untrained + 0.15);
    let [six_neurons] = accuracies(&run("lesson-timing"));
    assert!(six_neurons > 0.6);
}
