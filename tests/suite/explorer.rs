//! The real binary in a pseudo-terminal.

use crate::common::terminal::Terminal;
use crate::common::{Lab, scores};

const PETALS: &str = "\
data: {source: iris, features: [petal_length_cm, petal_width_cm]}
evaluation: {folds: 3}
models:
  - mlp: {hidden: [6], learning_rate: 0.05, epochs: 12}
  - mcells: {s: 2}
";

/// Far longer than any test waits, beside fits that end at once.
const ENDLESS: &str = "\
data: {source: digits}
evaluation: {folds: 2}
models:
  - majority:
  - mlp: {hidden: [256], epochs: 100000}
";

fn curve_cells(screen: &str) -> usize {
    screen
        .chars()
        .filter(|cell| ('⠁'..='⣿').contains(cell))
        .count()
}

fn progress(screen: &str) -> Option<usize> {
    let header = screen.lines().next()?;
    header
        .split_whitespace()
        .find_map(|word| word.strip_suffix('%')?.parse().ok())
}

fn saved_runs(lab: &Lab) -> Vec<String> {
    let entries = std::fs::read_dir(lab.path("home/runs")).unwrap();
    entries
        .map(|entry| format!("home/runs/{}", entry.unwrap().file_name().display()))
        .collect()
}

fn save_by_renaming(lab: &Lab, text: &str) {
    lab.write("lab.yaml.new", text);
    std::fs::rename(lab.path("lab.yaml.new"), lab.path("lab.yaml")).unwrap();
}

#[test]
fn curves_grow_until_paused() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .send("-")
        .until("the first curves", |screen| curve_cells(screen) > 0);
    let early = terminal.send("p").shows("paused").once_still();
    assert_eq!(terminal.once_still(), early);

    terminal
        .send(".....")
        .until("steps", |screen| progress(screen) > progress(&early));
    let late = terminal.send("p+++").shows("✓ 45 fits").once_still();
    assert!(
        curve_cells(&late) > curve_cells(&early) + 20,
        "{early}\n{late}"
    );
}

#[test]
fn quitting_mid_run_restores_the_terminal() {
    let lab = Lab::new();
    lab.write("lab.yaml", ENDLESS);
    for ending in ["q", "\x03", "TERM"] {
        let mut terminal = Terminal::open(lab.command("lab.yaml"));
        terminal.shows("▶");
        assert!(!terminal.is_restored());
        if ending == "TERM" {
            terminal.signal(ending)
        } else {
            terminal.send(ending)
        };
        assert_eq!(terminal.exit_status(), 0);
        assert!(terminal.is_restored(), "after {ending:?}");
    }
}

#[test]
fn the_process_ends_when_the_terminal_hangs_up() {
    let lab = Lab::new();
    lab.write("lab.yaml", ENDLESS);
    let mut terminal = Terminal::open(lab.command("lab.yaml"));
    assert_eq!(terminal.shows("▶").signal("HUP").exit_status(), 0);
}

#[test]
fn suspending_gives_the_terminal_back_even_from_within_a_script() {
    for command in ["\"$HEBBLAB\"", "sh -c '\"$HEBBLAB\"; true'"] {
        let lab = Lab::new();
        let script = format!("{command}; echo the prompt; read line; fg");
        let mut terminal = Terminal::open(lab.shell("-mc", &script));
        terminal.shows("Results").send("\x1a").shows("the prompt");
        assert!(terminal.is_restored());
        terminal.send("\r").shows("Results").send("q");
        assert_eq!(terminal.exit_status(), 0);
        assert!(terminal.is_restored());
    }
}

#[test]
fn ctrl_z_with_no_job_control_leaves_the_explorer_running() {
    let lab = Lab::new();
    for command in [lab.command(""), lab.shell("-c", "\"$HEBBLAB\"; exit")] {
        let mut terminal = Terminal::open(command);
        terminal
            .shows("Results")
            .send("\x1a")
            .shows("keeps running");
        assert_eq!(
            terminal
                .send("6")
                .shows("line 1 of")
                .send("q")
                .exit_status(),
            0
        );
    }
}

#[test]
fn the_terminal_is_taken_again_after_a_stop() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS);
    let script = r#"sh -c 'echo $$ > pid; exec "$HEBBLAB" lab.yaml'
        stty sane; printf '\033[?1049l\033[2Jthe prompt'; read line; fg"#;
    let mut terminal = Terminal::open(lab.shell("-mc", script));
    terminal.shows("Results").send("++").shows("✓ 6 fits");
    assert!(
        lab.shell("-c", "kill -STOP $(cat pid)")
            .status()
            .unwrap()
            .success()
    );
    terminal.shows("the prompt").send("\r").shows("Results");
    // A key without Enter arrives only in raw mode.
    assert_eq!(
        terminal
            .send("6")
            .shows("line 1 of")
            .send("q")
            .exit_status(),
        0
    );
    assert!(terminal.is_restored());
}

