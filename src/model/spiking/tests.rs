//! The simulation against Brian2, and what must hold of any row's answer.

use ndarray::{Array2, s};
use serde_json::{Value, json};

use super::plan::Plan;
use super::simulation::{Simulation, Weights};
use crate::data::{Samples, Targets};
use crate::model::{Method, Problem, conformance};

fn plan(keys: Value, inputs: usize) -> Plan {
    Plan::new(
        &serde_json::from_value(keys).unwrap(),
        &Problem::new(inputs, Some(2), None),
        10,
    )
}

/// `benches/peers/brian2_spiking.py` wrote the fixture.
#[test]
fn spike_times_and_weights_agree_with_brian2() {
    let fixture: Value =
        serde_json::from_str(include_str!("../../../tests/fixtures/brian2.json")).unwrap();
    let matrix = |value: &Value| {
        let rows: Vec<Vec<f32>> = serde_json::from_value(value.clone()).unwrap();
        Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
    };
    let pairs = |value: &Value| serde_json::from_value::<Vec<[usize; 2]>>(value.clone()).unwrap();
    for rule in ["stdp", "triplet"] {
        let mut weights = matrix(&fixture["weights"]);
        let plan = plan(
            json!({"rule": rule, "neurons": weights.ncols(), "inputs_per_feature": 1}),
            weights.nrows(),
        );
        let mut simulation = Simulation::new(&plan);
        simulation.thresholds.fill(-52.0);
        (pairs(&fixture["input_spikes"]).into_iter())
            .for_each(|[step, input]| simulation.input_spikes[step].push(input as u32));
        simulation.run(
            &mut Weights::Learning(&mut weights, plan.rule.as_ref().unwrap()),
            1.0,
            0.05,
        );
        assert!(simulation.spikes.len() > 10);
        assert_eq!(simulation.spikes, pairs(&fixture[rule]["spikes"]), "{rule}");
        let wanted = matrix(&fixture[rule]["weights"]);
        assert!(
            (&weights - &wanted).iter().all(|miss| miss.abs() < 1e-5),
            "{rule}"
        );
        assert!(
            (weights - matrix(&fixture["weights"]))
                .iter()
                .any(|change| change.abs() > 3e-3)
        );
    }
}

#[test]
fn the_window_is_measured_by_running_the_rule() {
    for [delay, change] in plan(json!({}), 1).rule.unwrap().window() {
        let wanted = if delay > 0.0 {
            0.01 * (-delay / 20.0).exp()
        } else {
            0.0
        };
        assert!((change - wanted).abs() < 1e-6, "{delay}: {change}");
    }
    let triplet = plan(json!({"rule": "triplet"}), 1).rule.unwrap().window();
    assert!(triplet[49][1] < 0.0 && triplet[50][1] > 0.0, "{triplet:?}");
}

#[test]
fn a_rows_answer_is_the_same_in_any_company_and_on_any_threads() {
    let x = Array2::from_shape_fn((40, 3), |(row, column)| ((row * (column + 2)) as f32).sin());
    let labels = x
        .column(0)
        .iter()
        .map(|&own| u32::from(own > 0.0))
        .collect();
    let data = Samples {
        x,
        y: Targets::Classes { labels, count: 2 },
        image: None,
    };
    let method: Method = serde_json::from_value(json!({"spiking": {"epochs": 2}})).unwrap();
    let learner = conformance::train(&method, &data, 1, 1_000);
    let all = learner.predict(data.x.view()).outputs;
    assert_eq!(
        learner.predict(data.x.slice(s![7..9, ..])).outputs,
        all.slice(s![7..9, ..])
    );
    let pool = rayon_core::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    assert_eq!(pool.install(|| learner.predict(data.x.view())).outputs, all);
}
