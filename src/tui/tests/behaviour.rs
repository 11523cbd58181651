//! What keys do to runs and files.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::driver::{DIGITS, Driver, FLOWERS};
use super::small_screens::{moons, small};
use crate::report::curves::{self, Along, Measure, Side};
use crate::store::model_file;
use crate::tui::state::Update;

fn file_text(driver: &Driver) -> String {
    std::fs::read_to_string(driver.path("lab.yaml")).unwrap()
}

fn change_on_disk(driver: &mut Driver, text: &str) {
    std::fs::write(driver.path("lab.yaml"), text).unwrap();
    driver.tell(Update::FileChanged(Ok(text.to_string())));
    driver.settle();
}

#[test]
fn typed_text_is_checked_saved_and_run() {
    let mut driver = Driver::finished(FLOWERS);
    driver.keys("6\nsed: 5\n").shows("did you mean `seed`?");
    driver
        .key(KeyCode::Up)
        .key(KeyCode::Right)
        .keys("e")
        .shows("✓ 2 models × 3 splits")
        .control('s');
    assert_eq!(file_text(&driver), format!("seed: 5\n{FLOWERS}"));
    assert_eq!(driver.app.state.session.run.header.seed, 5);
    assert!(driver.app.state.ghost.is_some());
}

#[test]
fn unsaved_text_is_not_lost_without_a_question() {
    let mut driver = Driver::finished(FLOWERS);
    driver
        .keys("6\n# mine\n")
        .key(KeyCode::Esc)
        .keys("q")
        .shows("not saved")
        .keys("n");
    driver
        .keys("opaper\n")
        .shows("not saved")
        .keys("n")
        .shows("# mine");
    assert!(!driver.has_quit);
    assert!(driver.keys("qy").has_quit);
}

#[test]
fn a_change_on_disk_is_not_overwritten_without_a_question() {
    let (mut driver, theirs) = (Driver::finished(FLOWERS), FLOWERS.replace("s: 4", "s: 2"));
    driver.keys("6\n# mine\n");
    change_on_disk(&mut driver, &theirs);
    driver
        .shows("# mine")
        .control('s')
        .shows("changed on disk while")
        .keys("n");
    assert_eq!(file_text(&driver), theirs);
    driver.control('s').keys("y");
    assert_eq!(file_text(&driver), format!("# mine\n{FLOWERS}"));
}

#[test]
fn a_change_on_disk_that_was_not_yet_noticed_is_kept_too() {
    let (mut driver, theirs) = (Driver::finished(FLOWERS), FLOWERS.replace("s: 4", "s: 2"));
    std::fs::write(driver.path("lab.yaml"), &theirs).unwrap();
    driver
        .keys("6\n# mine\n")
        .control('s')
        .shows("The file changed on disk");
    assert_eq!(file_text(&driver), theirs);
}

#[test]
fn the_data_view_ignores_a_column_and_changes_the_target() {
    let mut driver = Driver::finished("data:\n  source: iris\nmodels:\n  - linear:\n");
    driver.keys("5i");
    assert_eq!(
        driver.app.state.session.run.header.data.ignored,
        ["sepal_length_cm"]
    );
    driver.keys("jt").control('s');
    assert_eq!(
        driver.app.state.session.run.header.data.target,
        "sepal_width_cm"
    );
    assert!(file_text(&driver).contains("target: sepal_width_cm"));
}

#[test]
fn an_earlier_run_reopens_with_its_scores_and_maps() {
    let mut driver = Driver::finished(FLOWERS);
    let body = |driver: &mut Driver, keys| {
        driver
            .keys(keys)
            .screen()
            .lines()
            .skip(2)
            .collect::<String>()
    };
    let [maps, errors] = ["2", "4"].map(|keys| body(&mut driver, keys));
    change_on_disk(&mut driver, &FLOWERS.replace("s: 4", "s: 1"));
    assert_ne!(body(&mut driver, "2"), maps);
    driver
        .keys("7")
        .shows("s: 4, not 1")
        .keys("j\n")
        .shows("saved run");
    assert_eq!(
        ["2", "4"].map(|keys| body(&mut driver, keys)),
        [maps, errors]
    );
}

#[test]
fn a_damaged_run_is_named_and_can_be_deleted() {
    let mut driver = Driver::finished(FLOWERS);
    let damaged = driver.path("runs/run-1");
    std::fs::create_dir(&damaged).unwrap();
    std::fs::write(damaged.join("run.json"), "{").unwrap();
    driver
        .keys("7")
        .shows("damaged")
        .shows("run-1")
        .shows("on screen")
        .keys("jdy");
    assert!(!damaged.exists());
    driver.shows("on screen");
}

