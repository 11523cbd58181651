//! The explorer loses no run, no drawn point and no edit.

use crossterm::event::KeyCode;

use super::driver::Driver;
use crate::config::builtin;
use crate::store::history::{self, Kind};
use crate::tui::runtime::file;

const MOONS: &str = "\
view: play
data: {source: moons, rows: 40}
evaluation: {test_fraction: 0.3}
models: [mcells]
";

/// Nine points of each of two classes, on a sheet that stays open.
fn draw(driver: &mut Driver) {
    driver.keys("d");
    for (class, way) in [("1", KeyCode::Left), ("2", KeyCode::Right)] {
        driver.keys(class).key(KeyCode::Up);
        (0..9).for_each(|_| _ = driver.keys(" ").key(way));
    }
}

#[test]
fn turning_controls_pushes_no_run_out_of_the_history() {
    let mut driver = Driver::finished(MOONS);
    let store = driver.path("runs");
    let older = |number, suffix| store.join(format!("run-2000-{number:03}{suffix}"));
    (1..history::MAX_RUNS).for_each(|number| std::fs::create_dir(older(number, "")).unwrap());
    (0..history::MAX_TRIALS).for_each(|own| std::fs::create_dir(older(own, "-trial")).unwrap());
    driver.key(KeyCode::Up).key(KeyCode::Up).key(KeyCode::Down);
    let count = |kind| {
        let all = history::list(&store, &[]);
        all.iter()
            .filter(|own| Kind::of(&own.folder) == kind)
            .count()
    };
    assert_eq!(
        [Kind::Run, Kind::Trial].map(count),
        [history::MAX_RUNS, history::MAX_TRIALS]
    );
    assert!(older(1, "").exists() && !older(2, "-trial").exists() && older(3, "-trial").exists());

    driver.keys("7").shows("~ A trial").keys("r");
    assert!(!older(1, "").exists() && older(3, "-trial").exists());
}

#[test]
fn saving_asks_before_it_writes_a_solution_into_a_lesson() {
    let text = (builtin::find("lesson-xor").unwrap().text)
        .replace("source: xor", "{source: xor, rows: 40}");
    let mut driver = Driver::finished(&text);
    let path = driver.path("lab.yaml");
    let saved = || std::fs::read_to_string(&path).unwrap();
    driver
        .keys(">>HH")
        .control('s')
        .shows("Save them?")
        .keys("n");
    assert_eq!(saved(), text);
    driver.control('s').keys("y");
    assert_eq!(saved(), text.replace("hidden: [8]", "hidden: [4]"));
    driver.control('s').shows("Saved");
}

#[test]
fn a_saved_drawing_returns_to_the_sheet() {
    let mut first = Driver::finished(MOONS);
    draw(&mut first);
    first.keys("\n\n").shows("18 rows");
    assert!(
        file::rescue(&first.app.state)
            .iter()
            .all(|said| !said.to_string().contains("points"))
    );
    let points = std::fs::read_to_string(first.path("drawing.csv")).unwrap();

    let text = first.app.state.document.text();
    let mut later = Driver::starting(&text, &[("drawing.csv", &points)]);
    later.settle();
    later.keys("d").shows("a   9").shows("b   9");
    later
        .control('u')
        .shows("a   0")
        .control('u')
        .shows("a   9");
    later.keys(" \n\n").shows("19 rows");
}

#[test]
fn a_drawing_that_was_edited_elsewhere_is_not_replaced() {
    let mut driver = Driver::finished(MOONS);
    draw(&mut driver);
    driver.keys("\n\n");
    let path = driver.path("drawing.csv");
    let edited = std::fs::read_to_string(&path).unwrap() + "5,5,mine\n";
    std::fs::write(&path, &edited).unwrap();
    driver.keys("d \n\n").shows("already exists");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);
    assert_eq!(driver.app.state.sketch.points.len(), 19);
}

#[test]
fn an_export_sets_an_edited_file_aside() {
    let mut driver = Driver::finished(MOONS);
    driver.keys("s\n");
    std::fs::write(driver.path("lab-report/report.md"), "mine").unwrap();
    driver
        .keys("s")
        .control('u')
        .keys("lab-report\n")
        .shows("report.edited.md");
    let aside = std::fs::read_to_string(driver.path("lab-report/report.edited.md"));
    assert_eq!(aside.unwrap(), "mine");
}
