//! `train`, `predict` and the model file.

use crate::common::{Lab, csv_rows, dataset, every_method, methods};
use hebblab::{Experiment, Model};

/// The columns in reverse order, under names in capitals, with the target left out.
fn rearranged(csv: &str) -> String {
    let (header, rows) = csv.split_once('\n').unwrap();
    let reverse = |line: &str| line.rsplit(',').skip(1).collect::<Vec<_>>().join(",") + "\n";
    reverse(&header.to_uppercase()) + &rows.lines().map(reverse).collect::<String>()
}

/// A lab with penguins.csv, and one model trained on it in `model`.
fn trained(method: &str) -> Lab {
    let lab = Lab::new();
    lab.write("penguins.csv", dataset("penguins"));
    lab.write(
        "e.yaml",
        format!(
            "data: {{source: penguins.csv}}{every_method}",
            every_method = every_method()
        ),
    );
    lab.ok(&format!("train e.yaml --model {method} --out model"));
    lab
}

/// Trains each model of e.yaml, and compares its answers for `data` with those of its saved copies
/// for `same_data`.
fn assert_saving_changes_nothing(lab: &Lab, names: &[&str], data: &str, same_data: &str) {
    let experiment = Experiment::load(lab.path("e.yaml").to_str().unwrap()).unwrap();
    for name in names {
        let model = experiment.train(name).unwrap();
        let before = model.predict(lab.path(data)).unwrap();
        model.save(lab.path("by-library")).unwrap();
        let loaded = Model::load(lab.path("by-library")).unwrap();
        assert!(
            before == loaded.predict(lab.path(same_data)).unwrap(),
            "{name}"
        );

        lab.ok(&format!("train e.yaml --model {name} --out by-command"));
        let printed = csv_rows(&lab.ok(&format!("predict by-command {same_data}")));
        assert_eq!(printed.len(), before.len());
        let columns: Vec<String> = match model.classes() {
            [] => vec!["prediction".to_string()],
            classes => classes.iter().map(|class| format!("p_{class}")).collect(),
        };
        for (row, wanted) in printed.iter().zip(&before) {
            let outputs: Vec<f32> = columns
                .iter()
                .map(|column| row[column].parse().unwrap())
                .collect();
            assert_eq!(outputs, wanted.outputs, "{name}");
            assert!(wanted.class.iter().all(|class| *class == row["prediction"]));
        }
    }
}

#[test]
fn a_saved_model_predicts_as_before_with_columns_in_any_order() {
    let corrected = "  - {name: corrected, tiles: {grids: 8, rule: three_factor}}\n";
    let tuned = "  - {name: tuned, most_telling: 3, knn: {}, tune: {k: [1, 9]}}\n";
    for (name, keys) in [("penguins", ""), ("diabetes", "log1p: true, scale: minmax")] {
        let lab = Lab::new();
        lab.write("data.csv", dataset(name))
            .write("other.csv", rearranged(&dataset(name)));
        lab.write(
            "e.yaml",
            format!(
                "data: {{source: data.csv, {keys}}}{every_method}{corrected}{tuned}",
                every_method = every_method()
            ),
        );
        let names = [&methods()[..], &["corrected", "tuned"]].concat();
        assert_saving_changes_nothing(&lab, &names, "data.csv", "other.csv");
    }
}

fn save_stripes(lab: &Lab, name: &str, side: u32, is_upright: bool, shade: u8) {
    let picture = image::RgbImage::from_fn(side, side, |x, y| {
        let is_lit = (if is_upright { x } else { y } * 4 / side).is_multiple_of(2);
        image::Rgb(if is_lit {
            [255 - shade, 200, 90]
        } else {
            [shade, 0, 40]
        })
    });
    std::fs::create_dir_all(lab.path(name).parent().unwrap()).unwrap();
    picture.save(lab.path(name)).unwrap();
}

#[test]
fn a_model_of_images_answers_for_folders_and_single_files() {
    let lab = Lab::new();
    for i in 0..12 {
        save_stripes(&lab, &format!("slides/upright/{i}.png"), 16, true, 5 * i);
        save_stripes(&lab, &format!("slides/lying/{i}.png"), 16, false, 5 * i);
    }
    lab.write(
        "e.yaml",
        format!(
            "data: {{source: slides, shape: [12, 12]}}{every_method}",
            every_method = every_method()
        ),
    );
    assert_saving_changes_nothing(&lab, &methods(), "slides", "slides");

    save_stripes(&lab, "new/a.png", 40, true, 17);
    save_stripes(&lab, "new/b.jpg", 24, false, 17);
    lab.ok("train e.yaml --model mlp --out model");
    let rows = csv_rows(&lab.ok("predict model new"));
    assert_eq!(
        [&rows[0]["prediction"], &rows[1]["prediction"]],
        ["upright", "lying"]
    );
    assert!(rows[1].values().any(|cell| cell.ends_with("b.jpg")));
    assert_eq!(
        lab.json("predict model new/a.png")[0]["prediction"],
        "upright"
    );
}

