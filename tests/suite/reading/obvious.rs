//! Files whose obvious reading is not the literal one.

use serde_json::Value;

use crate::common::{Lab, test_mean, warns};

fn lab() -> Lab {
    Lab::with_faults("reading")
}

fn linear(lab: &Lab, data: &str) -> Value {
    lab.write(
        "e.yaml",
        format!("data: {{source: {data}}}\nmodels: [linear]"),
    )
    .json("run e.yaml")
}

fn rows_and_classes(lab: &Lab, file: &str) -> (u64, usize) {
    let found = lab.json(&format!("inspect {file}"));
    let classes = found["classes"].as_object().map_or(0, serde_json::Map::len);
    (found["rows"].as_u64().unwrap(), classes)
}

#[test]
fn a_column_called_label_is_the_target() {
    let report = linear(&lab(), "label-then-pixels.csv");
    assert_eq!(report["data"]["target"], "label");
    assert!(test_mean(&report, "linear", "accuracy") > 0.95);
}

#[test]
fn a_missing_code_is_a_gap_unless_it_is_kept() {
    let lab = lab();
    let r2 = |keys: &str| {
        test_mean(
            &linear(&lab, &format!("minus-999.csv{keys}")),
            "linear",
            "r2",
        )
    };
    assert!(r2("") > 0.95);
    assert!(r2(", literal: true") < 0.7 && r2(", not_missing: [-999]") < 0.7);
}

#[test]
fn a_saved_model_reads_a_missing_code_as_a_gap() {
    let lab = lab();
    lab.write("gaps.csv", lab.read("minus-999.csv").replace("-999", ""));
    lab.ok("train minus-999.csv --model linear --out m");
    assert_eq!(
        lab.ok("predict m minus-999.csv"),
        lab.ok("predict m gaps.csv")
    );
}

#[test]
fn a_counter_with_gaps_is_left_out() {
    let report = linear(&lab(), "row-counter.csv");
    assert!(!report["data"]["features"].to_string().contains("No."));
    assert!(test_mean(&report, "linear", "accuracy") < 0.6);
}

#[test]
fn a_row_of_totals_is_skipped() {
    let lab = lab();
    let report = linear(&lab, "total-row.csv");
    assert!(report["data"]["rows"] == 60 && warns(&report, &["Total", "data.literal"]));
    assert!(test_mean(&report, "linear", "r2") > 0.9);
    assert_eq!(
        linear(&lab, "total-row.csv, literal: true")["data"]["rows"],
        61
    );
}

#[test]
fn units_durations_and_spellings_are_read_alike_in_training_and_in_a_new_file() {
    let lab = Lab::new();
    let table = |is_typed: bool| {
        let rows = (0..40usize).map(|i| {
            let (mass, seconds, kind) = (i * 7 % 40 + 10, i * 13 % 40 + 70, i * 7 % 40 / 20);
            match is_typed {
                true => format!(
                    "{mass} kg,1:{},{}\n",
                    seconds - 60,
                    [["light", "Light"], ["heavy", "heavy."]][kind][usize::from(i % 5 == 0)]
                ),
                false => format!("{mass},{seconds},{}\n", ["light", "heavy"][kind]),
            }
        });
        format!("mass,lap,kind\n{}", String::from_iter(rows))
    };
    lab.write("typed.csv", table(true))
        .write("clean.csv", table(false));
    let [typed, clean] = ["typed", "clean"].map(|name| {
        lab.ok(&format!("train {name}.csv --model linear --out {name}"));
        lab.ok(&format!("predict {name} {name}.csv"))
    });
    assert_eq!(typed, clean);
}

#[test]
fn a_folder_of_ones_own_wins_over_a_built_in_name() {
    assert_eq!(lab().json("run own-folder/mine.yaml")["data"]["rows"], 12);
}

#[test]
fn labels_that_contradict_each_other_or_come_several_to_a_row_are_refused() {
    let lab = lab();
    lab.refuses("run label-given-twice.yaml", &["two labels"]);
    lab.refuses("run multi-label.yaml", &["several labels"]);
}

#[test]
fn a_gene_keeps_its_name_and_cells_without_a_label_are_counted() {
    let lab = lab();
    assert!(
        test_mean(
            &lab.json("run obs-named-like-gene.yaml"),
            "linear",
            "accuracy"
        ) > 0.95
    );
    let report = lab.json("run some-barcodes.yaml");
    assert!(
        report["data"]["rows"] == 48 && warns(&report, &["12"]),
        "{}",
        report["warnings"]
    );
}

#[test]
fn large_ids_stay_apart() {
    assert_eq!(lab().json("run large-ids.yaml")["related"][0]["sets"], 40);
}

#[test]
fn durations_in_a_workbook_are_numbers() {
    assert!(test_mean(&linear(&lab(), "durations.xlsx"), "linear", "accuracy") > 0.9);
}

#[test]
fn every_row_and_class_of_an_unusual_file_is_read() {
    let lab = lab();
    assert_eq!(rows_and_classes(&lab, "escaped-tab.arff").1, 3);
    assert_eq!(rows_and_classes(&lab, "quoted-question-mark.arff"), (30, 3));
    assert_eq!(rows_and_classes(&lab, "float16.npy").0, 60);
    assert_eq!(rows_and_classes(&lab, "parts.parquet").0, 90);
    for file in ["three-level-header.csv", "three-level-header-b.csv"] {
        assert_eq!(rows_and_classes(&lab, file), (30, 2), "{file}");
    }
}

#[test]
fn a_cell_ranger_folder_leads_to_its_filtered_matrix() {
    let lab = lab();
    for folder in ["cellranger", "cellranger/outs"] {
        let report = linear(&lab, &format!("{folder}, labels: some-barcodes.csv"));
        assert!(report["data"]["rows"] == 48 && warns(&report, &["filtered_feature_bc_matrix"]));
    }
}

#[test]
fn files_of_statistics_programs_are_named() {
    let lab = lab();
    for (ending, program) in [
        ("sav", "SPSS"),
        ("dta", "Stata"),
        ("xpt", "SAS"),
        ("RData", "from R "),
    ] {
        lab.refuses(&format!("inspect survey.{ending}"), &[program, "CSV"]);
    }
}
