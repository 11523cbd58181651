//! The classic results of Hebbian learning, on the lessons that show them.

use crate::common::{Lab, test_mean};

/// The weights of each unit of a lesson's model.
fn weights(arguments: &str) -> Vec<Vec<f32>> {
    let lab = Lab::new();
    lab.ok(&format!("train {arguments} --out model"));
    let (shape, values) = lab.tensor("model", "layers.0.weight");
    values.chunks(shape[1]).map(<[f32]>::to_vec).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The generator draws its cloud along this direction, with variances of 1 and 0.35².
const FIRST_COMPONENT: [f32; 2] = [0.8, -0.6];

#[test]
fn hebbs_weight_grows_and_ojas_is_the_first_component_of_length_one() {
    let [hebb, oja] =
        ["Hebb", "Oja"].map(|name| weights(&format!("lesson-oja --model {name}")).remove(0));
    assert!(dot(&hebb, &hebb).sqrt() > 10.0, "{hebb:?}");
    assert!((dot(&oja, &oja).sqrt() - 1.0).abs() < 0.01, "{oja:?}");
    assert!(dot(&oja, &FIRST_COMPONENT).abs() > 0.99, "{oja:?}");
}

#[test]
fn a_found_rule_explains_as_much_as_the_first_component() {
    let report = Lab::new().json("run lesson-found-rule");
    let [found, oja] = ["found", "Oja"].map(|name| test_mean(&report, name, "explained_variance"));
    assert!(
        (found - oja).abs() < 0.01 && (oja - 1.0 / 1.1225).abs() < 0.02,
        "{found} {oja}"
    );
}

#[test]
fn bcm_answers_one_pattern_with_two_and_the_other_with_nothing() {
    let unit = weights("lesson-bcm --model BCM").remove(0);
    let mut responses = [[1.0, 0.3], [0.3, 1.0]].map(|pattern| dot(&unit, &pattern));
    responses.sort_by(f32::total_cmp);
    let theta = dot(&responses, &responses) / 2.0;
    assert!(
        responses[0].abs() < 0.05 && (responses[1] - 2.0).abs() < 0.15,
        "{responses:?}"
    );
    assert!((theta - 2.0).abs() < 0.3);
}

/// How many bars are the eight largest weights of some unit.
fn bars_found(model: &str, seed: u64) -> usize {
    let units = weights(&format!("lesson-bars --model '{model}' --set seed={seed}"));
    let is_found = |bar: &usize| {
        let is_on = |pixel: usize| [pixel / 8, 8 + pixel % 8].contains(bar);
        units.iter().any(|unit| {
            let side = |on| {
                (0..64)
                    .filter(move |&pixel| is_on(pixel) == on)
                    .map(|pixel| unit[pixel])
            };
            side(true).fold(f32::MAX, f32::min) > side(false).fold(0.0, f32::max) + 0.2
        })
    };
    (0..16).filter(is_found).count()
}

#[test]
fn foldiaks_units_find_all_bars_and_none_without_lateral_weights() {
    assert_eq!(
        [0, 1, 2, 3, 4].map(|seed| bars_found("with inhibition", seed)),
        [16; 5]
    );
    assert_eq!(bars_found("without", 0), 0);
}

/// The share of bits that come back from cues with a tenth flipped, as a mean over some sets of patterns.
fn recalled(count: usize) -> f64 {
    use rand::{RngExt, SeedableRng};
    let of_set = |seed: u64| {
        let (lab, mut random) = (
            Lab::new(),
            rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let mut flipped = |bits: &[f32], share| {
            Vec::from_iter(
                bits.iter()
                    .map(|&bit| if random.random_bool(share) { -bit } else { bit }),
            )
        };
        let patterns = flipped(&vec![1.0; count * 256], 0.5);
        let cues = flipped(&patterns, 0.1);
        lab.write(
            "patterns.npy",
            crate::common::npy(&[count, 256], patterns.iter().copied()),
        );
        lab.write(
            "cues.npy",
            crate::common::npy(&[count, 256], cues.into_iter()),
        );
        lab.ok("train lesson-hopfield --set lesson=null --set 'data={source: patterns.npy, target: none, scale: none}' --out model");
        lab.ok("predict model cues.npy --layer 1 --out recalled.npy");
        let right = lab
            .array("recalled.npy")
            .into_iter()
            .zip(&patterns)
            .filter(|(a, b)| a == *b);
        right.count() as f64 / patterns.len() as f64
    };
    (0..24).map(of_set).sum::<f64>() / 24.0
}

#[test]
fn hopfields_memory_recalls_until_it_is_overloaded() {
    let found = [26, 35, 51].map(recalled);
    for (own, (wanted, slack)) in found
        .iter()
        .zip([(0.998, 0.004), (0.975, 0.02), (0.82, 0.05)])
    {
        assert!((own - wanted).abs() < slack, "{found:?}");
    }
}
