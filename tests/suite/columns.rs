//! What each column is taken for, and what the user is told about it.

use crate::common::{self, Lab, test_mean};
use serde_json::{Value, json};

/// A lab with `table.csv`: the given columns, then `size`, which decides `kind`.
fn lab_with(rows: usize, header: &str, cells: impl Fn(usize) -> String) -> Lab {
    let line = |row: usize| {
        let (size, kind) = (row % 2 * 10 + row % 7, ["small", "large"][row % 2]);
        format!("{},{size},{kind}\n", cells(row))
    };
    let lab = Lab::new();
    let body: String = (0..rows).map(line).collect();
    lab.write("table.csv", format!("{header},size,kind\n{body}"));
    lab
}

fn lab_of(table: impl AsRef<[u8]>) -> Lab {
    let lab = Lab::new();
    lab.write("table.csv", table);
    lab
}

fn inspect(lab: &Lab, flags: &str) -> Value {
    lab.json(&format!("inspect table.csv {flags}"))
}

#[track_caller]
fn assert_warns(data: &Value, words: &[&str]) {
    let warnings = &data["warnings"];
    assert!(common::warns(data, words), "wanted {words:?} in {warnings}");
}

#[test]
fn ids_are_left_out_with_a_warning() {
    type Cell = fn(usize) -> String;
    let ids: [(&str, Cell, &str); 6] = [
        ("ID", |row| (row * 37 % 11).to_string(), "is an id"),
        ("n", |row| (row + 1).to_string(), "counts the rows"),
        ("index", |row| row.to_string(), "counts the rows"),
        (
            "name",
            |row| format!("plant {row}"),
            "different in every row",
        ),
        (
            "SampleId",
            |row| (90_000_000 + row).to_string(),
            "different in every row",
        ),
        ("", |row| (row * 3).to_string(), "row names"),
    ];
    for (name, cell, reason) in ids {
        let data = inspect(&lab_with(30, name, cell), "");
        assert_eq!(data["features"], json!(["size"]), "{name}");
        assert_warns(&data, &[name, reason, "`features`"]);
        assert!(
            data["columns"][0]["note"]
                .as_str()
                .unwrap()
                .contains(reason)
        );
    }
}

#[test]
fn a_measurement_that_rises_by_one_is_not_lost() {
    let lab = lab_with(30, "dose", |row| row.to_string());
    let features = |flags| inspect(&lab, flags)["features"].clone();
    assert_eq!(
        features("--set data.features=[dose,size]"),
        json!(["dose", "size"])
    );
    assert_eq!(features("--ignore size"), json!(["dose"]));

    let generated = lab.json("inspect grey_levels --set data.noise_features=1");
    assert_eq!(generated["features"], json!(["level", "noise1"]));
    assert_eq!(generated["warnings"], json!([]));
    let report = lab.json("run lesson-grey-levels");
    assert_eq!(test_mean(&report, "lookup", "coverage"), 0.0);
    assert!(test_mean(&report, "mcells", "accuracy") > 0.95);
}

#[test]
fn a_table_of_nothing_but_names_says_why_it_has_no_features() {
    let lab = lab_with(30, "name", |row| format!("plant {row}"));
    lab.refuses(
        "inspect table.csv --ignore size",
        &["no feature column", "`name` is different in every row"],
    );
}

#[test]
fn a_counter_with_gaps_is_left_out() {
    let data = inspect(
        &lab_with(30, "tube", |row| (1000 + row * 3 / 2).to_string()),
        "",
    );
    assert_eq!(data["features"], json!(["size"]));
    assert_warns(&data, &["`tube`"]);
}

#[test]
fn constant_and_empty_columns_are_harmless() {
    let lab = lab_with(40, "year,lab,note", |_| "2024,north,".to_string());
    let report = lab.json("run table.csv");
    for model in ["MLP", "linear", "m-cells"] {
        assert!(test_mean(&report, model, "accuracy") > 0.9, "{model}");
    }
    let data = inspect(&lab, "");
    assert_eq!(data["columns"][0]["note"], "is constant");
    assert_warns(&data, &["`note` is empty"]);
}

#[test]
fn a_text_column_with_many_values_is_capped() {
    let lab = lab_with(1_000, "town", |row| format!("town{}", row % 80));
    assert_warns(
        &inspect(&lab, ""),
        &["`town`", "80 different values", "50 most common"],
    );
    // 50 towns and the size go to 64 units, and those to 2 classes.
    let parameters = (51 + 1) * 64 + (64 + 1) * 2;
    assert_eq!(
        common::model(
            &lab.json("run table.csv --set models.MLP.mlp.epochs=1"),
            "MLP"
        )["parameters"],
        parameters
    );
}