#[test]
fn a_report_and_a_model_are_exported() {
    let mut driver = Driver::finished(FLOWERS);
    driver
        .keys("s\n")
        .shows("The report is in")
        .keys("js\t\n")
        .shows("Saved m-cells");
    assert!(driver.path("lab-report/report.md").exists());
    assert!(model_file::load(&driver.path("lab-m-cells.safetensors")).is_ok());
    driver
        .keys("s\t\n")
        .shows("as ")
        .shows("lab-m-cells-2.safetensors");
    driver
        .keys("s\t")
        .control('u')
        .keys("lab-m-cells.safetensors\n")
        .shows("already exists");
}

#[test]
fn a_reopened_run_is_exported_under_its_own_name() {
    let mut driver = Driver::finished(FLOWERS);
    change_on_disk(&mut driver, &FLOWERS.replace("Flowers", "Other"));
    driver.keys("7j\ns").shows("flowers-report");
}

#[test]
fn rows_that_are_kept_together_are_named() {
    let rows = (0..40).map(|row| format!("{},{},{}\n", row / 4, row % 7, row / 4 % 2));
    let table = format!("patient,x,kind\n{}", rows.collect::<String>());
    let text = "data: {source: t.csv}\nmodels: [knn, linear, majority]";
    let mut driver = Driver::starting(text, &[("t.csv", &table)]);
    driver.area = ratatui::layout::Rect::new(0, 0, 80, 24);
    driver.settle();
    driver.shows("5 folds by patient");
}

#[test]
fn open_lists_the_folder_and_filters() {
    let mut driver = Driver::starting(
        FLOWERS,
        &[("other.yaml", &FLOWERS.replace("Flowers", "Other"))],
    );
    driver
        .keys("o")
        .shows("other.yaml")
        .shows("paper")
        .keys("other\n")
        .shows("hebblab  Other");
}

#[test]
fn a_mistake_can_be_followed_through_the_model() {
    let mut driver = Driver::finished(FLOWERS);
    driver.keys("4\t\n").shows("a test row").shows("× ");
}

#[test]
fn a_diverged_model_gets_advice_while_the_other_finishes() {
    let mut driver = Driver::finished(
        &FLOWERS.replace("learning_rate: 0.05", "optimizer: sgd, learning_rate: 1e9"),
    );
    driver.shows("diverged").shows("learning_rate");
    assert_eq!(driver.app.state.session.run.finished(1).count(), 3);
}

#[test]
fn the_errors_view_says_why_a_diverged_model_has_no_answers() {
    let mut driver = Driver::finished(include_str!(
        "../../../tests/fixtures/verdicts/diverged-errors-view.yaml"
    ));
    let screen = driver.keys("4").screen();
    assert!(
        screen.matches("because it diverged").count() >= 2 && !screen.contains("no such rows"),
        "{screen}"
    );
}

#[test]
fn a_rerun_reads_unchanged_data_only_once() {
    let table = include_str!("../../../datasets/iris.csv");
    let mut driver = Driver::starting(
        "data: {source: t.csv}\nmodels: [majority]",
        &[("t.csv", table)],
    );
    let data = |driver: &mut Driver, keys| {
        driver
            .keys(keys)
            .app
            .state
            .session
            .experiment
            .clone()
            .unwrap()
            .data
            .clone()
    };
    let first = data(&mut driver, "1");
    assert!(std::sync::Arc::ptr_eq(&first, &data(&mut driver, "R")));
    std::fs::write(driver.path("t.csv"), format!("{table}1,2,3,4,setosa\n")).unwrap();
    assert_eq!(data(&mut driver, "r").rows(), 151);
}

#[test]
fn a_data_file_with_copies_opens_with_them_together() {
    let table = include_str!("../../../tests/fixtures/verdicts/duplicate-rows-random-labels.csv");
    let mut driver = Driver::starting(FLOWERS, &[("twice.csv", table)]);
    driver.keys("otwice\nz").shows("copies together");
}

