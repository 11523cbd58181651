//! The doors, the course's memory, the palette and the editor's help, in a pseudo-terminal.

use crate::common::Lab;
use crate::common::terminal::Terminal;

const DOORS: &str = "[ L Learn ] [ P Play ] [ D My data ]";

#[test]
fn a_door_is_shown_until_one_is_used_and_the_course_remembers() {
    let lab = Lab::new();
    let mut first = Terminal::open(lab.command(""));
    first
        .shows(DOORS)
        .send("L")
        .shows("1/3 The dots")
        .send(">>")
        .shows("3/3")
        .send("HH")
        .shows("✓ Goal");
    assert_eq!(first.send("q").exit_status(), 0);

    let mut second = Terminal::open(lab.command(""));
    assert!(
        !second
            .shows("Results")
            .send("+++")
            .once_still()
            .contains(DOORS)
    );
    second
        .send("L")
        .shows("3/3")
        .shows("‹circles›")
        .send("L")
        .shows("First steps");
    second.shows("✓  1 One neuron · goals 1/1");
}

#[test]
fn the_other_doors_lead_to_the_playground_and_to_ones_own_files() {
    let lab = Lab::new();
    Terminal::open(lab.command(""))
        .shows(DOORS)
        .send("P")
        .shows("Playground");
    let lab = Lab::new();
    lab.write("plants.csv", crate::common::dataset("iris"));
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .shows(DOORS)
        .send("D")
        .shows("▸ plants.csv")
        .send("\r")
        .shows("hebblab  plants");
}

#[test]
fn the_palette_finds_views_actions_settings_and_lessons() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(lab.command("iris"));
    terminal
        .shows("Results")
        .send(":errors\r")
        .shows("true class");
    terminal
        .send("\x10learning rate")
        .shows("/ ")
        .shows("learning_rate 0.01 · MLP")
        .send("\r\x1b[A")
        .shows("‹0.02›");
    terminal
        .send(":words mean\r")
        .shows("those on screen first")
        .send("\x1b");
    terminal.until("the glossary to close", |screen| {
        !screen.contains("those on screen")
    });
    terminal
        .send(":hopfield")
        .shows("▸ lesson-hopfield")
        .send("\r")
        .shows("Hopfield's memory");
}

#[test]
fn the_editor_completes_indents_explains_and_undoes() {
    let lab = Lab::new();
    lab.write("e.yaml", "models: [knn]\ndata:\n  source: iris\n");
    let mut terminal = Terminal::open(lab.command("e.yaml"));
    terminal
        .shows("Results")
        .send("6\x1b[F\r\x1b[F\rigno")
        .shows("Tab  ignore  ignore_case");
    terminal
        .shows("Columns to leave out")
        .send("\tpetal_w\t")
        .shows("  ignore: petal_width_cm");
    terminal.send("\x1a").until("an undo", |screen| {
        !screen.contains("ignore: petal_width_cm")
    });
    terminal
        .send("\x19")
        .shows("ignore: petal_width_cm")
        .send("\r\x1b[Zscale: none")
        .shows("wrong indentation");
    terminal.send("\x1b[H\t\x13").shows("Saved");
    assert!(
        lab.read("e.yaml")
            .ends_with("  ignore: petal_width_cm\n  scale: none\n")
    );
}

#[test]
fn a_pane_is_exported_as_a_picture() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(lab.command("playground"));
    terminal.shows("✓ 2 fits").shows("Test log loss");
    for name in ["both.svg", "both.png"] {
        terminal
            .send(&format!("s\x1b[A\x15{name}\r"))
            .shows(&format!("The picture is in {name}"));
    }
    assert!(lab.read("both.svg").contains("<circle"));
    assert!(image::open(lab.path("both.png")).unwrap().width() > 1000);
}