#[test]
fn a_group_is_no_feature() {
    let lab = lab_with(40, "patient_id", |row| (700 + row / 4).to_string());
    let grouped = inspect(&lab, "--set evaluation.group=patient_id");
    assert_eq!(grouped["features"], json!(["size"]));
    assert_eq!(grouped["warnings"], json!([]));
}

#[test]
fn rows_without_a_target_are_dropped_and_counted() {
    let lab = lab_of("x,y\n1.5,a\n90,\n3.5,b\n70,NA\n2.5,a\n");
    let data = inspect(&lab, "");
    assert_eq!(data["classes"], json!({"a": 2, "b": 1}));
    assert_eq!(data["columns"][0]["values"], "1.5 to 3.5");
    assert_warns(&data, &["dropped 2 rows"]);
}

#[test]
fn a_stray_word_is_an_error_wherever_it_stands() {
    for stray_row in [0, 17, 2_499] {
        let cell = |row: usize| {
            if row == stray_row {
                "n.d.".to_string()
            } else {
                (row % 5).to_string()
            }
        };
        let lab = lab_with(2_500, "ph", cell);
        let line = format!("line {}:", stray_row + 2);
        lab.refuses(
            "inspect table.csv",
            &[&line, "`n.d.`", "`ph`", "`missing`", "`categorical`"],
        );
        assert_eq!(inspect(&lab, "--set data.missing=n.d.")["missing"], 1);
        let coded = inspect(&lab, "--set data.categorical=ph");
        assert_eq!(coded["columns"][0]["values"], "0, 1, 2, 3, 4, n.d.");
        assert_eq!(inspect(&lab, "--ignore ph")["features"], json!(["size"]));
    }
}

#[test]
fn a_column_is_typed_by_the_whole_file() {
    let lab = lab_with(3_000, "late", |row| {
        ["", "wet", "dry"][row / 1_200].to_string()
    });
    assert_eq!(inspect(&lab, "")["columns"][0]["values"], "dry, wet");
}

#[test]
fn a_column_is_found_exactly_then_in_any_case_then_by_number() {
    let lab = lab_of("Area,AREA,1,no,Class\n1.5,2,3,4,a\n2.5,3,4,5,b\n");
    let ignored = |name: &str| inspect(&lab, &format!("--ignore {name}"))["ignored"][0].clone();
    assert_eq!(
        ["AREA", "NO", "1", "2"].map(ignored),
        ["AREA", "no", "1", "AREA"]
    );
    lab.refuses(
        "inspect table.csv --ignore area",
        &["`Area`, `AREA`", "letter case"],
    );
    lab.refuses(
        "inspect table.csv --target clas",
        &["did you mean `Class`?"],
    );
}

#[test]
fn repeated_names_are_numbered() {
    let data = inspect(&lab_of("x,x,x,y\n1,5,3,a\n2,3,4,b\n"), "");
    assert_eq!(data["features"], json!(["x", "x_2", "x_3"]));
}

#[test]
fn labels_that_differ_by_case_stay_apart_unless_asked() {
    let lab = lab_of("x,vowel\n1.5,hid\n2,hId\n3,had\n4,hid\n");
    let data = inspect(&lab, "");
    assert_eq!(data["classes"], json!({"had": 1, "hId": 1, "hid": 2}));
    assert_warns(&data, &["`hId`", "`hid`", "ignore_case"]);
    let merged = inspect(&lab, "--set data.ignore_case=true");
    assert_eq!(merged["classes"], json!({"had": 1, "hId": 3}));
}

#[test]
fn two_spellings_of_one_accent_are_one_label() {
    let lab = lab_of("x,kind\n1.5,ros\u{e9}\n2,rose\u{301}\n3,red\n4,red\n");
    assert_eq!(
        inspect(&lab, "")["classes"],
        json!({"red": 2, "rose\u{301}": 2})
    );
}

#[test]
fn the_task_follows_the_target() {
    let task = |cell: fn(usize) -> String, flags: &str| {
        inspect(&lab_with(60, "y", cell), &format!("--target y {flags}"))["task"].clone()
    };
    assert_eq!(task(|row| (row % 20).to_string(), ""), "classification");
    assert_eq!(task(|row| (row % 21).to_string(), ""), "regression");
    assert_eq!(task(|row| format!("{}.5", row % 2), ""), "regression");
    assert_eq!(
        task(|row| (row % 3).to_string(), "--task regression"),
        "regression"
    );
    let lab = lab_with(60, "y", |_| "7".to_string());
    lab.refuses("inspect table.csv --target y", &["only one value"]);
    lab.refuses("inspect table.csv --task regression", &["`kind` is text"]);
}