#[test]
fn predictions_carry_the_row_and_its_id() {
    let lab = trained("linear");
    lab.write(
        "new.csv",
        "id,island,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex,year\n\
         007,Biscoe,50,15,225,5500,male,2008\n\
         20240101123,Torgersen,38,18,185,3500,female,2008\n",
    );
    let csv = lab.ok("predict model new.csv");
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "row,id,prediction,p_Adelie,p_Chinstrap,p_Gentoo");
    assert!(
        lines[1].starts_with("1,007,Gentoo,") && lines[2].starts_with("2,20240101123,Adelie,"),
        "{csv}"
    );
    let json = lab.json("predict model new.csv");
    assert_eq!(json[1]["prediction"], "Adelie");
    assert!(json[0]["p_Gentoo"].as_f64().unwrap() > 0.9);
}

#[test]
fn missing_columns_are_named_and_unseen_categories_counted() {
    let lab = trained("mlp");
    let penguins = dataset("penguins");
    lab.write(
        "renamed.csv",
        penguins
            .replace("island", "place")
            .replace("body_mass_g", "mass"),
    );
    lab.refuses(
        "predict model renamed.csv",
        &["2 columns", "`island`", "`body_mass_g`"],
    );

    lab.write("moved.csv", penguins.replacen("Dream", "Atlantis", 3));
    let output = lab.run("predict model moved.csv");
    assert_eq!(csv_rows(&output.stdout).len(), 344);
    assert!(
        output
            .stderr
            .contains("`island` has an unseen category in 3 rows"),
        "{}",
        output.stderr
    );
    assert!(
        output.stderr.contains("19 missing cells"),
        "{}",
        output.stderr
    );

    lab.write("stray.csv", penguins.replacen("39.1", "broken", 1));
    lab.refuses("predict model stray.csv", &["bill_length_mm", "broken"]);
}

#[test]
fn one_row_with_empty_cells_gets_its_answer() {
    let lab = trained("linear");
    let penguins = dataset("penguins");
    let (all, lines) = (
        lab.json("predict model penguins.csv"),
        penguins.lines().collect::<Vec<_>>(),
    );
    // The fourth penguin has no measurements and no sex.
    for row in [1, 4] {
        lab.write("one.csv", format!("{}\n{}\n", lines[0], lines[row]));
        assert_eq!(
            lab.json("predict model one.csv")[0]["p_Adelie"],
            all[row - 1]["p_Adelie"]
        );
    }
}

#[test]
fn uncertain_lists_the_least_confident_rows_first() {
    let lab = trained("linear");
    let confidences = |flags: &str| -> Vec<f64> {
        let rows = lab.json(&format!("predict model penguins.csv {flags}"));
        let best = |row: &serde_json::Value| {
            row[format!("p_{}", row["prediction"].as_str().unwrap())]
                .as_f64()
                .unwrap()
        };
        rows.as_array().unwrap().iter().map(best).collect()
    };
    let mut all = confidences("");
    all.sort_by(f64::total_cmp);
    assert_eq!(confidences("--uncertain 7"), all[..7]);
    assert_eq!(confidences("--uncertain 1000"), all);

    lab.ok("train e.yaml --model lookup --out model");
    lab.write("new.csv", dataset("penguins").replacen("40.3", "40.31", 1));
    let unknown = lab.json("predict model new.csv --uncertain 1");
    assert!(
        unknown[0]["row"] == 3 && unknown[0]["prediction"].is_null(),
        "{unknown}"
    );

    lab.ok("train drug-response --model linear --out model");
    lab.refuses("predict model bzr --uncertain 3", &["regression"]);
}

/// A safetensors file with `edit` applied to the text of its header.
fn with_header(file: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    let length = u64::from_le_bytes(file[..8].try_into().unwrap()) as usize;
    let header = edit(std::str::from_utf8(&file[8..8 + length]).unwrap());
    [
        &(header.len() as u64).to_le_bytes(),
        header.as_bytes(),
        &file[8 + length..],
    ]
    .concat()
}

