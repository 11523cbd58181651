//! A test file, or a file to predict, is read as the training file was.

use hebblab::{Experiment, Model};

use crate::common::{Lab, fixture, npy, test_mean, warns};

/// A lab with the files of `faults/reading` whose names begin with `start`.
fn lab_with(start: &str) -> Lab {
    let lab = Lab::new();
    lab.copy_from(&fixture("faults/reading"), start);
    lab
}

/// The same, with the model of `start`.yaml saved as `m`.
fn trained(start: &str) -> Lab {
    let lab = lab_with(start);
    lab.ok(&format!("train {start}.yaml --out m"));
    lab
}

#[track_caller]
fn accuracy(lab: &Lab, arguments: &str) -> f64 {
    let scores = lab.json(&format!("predict m {arguments} --scores"));
    scores["accuracy"].as_f64().unwrap()
}

/// The cells of each line that `keep` passes, by their position.
fn columns(text: &str, keep: impl Fn(usize) -> bool) -> String {
    let line = |line: &str| {
        let cells = line.split(',').enumerate().filter(|(i, _)| keep(*i));
        Vec::from_iter(cells.map(|(_, cell)| cell)).join(",") + "\n"
    };
    text.lines().map(line).collect()
}

#[test]
fn the_decimal_mark_of_training_holds_where_a_file_leaves_it_open() {
    let lab = trained("thousands");
    let report = lab.json("run thousands.yaml");
    assert_eq!(test_mean(&report, "linear", "accuracy"), 1.0);
    assert_eq!(accuracy(&lab, "thousands-new.csv"), 1.0);
    lab.write(
        "plain.csv",
        lab.read("thousands-new.csv")
            .replace('.', "")
            .replace(';', ","),
    );
    assert_eq!(
        lab.ok("predict m plain.csv"),
        lab.ok("predict m thousands-new.csv")
    );

    let lab = trained("comma");
    assert_eq!(accuracy(&lab, "comma-new.csv"), 1.0);
    let answers = Model::load(lab.path("m"))
        .unwrap()
        .predict(lab.path("comma-new.csv"));
    assert_eq!(answers.unwrap()[0].class.as_deref(), Some("high"));
}

#[test]
fn a_file_that_shows_another_decimal_mark_is_read_by_it_or_refused() {
    let lab = trained("comma");
    let (wanted, points) = (
        lab.ok("predict m comma-new.csv"),
        lab.read("comma-new.csv").replace(',', "."),
    );
    lab.write("commas.csv", points.replace(';', ","))
        .write("short.csv", points.replace("0;", ";"))
        .write("open.csv", &points);
    assert_eq!(lab.ok("predict m commas.csv"), wanted);
    assert_eq!(lab.ok("predict m short.csv"), wanted);
    lab.refuses("predict m open.csv", &["`5.040`", "decimal"]);
    assert_eq!(lab.ok("predict m open.csv --set data.decimal=."), wanted);

    let run = "run comma.yaml --set evaluation.test.source=open.csv";
    lab.refuses(run, &["open.csv", "decimal"]);
    let report = lab.json(&format!("{run} --set evaluation.test.decimal=."));
    assert_eq!(test_mean(&report, "linear", "accuracy"), 1.0);
}