#[test]
fn at_full_speed_a_costly_curve_has_fewer_points_and_still_spans_the_training() {
    let driver =
        Driver::finished("data: {source: digits}\nevaluation: {folds: 2}\nmodels: [knn, majority]");
    let curves = [0, 1].map(|model| driver.app.state.session.curves(model).0);
    assert_eq!(curves.each_ref().map(|curves| curves[0].len()), [8, 51]);
    let drawn = curves::mean(
        &curves[0],
        false,
        Measure::Score,
        Side::Test,
        Along::Progress,
    );
    assert_eq!((drawn.len(), drawn[50].x), (51, 1.0));
    assert!((drawn[24].mean - drawn[16].mean.midpoint(drawn[32].mean)).abs() < 1e-9);
}

#[test]
fn the_arrows_pick_a_unit_and_a_deeper_layer_shows_patches() {
    let mut driver = Driver::finished(DIGITS);
    driver.keys("3").shows("Filters").shows("Unit 1 ");
    driver.keys("\nll").shows("Unit 3 ");
    driver
        .key(KeyCode::Esc)
        .keys("j")
        .shows("the patch that excites");
    driver.look.ascii = true;
    assert!(!driver.screen().replace("? help", "").contains('?'));
}

#[test]
fn the_overview_names_each_phase_as_it_runs() {
    let mut driver = Driver::starting(DIGITS, &[]);
    let mut screens = String::new();
    for _ in 0..120 {
        driver.hear(1);
        screens += &driver.screen();
    }
    let place = |words| {
        screens
            .find(words)
            .unwrap_or_else(|| panic!("no `{words}`"))
    };
    assert!(place("A layer 1 learning") < place("A layer 2 learning"));
    assert!(place("A layer 2 learning") < place("A read-out learning"));
}

#[test]
fn the_weights_on_digits_are_pictures_though_it_is_a_table() {
    let text =
        "data: {source: digits}\nevaluation: {folds: 2}\nmodels: [mlp: {hidden: [4], epochs: 1}]";
    Driver::finished(text)
        .keys("3")
        .shows("each unit's weights");
}

#[test]
fn key_releases_and_stray_pastes_do_nothing() {
    let mut driver = Driver::finished(FLOWERS);
    driver.tell(Update::Key(KeyEvent::new_with_kind(
        KeyCode::Char('q'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    driver.tell(Update::Paste("q".to_string()));
    assert!(!driver.has_quit);
}

#[test]
fn ascii_has_a_stand_in_for_every_sign() {
    let mut driver = Driver::finished(FLOWERS);
    driver.look.ascii = true;
    for keys in ["1", " j 2", "3", "m", "4", "5", "6", "7", "8", "\t", "?"] {
        let screen = driver
            .keys(keys)
            .screen()
            .replace("? help", "")
            .replace("?       this help", "");
        assert!(!screen.contains('?'), "{screen}");
    }
}

#[test]
fn open_lists_image_folders_and_lessons_before_generators() {
    let mut driver = small(FLOWERS, &[]);
    for file in ["pets/cat/1.png", "pets/dog/1.png", "notes/old/1.txt"] {
        std::fs::create_dir_all(driver.path(file).parent().unwrap()).unwrap();
        std::fs::write(driver.path(file), "").unwrap();
    }
    assert!(!driver.keys("o").shows("pets").screen().contains("notes"));
    driver.keys("xor").shows("▸ lesson-xor");
}

#[test]
fn an_axis_is_found_by_name() {
    let mut driver = small("data: {source: iris}\nmodels:\n  - linear:\n", &[]);
    driver.keys("2fsepal_w\n").shows("→ sepal_width_cm");
    driver.keys("FSEPAL_L\n").shows("↑ sepal_length_cm");
    driver.keys("fsepal_l\n").shows("↑ sepal_width_cm");
    driver.keys("fzzz\n").shows("no numeric feature");
}

#[test]
fn an_epoch_leaves_out_the_rows_that_early_stopping_holds_back() {
    let mut driver = moons("{hidden: [2], epochs: 8, patience: 20}");
    driver.keys("t").shows("0 epochs");
    let run = &driver.app.state.session.run;
    let fit = run.finished(0).next().unwrap();
    let rows = curves::epoch_rows(run, 0).unwrap();
    assert!(rows < fit.train_rows as f64);
    assert_eq!(fit.curve.last().unwrap().rows as f64 / rows, 8.0);
}

#[test]
fn characters_that_need_alt_gr_can_be_typed() {
    let mut driver = Driver::finished(FLOWERS);
    driver
        .keys("6\n")
        .alt_gr('#')
        .alt_gr('[')
        .alt_gr('{')
        .alt_gr('@')
        .shows("#[{@");
}