#[test]
fn dates_units_and_totals_are_pointed_out() {
    let lab = lab_with(30, "day,mass", |row| {
        format!("2024-03-{:02},{} kg", row % 4 + 1, row % 9)
    });
    lab.write("table.csv", lab.read("table.csv") + "Total,99 kg,300,\n");
    assert_warns(&inspect(&lab, ""), &["`Total`", "skipped 1 row"]);
    assert_warns(&inspect(&lab, ""), &["`mass`", "without their unit"]);
    assert_warns(&inspect(&lab, ""), &["`day` holds dates"]);
}

#[test]
fn warnings_about_a_wide_table_are_cut_short() {
    let names: Vec<String> = (0..300).map(|i| format!("empty{i}")).collect();
    let data = inspect(&lab_with(12, &names.join(","), |_| ",".repeat(299)), "");
    assert_eq!(data["warnings"].as_array().unwrap().len(), 25);
    assert_warns(&data, &["276 more"]);
}

#[test]
fn a_column_name_cannot_drive_the_terminal() {
    let lab = lab_with(12, "a\x1b[2Jb", |row| format!("\x1b]0;{row}"));
    let output = lab.run("inspect table.csv");
    assert!(output.stdout.contains("a\u{fffd}[2Jb") && output.stderr.contains("a\u{fffd}[2Jb"));
    assert!(!(output.stdout + &output.stderr).contains('\x1b'));
}

#[test]
fn text_can_be_the_most_telling_feature_but_not_by_chance() {
    let line = |row: usize| {
        let (class, noise) = (row % 3, row * 7919 % 37);
        let weak = class * 2 + row * 13 % 5;
        format!("{},n{noise},{weak},{class}\n", ["p", "q", "r"][class])
    };
    let lab = lab_of(format!(
        "word,noise,weak,y\n{}",
        (0..90).map(line).collect::<String>()
    ));
    for task in ["classification", "regression"] {
        for (ignored, chosen) in [("[]", "word"), ("word", "weak")] {
            let data = format!("data: {{source: table.csv, task: {task}, ignore: {ignored}}}");
            lab.write(
                "e.yaml",
                format!("{data}\nmodels: [{{linear: , most_telling: 1}}]"),
            );
            lab.ok(&format!("train e.yaml --out {task}-{chosen}"));
            lab.write("other.csv", "a,b\n1,2\n3,4\n");
            lab.refuses(
                &format!("predict {task}-{chosen} other.csv"),
                &["1 column", chosen],
            );
        }
    }
}

#[test]
fn the_real_header_is_found_above_row_names_and_below_merged_headings() {
    let note = |row: usize| if row % 4 == 1 { "redo" } else { "" };
    let rows = (0..24).map(|row| format!("r{row}\t{}\t{}\t{}\n", row % 5, row % 2, note(row)));
    let from_r = lab_of(format!("x\tkind\tnotes\n{}", rows.collect::<String>()));
    assert_eq!(
        inspect(&from_r, "--target kind")["features"],
        json!(["x", "notes"])
    );

    let rows = (0..24).map(|row| {
        format!(
            "{},{},{},{},{}\n",
            row % 5,
            row % 3,
            row % 7,
            row % 4,
            row % 2
        )
    });
    let merged = lab_of(format!(
        "Leaf,,Root,,Result\na,b,c,d,kind\n{}",
        rows.collect::<String>()
    ));
    assert_eq!(
        inspect(&merged, "")["features"],
        json!(["a", "b", "c", "d"])
    );
}

#[test]
fn labels_are_matched_by_name_after_an_index() {
    let lab = lab_of("cell,x\nc1,5\nc2,3\nc3,8\n");
    lab.write("labels.csv", ",cell,type\n2,c3,B\n0,c1,T\n1,c2,T\n");
    assert_eq!(
        inspect(&lab, "--set data.labels=labels.csv")["classes"],
        json!({"B": 1, "T": 2})
    );
    lab.write("labels.csv", "cell,type\nc.3,B\nc1,T\nc.2,T\n");
    lab.refuses(
        "inspect table.csv --set data.labels=labels.csv",
        &["such as `c2`"],
    );
}