#[test]
fn damaged_foreign_and_oversized_models_get_a_clear_error() {
    let lab = trained("mlp");
    let good = std::fs::read(lab.path("model")).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() - 3] ^= 1;
    let edited = |from: &str, to: &str| {
        with_header(&good, |header| {
            header.replace("checksum", "note").replace(from, to)
        })
    };
    for (bytes, words) in [
        (Vec::new(), "cut short"),
        (good[..100].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (dataset("iris").into_bytes(), "not a model"),
        (flipped, "checksum"),
        (
            edited("hebblab_format", "format"),
            "safetensors file, but not a model",
        ),
        (
            edited(r#""hebblab_format":"2""#, r#""hebblab_format":"3""#),
            "upgrade hebblab",
        ),
        (edited(r#"hidden\":[6]"#, r#"hidden\":[7]"#), "wrong shape"),
        (
            edited(r#"hidden\":[6]"#, r#"hidden\":[90000,90000]"#),
            "limit",
        ),
    ] {
        lab.write("bad.safetensors", bytes);
        lab.refuses(
            "predict bad.safetensors penguins.csv",
            &["bad.safetensors", words],
        );
    }
    // A sparse file, which takes no room.
    std::fs::File::create(lab.path("huge"))
        .unwrap()
        .set_len(3 << 30)
        .unwrap();
    lab.refuses("predict huge penguins.csv", &["huge", "limit"]);
}

#[test]
fn equal_trainings_give_equal_bytes() {
    for method in methods() {
        let lab = trained(method);
        lab.ok(&format!(
            "train e.yaml --model {method} --out again --threads 1"
        ));
        let [first, again] = ["model", "again"].map(|name| std::fs::read(lab.path(name)).unwrap());
        assert!(first == again, "{method}");
    }
}

#[test]
fn train_names_the_choices_and_replaces_only_models() {
    let lab = trained("mlp");
    let saved = std::fs::read(lab.path("model")).unwrap();
    lab.refuses("train e.yaml --out new", &["--model", "`tiles`"]);
    lab.refuses(
        "train e.yaml --model tile --out new",
        &["did you mean `tiles`"],
    );
    lab.refuses(
        "train e.yaml --model mlp --out nowhere/new",
        &["no folder nowhere"],
    );
    lab.refuses(
        "train e.yaml --model mlp --out penguins.csv",
        &["not a model"],
    );
    assert_eq!(lab.read("penguins.csv"), dataset("penguins"));

    let diverged =
        lab.run("train e.yaml --model mlp --out model --set models.mlp.mlp.learning_rate=1e9");
    assert!(
        diverged.status == 1 && diverged.stderr.contains("diverged"),
        "{diverged:?}"
    );
    assert_eq!(std::fs::read(lab.path("model")).unwrap(), saved);
}

#[test]
fn truth_values_match_in_any_case_and_other_words_on_request() {
    let table = |[yes, no]: [&str; 2], colour: &str| {
        let line =
            |row: usize| format!("{},{colour},{}\n", [yes, no][row % 2], ["a", "b"][row % 2]);
        format!(
            "flag,colour,kind\n{}",
            (0..12).map(line).collect::<String>()
        )
    };
    let lab = Lab::new();
    lab.write("pandas.csv", table(["True", "False"], "red"));
    lab.write("excel.csv", table(["TRUE", "FALSE"], "red"));
    lab.write("capitals.csv", table(["True", "False"], "Red"));
    lab.ok("train pandas.csv --model linear --out model");
    let wanted = lab.ok("predict model pandas.csv");
    assert_eq!(lab.ok("predict model excel.csv"), wanted);
    assert_eq!(lab.ok("predict model capitals.csv"), wanted);
    lab.ok("train pandas.csv --model linear --out model --set data.literal=true");
    let unseen = lab.run("predict model capitals.csv").stderr;
    assert!(
        unseen.contains("such as `Red`") && unseen.contains("knows `red`"),
        "{unseen}"
    );
    let matched = lab.run("predict model capitals.csv --set data.ignore_case=true");
    assert!(matched.stdout == wanted && !matched.stderr.contains("warning"));
}

#[test]
fn values_in_other_units_and_a_turned_table_are_named() {
    let lab = Lab::new();
    lab.ok("train iris --model MLP --out model");
    lab.write("mm.csv", "petal_length_cm,petal_width_cm\n47,1.4\n51,1.9\n");
    let warned = lab.run("predict model mm.csv").stderr;
    assert!(warned.contains("of `petal_length_cm` are far"), "{warned}");
    lab.write(
        "turned.csv",
        "name,a,b\npetal_length_cm,4.7,5.1\npetal_width_cm,1.4,1.9\n",
    );
    lab.refuses("predict model turned.csv", &["data.transpose"]);
}
