//! Notices appear where they are true and with the verdict that they undermine; clean data has none.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::common::{Lab, csv_rows, fixture, notice};

/// What `inspect` says of a table whose rows `line` draws.
fn inspect(
    header: &str,
    rows: usize,
    line: impl Fn(&mut dyn FnMut(u32) -> u32) -> String,
) -> Value {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let rows = (0..rows).map(|_| line(&mut |below| random.random_range(0..below)) + "\n");
    let lab = Lab::new();
    lab.write("t.csv", format!("{header}\n{}", String::from_iter(rows)));
    lab.json("inspect t.csv")
}

#[test]
fn built_in_data_is_quiet() {
    for name in [
        "iris",
        "wine",
        "breast_cancer",
        "digits",
        "penguins",
        "diabetes",
        "pbmc",
        "moons",
    ] {
        assert_eq!(
            Lab::new().json(&format!("inspect {name}"))["notices"],
            json!([]),
            "{name}"
        );
    }
    let petals = "--set data.features=[petal_length_cm,petal_width_cm]";
    assert_eq!(
        Lab::new().json(&format!("inspect iris {petals}"))["notices"],
        json!([])
    );
}

#[test]
fn rows_that_coincide_by_chance_are_no_copies() {
    let one_hot =
        |level: u32| Vec::from_iter((0..4).map(|i| u32::from(i == level).to_string())).join(",");
    for rows in [60, 600, 6_000] {
        let tables = [
            inspect("a,b,c,y", rows, |draw| {
                format!("{},{},{},{}", draw(3), draw(4), draw(2), draw(2))
            }),
            inspect("a,b,c,y", rows, |draw| {
                format!("{},{},{},{}", draw(30), draw(40), draw(20), draw(2))
            }),
            inspect("a,y", rows, |draw| format!("{},{}", draw(90), draw(2))),
            inspect("a,b,c,d,e,f,g,h,i,j,k,l,y", rows, |draw| {
                format!(
                    "{},{},{},{}",
                    one_hot(draw(4)),
                    one_hot(draw(4)),
                    one_hot(draw(4)),
                    draw(2)
                )
            }),
            inspect("a,b,c,d,e,f,g,h,i,j,k,l,y", rows, |draw| {
                let party = draw(2);
                let votes = (0..12).map(|_| format!("{},", party ^ u32::from(draw(6) == 0)));
                format!("{}{party}", String::from_iter(votes))
            }),
        ];
        for (table, found) in tables.iter().enumerate() {
            assert_eq!(
                found["notices"],
                json!([]),
                "table {table} with {rows} rows"
            );
        }
    }
}

#[test]
fn codes_for_missing_cells_are_told_from_measurements() {
    let with = |odd: &'static str, low: u32, span: u32| {
        let data = inspect("x,z,y", 200, move |draw| {
            let x = if draw(10) == 0 {
                odd.to_string()
            } else {
                (low + draw(span)).to_string()
            };
            format!("{x},{}.5,{}", draw(10_000), draw(2))
        });
        notice(&data, "missing_code").is_some()
    };
    assert!(
        with("-999", 0, 5_000) && with("-200", 600, 1_400) && with("99", 1, 5) && with("-9", 0, 2)
    );
    assert!(
        !with("99", 18, 80) && !with("-100", 0, 3) && !with("-7", 0, 50) && !with("1000", 0, 50)
    );
}

#[test]
fn a_leak_is_found_in_text_in_a_regression_and_in_what_is_missing() {
    let tables = [
        inspect("x,leak,y", 200, |draw| {
            let stage = draw(6);
            format!("{},s{stage},{}", draw(10_000), stage % 2)
        }),
        inspect("x,leak,y", 200, |draw| {
            let price = 1.0 + f64::from(draw(100_000));
            format!("{},{:.3},{price}.5", draw(100), price.ln())
        }),
        inspect("x,leak,y", 200, |draw| match draw(2) {
            0 => format!("{},,well", draw(10_000)),
            _ => format!("{},{},ill", draw(10_000), draw(500)),
        }),
    ];
    for data in tables {
        assert_eq!(
            notice(&data, "single_column_leak").unwrap()["column"],
            "leak"
        );
    }
}

#[test]
fn a_column_named_like_a_group_is_no_cause_for_a_notice_if_its_rows_are_independent() {
    for (name, label) in [("site", ""), ("Patient No", ""), ("who", "P0"), ("age", "")] {
        let data = inspect(&format!("{name},x,y"), 150, |draw| {
            format!("{label}{},{},{}", draw(40), draw(100_000), draw(2))
        });
        assert!(notice(&data, "possible_group").is_none(), "{name}");
    }
}

#[test]
fn a_guessed_encoding_is_shown_and_can_be_overruled() {
    let lab = Lab::new();
    let rows = (0..30).map(|row| {
        [
            format!("{},", row * 7 % 11).as_bytes(),
            [&b"\xe9t\xe9\n"[..], b"hiver\n"][row % 2],
        ]
        .concat()
    });
    lab.write(
        "t.csv",
        [b"x,saison\n".to_vec(), rows.flatten().collect()].concat(),
    );
    assert!(notice(&lab.json("inspect t.csv"), "encoding_guessed").is_some());
    let told = lab.json("inspect t.csv --set data.encoding=windows-1251");
    assert_eq!(
        (&told["classes"]["йtй"], &told["notices"]),
        (&json!(15), &json!([]))
    );
    lab.refuses(
        "inspect t.csv --set data.encoding=klingon",
        &["no encoding is called `klingon`"],
    );
}

#[test]
fn what_undermines_a_verdict_stands_with_it_in_every_format_and_in_a_saved_run() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        std::fs::read(fixture("verdicts/numeric-leak.csv")).unwrap(),
    );
    let first = lab.json("run t.csv --out out");
    let words = "alone predicts";
    assert!(first["verdict"].to_string().contains(words));
    for format in ["table", "markdown"] {
        assert!(
            lab.ok(&format!("report out --format {format}"))
                .contains(words),
            "{format}"
        );
    }
    let rows = csv_rows(&lab.ok("report out --format csv"));
    assert!(rows.iter().all(|row| row["cautions"].contains(words)));
    assert_eq!(lab.json("report out")["notices"], first["notices"]);
    assert!(lab.read("out/run.json").contains("single_column_leak"));
}
