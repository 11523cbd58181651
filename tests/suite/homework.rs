//! Setting homework, and grading it.

use crate::common::{Lab, csv_rows};

const LESSON: &str = "# Fence in the ring.
data: {source: circles}
evaluation: {test_fraction: 0.3}
models:
  - name: net
    mlp: {hidden: [1], activation: tanh, learning_rate: 0.03, epochs: 100}
lesson:
  lock: [models.net.mlp.activation]
  steps:
    - text: Give it more units.
      goal: {model: net, at_least: 0.9, hidden_units: 4}
      solution:
        models.net.mlp.hidden: [4]
";

#[test]
fn a_students_copy_has_all_but_the_solutions() {
    let lab = Lab::new();
    lab.write("ring.yaml", LESSON)
        .ok("init ring.yaml --student");
    assert_eq!(
        lab.read("ring-student.yaml"),
        LESSON[..LESSON.find("      solution").unwrap()]
    );
    lab.ok("init lesson-xor --student");
    assert!(
        !lab.read("lesson-xor.yaml").contains("solution")
            && lab.ok("check lesson-xor.yaml").contains("valid")
    );
    lab.refuses("init iris --student", &["no `lesson`"]);
}

#[test]
fn a_students_file_changes_only_the_model_and_stops_no_other() {
    let lab = Lab::new();
    let solved = LESSON.replacen("[1]", "[4]", 1);
    let files = [
        ("solved", solved.clone(), "passed"),
        ("untouched", LESSON.to_string(), "missed"),
        ("too-wide", LESSON.replacen("[1]", "[16]", 1), "missed"),
        ("easy-goal", LESSON.replace("0.9,", "0.1,"), "missed"),
        (
            "easy-data",
            LESSON.replace("circles", "moons, noise: 0"),
            "missed",
        ),
        (
            "other-method",
            LESSON.replace(
                "mlp: {hidden: [1], activation: tanh, learning_rate: 0.03, epochs: 100}",
                "knn:",
            ),
            "error",
        ),
        ("broken", "models: [".to_string(), "error"),
        (
            "endless",
            solved
                .replace("[4], act", "[999, 999], act")
                .replace("100}", "100000}"),
            "timeout",
        ),
        ("locked", solved.replace("tanh", "identity"), "passed"),
    ];
    let mut command = "grade --seconds 5 ring.yaml".to_string();
    for (name, text, _) in &files {
        lab.write(name, text);
        command += &format!(" {name}");
    }
    let rows = csv_rows(&lab.write("ring.yaml", LESSON).ok(&(command + " absent")));
    let statuses = Vec::from_iter(rows.iter().map(|row| row["status"].as_str()));
    assert_eq!(
        statuses,
        [&files.map(|(.., status)| status)[..], &["error"]].concat(),
        "{rows:#?}"
    );
    assert_eq!(rows[4]["goal_1_score"], rows[1]["goal_1_score"]);
    assert_eq!(rows[8]["goal_1_score"], rows[0]["goal_1_score"]);
    assert!(rows[4]["note"].contains("`data`") && rows[8]["note"].contains("activation"));
}

#[test]
fn check_refuses_an_impossible_goal_a_solution_that_misses_and_an_unknown_lock() {
    let lab = Lab::new();
    lab.write("ring.yaml", LESSON).ok("check ring.yaml");
    for (from, to, words) in [
        ("0.9,", "90,", "no model can meet"),
        ("hidden: [4]", "hidden: [2]", "misses the goal"),
        ("mlp.activation]", "mlp.activaton]", "not a setting"),
    ] {
        lab.write("ring.yaml", LESSON.replace(from, to))
            .refuses("check ring.yaml", &[words]);
    }
}
