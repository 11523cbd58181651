use ndarray::{Array1, Array2, Axis, array};
use serde_json::json;

use super::*;
use crate::model::formula::builtin;
use crate::model::net::Activation;
use crate::model::net::hebbian::{HebbianWeights, Plasticity, Traces};

/// One update, a weight at a time.
fn written_out(
    rule: &str,
    w: &Array2<f32>,
    x: &Array2<f32>,
    rate: f32,
    sharpness: f32,
) -> Array2<f32> {
    let (all_u, mut next) = (x.dot(&w.t()), w.clone());
    let theta = 1.0
        + (1.0 - 0.98f32.powi(x.nrows() as i32)) * (all_u.pow2().mean_axis(Axis(0)).unwrap() - 1.0);
    for (x, u) in x.rows().into_iter().zip(all_u.rows()) {
        let exponentials = u.mapv(|u| (sharpness * u).exp());
        for ((k, i), weight) in next.indexed_iter_mut() {
            let wins = u.iter().all(|&other| other <= u[k]);
            let is_most_excited =
                (0..u.len()).all(|j| u[j] / theta[j].sqrt() <= u[k] / theta[k].sqrt());
            let share = if is_most_excited {
                1.0
            } else {
                1.0 / u.len() as f32
            };
            let soft = exponentials[k] / exponentials.sum() * if wins { 1.0 } else { -1.0 };
            *weight += rate
                * match rule {
                    "hebb" => u[k] * x[i],
                    "oja" => u[k] * x[i] - u[k] * u[k] * w[[k, i]],
                    "sanger" => u[k] * (x[i] - (0..=k).map(|j| u[j] * w[[j, i]]).sum::<f32>()),
                    "bcm" => share * u[k] * (u[k] - theta[k]) * x[i] / theta[k].max(1.0),
                    "competitive" => f32::from(wins) * u[k] * x[i],
                    "soft" => soft * x[i] - soft * u[k] * w[[k, i]],
                    _ => 0.0,
                };
        }
    }
    if rule == "competitive" {
        next /= &lengths(&next.t().to_owned()).insert_axis(Axis(1));
    }
    next
}

fn lengths(columns: &Array2<f32>) -> Array1<f32> {
    columns.pow2().sum_axis(Axis(0)).sqrt()
}

#[test]
fn every_rule_matches_its_formula() {
    let (x, mut drawn) = (normal(12, 5, 1), normal(4, 5, 2));
    drawn /= &lengths(&drawn.t().to_owned()).insert_axis(Axis(1));
    let data = Samples {
        x: x.clone(),
        y: classes(12, 2),
        image: None,
    };
    let layer = plan(json!({"hebbnet": {"hidden": 4}}), &data).layers[0];
    for (rule, formulas) in builtin::all().filter(|(_, own)| !own.is_spiking()) {
        let formulas = formulas
            .with_constants(&[("sharpness".to_string(), 2.0)].into())
            .unwrap();
        let mut own = HebbianWeights::drawn(&layer, &mut crate::random::stream(0, "test"));
        (own.weights, own.traces) = (drawn.clone(), Traces::new(&formulas, 4, 5));
        Plasticity::new(formulas.into(), Activation::Relu, false).update(&mut own, x.view(), 0.02);
        assert_close(
            own.weights.view(),
            written_out(rule, &drawn, &x, 0.02, 2.0).view(),
            1e-5,
        );
    }
}

/// Rows whose principal components are the rows of the matrix, from the strongest down.
fn stretched() -> (Samples, Array2<f32>) {
    let components = array![
        [1., 1., 1., 1.],
        [1., -1., 1., -1.],
        [1., 1., -1., -1.],
        [1., -1., -1., 1.]
    ] / 2.0;
    // Made exactly uncorrelated, so that the sample's own components are known.
    let mut sources = normal(4, 2_000, 3);
    crate::data::components::orthonormalise(&mut sources);
    let x = (&sources.t() * array![30.0, 20.0, 12.0, 5.0]).dot(&components) + 100.0;
    let y = classes(2_000, 2);
    let x = x.as_standard_layout().into_owned();
    (Samples { x, y, image: None }, components)
}

/// Inputs × units.
fn learned(rule: &str, units: usize, data: &Samples) -> Array2<f32> {
    let network = train(json!({"layers": [{"units": units}], "rule": rule}), data);
    network.inside().parts()[0].weights.to_owned()
}

