//! How often the verdict names a winner between equally good models, and finds a real one, for every
//! way of splitting. `docs/comparing.md` has the table that `--nocapture` prints.

use hebblab::Experiment;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use crate::common::{Lab, sampling_margin, simulated};

const DATA_SETS: u64 = 600;
const DATA_SETS_WITH_A_WINNER: u64 = 100;
/// The most false winners that any cell may have, in percent.
const MAX_FALSE_WINNERS: f64 = 7.0;
/// The strengths of the first model's feature and of each other's. A strength of 0.8 allows an
/// accuracy of 0.79, 1.3 allows 0.90 and 2 allows 0.98.
const EQUAL: [f64; 2] = [0.8, 0.8];
const MODERATE: [f64; 2] = [1.3, 0.8];
const LARGE: [f64; 2] = [2.0, 0.0];
/// The group sizes of one block of 100 rows. A data set has two blocks, and a test file a third.
const MANY: &[usize] = &[2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8];
const FEW: &[usize] = &[45, 25, 14, 8, 5, 3];

/// A normal draw lies above this in one row of six.
const RARE: f64 = 0.967;

/// Rows whose draw is above `cut` are positive.
/// Each feature tells the class by its own strength, which varies from group to group.
fn block(
    random: &mut Xoshiro256PlusPlus,
    name: char,
    sizes: Option<&[usize]>,
    strengths: &[f64],
    cut: f64,
) -> String {
    let mut normal = || random.sample::<f64, _>(StandardNormal);
    let mut rows = String::new();
    for (group, &size) in sizes.unwrap_or(&[100]).iter().enumerate() {
        let vary = |strength| strength + sizes.map_or(0.0, |_| 0.6 * normal());
        let own: Vec<f64> = strengths.iter().map(vary).collect();
        for _ in 0..size {
            let sign = (normal() - cut).signum();
            let cells = own
                .iter()
                .map(|own| format!("{:.3},", sign * own + normal()));
            rows += &format!("{name}{group},{}{}\n", String::from_iter(cells), sign > 0.0);
        }
    }
    rows
}

/// The percentages of data sets in which any model beats another, in which the first beats the
/// second, and with no verdict. Each model sees one feature of its own.
fn outcomes(
    scheme: &str,
    models: usize,
    sizes: Option<&[usize]>,
    [first, other]: [f64; 2],
    data_sets: u64,
) -> [f64; 3] {
    let (lab, mut counts) = (Lab::new(), [0.0; 3]);
    let strengths = [vec![first], vec![other; models - 1]].concat();
    let names = Vec::from_iter((1..=models).map(|model| format!("x{model}")));
    let header = format!("lot,{},class", names.join(","));
    let model = |name| format!("{{name: {name}, features: {name}, mcells: {{empty: nearest}}}}");
    let models = Vec::from_iter(names.iter().map(model));
    // Forty folds of whole groups would need more groups than there are.
    let scheme = &scheme.replace(
        "folds: 40",
        if sizes == Some(FEW) {
            "folds: 12"
        } else {
            "folds: 40"
        },
    );
    for seed in 0..data_sets {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let cut = if scheme.contains("roc_auc") {
            RARE
        } else {
            0.0
        };
        let [a, b, test] =
            ['a', 'b', 'c'].map(|name| block(&mut random, name, sizes, &strengths, cut));
        let fixed = if scheme.contains("test_rows") {
            &test[..]
        } else {
            ""
        };
        lab.write("data.csv", format!("{header}\n{a}{b}{fixed}"));
        lab.write("test.csv", format!("{header}\n{test}"));
        let scheme = scheme.replace("LAST", &format!("{:?}", Vec::from_iter(201..=300)));
        let group = if sizes.is_some() { "group: lot" } else { "" };
        let yaml = format!(
            "{{seed: {seed}, data: {{source: data.csv}}, evaluation: {{{scheme}, {group}}}, models: [{}]}}",
            models.join(", ")
        );
        lab.write("e.yaml", yaml);
        let experiment = Experiment::load(lab.path("e.yaml").to_str().unwrap()).unwrap();
        let report: serde_json::Value =
            serde_json::from_str(&experiment.run().unwrap().to_json()).unwrap();
        let comparisons = report["comparisons"].as_array().unwrap();
        assert_eq!(
            comparisons.is_empty(),
            report["no_verdict"].is_object(),
            "{}",
            report["verdict"]
        );
        let is_clear = |pair: &&serde_json::Value| pair["p_adjusted"].as_f64().unwrap() < 0.05;
        let clear = Vec::from_iter(comparisons.iter().filter(is_clear));
        counts[0] += f64::from(!clear.is_empty());
        counts[1] += f64::from(
            clear
                .iter()
                .any(|pair| pair["a"] == "x1" && pair["b"] == "x2"),
        );
        counts[2] += f64::from(comparisons.is_empty());
    }
    counts.map(|count| 100.0 * count / data_sets as f64)
}

