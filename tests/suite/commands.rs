//! The commands under bad conditions: each works or says why not, and nothing saved is lost.

use std::process::{Command, Stdio};

use crate::common::{BINARY, Lab, scores};

/// Runs a command that may write no file past 512 bytes × `blocks`, which fails like a full disk.
fn run_short_of_room(lab: &Lab, blocks: usize, arguments: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    let output = Command::new("sh")
        .args(["-c", &script, BINARY])
        .current_dir(lab.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The sizes of the hidden files through which a save passes.
fn drafts(lab: &Lab, folder: &str) -> Vec<u64> {
    let entries = std::fs::read_dir(lab.path(folder)).unwrap().flatten();
    let hidden = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.'));
    hidden
        .filter_map(|entry| Some(entry.metadata().ok()?.len()))
        .collect()
}

#[test]
fn a_full_disk_leaves_the_old_model() {
    let lab = Lab::new();
    lab.ok("train iris --model MLP --out model");
    let before = lab.ok("predict model iris");
    assert!(
        run_short_of_room(&lab, 8, "train iris --model tiles --out model")
            .contains("cannot write model")
    );
    assert_eq!(lab.ok("predict model iris"), before);
    assert!(drafts(&lab, "").is_empty());
}

#[test]
fn a_run_stopped_by_a_full_disk_resumes() {
    let lab = Lab::new();
    let whole = lab.json("run lesson-grid-size --set lesson=null");
    // The first has room for nothing, and the second for the fits but not all of the exports.
    for (blocks, words) in [(1, "cannot create out/run.json"), (40, "resumes")] {
        let message = run_short_of_room(
            &lab,
            blocks,
            "run lesson-grid-size --set lesson=null --out out",
        );
        assert!(message.contains(words), "{message}");
        assert!(drafts(&lab, "out").is_empty());
    }
    assert!(drafts(&lab, "out/fits").is_empty());
    assert_eq!(
        scores(&lab.json("run lesson-grid-size --set lesson=null --out out")),
        scores(&whole)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stdout_is_an_error_that_costs_no_export() {
    let lab = Lab::new();
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = lab
        .command("run lesson-grid-size --out out")
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
    assert!(lab.read("out/report.md").contains("m-cells s=2"));
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_training() {
    let lab = Lab::new();
    lab.ok("train iris --model MLP --out model");
    let mut permissions = lab.path("model").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(lab.path("model"), permissions).unwrap();
    let endless = "iris --set models.MLP.mlp.epochs=10000000";
    lab.refuses(
        &format!("train {endless} --model MLP --out model"),
        &["model", "read-only"],
    );
    lab.refuses(
        &format!("train {endless} --model MLP --out ."),
        &["not a plain file"],
    );
    lab.refuses(
        &format!("run {endless} --out model/out"),
        &["cannot create model/out"],
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let lab = Lab::new();
    lab.ok("train iris --model MLP --out model");
    for arguments in [
        "run lesson-grid-size --out out",
        "report out --format json",
        "predict model iris",
        "check paper",
        "inspect penguins",
        "list",
        "schema",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = lab.command(arguments);
        let status = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
    assert!(lab.path("out/figures/maps.svg").exists());
}

#[test]
fn ctrl_c_during_a_save_lets_it_finish() {
    let lab = Lab::new();
    lab.write(
        "wide.yaml",
        "{data: {source: xor, rows: 20}, models: [mlp: {hidden: [3000, 3000], epochs: 1}]}",
    );
    lab.ok("train iris --model MLP --out model");
    let signal = |name: &str, child: &std::process::Child| {
        let command = format!("kill -{name} {}", child.id());
        Command::new("sh").args(["-c", &command]).status().unwrap();
    };
    // The save may end before it is seen, which proves nothing, so that try does not count.
    let is_interrupted_while_saving = || {
        let mut child = lab
            .command("train wide.yaml --out model")
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while child.try_wait().unwrap().is_none() && drafts(&lab, "").iter().all(|&size| size == 0)
        {
            std::thread::yield_now();
        }
        let is_saving = child.try_wait().unwrap().is_none() && {
            signal("STOP", &child);
            let is_saving = !drafts(&lab, "").is_empty();
            signal(if is_saving { "INT" } else { "CONT" }, &child);
            signal("CONT", &child);
            is_saving
        };
        assert!(child.wait().unwrap().success());
        is_saving
    };
    assert!((0..20).any(|_| is_interrupted_while_saving()));
    assert!(drafts(&lab, "").is_empty());
    lab.write("new.csv", "x1,x2\n0.5,0.5\n");
    assert!(
        lab.ok("predict model new.csv")
            .starts_with("row,prediction,p_differ,p_same\n")
    );
}

#[test]
fn with_no_terminal_the_explorer_behaves_as_run() {
    let lab = Lab::new();
    let verdict = |text: String| text.lines().last().unwrap().to_string();
    assert_eq!(
        verdict(lab.ok("lesson-grid-size")),
        verdict(lab.ok("run lesson-grid-size"))
    );
    assert!(lab.ok("").starts_with("Iris\n"));
}

#[test]
fn wrong_usage_gets_status_2_and_a_remedy() {
    let lab = Lab::new();
    lab.refuses("run papre", &["did you mean `paper`"]);
    lab.refuses("run iris --format xml", &["markdown"]);
    lab.refuses("run iris --threads 0", &["--threads"]);
    lab.refuses(
        "run iris --set models.MLP.mlp.epocs=3",
        &["did you mean `epochs`"],
    );
    lab.refuses("report", &["DIR"]);
    lab.refuses("predict nothing iris", &["cannot read nothing"]);
}

#[test]
fn usual_slips_get_their_remedy() {
    let lab = Lab::new();
    lab.ok("run iris --set evaluation.repeats=1 --out saved");
    for (command, remedy) in [
        ("rnu iris", "did you mean `run`?"),
        ("run saved", "hebblab report"),
        ("inspect penguins --ignore sex,year", "give each on its own"),
        (
            "check iris --set models.MLP.mlp.epochs=[1,2]",
            "under `sweep` or `tune`",
        ),
        ("check iris --set models.MLP.mlp.tune=1", "beside `mlp`"),
    ] {
        lab.refuses(command, &[remedy]);
    }
}

#[test]
fn the_table_always_has_the_metric_of_its_verdict() {
    let table =
        Lab::new().ok("run iris --set evaluation.repeats=1 --set evaluation.metrics=roc_auc");
    assert!(
        table.contains("test accuracy") && table.contains("ROC AUC"),
        "{table}"
    );
}
