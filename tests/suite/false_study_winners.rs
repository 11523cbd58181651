//! How often a study names a winner among equally good models, and finds a real one.
//! `docs/studies.md` has the table that `--nocapture` prints.

use hebblab::Study;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use serde_json::{Value, json};

use crate::common::{Lab, sampling_margin, simulated};

const STUDIES: u64 = 300;
const STUDIES_WITH_A_WINNER: u64 = 60;
const FEATURES: [&str; 4] = ["u", "v", "w", "x"];

/// Each feature tells the class by a strength that varies from table to table, so every table has
/// a true winner of its own. Few rows make ties common.
fn table(random: &mut Xoshiro256PlusPlus, lead: f64) -> String {
    let mut normal = || random.sample::<f64, _>(StandardNormal);
    let strengths = [lead, 0.0, 0.0, 0.0].map(|lead| 0.8 + lead + 0.2 * normal());
    let mut text = format!("{},class\n", FEATURES.join(","));
    for sign in [-1.0, 1.0].repeat(20) {
        let cells = strengths.map(|strength| format!("{:.3}", sign * strength + normal()));
        text += &format!("{},{}\n", cells.join(","), sign > 0.0);
    }
    text
}

/// The percentage of studies with any winner, or with a `lead`, in which the first model wins.
fn winners(models: usize, data_sets: usize, lead: f64, studies: u64) -> f64 {
    let (lab, mut count) = (Lab::new(), 0.0);
    let models = FEATURES[..models]
        .iter()
        .map(|name| json!({"name": name, "features": name, "knn": {}}));
    let study = json!({"datasets": "*.csv", "evaluation": {"folds": 2}, "models": Value::from_iter(models)});
    lab.write("s.yaml", study.to_string());
    for seed in 0..studies {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for i in 0..data_sets {
            std::fs::remove_file(lab.path(&format!("{i}.csv"))).ok();
            lab.write(&format!("{i}.csv"), table(&mut random, lead));
        }
        let report = Study::load(lab.path("s.yaml").to_str().unwrap())
            .unwrap()
            .run()
            .unwrap();
        let report: Value = serde_json::from_str(&report.to_json()).unwrap();
        assert!(report["no_verdict"].is_null());
        let mut pairs = report["comparisons"].as_array().unwrap().iter();
        count += f64::from(
            pairs.any(|pair| pair["winner"] == "u" || (lead == 0.0 && pair["winner"].is_string())),
        );
    }
    100.0 * count / studies as f64
}

fn check(models: usize, data_sets: usize) {
    let wrong = winners(models, data_sets, 0.0, simulated(STUDIES));
    let found = winners(models, data_sets, 0.8, simulated(STUDIES_WITH_A_WINNER));
    println!("| {models} | {data_sets} | {wrong:.1}% | {found:.0}% |");
    // 5%, and two and a half standard errors of this many studies.
    assert!(
        wrong <= 8.2 + sampling_margin(8.2, STUDIES) && found >= 50.0,
        "{wrong} {found}"
    );
}

#[test]
fn of_two_models_on_few_data_sets() {
    check(2, 8);
}

#[test]
fn of_two_models_on_many_data_sets() {
    check(2, 20);
}

#[test]
fn of_four_models() {
    check(4, 14);
}
