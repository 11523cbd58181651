//! Cells whose meaning is in doubt: codes, gaps, letters, and numbers at the ends of the range.

use serde_json::{Value, json};

use super::{inspect, lab_of, read_as, sample_refused, values};
use crate::common::{self, Lab, warns};

/// A lab with `t.csv`, in which `x` has these cells and `kind` alternates.
fn lab_with(rows: usize, cell: impl Fn(usize) -> String) -> Lab {
    let line = |row| format!("{},{},{}\n", cell(row), row * 7 % 5, ["a", "b"][row % 2]);
    let lab = Lab::new();
    lab.write(
        "t.csv",
        format!("x,z,kind\n{}", String::from_iter((0..rows).map(line))),
    );
    lab
}

#[test]
fn many_different_words_make_a_column_text_and_a_few_are_errors() {
    let data = inspect("codes-mostly-digits.csv", "");
    assert_eq!(
        (&data["rows"], &data["columns"][1]["type"]),
        (&json!(40), &json!("text"))
    );
    assert!(warns(
        &data,
        &["`voucher` mixes numbers with words", "`QX 3371`"]
    ));

    let cell = |word: String, row: usize| match row % 50 {
        7 => word,
        _ => (row % 9).to_string(),
    };
    let rare_codes = lab_with(2_000, |row| cell(format!("C{row}"), row));
    assert_eq!(
        rare_codes.json("inspect t.csv")["columns"][0]["type"],
        "text"
    );
    let limits = lab_with(2_000, |row| cell(format!("<{row}"), row));
    limits.refuses("inspect t.csv", &["line 9", "`<7` is not a number"]);
}

#[test]
fn a_legacy_encoding_is_guessed_from_few_letters_and_shown() {
    let spanish = inspect("spanish-windows-1252.csv", "");
    assert_eq!(spanish["features"], json!(["año", "tamaño"]));
    let prices = inspect("cp1252_pound_prices.csv", "");
    assert_eq!(prices["columns"][0]["type"], "number");
    for data in [spanish, prices] {
        let notice = common::notice(&data, "encoding_guessed").unwrap();
        assert!(notice["message"].as_str().unwrap().contains("windows-1252"));
    }
    let told = inspect("spanish-windows-1252.csv", "--set data.encoding=utf-8");
    assert!(warns(&told, &["some bytes are not UTF-8"]));

    let lab = Lab::new();
    let late = format!("x,kind\n{}2,año\n", "1,a\n".repeat(100_000));
    let russian = format!("x,вид\n{}", "1,кошка\n2,собака\n".repeat(10));
    let japanese = format!("x,性別\n{}", "1,男性\n2,女性\n".repeat(10));
    for (text, encoding, class) in [
        (late, encoding_rs::WINDOWS_1252, "año"),
        (russian, encoding_rs::WINDOWS_1251, "кошка"),
        (japanese, encoding_rs::SHIFT_JIS, "男性"),
    ] {
        let data = lab
            .write("t.csv", encoding.encode(&text).0)
            .json("inspect t.csv");
        assert!(data["classes"].get(class).is_some(), "{}", data["classes"]);
    }
}

#[test]
fn a_class_named_like_a_gap_can_be_kept() {
    let data = inspect("class-named-NA.csv", "");
    assert!(warns(&data, &["dropped 10 rows", "`NA`", "`not_missing`"]));
    assert!(read_as(&data, "`NA` read as missing"));
    let kept = inspect("class-named-NA.csv", "--set data.not_missing=NA");
    assert_eq!(kept["classes"], json!({"APAC": 10, "EU": 10, "NA": 10}));

    let lab = Lab::new();
    lab.write("t.csv", "x,region\n1,EU\nNA,NA\n3,EU\n4,NA\n");
    lab.refuses("inspect t.csv", &["only one value", "`not_missing`"]);
    let kept = lab.json("inspect t.csv --set data.not_missing=NA");
    assert_eq!((&kept["rows"], &kept["missing"]), (&json!(4), &json!(1)));
    let both = "inspect t.csv --set data.not_missing=NA --set data.missing=NA";
    lab.refuses(both, &["under both"]);
    let spelled = "inspect t.csv --set data.not_missing=None --set data.missing=none";
    lab.refuses(spelled, &["under both"]);
    let apart = lab.json("inspect t.csv --set data.not_missing=NA --set data.missing=na");
    assert_eq!(apart["classes"], kept["classes"]);
}