#[test]
fn scores_are_those_of_run_at_any_pace() {
    for keys in ["++", "p...p+", "------]+++++"] {
        let lab = Lab::new();
        lab.write("lab.yaml", PETALS);
        let mut terminal = Terminal::open(lab.command("lab.yaml"));
        assert_eq!(
            terminal
                .shows("Results")
                .send(keys)
                .shows("✓ 6 fits")
                .send("q")
                .exit_status(),
            0
        );
        terminal.shows("mcells");
        let saved = lab.json(&format!("report {}", saved_runs(&lab)[0]));
        assert_eq!(
            scores(&saved),
            scores(&lab.json("run lab.yaml --threads 1"))
        );
    }
}

#[test]
fn a_file_saved_elsewhere_reruns_and_a_broken_one_keeps_the_last_run() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS);
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .shows("Results")
        .send("o")
        .shows("lab.yaml")
        .send("lab.y\r")
        .shows("B mcells");
    terminal.send("++").shows("✓ 6 fits");

    save_by_renaming(&lab, &PETALS.replace("s: 2", "s: 9"));
    let second = terminal
        .shows("s: 9, not 2")
        .shows("✓ 6 fits")
        .shows("the run before")
        .once_still();
    let row = second
        .lines()
        .find(|line| line.contains("B mcells ") && line.contains('±'))
        .unwrap();

    save_by_renaming(&lab, &PETALS.replace("s: 2", "z: 9"));
    terminal
        .shows("lab.yaml:5:")
        .shows("unknown key `z`")
        .shows(row);

    save_by_renaming(&lab, &PETALS.replace("s: 2", "s: 3"));
    let mended = terminal.shows("s: 3, not 9").shows("✓ 6 fits").once_still();
    assert!(
        !mended.contains("unknown key") && !mended.contains(row),
        "{mended}"
    );
    assert_eq!(terminal.send("q").exit_status(), 0);
}

#[test]
fn an_external_editor_gets_the_keyboard() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS).write(
        "editor.sh",
        "echo 'a line, please'; read line; echo \"$line\" >> \"$1\"",
    );
    let mut command = lab.command("lab.yaml");
    command.env("VISUAL", "sh editor.sh");
    let mut terminal = Terminal::open(command);
    terminal
        .shows("Results")
        .send("++e")
        .shows("a line, please")
        .send("seed: 41\r")
        .shows("seed 41");
    assert_eq!(terminal.send("q").exit_status(), 0);
}

#[test]
fn a_deleted_file_can_be_written_again() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS);
    let mut terminal = Terminal::open(lab.command("lab.yaml"));
    terminal.shows("Results");
    std::fs::remove_file(lab.path("lab.yaml")).unwrap();
    terminal
        .shows("Ctrl-S")
        .send("\x13")
        .until("the message to go", |screen| !screen.contains("Ctrl-S"));
    assert_eq!(lab.read("lab.yaml"), PETALS);
}

#[test]
fn finished_fits_survive_a_kill() {
    let lab = Lab::new();
    lab.write("lab.yaml", ENDLESS);
    let mut terminal = Terminal::open(lab.command("lab.yaml --threads 4"));
    terminal.shows("2/4 fits").signal("KILL").exit_status();
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .shows("Results")
        .send("p7")
        .shows("2/4")
        .send("jj\r")
        .shows("saved run")
        .shows("A majority");
}

#[test]
fn unsaved_text_survives_ctrl_c() {
    let lab = Lab::new();
    let mut terminal = Terminal::open(lab.command(""));
    terminal
        .shows("Results")
        .send("6\r# mine\r")
        .shows("# mine")
        .send("\x03")
        .exit_status();
    terminal.shows("your unsaved text is kept in");
    let kept = std::fs::read_dir(lab.path("home/unsaved"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert!(
        std::fs::read_to_string(kept.path())
            .unwrap()
            .starts_with("# mine\n")
    );
}

#[test]
fn a_store_that_cannot_be_written_is_reported_and_the_run_goes_on() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS)
        .write("home", "a file, not a folder");
    Terminal::open(lab.command("lab.yaml"))
        .shows("Results")
        .send("+")
        .shows("not being saved")
        .shows("✓ 6 fits");
}

#[test]
fn two_explorers_share_a_store() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS);
    for mut terminal in [(); 2].map(|()| Terminal::open(lab.command("lab.yaml"))) {
        terminal.shows("Results").send("++").shows("✓ 6 fits");
    }
    let reports: Vec<_> = saved_runs(&lab)
        .iter()
        .map(|run| lab.json(&format!("report {run}")))
        .collect();
    assert_eq!(
        (reports.len(), scores(&reports[0])),
        (2, scores(&reports[1]))
    );
}

#[test]
fn a_wrong_experiment_ends_with_its_message() {
    let lab = Lab::new();
    lab.write("lab.yaml", PETALS.replace("epochs", "epocs"));
    let mut terminal = Terminal::open(lab.command("lab.yaml"));
    assert_eq!(terminal.exit_status(), 2);
    assert!(terminal.shows("did you mean `epochs`?").is_restored());
}
