//! The playground in a pseudo-terminal, by keys and by mouse.

use crate::common::terminal::Terminal;
use crate::common::{Lab, csv_rows, test_mean};

const UP: &str = "\x1b[A";
const CHANGES: [&str; 3] = ["learning_rate ‹0.05›", "hidden ‹5›", "s ‹3›"];

/// The inside of the two panes, once the run has ended.
fn pictures(terminal: &mut Terminal) -> String {
    let screen = terminal.shows("✓ 2 fits").once_still();
    Vec::from_iter(screen.lines().filter(|line| line.starts_with('│'))).concat()
}

/// Makes each change, sees the pictures follow, saves, and runs the saved file.
fn play(mut change: impl FnMut(&mut Terminal, usize), save: &str) {
    let lab = Lab::new();
    let mut command = lab.command("playground");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::open(command);
    let mut before = pictures(&mut terminal);
    for (i, shown) in CHANGES.into_iter().enumerate() {
        change(&mut terminal, i);
        let after = pictures(terminal.shows(shown).shows("▶"));
        assert_ne!(after, before);
        before = after;
    }
    let screen = terminal
        .send(save)
        .shows("Saved")
        .shows("▶")
        .shows("✓ 2 fits")
        .once_still();
    let report = lab.json("run playground.yaml");
    for name in ["MLP", "m-cells"] {
        let title = format!("{name} {:.3}", test_mean(&report, name, "accuracy"));
        assert!(screen.contains(&title), "no `{title}` in\n{screen}");
    }
    assert!(
        lab.read("playground.yaml")
            .contains("[5, 2], activation: tanh, learning_rate: 0.05")
    );
}

#[test]
fn three_settings_are_found_changed_and_saved_by_keys() {
    play(
        |terminal, i| {
            _ = terminal
                .send([":learning_rate\r", ":hidden\r", ":s 2 · m-cells\r"][i])
                .send(UP)
        },
        "\x13\r",
    );
}

#[test]
fn the_same_works_by_mouse() {
    let click = |terminal: &mut Terminal, i: usize| {
        let (screen, label) = (
            terminal.once_still(),
            ["learning_rate ‹", "hidden ‹", " s ‹"][i],
        );
        let place = |(row, line): (usize, &str)| {
            Some((
                row + 1,
                line[..line.find(label)? + label.len()].chars().count() + 1,
            ))
        };
        let (row, column) = screen.lines().enumerate().find_map(place).unwrap();
        terminal.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
    };
    play(click, "\x13\r");
}

#[test]
fn a_step_is_told_and_marked() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(lab.command("lesson-hebb"));
    terminal
        .shows("Paused")
        .send(".")
        .shows("1 neuron fires with it")
        .shows("0 → 1 (Δw = 1 × 1 × 1)");
    let mut terminal = Terminal::open(lab.command("playground"));
    terminal
        .shows("h1.1")
        .send(".")
        .shows("The error flows back")
        .shows("(gradient ");
}

#[test]
fn drawn_points_outlast_the_explorer() {
    for signal in [None, Some("HUP")] {
        let lab = Lab::new();
        let mut terminal = Terminal::open(lab.command("playground"));
        terminal
            .shows("h1.1")
            .send("d")
            .shows("eraser")
            .send(" ")
            .shows("a   1")
            .send(&UP.repeat(3))
            .send("2 ")
            .shows("b   1");
        match signal {
            Some(signal) => terminal.signal(signal),
            None => (terminal
                .send("\x1b")
                .until("Play", |screen| !screen.contains("b   1")))
            .send("q"),
        };
        terminal.exit_status();
        terminal.shows("the points that you drew are kept in");
        let kept = lab.path("home/unsaved").read_dir().unwrap().next();
        let points = csv_rows(&std::fs::read_to_string(kept.unwrap().unwrap().path()).unwrap());
        let mut classes = Vec::from_iter(points.iter().map(|point| &point["class"]));
        classes.sort();
        assert_eq!(classes, ["a", "b"]);
    }
}