/// Prints a row of the table. A moderate difference must be found in `least_power` percent of the
/// data sets without groups.
fn check_models(scheme: &str, models: usize, least_power: f64) {
    let cells = [None, Some(MANY), Some(FEW)].map(|sizes| {
        let [wrong, _, withheld] = outcomes(scheme, models, sizes, EQUAL, simulated(DATA_SETS));
        let [moderate, large] = [MODERATE, LARGE].map(|strengths| {
            outcomes(
                scheme,
                models,
                sizes,
                strengths,
                simulated(DATA_SETS_WITH_A_WINNER),
            )[1]
        });
        [wrong, moderate, large, withheld]
    });
    let shown = cells.map(|[wrong, moderate, large, withheld]| {
        format!("{wrong:.1} / {moderate:.0} / {large:.0} / {withheld:.0}")
    });
    println!("| {scheme}; {models} models | {} |", shown.join(" | "));
    assert!(
        cells.iter().all(|[wrong, ..]| *wrong
            <= MAX_FALSE_WINNERS + sampling_margin(MAX_FALSE_WINNERS, DATA_SETS)),
        "{shown:?}"
    );
    let reaches =
        |found: f64, least: f64| found >= least - sampling_margin(least, DATA_SETS_WITH_A_WINNER);
    assert!(reaches(cells[0][1], least_power), "{shown:?}");
    assert!(
        cells[..2]
            .iter()
            .all(|[_, _, large, _]| reaches(*large, 80.0)),
        "{shown:?}"
    );
    // A few groups cannot single out one of many models.
    let [_, _, large, withheld] = cells[2];
    assert!(
        reaches(large, 0.5 * (100.0 - withheld)) || withheld > 90.0 || models > 2,
        "{shown:?}"
    );
}

fn check(scheme: &str, least_power: f64) {
    check_models(scheme, 2, least_power);
}

#[test]
fn with_folds() {
    check("folds: 5", 45.0);
}

#[test]
fn with_two_or_three_splits() {
    check("folds: 2", 35.0);
    check("folds: 3", 30.0);
    check("test_fraction: 0.3, repeats: 2", 30.0);
    check("test_fraction: 0.3, repeats: 3", 30.0);
}

#[test]
fn with_thirty_models_on_folds() {
    check_models("folds: 5", 30, 0.0);
    check_models("folds: 2", 30, 0.0);
}

#[test]
fn with_thirty_models_on_a_test_file() {
    check_models("test: {source: test.csv}", 30, 0.0);
}

#[test]
fn with_repeated_folds() {
    check("folds: 5, repeats: 3", 65.0);
}

#[test]
fn with_one_fraction() {
    check("test_fraction: 0.3", 30.0);
    check("test_fraction: 0.6", 20.0);
}

#[test]
fn with_repeated_fractions() {
    check("test_fraction: 0.3, repeats: 10", 60.0);
}

#[test]
fn with_fixed_rows() {
    check("test_rows: LAST, repeats: 2", 50.0);
}

#[test]
fn with_a_test_file() {
    check("test: {source: test.csv}", 50.0);
}

#[test]
fn by_auc_of_a_rare_class_over_several_splits() {
    check("metric: roc_auc, folds: 5", 10.0);
    check("metric: roc_auc, folds: 40", 30.0);
    check("metric: roc_auc, test_fraction: 0.3, repeats: 10", 35.0);
}

#[test]
fn by_auc_of_a_rare_class_on_one_test_set() {
    check("metric: roc_auc, test_fraction: 0.3", 10.0);
    check("metric: roc_auc, test: {source: test.csv}", 20.0);
}