#[test]
fn a_saved_model_reads_the_same_words_as_missing() {
    let lab = Lab::new();
    let rows = "NA,west\nEU,east\n-,east\n?,east\n".repeat(8);
    lab.write("t.csv", format!("region,side\n{rows}"));
    let data = "data: {source: t.csv, not_missing: NA, missing: '-'}";
    lab.write("e.yaml", format!("{data}\nmodels: [linear]"));
    lab.ok("train e.yaml --out model");
    lab.write("new.csv", "region,other\nNA,1\n,\n-,2\nNA,3\n,\n");
    let output = lab.run("predict model new.csv");
    let rows = common::csv_rows(&output.stdout);
    let answers: Vec<&str> = rows.iter().map(|row| &*row["prediction"]).collect();
    assert_eq!(answers, ["west", "east", "east", "west"]);
    assert!(
        output.stderr.contains("2 missing cells"),
        "{}",
        output.stderr
    );
}

#[test]
fn zeros_in_front_make_a_target_classes() {
    let file = "zero-padded-class-codes.csv";
    let data = inspect(file, "");
    let classes = data["classes"].as_object().unwrap();
    assert_eq!((classes.len(), &classes["008"]), (25, &json!(5)));
    assert_eq!(
        inspect(file, "--task classification")["classes"],
        data["classes"]
    );
    assert_eq!(values(&inspect(file, "--task regression"), 2), "1 to 169");
    assert_eq!(values(&inspect(file, "--target x"), 2), "1 to 169");
}

#[test]
fn units_are_told_from_ids() {
    assert!(warns(
        &inspect("sizes-with-units.csv", ""),
        &["`size`", "`3M`", "unit"]
    ));
    let ids = inspect("id-mistaken-for-unit.csv", "");
    assert!(warns(&ids, &["`customerID`", "left out"]) && !warns(&ids, &["unit"]));
}

#[test]
fn numbers_past_the_range_name_their_cause() {
    sample_refused("infinite-ratio.csv", &["line 7", "`ratio` is infinite"]);
    let lab = lab_of(&["infinite-ratio.csv"]);
    assert_eq!(
        lab.json("inspect infinite-ratio.csv --set data.missing=inf")["missing"],
        1
    );

    let near = |power: i32| lab_with(30, move |row| format!("{}e{power}", 1 + row % 2));
    near(300).refuses("inspect t.csv", &["line 2", "`x` is too large"]);
    let is_told = |data: &Value| warns(data, &["`x` are too small"]);
    for power in [-300, -42] {
        assert!(is_told(&near(power).json("inspect t.csv")), "{power}");
    }
    near(-300).refuses("inspect t.csv --target x", &["too small"]);
    assert!(is_told(&near(-42).json("inspect t.csv --target x")));
    assert!(!is_told(&near(-30).json("inspect t.csv")));
    let p_values = lab_with(30, |row| format!("1e-{}", row * 10));
    assert!(!is_told(&p_values.json("inspect t.csv")));
}

#[test]
fn the_largest_numbers_can_be_drawn() {
    let lab = lab_with(40, |row| format!("{}3.{}e38", ["-", ""][row % 2], row % 4));
    lab.write("e.yaml", "data: {source: t.csv}\nmodels: [linear]");
    lab.ok("run e.yaml --out out");
    let map = lab.read("out/figures/maps.svg");
    assert!(map.contains("e38") && !map.contains("NaN") && !map.contains("inf"));
}

#[test]
fn a_full_width_label_is_read_as_the_plain_one() {
    let lab = Lab::new();
    let data = lab
        .write("t.csv", "x,y\n1.5,A1\n2,Ａ１\n3,B\n4,B\n")
        .json("inspect t.csv");
    assert!(warns(&data, &["`Ａ１` is read as `A1`"]), "{data}");
}
