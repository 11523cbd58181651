//! Running again into a folder reuses no stale fit, and erases nothing of the user's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::common::{Lab, fixture, scores, test_mean};

/// A lab with these files of `faults/`, each at its path below the first folder.
fn lab_with(folder: &str, names: &[&str]) -> Lab {
    let lab = Lab::new();
    for name in names {
        let path = fixture("faults").join(folder).join(name);
        lab.write(name, std::fs::read(path).unwrap());
    }
    lab
}

fn cut(lab: &Lab, version: &str) {
    for side in ["train", "test"] {
        let path = fixture(&format!("faults/work/cut-{version}-{side}.csv"));
        lab.write(&format!("{side}.csv"), std::fs::read(path).unwrap());
    }
}

fn moved_cut() -> Lab {
    let lab = lab_with("work", &["moved-cut.yaml"]);
    cut(&lab, "a");
    lab
}

fn changed_entry() -> Lab {
    let names = ["changed-entry.yaml", "cut-a-train.csv", "cut-b-test.csv"];
    lab_with("work", &names)
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| match path.is_dir() {
        true => contents(&path),
        false => BTreeMap::from([(path.clone(), std::fs::read(path).unwrap())]),
    });
    files.collect()
}

#[track_caller]
fn refuses_and_changes_nothing(lab: &Lab, command: &str, words: &[&str]) {
    let before = contents(&lab.path("o"));
    lab.refuses(command, words);
    assert!(contents(&lab.path("o")) == before, "{command}");
}

#[test]
fn the_same_rows_cut_in_another_place_are_another_experiment() {
    let lab = moved_cut();
    let first = lab.json("run moved-cut.yaml --out o");
    lab.ok("run moved-cut.yaml --set evaluation.repeats=2 --shard 1/2 --out s1");
    cut(&lab, "b");
    refuses_and_changes_nothing(&lab, "run moved-cut.yaml --out o", &["split differently"]);
    let fresh = lab.json("run moved-cut.yaml --out fresh");
    assert_eq!(fresh["data"]["hash"], first["data"]["hash"]);
    assert!((test_mean(&fresh, "knn", "accuracy") - 0.853).abs() < 1e-3);

    refuses_and_changes_nothing(&lab, "report fresh --out o", &["split differently"]);
    lab.ok("run moved-cut.yaml --set evaluation.repeats=2 --shard 2/2 --out s2");
    lab.refuses("report s1 s2", &["split differently"]);
}

#[test]
fn a_run_that_recorded_no_splits_is_checked_by_the_rows_of_its_fits() {
    let lab = moved_cut();
    lab.ok("run moved-cut.yaml --out o");
    lab.write(
        "o/run.json",
        lab.read("o/run.json").replace("split_hash", "note"),
    );
    lab.ok("run moved-cut.yaml --out o");
    cut(&lab, "b");
    refuses_and_changes_nothing(&lab, "run moved-cut.yaml --out o", &["split differently"]);
}

#[test]
fn fits_whose_header_was_deleted_join_no_other_experiment() {
    let lab = moved_cut();
    let command = "run moved-cut.yaml --set evaluation.repeats=2 --shard 1/2 --out o";
    lab.ok(command);
    std::fs::remove_file(lab.path("o/run.json")).unwrap();
    let other = format!("{command} --set models.knn.knn.k=1");
    refuses_and_changes_nothing(&lab, &other, &["another experiment"]);
    assert!(lab.run(command).stderr.contains("already holds 1 fit"));
}

#[test]
fn a_refusal_names_the_setting_and_a_default_that_is_written_out_changes_nothing() {
    let (lab, command) = (moved_cut(), "run moved-cut.yaml --out o");
    lab.ok(command);
    lab.refuses(
        &format!("{command} --set models.knn.knn.k=1"),
        &["knn.k: 5, not 1"],
    );
    let same = lab.run(&format!(
        "{command} --set models.knn.knn.k=5 --set name=other"
    ));
    assert!(
        same.status == 0 && same.stderr.contains("resuming"),
        "{same:?}"
    );
}

