//! A data file that is refused, in the explorer.

use crate::common::terminal::Terminal;
use crate::common::{Lab, dataset};

/// One file's first line could be names or numbers. The other has a short line, and a command for
/// the terminal.
fn lab() -> Lab {
    let lab = Lab::new();
    let rows = dataset("iris")
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .join("\n");
    lab.write("bad.csv", format!("\n7,3,x,1,kind\n{rows}\n"));
    lab.write(
        "ragged.csv",
        format!("a,b,c,d,e\n1,2,3,4,\x1b[2Jz\n{rows}\n1,2\n{rows}\n"),
    );
    lab
}

#[test]
fn it_is_shown_at_launch_and_mended_in_place() {
    let lab = lab();
    let mut terminal = Terminal::open(lab.command("bad.csv"));
    terminal.shows("! 2 7,3,x,1,kind").shows("set `header`");
    terminal.send("1").shows("The data must be read first");
    terminal
        .send("\r\x05\rheader: true")
        .shows("then r runs it")
        .shows("7,3,x,1,kind");
    terminal
        .send("\x1b")
        .shows("try unsaved")
        .send("r")
        .shows("Results")
        .shows("150 rows");
    assert_eq!(terminal.send("\x03").exit_status(), 0);
}

#[test]
fn the_blamed_line_is_shown_however_far_down_and_leaving_prints_the_error() {
    let lab = lab();
    let mut terminal = Terminal::open(lab.command("ragged.csv"));
    terminal.shows("[2Jz").shows("!153 1,2");
    assert_eq!(terminal.send("q").exit_status(), 2);
    assert!(terminal.shows("error: ragged.csv: line 153").is_restored());
    assert!(!lab.path("home/runs").exists());
}

#[test]
fn it_is_shown_when_opened_later_too() {
    let lab = lab();
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .shows("Results")
        .send("o")
        .shows("ragged.csv")
        .send("ragged\r")
        .shows("!153 1,2");
    lab.write("ragged.csv", dataset("wine"));
    terminal
        .send("r")
        .shows("178 rows")
        .until("the lines to go", |screen| !screen.contains("!153"));
}

#[test]
fn a_study_with_no_readable_data_set_stays_open_too() {
    let lab = lab();
    lab.write("e.yaml", "datasets: [ragged.csv]\nmodels: [linear]\n");
    let mut terminal = Terminal::open(lab.command("e.yaml"));
    terminal.shows("try unsaved").shows("line 153");
    terminal.shows("!153 1,2");
    lab.write("ragged.csv", dataset("wine"));
    terminal.send("r").shows("✓").shows("1 data set");
}
