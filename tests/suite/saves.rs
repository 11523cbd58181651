//! A save that is cut short leaves no stray file, and does not keep a run from resuming.

use crate::common::{Lab, scores};

const EXPERIMENT: &str = "\
data: {source: iris, features: [petal_length_cm, petal_width_cm]}
evaluation: {folds: 3}
models: [majority, mcells: {s: 2}]
";

fn finished() -> (Lab, serde_json::Value) {
    let lab = Lab::new();
    let report = lab.write("e.yaml", EXPERIMENT).json("run e.yaml --out out");
    (lab, report)
}

#[test]
fn a_header_or_a_fit_that_was_cut_short_is_written_again() {
    let (lab, whole) = finished();
    let header = lab.read("out/run.json");
    for rest in [
        "",
        &header[..100],
        "\0\0\0\0",
        &format!("{}\0\0", &header[..9]),
    ] {
        lab.write("out/run.json", rest)
            .write("out/fits/2-1.json", rest);
        let resumed = lab.run("run e.yaml --out out");
        assert!(
            resumed.stderr.contains("already holds 5 fits"),
            "{resumed:?}"
        );
        assert_eq!(scores(&lab.json("report out")), scores(&whole));
    }
}

#[test]
fn fits_without_their_header_never_join_another_experiment() {
    let (lab, _) = finished();
    lab.write("out/run.json", "");
    lab.refuses("run e.yaml --out out --set seed=7", &["another experiment"]);

    // Release 0.1.0 left nothing else to tell whose the fits are.
    let fit = lab.read("out/fits/2-1.json");
    lab.write("old/run.json", "")
        .write("old/fits/2-1.json", &fit);
    assert_eq!(
        scores(&lab.json("run e.yaml --out old --set seed=7")),
        scores(&lab.json("run e.yaml --set seed=7"))
    );
    assert_ne!(lab.read("old/fits/2-1.json"), fit);
    let mut folders = lab.path("old").read_dir().unwrap().flatten();
    let aside = folders.find(|entry| {
        entry
            .file_name()
            .to_string_lossy()
            .starts_with("fits-before-")
    });
    assert!(aside.unwrap().path().join("2-1.json").exists());
}

#[test]
fn someone_elses_run_json_is_left_alone() {
    let lab = Lab::new();
    lab.write("e.yaml", EXPERIMENT)
        .write("out/run.json", "my notes");
    lab.refuses("run e.yaml --out out", &["run.json", "damaged"]);
    assert_eq!(lab.read("out/run.json"), "my notes");
}

#[test]
fn a_finished_run_trains_again_only_for_figures_that_are_gone() {
    let (lab, _) = finished();
    let maps = lab.read("out/figures/maps.svg");
    // Training this fit again would find that it scores differently, and say so.
    let true_fit = lab.read("out/fits/2-1.json");
    let mut fit: serde_json::Value = serde_json::from_str(&true_fit).unwrap();
    fit["test"]["accuracy"] = 0.123.into();
    lab.write("out/fits/2-1.json", fit.to_string());
    let trains_again = || {
        lab.run("run e.yaml --out out")
            .stderr
            .contains("no longer scores")
    };
    assert!(!trains_again());
    std::fs::remove_file(lab.path("out/figures/maps.svg")).unwrap();
    assert!(trains_again());
    lab.write("out/fits/2-1.json", true_fit)
        .ok("run e.yaml --out out");
    assert_eq!(lab.read("out/figures/maps.svg"), maps);
}

#[cfg(unix)]
fn hidden_files(folder: &std::path::Path) -> usize {
    let count = |entry: std::fs::DirEntry| match entry.path().is_dir() {
        true => hidden_files(&entry.path()),
        false => usize::from(entry.file_name().to_string_lossy().starts_with(".tmp")),
    };
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(count)
        .sum()
}

#[cfg(unix)]
#[test]
fn a_file_size_limit_ends_in_a_message_and_keeps_the_old_file() {
    let lab = Lab::new();
    lab.write("e.yaml", EXPERIMENT)
        .ok("train e.yaml --model majority --out model");
    let old = std::fs::read(lab.path("model")).unwrap();
    for arguments in [
        "run e.yaml --out out",
        "train iris --model tiles --out model",
    ] {
        let script = format!("ulimit -f 4; exec \"$HEBBLAB\" {arguments}");
        let output = Lab::output_of(lab.shell("-c", &script));
        assert!(
            output.status == 2 && output.stderr.contains("too large"),
            "{output:?}"
        );
        assert_eq!(hidden_files(&lab.path("")), 0);
    }
    assert_eq!(std::fs::read(lab.path("model")).unwrap(), old);
    lab.ok("run e.yaml --out out");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_waits_for_the_file_that_is_being_written_and_nohup_still_holds() {
    use std::os::unix::process::ExitStatusExt;
    let signal = |name: &str, child: &std::process::Child| {
        let command = format!("kill -{name} {}", child.id());
        std::process::Command::new("sh")
            .args(["-c", &command])
            .status()
            .unwrap();
    };
    // A write may end before it is seen, which proves nothing, so that try does not count.
    let interrupt = |prefix: &str, name: &str| {
        let lab = Lab::new();
        lab.write(
            "e.yaml",
            "{data: {source: moons, rows: 50000}, models: [majority]}",
        );
        let script = format!("{prefix} exec \"$HEBBLAB\" run e.yaml --out out >/dev/null 2>&1");
        let mut child = lab.shell("-c", &script).spawn().unwrap();
        while hidden_files(&lab.path("out")) == 0 {
            if child.try_wait().unwrap().is_some() {
                return None;
            }
        }
        signal("STOP", &child);
        let is_writing = hidden_files(&lab.path("out")) > 0;
        signal(name, &child);
        signal("CONT", &child);
        let status = child.wait().unwrap();
        assert_eq!(hidden_files(&lab.path("out")), 0);
        is_writing.then_some(status)
    };
    let status = |prefix, name| (0..30).find_map(|_| interrupt(prefix, name)).unwrap();
    assert_eq!(status("", "TERM").signal(), Some(15));
    assert!(status("trap '' HUP;", "HUP").success());
}