#[test]
fn oja_finds_the_first_principal_component_with_length_one() {
    let (data, components) = stretched();
    let wanted = Array2::from_shape_fn((4, 3), |(component, _)| f32::from(component == 0));
    assert_close(
        components.dot(&learned("oja", 3, &data)).abs().view(),
        wanted.view(),
        0.02,
    );
    assert!(
        lengths(&learned("oja", 3, &data))
            .iter()
            .all(|length| (length - 1.0).abs() < 0.01)
    );
}

#[test]
fn sanger_finds_the_principal_components_in_order() {
    let (data, components) = stretched();
    let overlaps = components.dot(&learned("sanger", 4, &data)).abs();
    assert_close(overlaps.view(), Array2::eye(4).view(), 0.02);
}

#[test]
fn hebb_grows_and_turns_every_unit_the_same_way() {
    let (data, components) = stretched();
    let weights = learned("hebb", 3, &data);
    let cosines = components.row(0).dot(&weights) / lengths(&weights);
    assert!(lengths(&weights).iter().all(|&length| length > 1e4));
    assert!(
        cosines.iter().all(|cosine| cosine.abs() > 0.99),
        "{cosines}"
    );
}

/// Four tight clusters, with rows taken from each in turn.
fn clusters() -> Samples {
    let mut x = normal(400, 4, 4) * 0.02;
    (0..400).for_each(|row| x[[row, row % 4]] += 1.0);
    let y = classes(400, 4);
    Samples { x, y, image: None }
}

/// For each unit, the clusters that excite it.
fn preferences(rule: &str, units: usize) -> Vec<Vec<usize>> {
    let (data, layer) = (clusters(), json!({"units": units, "threshold": 0}));
    let network = train(json!({"layers": [layer], "rule": rule}), &data);
    let answers = network.inside().activity(data.x.view()).remove(0).values;
    let means = answers
        .into_shape_with_order((100, 4, units))
        .unwrap()
        .mean_axis(Axis(0))
        .unwrap();
    let excited = |unit| {
        (0..4)
            .filter(|&cluster| means[[cluster, unit]] > 0.1)
            .collect()
    };
    (0..units).map(excited).collect()
}

#[test]
fn bcm_makes_each_unit_selective() {
    let is_selective = |clusters: &Vec<usize>| clusters.len() == 1;
    let learned = preferences("bcm", 12);
    assert!(learned.iter().all(is_selective), "{learned:?}");
    assert!(!preferences("none", 12).iter().all(is_selective));
}

#[test]
fn competition_gives_each_cluster_a_prototype() {
    let data = clusters();
    let centres = (Array2::<f32>::eye(4) - 0.25) / 0.75f32.sqrt();
    let worst_match = |rule| {
        let cosines = centres.dot(&learned(rule, 8, &data));
        let best = cosines.fold_axis(Axis(1), 0.0, |best: &f32, &cosine| best.max(cosine));
        best.fold(1.0, |worst: f32, &cosine| worst.min(cosine))
    };
    let matches @ [hard, soft, none] = ["competitive", "soft", "none"].map(worst_match);
    assert!(hard > 0.97 && soft > 0.97 && none < 0.9, "{matches:?}");
}

#[test]
fn labels_change_no_hidden_weight() {
    let data = stripes(40, 1);
    let shuffled = Samples {
        y: data
            .y
            .select(&Vec::from_iter((0..40).map(|row| row * row / 3 % 40))),
        ..data.clone()
    };
    for rule in ["hebb", "oja", "sanger", "bcm", "competitive", "soft"] {
        let layers = json!([{"filters": 4, "pool": 2}, {"units": 5}]);
        let settings = json!({"layers": layers, "rule": rule, "epochs": 3});
        let [first, second] = [&data, &shuffled].map(|data| train(settings.clone(), data).save().0);
        for (name, tensor) in &first {
            let is_hidden = name.starts_with("layers.");
            assert!(!is_hidden || *tensor == second[name], "{rule}: {name}");
        }
        assert!(first["readout.weight"] != second["readout.weight"]);
    }
}

#[test]
fn the_control_is_the_network_before_it_learns() {
    let data = stripes(40, 1);
    let saved = |rule, rate| {
        let settings =
            json!({"layers": [{"filters": 6}], "rule": rule, "learning_rate": rate, "epochs": 2});
        train(settings, &data).save()
    };
    let (control, idle, learned) = (saved("none", 0.5), saved("soft", 1e-30), saved("soft", 0.5));
    assert!(control.0 == idle.0);
    assert!(control.0["layers.0.basis"] == learned.0["layers.0.basis"]);
    assert!(control.0["layers.0.weight"] != learned.0["layers.0.weight"]);
}