#[test]
fn a_changed_entry_that_has_results_is_refused() {
    let (lab, command) = (changed_entry(), "run changed-entry.yaml --out o");
    lab.ok(command);
    // The first data set has work to do before the second is reached.
    std::fs::remove_file(lab.path("o/datasets/1-first/fits/1-1.json")).unwrap();
    for change in [
        "target=nope",
        "source=absent.csv",
        "source=cut-a-train.csv",
        "scale=none",
        "evaluation.folds=2",
        "evaluation.folds=999",
    ] {
        let changed = format!("{command} --set datasets.second.{change}");
        refuses_and_changes_nothing(&lab, &changed, &["another experiment", "`second`"]);
    }
    lab.ok(&format!("{command} --set datasets.second.scale=auto"));
    lab.write("cut-b-test.csv", "x,y\n1,a\n2,a\n");
    refuses_and_changes_nothing(&lab, command, &["another experiment", "`second`"]);
}

#[test]
fn an_edited_file_is_set_aside_by_every_export() {
    let lab = moved_cut();
    lab.ok("run moved-cut.yaml --out o");
    let original = lab.read("o/report.md");
    for (command, aside) in [
        ("run moved-cut.yaml --out o", "report.edited.md"),
        ("report o --out o", "report.edited-2.md"),
    ] {
        let edited = format!("{original}My note on `{command}`.\n");
        let said = lab.write("o/report.md", &edited).run(command).stderr;
        assert!(said.contains(aside), "{said}");
        assert_eq!(lab.read(&format!("o/{aside}")), edited);
        assert_eq!(lab.read("o/report.md"), original);
    }
    // Every exported file changes with the language or the name, and none of them was edited.
    let said = lab
        .run("run moved-cut.yaml --out o --set name=other")
        .stderr;
    assert!(!said.contains(".edited"), "{said}");
    assert_ne!(lab.read("o/report.md"), original);

    let names = [
        "experiment.yaml",
        "scores.csv",
        "figures/curves.svg",
        "figures/maps.svg",
    ];
    for name in names {
        lab.write(&format!("o/{name}"), "mine");
    }
    std::fs::remove_file(lab.path("o/exports.hash")).unwrap();
    lab.ok("run moved-cut.yaml --out o");
    for name in names {
        assert_eq!(
            lab.read(&format!("o/{}", name.replace('.', ".edited."))),
            "mine"
        );
    }
}

#[test]
fn the_edited_files_of_a_study_are_set_aside() {
    let (lab, command) = (changed_entry(), "run changed-entry.yaml --out o");
    lab.ok(command);
    let names = ["report.tex", "datasets/2-second/report.md"];
    for name in names {
        lab.write(&format!("o/{name}"), "mine");
    }
    let said = lab.run(command).stderr;
    for aside in names.map(|name| name.replace('.', ".edited.")) {
        assert_eq!(lab.read(&format!("o/{aside}")), "mine");
        assert!(said.replace('\\', "/").contains(&aside), "{said}");
    }
}

#[test]
fn a_pattern_never_matches_saved_results() {
    for out in ["results", "tables", "."] {
        let names = ["study.yaml", "tables/north.csv", "tables/south.csv"];
        let lab = lab_with("reading/pattern", &names);
        let command = format!("run study.yaml --out {out}");
        let first = lab.json(&command);
        lab.ok("run tables/north.csv --set models=[knn] --out single");
        lab.write(&format!("{out}/report.csv"), "mine");
        assert_eq!(lab.json(&command)["datasets"], first["datasets"]);
        let again = lab.json("run study.yaml");
        assert_eq!(again["datasets"].as_array().unwrap().len(), 2);
        assert_eq!(scores(&again["datasets"][1]), scores(&first["datasets"][1]));
    }
}

#[test]
fn the_limit_on_fits_holds_for_a_whole_study() {
    let lab = lab_with("work", &["ten-million-fits.yaml"]);
    lab.refuses("check ten-million-fits.yaml", &["10,000,000", "1,000,000"]);
    let fewer = "check ten-million-fits.yaml --set evaluation.repeats=100";
    assert!(lab.ok(fewer).contains("1,000,000 fits"));
    lab.refuses(
        &format!("{fewer} --set datasets.3.evaluation.folds=11"),
        &["1,010,000"],
    );
}
