//! Screens that must stay readable at 80 × 24.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::driver::{Driver, FLOWERS};
use crate::text;

const RATES: &str = "\
data: {source: moons, rows: 60}
evaluation: {folds: 2}
models:
  - name: a perceptron with a long name
    mlp: {hidden: [2], epochs: 4}
    sweep: {learning_rate: [0.011, 0.012, 0.013, 0.014, 0.015]}
";

pub fn small(text: &str, others: &[(&str, &str)]) -> Driver {
    let mut driver = Driver::starting(text, others);
    driver.area = Rect::new(0, 0, 80, 24);
    driver.settle();
    driver
}

pub fn moons(mlp: &str) -> Driver {
    small(
        &format!(
            "data: {{source: moons, rows: 100}}\nevaluation: {{folds: 2}}\nmodels:\n  - mlp: {mlp}\n"
        ),
        &[],
    )
}

#[test]
fn a_small_layer_shows_its_weights_and_the_cursor_reads_one() {
    let mut driver = moons("{hidden: [2], epochs: 2}");
    driver.keys("3").shows("unit 2");
    let trained = driver.app.state.session.trained(0).unwrap();
    let weights = trained.learner.inside().parts()[0].weights.to_owned();
    for &weight in &weights {
        driver.shows(&text::tick(weight.into()));
    }
    let readout = format!("x2 → unit 1: {}", text::brief(weights[[1, 0]].into()));
    driver
        .keys("\nl")
        .shows(&readout)
        .key(KeyCode::Esc)
        .shows("Enter reads");
}

#[test]
fn seven_layers_fit_and_more_are_announced() {
    let mut driver = moons("{hidden: [2, 2, 2, 2, 2, 2], epochs: 1}");
    assert!(!driver.keys("3").screen().contains("for the rest"));
    let mut driver = moons("{hidden: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2], epochs: 1}");
    driver.keys("3").shows("of 12; ↑↓ or z for the rest");
}

#[test]
fn swept_names_keep_their_values_and_hidden_models_get_a_sign() {
    let mut driver = small(RATES, &[]);
    driver.shows("…0.011").shows("…0.015");
    driver.keys("2").shows("…0.012").shows("+2 more (Tab)");
    driver.keys("3").shows("…0.012").shows("(m)");
}

#[test]
fn ticks_are_evenly_spaced_at_any_size() {
    let mut driver = Driver::finished(FLOWERS);
    driver.keys("\tz");
    for (width, height) in [(80, 24), (83, 25), (97, 30), (120, 37)] {
        driver.area = Rect::new(0, 0, width, height);
        let screen = driver.screen();
        let down = screen
            .lines()
            .enumerate()
            .filter(|(_, line)| line.contains('┤'));
        let axis = screen.lines().find(|line| line.contains(" 25% ")).unwrap();
        let across =
            ["25%", "50%", "75%"].map(|tick| axis[..axis.find(tick).unwrap()].chars().count());
        for places in [down.map(|(row, _)| row).collect(), across.to_vec()] {
            let gaps: Vec<usize> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
            assert!(
                gaps.len() > 1 && gaps.iter().all(|&gap| gap == gaps[0]),
                "{screen}"
            );
        }
    }
}

#[test]
fn long_lines_wrap_and_marks_stay_on_their_lines() {
    let mut driver = small(
        &format!("# {}tail: end\n{FLOWERS}", "word ".repeat(20)),
        &[],
    );
    driver.keys("6").shows("tail: end").keys("j\nsed: 5\n");
    let screen = driver.screen();
    assert!(
        screen.lines().any(|line| line.contains("! 2 sed: 5")),
        "{screen}"
    );
}

#[test]
fn errors_name_rows_by_their_ids() {
    let row = |i: usize| format!("P{i:03},{},{}\n", i * 7 % 11, ["ill", "well"][i % 2]);
    let table = format!(
        "patient_id,dose,state\n{}",
        String::from_iter((0..40).map(row))
    );
    let text = "data: {source: t.csv, target: state}\nmodels:\n  - linear:\n";
    small(text, &[("t.csv", &table)]).keys("4").shows("P0");
}