#[test]
fn the_encoding_of_training_holds_unless_a_file_is_unicode() {
    let lab = trained("encoding");
    assert_eq!(accuracy(&lab, "encoding-new.csv"), 1.0);
    let bytes = std::fs::read(lab.path("encoding-new.csv")).unwrap();
    let text = encoding_rs::WINDOWS_1250.decode(&bytes).0;
    let wide = format!("\u{feff}{text}");
    lab.write("utf8.csv", &*text).write(
        "utf16.csv",
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let wanted = lab.ok("predict m encoding-new.csv");
    for name in ["encoding-new.csv", "utf8.csv", "utf16.csv"] {
        assert_eq!(lab.ok(&format!("predict m {name}")), wanted);
        let report = lab.json(&format!(
            "run encoding.yaml --set evaluation.test.source={name}"
        ));
        assert_eq!(test_mean(&report, "linear", "accuracy"), 1.0, "{name}");
    }
}

#[test]
fn the_keys_that_found_the_table_are_tried_first() {
    let lab = Lab::new();
    let turned = "gene~a~b~c~d\nx~1~2~8~9\ny~5~3~4~6\nkind~low~low~high~high\n";
    lab.write("turned.txt", turned)
        .write("plain.csv", "x,y\n1,5\n2,3\n8,4\n9,6\n")
        .write(
            "e.yaml",
            "data: {source: turned.txt, delimiter: '~', transpose: true, ignore: gene}\nmodels: [linear]",
        )
        .ok("train e.yaml --out m");
    let answers = |name| {
        Model::load(lab.path("m"))
            .unwrap()
            .predict(lab.path(name))
            .unwrap()
    };
    assert_eq!(answers("turned.txt"), answers("plain.csv"));
}

#[test]
fn absent_genes_do_not_inflate_the_others() {
    let lab = trained("panel");
    assert_eq!(accuracy(&lab, "panel-new-whole.csv"), 1.0);
    assert!(accuracy(&lab, "panel-new.csv --fill-missing") > 0.97);

    // Empty cells are absent genes too.
    let part = lab.read("panel-new.csv");
    let (header, rows) = part.split_once('\n').unwrap();
    let genes = String::from_iter((13..=24).map(|gene| format!(",GENE{gene}")));
    let rows = rows.lines().map(|row| format!("{row}{}\n", ",".repeat(12)));
    lab.write(
        "empty.csv",
        format!("{header}{genes}\n{}", String::from_iter(rows)),
    );
    assert!(accuracy(&lab, "empty.csv") > 0.97);
    let report = lab.json("run panel.yaml --set evaluation.test.source=empty.csv");
    assert!(test_mean(&report, "linear", "accuracy") > 0.97);
}

#[test]
fn logarithms_are_not_taken_twice() {
    let lab = trained("panel");
    lab.copy_from(&fixture("faults/related"), "logged-already");
    lab.refuses("run logged-already.yaml", &["logarithms", "normalize"]);
    // Some of the genes no longer have one sum.
    let some = columns(&lab.read("logged-already.csv"), |i| i >= 12);
    lab.write("some.csv", some);
    lab.refuses("inspect some.csv --set data.log1p=true", &["logarithms"]);

    let changed = |change: fn(f64, f64) -> f64| {
        let text = lab.read("panel-new-whole.csv");
        let line = |line: &str| {
            let sum: f64 = line.split(',').filter_map(|x| x.parse::<f64>().ok()).sum();
            let cell = |x: &str| {
                x.parse()
                    .map_or(x.into(), |x| format!("{:.5}", change(x, sum)))
            };
            Vec::from_iter(line.split(',').map(cell)).join(",") + "\n"
        };
        String::from_iter(text.lines().map(line))
    };
    lab.write("logged.csv", changed(|x, sum| (1e6 * x / sum + 1.0).log2()))
        .write("shares.csv", changed(|x, sum| x / sum));
    lab.refuses("predict m logged.csv", &["raw counts"]);
    lab.refuses(
        "run panel.yaml --set evaluation.test.source=logged.csv",
        &["raw counts"],
    );
    assert_eq!(accuracy(&lab, "shares.csv"), 1.0);
    lab.ok("inspect iris --set data.log1p=true --set data.normalize=100");
}

#[test]
fn columns_without_names_never_shift() {
    let lab = trained("headerless");
    lab.refuses("predict m headerless-new.csv", &["4 columns", "no header"]);
    lab.refuses(
        "predict m headerless-new.csv --fill-missing",
        &["no header"],
    );
    let (all, wanted) = (
        lab.read("headerless-train.csv"),
        lab.ok("predict m headerless-train.csv"),
    );
    lab.write("unlabelled.csv", columns(&all, |i| i < 4));
    assert_eq!(lab.ok("predict m unlabelled.csv"), wanted);
    let with = |line: fn(&str) -> String| String::from_iter(all.lines().map(line));
    lab.write("noted.csv", with(|line| format!("{line},7.5\n")))
        .write("led.csv", with(|line| format!("7.5,{line}\n")))
        .write("one.csv", "3.70,-0.91,5.07,1\n")
        .write("gap.csv", "0.05,,-0.48,4.81\n")
        .write("pandas.csv", format!("0,1,2,3,4\n{all}"));
    assert_eq!(lab.ok("predict m noted.csv"), wanted);
    for name in ["led.csv", "one.csv", "pandas.csv"] {
        lab.refuses(&format!("predict m {name}"), &["no header"]);
    }
    assert_eq!(lab.json("predict m gap.csv")[0]["prediction"], "1");

    let lab = trained("label-first");
    let wanted = lab.ok("predict m label-first-new-labelled.csv");
    let labelled = lab.read("label-first-new-labelled.csv");
    lab.write("features.csv", columns(&labelled, |i| (1..5).contains(&i)))
        .write("used.csv", columns(&labelled, |i| i < 5));
    for name in ["label-first-new.csv", "features.csv", "used.csv"] {
        assert_eq!(lab.ok(&format!("predict m {name}")), wanted, "{name}");
    }
}

#[test]
fn images_get_the_size_and_the_range_of_training() {
    let lab = lab_with("images-");
    for (name, word) in [("larger", "resized"), ("range", "rescaled")] {
        let report = lab.json(&format!("run images-{name}.yaml"));
        assert_eq!(test_mean(&report, "forest", "accuracy"), 1.0, "{name}");
        assert!(warns(&report, &[word]));
    }
    lab.ok("train images-range.yaml --out m");
    let bytes = std::fs::read(lab.path("images-new-8.npy")).unwrap();
    let save = |name, shape: &[usize], change: fn(f32) -> f32| {
        let channels = shape.get(3).copied().unwrap_or(1);
        let pixels = bytes[128..]
            .iter()
            .flat_map(|&x| vec![change(x.into()); channels]);
        lab.write(name, npy(shape, pixels));
    };
    save("signed.npy", &[40, 8, 8], |x| x / 127.5 - 1.0);
    save("deep.npy", &[40, 8, 8], |x| x * 257.0);
    save("colour.npy", &[40, 8, 8, 3], |x| x);
    save("standardised.npy", &[40, 8, 8], |x| (x - 100.0) / 40.0);
    for name in [
        "images-new-16",
        "images-new-0-to-1",
        "signed",
        "deep",
        "colour",
    ] {
        let file = format!("{name}.npy --set data.labels=images-new-labels.npy");
        assert_eq!(accuracy(&lab, &file), 1.0, "{name}");
    }
    lab.refuses("predict m standardised.npy", &["pixels", "scale them"]);

    // An image file runs from 0 to 255, whatever the training array did.
    let first = image::GrayImage::from_raw(8, 8, bytes[128..192].to_vec());
    first.unwrap().save(lab.path("first.png")).unwrap();
    let unit = "--set data.source=images-new-0-to-1.npy --set data.labels=images-new-labels.npy";
    lab.ok(&format!(
        "train images-range.yaml {unit} --set models=[linear] --out m"
    ));
    let chance = |name| {
        lab.json(&format!("predict m {name}"))[0]["p_0"]
            .as_f64()
            .unwrap()
    };
    assert!((chance("first.png") - chance("images-new-0-to-1.npy")).abs() < 1e-4);
}

#[test]
fn a_test_file_changes_no_saved_model() {
    let lab = trained("new-class");
    assert!(warns(
        &lab.json("run new-class.yaml"),
        &["only the test file", "`fox`"]
    ));
    let answers = lab.ok("predict m new-class-train.csv");
    assert!(answers.starts_with("row,prediction,p_cat,p_dog\n"));

    let alone = "data: {source: new-class-train.csv, scale_on: all}\nmodels: [linear]\n";
    lab.write("alone.yaml", alone).write(
        "tested.yaml",
        format!("{alone}evaluation: {{test: {{source: new-class-test.csv}}}}"),
    );
    let by_library = |name| {
        let experiment = Experiment::load(lab.path(name).to_str().unwrap()).unwrap();
        let model = experiment.train("linear").unwrap();
        model.predict(lab.path("new-class-test.csv")).unwrap()
    };
    assert_eq!(by_library("alone.yaml"), by_library("tested.yaml"));
}

#[test]
fn an_npz_file_is_tested_on_its_test_arrays() {
    for (name, rows) in [("keras-style", 60), ("medmnist-style", 50)] {
        let lab = trained(name);
        let scheme = format!("{rows} fixed test rows");
        lab.write(
            "open.yaml",
            format!("data: {{source: {name}.npz}}\nmodels: [forest]"),
        );
        for experiment in [&format!("{name}.yaml"), "open.yaml"] {
            let report = lab.json(&format!("run {experiment}"));
            assert!(
                lab.ok(&format!("check {experiment}")).contains(&scheme),
                "{experiment}"
            );
            assert!(test_mean(&report, "forest", "accuracy") < 0.7);
        }
        assert!(lab.ok(&format!("check {name}.npz")).contains(&scheme));
        assert!(
            lab.ok("check open.yaml --set evaluation.folds=3")
                .contains("3 folds")
        );
        assert_eq!(
            lab.json(&format!("predict m {name}.npz"))
                .as_array()
                .unwrap()
                .len(),
            rows
        );
        assert!(accuracy(&lab, &format!("{name}.npz")) < 0.7);
    }
}
