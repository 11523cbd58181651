//! The Play view, its controls, and the course.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::driver::Driver;
use crate::config::{Draft, builtin, translated};
use crate::tui::keys::TABLE;
use crate::tui::tab::Tab;
use crate::words::Language;

const MOONS: &str = "\
view: play
data: {source: moons, rows: 100}
evaluation: {test_fraction: 0.3}
models:
  - mlp: {hidden: [3], activation: tanh, learning_rate: 0.05}   # mine
  - mcells:
";

fn small_screen(text: &str) -> Driver {
    let mut driver = Driver::starting(text, &[]);
    driver.area = Rect::new(0, 0, 80, 24);
    driver.settle();
    driver
}

#[test]
fn controls_work_from_the_overview_and_keep_comments() {
    let mut driver = small_screen(MOONS);
    driver.keys("1/ek").shows("hidden ‹4›").key(KeyCode::Esc);
    assert_eq!(
        driver.app.state.document.text(),
        MOONS.replace("[3]", "[4]")
    );
    driver.keys("8").shows(" ← 0.");
}

#[test]
fn a_silenced_unit_is_scored() {
    small_screen(MOONS)
        .shows("h1.1 = tanh(")
        .keys("\tj")
        .shows("h1.2 · bias")
        .keys("\n")
        .shows("With 1 silenced");
}

#[test]
fn drawn_points_become_the_data() {
    let mut driver = small_screen(MOONS);
    driver.keys("d\n").shows("draw two classes");
    for (class, way) in [("1", KeyCode::Left), ("2", KeyCode::Right)] {
        driver.keys(class).key(KeyCode::Up);
        (0..9).for_each(|_| _ = driver.keys(" ").key(way));
    }
    driver.key(KeyCode::Left).keys("0 \n\n").shows("17 rows");
    let saved = std::fs::read_to_string(driver.path("drawing.csv")).unwrap();
    assert_eq!(
        [",a\n", ",b\n"].map(|class| saved.matches(class).count()),
        [9, 8]
    );
    assert!(
        driver
            .app
            .state
            .document
            .text()
            .contains("source: drawing.csv")
    );
}

#[test]
fn every_key_has_words() {
    let ids = TABLE
        .iter()
        .flat_map(|binding| [binding.hint, binding.help]);
    assert!(
        ids.filter(|id| !id.is_empty())
            .all(|id| crate::words::Message::named(id).is_known())
    );
}

fn is_goal_met(driver: &Driver) -> Option<bool> {
    let state = &driver.app.state;
    let experiment = state.session.experiment.as_ref().unwrap();
    Some(
        state
            .step()?
            .goal
            .as_ref()?
            .standing(&state.session.run, experiment)
            .unwrap()
            .is_met,
    )
}

/// In every language and every view, which are only drawn: preparing them all would take minutes.
fn assert_step_is_whole(driver: &mut Driver) {
    let (step, tab) = (
        driver.app.state.step().unwrap().clone(),
        driver.app.state.tab,
    );
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    for (language, other) in
        Language::all().flat_map(|language| Tab::ALL.map(|tab| (language, tab)))
    {
        driver.app.state.tab = other;
        let hint = step
            .hint
            .iter()
            .filter(|_| driver.app.state.lesson.shows_hint);
        for text in hint.chain([&step.text]) {
            let (screen, text) = language.speak(|| (driver.screen(), translated(text)));
            assert!(
                words(&screen).contains(&words(&text)) && !screen.contains("{ id: "),
                "{screen}"
            );
        }
    }
    driver.app.state.tab = tab;
}

#[test]
fn the_whole_course_can_be_played() {
    let (mut driver, mut seen, mut goals) = (small_screen(MOONS), Vec::new(), 0);
    driver.keys("L");
    while !driver.screen().contains("That was the last step") {
        let state = &driver.app.state;
        assert!(
            state.status.is_none() && state.document.problem.is_none(),
            "{}",
            driver.screen()
        );
        seen.push(state.document.saved.label.clone());
        assert_step_is_whole(&mut driver);
        if let Some(is_met) = is_goal_met(&driver) {
            assert!(!is_met, "{}", driver.screen());
            assert_step_is_whole(driver.keys("H"));
            assert_eq!(
                is_goal_met(driver.keys("H")),
                Some(true),
                "{}",
                driver.screen()
            );
            assert!(!driver.shows("✓ Goal").screen().contains("H solve"));
            goals += 1;
        }
        driver.keys(">");
    }
    seen.dedup();
    assert!(seen == builtin::course() && goals > 5, "{seen:?}");
}

#[test]
fn the_course_shows_its_place_and_can_be_gone_through_in_any_order() {
    let mut driver = small_screen(MOONS);
    driver.keys("L<").shows("lesson 1 of 27");
    driver.keys("L").shows("▸ ○  1 One neuron");
    driver.key(KeyCode::Down).key(KeyCode::Down);
    driver.keys("\n").shows("lesson 3 of 27");
    driver.keys("<").shows("lesson 2 of 27");
    driver.keys("L").shows("▸ ○  2 Hebb's rule");
}

#[test]
fn a_goal_does_not_count_on_changed_data_and_a_locked_control_does_not_turn() {
    let lesson = "lesson:\n  lock: [models.mlp.mlp.hidden]\n  steps: [{text: a, goal: {model: mlp, at_least: 0.1}}]\n";
    let mut driver = small_screen(&format!("{MOONS}{lesson}"));
    driver
        .shows("✓ Goal")
        .keys("/ek")
        .shows("locks `models.mlp.mlp.hidden`");
    driver
        .keys("/bk")
        .shows("○ Goal")
        .shows("`data`")
        .keys("j")
        .shows("✓ Goal");
}

#[test]
fn a_mistake_in_a_lesson_gets_its_line() {
    for (step, words) in [
        ("txt: b", "did you mean `text`?"),
        ("view: plya", "did you mean `play`?"),
        ("model: mpl", "`mpl`"),
        ("set: {models.mlp.mlp.hiden: [2]}", "did you mean `hidden`?"),
        ("solution: {data.noise: much}", "`much`"),
        ("goal: {model: mlp}", "`at_least`"),
        ("goal: {model: mlp, metric: r2, at_least: 0.5}", "no `r2`"),
        (&format!("hint: {}", "long ".repeat(50)), "200 characters"),
    ] {
        let text =
            format!("{MOONS}lesson:\n  steps:\n    - text: a\n    - text: b\n      {step}\n");
        let error = Draft::from_text(&text, "lab").validate().unwrap_err();
        assert_eq!(error.place.map(|(line, _)| line), Some(11), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_exported_report_has_the_steps() {
    let mut driver = small_screen(&format!(
        "{MOONS}lesson:\n  steps: [text: Look, text: Think]\n"
    ));
    driver.keys(">s\n");
    let report = std::fs::read_to_string(driver.path("lab-report/report.md")).unwrap();
    assert!(
        report.contains("Step 1: Look\n\nStep 2, the current one: Think"),
        "{report}"
    );
}
