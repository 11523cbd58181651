//! Every format, and every way of saving a table, gives what the clean file gives.

mod common;

use std::io::Write;

use common::{Lab, fixture};
use image::{DynamicImage, GrayImage, Luma, Rgb, RgbImage};
use serde_json::{Value, json};

const CLEAN: &str = include_str!("fixtures/plants/clean.csv");

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    CLEAN.lines().map(|line| line.split(',').collect())
}

/// The clean file with each line rewritten from its number, from 0, and its cells.
fn rewritten(line: impl Fn(usize, Vec<&str>) -> String) -> String {
    let lines = rows().enumerate().map(|(i, cells)| line(i, cells) + "\n");
    lines.collect()
}

fn quoted(cells: &[&str], separator: &str) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| format!("\"{cell}\"")).collect();
    cells.join(separator)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(fixture("plants").join(name)).unwrap()
}

/// What a file was read as. The linear model's log loss depends on every cell.
#[derive(Debug, PartialEq)]
struct Reading {
    features: Value,
    classes: Value,
    missing: Value,
    log_loss: Value,
}

#[track_caller]
fn read_in(lab: &Lab, content: impl AsRef<[u8]>, keys: &str) -> Reading {
    let experiment = format!("data: {{source: table, {keys}}}\nmodels: [linear]");
    lab.write("table", content).write("read.yaml", experiment);
    let report = lab.json("run read.yaml");
    Reading {
        features: report["data"]["features"].clone(),
        classes: report["data"]["classes"].clone(),
        missing: report["data"]["missing"].clone(),
        log_loss: report["models"][0]["test"]["log_loss"]["values"].clone(),
    }
}

#[track_caller]
fn read(content: impl AsRef<[u8]>, keys: &str) -> Reading {
    read_in(&Lab::new(), content, keys)
}

#[track_caller]
fn refused(content: impl AsRef<[u8]>, words: &[&str]) {
    Lab::new()
        .write("table", content)
        .refuses("inspect table", words);
}

#[test]
fn the_clean_file_is_read_cell_for_cell() {
    let clean = read(CLEAN, "");
    assert_eq!(clean.features, json!(["length", "width µm", "site"]));
    assert_eq!(clean.classes, json!({"fern": 6, "moss": 6, "reed": 6}));
    assert_eq!(clean.missing, 1);
    let nudged = CLEAN.replacen(",,", "1,,", 1);
    assert_ne!(read(nudged, "").log_loss, clean.log_loss);
}

#[test]
fn layouts_change_nothing() {
    let clean = read(CLEAN, "");
    let aligned = |_, cells: Vec<&str>| {
        let padded = |cell: &&str| format!("{:12}", if cell.is_empty() { "?" } else { cell });
        cells.iter().map(padded).collect()
    };
    let with_row_names = |corner: &'static str| {
        rewritten(move |i, cells| match i {
            0 => format!("{corner}{}", quoted(&cells, ",")),
            _ => format!("\"plant{i}\",{}", cells.join(",")),
        })
    };
    let layouts = [
        ("tabs", CLEAN.replace(',', "\t")),
        ("bars", CLEAN.replace(',', "|")),
        ("semicolons", CLEAN.replace(',', ";")),
        ("decimal commas", CLEAN.replace(',', ";").replace('.', ",")),
        (
            "quoted decimal commas",
            rewritten(|_, cells| quoted(&cells, ",")).replace('.', ","),
        ),
        ("aligned", rewritten(aligned)),
        (
            "quotes and spaces",
            rewritten(|_, cells| quoted(&cells, " ")),
        ),
        ("spaces around cells", CLEAN.replace(',', " , ")),
        (
            "spaces before quotes",
            rewritten(|_, cells| quoted(&cells, ", ")),
        ),
        ("CRLF", CLEAN.replace('\n', "\r\n")),
        ("CR", CLEAN.replace('\n', "\r")),
        ("no last line end", CLEAN.trim_end().to_string()),
        ("blank rows", CLEAN.replace("moss\n", "moss\n\n,,,\n")),
        ("a title", format!("Plants by the river, 2024\n\n{CLEAN}")),
        ("a padded title", format!("Plants,,,\n,,,\n{CLEAN}")),
        ("comments", format!("# Plants\n# a, b, c\n{CLEAN}")),
        (
            "Excel's hint",
            format!("sep=;\n{}", CLEAN.replace(',', ";")),
        ),
        ("a footnote", format!("{CLEAN}\nMeasured in May\n")),
        ("trailing commas", CLEAN.replace('\n', ",\n")),
        ("a comma after the header", CLEAN.replacen('\n', ",\n", 1)),
        ("write.csv", with_row_names("\"\",")),
        ("write.table", with_row_names("")),
    ];
    for (name, content) in layouts {
        assert_eq!(read(content, ""), clean, "{name}");
    }
    assert_eq!(read(CLEAN.replace(',', ":"), "delimiter: ':'"), clean);
}

#[test]
fn a_number_within_a_cell_does_not_change_the_separator() {
    let tables = [
        ("mass;site;kind", "#,5;north;", "semicolon"),
        ("mass\tsize\tkind", "#.5 kg\t#.5\t", "tab"),
        ("day,size,kind", "1# March 2024,#.5,", "comma"),
        ("mass size kind", "#,5 #,25 ", "space"),
        ("Table 1\nmass , size , kind", "#.5 , #.25 , ", "comma"),
        ("mass,tags,kind", "#.5,#|7|9,", "comma"),
    ];
    for (header, row, separator) in tables {
        let line = |i: usize| row.replace('#', &(i % 4).to_string()) + ["a\n", "b\n"][i % 2];
        let body: String = (0..12).map(line).collect();
        let data = Lab::new()
            .write("table", format!("{header}\n{body}"))
            .json("inspect table");
        assert_eq!(
            data["read_as"][0],
            format!("{separator}-separated"),
            "{row}"
        );
        assert_eq!(data["classes"], json!({"a": 6, "b": 6}), "{row}");
    }
}

#[test]
fn encodings_and_gzip_change_nothing() {
    let clean = read(CLEAN, "");
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let (top, bottom) = CLEAN.as_bytes().split_at(100);
    let saved: [Vec<u8>; 6] = [
        marked.as_bytes().to_vec(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
        gzipped(CLEAN.as_bytes()),
        [gzipped(top), gzipped(bottom)].concat(),
    ];
    for bytes in saved {
        assert_eq!(read(bytes, ""), clean);
    }
    let very_compressible = CLEAN.replacen('\n', &"\n".repeat(100_000), 1);
    assert_eq!(read(gzipped(very_compressible.as_bytes()), ""), clean);
}

#[test]
fn the_usual_words_and_the_listed_ones_mean_a_missing_cell() {
    let clean = read(CLEAN, "");
    let with = |word: &str| CLEAN.replace(",,", &format!(",{word},"));
    for word in ["NA", "?", "NaN", "nan", "N/A", "#N/A", "NULL", " "] {
        assert_eq!(read(with(word), ""), clean, "{word}");
    }
    assert_eq!(read(with("n.d."), "missing: n.d."), clean);
    assert_eq!(read(with("-999.0"), "missing: [-999]"), clean);
}

#[test]
fn columns_without_a_header_are_named_by_number() {
    let found = read(CLEAN.split_once('\n').unwrap().1, "");
    let features = json!(["1", "2", "3"]);
    assert_eq!(
        found,
        Reading {
            features,
            ..read(CLEAN, "")
        }
    );
}

#[test]
fn a_transposed_table_is_read_upright() {
    let line = |column: usize| rows().map(|row| row[column]).collect::<Vec<_>>().join(",") + "\n";
    let sideways: String = (0..4).map(line).collect();
    assert_eq!(read(&sideways, "transpose: true"), read(CLEAN, ""));
    let lab = Lab::new();
    let unturned = lab.write("table", &sideways).json("inspect table");
    assert!(common::warns(&unturned, &["set `transpose`"]), "{unturned}");
}

#[test]
fn genes_by_cells_take_their_labels_by_barcode() {
    let cells: Vec<String> = (1..=10).map(|i| format!("cell{i}")).collect();
    let mut matrix = format!("gene,{}\n", cells.join(","));
    for gene in 0..12 {
        let counts: Vec<String> = (0..10).map(|cell| (gene * cell % 4).to_string()).collect();
        matrix += &format!("G{gene}x,{}\n", counts.join(","));
    }
    let label = |i: usize| format!("{},{}\n", cells[i], if i < 3 { "B cell" } else { "T cell" });
    let lab = Lab::new();
    lab.write("counts.csv", matrix);
    lab.write(
        "types.csv",
        format!(
            "barcode,type\n{}",
            (0..10).rev().map(label).collect::<String>()
        ),
    );
    assert!(
        lab.run("inspect counts.csv")
            .stderr
            .contains("set `transpose`")
    );
    let data = lab.json("inspect counts.csv --set data.transpose=true --set data.labels=types.csv");
    assert_eq!(data["classes"], json!({"B cell": 3, "T cell": 7}));
    assert_eq!(data["features"].as_array().unwrap().len(), 12);
}

#[test]
fn an_ambiguity_names_the_key_that_settles_it() {
    let thousands = "mass;kind\n1,250;a\n2,500;b\n";
    refused(thousands, &["line 2", "`1,250`", "`decimal`"]);
    let lab = Lab::new();
    lab.write("table", thousands);
    let range = |mark| {
        lab.json(&format!("inspect table --set data.decimal={mark}"))["columns"][0]["values"]
            .clone()
    };
    assert_eq!([range(","), range(".")], ["1.25 to 2.5", "1250 to 2500"]);

    let unclear = "0,1,2\n0,1,2\n1,0,1\n2,2,0\n";
    refused(unclear, &["line 1", "`header`"]);
    lab.write("table", unclear);
    let rows =
        |header| lab.json(&format!("inspect table --set data.header={header}"))["rows"].clone();
    assert_eq!([rows(true), rows(false)], [3, 4]);

    refused(CLEAN.replace(',', ":"), &["`delimiter`"]);
}

#[test]
fn a_broken_table_is_refused_with_its_line() {
    let on_line_8 = |change: fn(&[&str]) -> String| {
        rewritten(|i, cells| {
            if i == 7 {
                change(&cells)
            } else {
                cells.join(",")
            }
        })
    };
    let short = on_line_8(|cells| cells[1..].join(","));
    refused(&short, &["line 8", "3 cells", "4 columns"]);
    refused(short.replace('\n', "\r\n\r\n"), &["line 15"]);
    refused(
        on_line_8(|cells| cells.join(",") + ",x"),
        &["line 8", "5 cells"],
    );
    refused(
        on_line_8(|cells| format!("\"{}", cells.join(","))),
        &["line 8", "quote"],
    );
    refused(CLEAN.repeat(2), &["line 20", "repeats the header"]);
    refused("", &["no data rows"]);
    refused("a,b,c\n", &["no data rows"]);
    refused(&gzipped(CLEAN.as_bytes())[..90], &["cut short"]);
    refused(b"\x89HDF\r\n", &["HDF5", "CSV"]);
    refused(
        "[{\"a\": 1, \"b\": 2},\n{\"a\": 3, \"b\": 4}]",
        &["JSON", "CSV"],
    );
}

#[test]
fn workbooks_are_read_by_sheet() {
    let clean = read(CLEAN, "");
    assert_eq!(read(sample("pandas.xlsx"), ""), clean);
    assert_eq!(read(sample("sheets.xlsx"), "sheet: spring"), clean);
    assert_eq!(read(sample("sheets.xlsx"), "sheet: 2"), clean);
    refused(sample("sheets.xlsx"), &["`sheet`", "`Spring`, `Autumn`"]);

    let lab = Lab::new();
    lab.write("book.xlsx", sample("sheets.xlsx"))
        .write("plain.csv", CLEAN);
    lab.refuses(
        "inspect book.xlsx --set data.sheet=Autum",
        &["did you mean `Autumn`"],
    );
    let autumn = lab.json("inspect book.xlsx --set data.sheet=Autumn");
    assert_eq!(autumn["columns"][0]["values"], "2024-10-01, 2024-10-02");
    assert_eq!(autumn["columns"][1]["values"], "false, true");
    let warning = lab.run("inspect plain.csv --set data.sheet=1").stderr;
    assert!(warning.contains("`sheet` has no effect"), "{warning}");
}

#[test]
fn arff_is_read_dense_and_sparse() {
    let arff = |row: fn(Vec<&str>) -> String| {
        let header = "% Plants\n@RELATION plants\n@attribute length REAL\n@attribute 'width µm' numeric\n\
            @attribute site {Côte, 'Río Alto'}\n@attribute kind {fern,moss,reed}\n\n@data";
        let line = |i, cells: Vec<&str>| {
            if i == 0 {
                header.to_string()
            } else {
                row(cells)
            }
        };
        rewritten(line).replace("''", "?")
    };
    let dense = arff(|cells| format!("'{}' % a comment", cells.join("', '")));
    let sparse = arff(|cells| {
        let said = cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !["Côte", "fern"].contains(cell));
        let pairs: Vec<String> = said.map(|(i, cell)| format!("{i} '{cell}'")).collect();
        format!("{{{}}}", pairs.join(", "))
    });
    let clean = read(CLEAN, "");
    assert_eq!(read(&dense, ""), clean);
    assert_eq!(read(&sparse, ""), clean);
    refused(sparse + "{9 1}\n", &["line 27", "attribute's number"]);
    refused(dense.replace("REAL", "relational"), &["line 3", "numeric"]);
}

/// The two numeric columns, with 0 for the missing cell, and the number of each row's class.
fn numbers() -> Vec<(f32, f32, usize)> {
    let number = |cell: &str| cell.parse().unwrap_or(0.0);
    let row = |(i, cells): (usize, Vec<&str>)| (number(cells[0]), number(cells[1]), i % 3);
    rows().skip(1).enumerate().map(row).collect()
}

fn numbers_as_csv() -> Reading {
    let line = |(a, b, class): &(f32, f32, usize)| format!("{a},{b},{class}\n");
    read(numbers().iter().map(line).collect::<String>(), "")
}

#[test]
fn libsvm_leaves_out_its_zeros() {
    let line = |&(a, b, class): &(f32, f32, usize)| match b {
        0.0 => format!("{class} 1:{a} # no width\n"),
        _ => format!("{class} 1:{a} 2:{b} \n"),
    };
    let text: String = numbers().iter().map(line).collect();
    assert_eq!(read(&text, ""), numbers_as_csv());
    assert_eq!(read(&text, "missing: 0.0").classes, json!({"1": 6, "2": 6}));
    refused(text + "1 2=5\n", &["line 19", "`2=5`"]);
    let signed = read("+1 1:0.5 3:1\n-1 2:0.25\n".repeat(5), "");
    assert_eq!(signed.classes, json!({"-1": 5, "+1": 5}));
    assert_eq!(signed.features, json!(["1", "2", "3"]));
}

#[test]
fn numpy_arrays_are_read_in_any_order_with_any_labels() {
    let (lab, expected) = (Lab::new(), numbers_as_csv());
    lab.write("hot.npy", sample("y-one-hot.npy"))
        .write("names.npy", sample("y.npy"));
    for (array, keys) in [
        ("x.npy", ""),
        ("x-fortran-big-endian.npy", ""),
        ("x-transposed.npy", "transpose: true"),
    ] {
        let found = read_in(&lab, sample(array), &format!("labels: hot.npy, {keys}"));
        assert_eq!(found, expected, "{array}");
    }
    let named = read_in(&lab, sample("x.npy"), "labels: names.npy");
    assert_eq!(named.classes, json!({"fern": 6, "moss": 6, "reed": 6}));
    assert_eq!(named.log_loss, expected.log_loss);
    assert_eq!(
        read_in(&lab, sample("x.npy"), "labels: hot.npy, missing: 0").missing,
        1
    );
    refused(sample("y-objects.npy"), &["astype(str)"]);
    refused(&sample("x.npy")[..200], &["cut short"]);
}

#[test]
fn idx_files_come_in_pairs() {
    let lab = Lab::new();
    let values = numbers()
        .into_iter()
        .flat_map(|(a, b, _)| [a, b])
        .flat_map(f32::to_be_bytes);
    let matrix: Vec<u8> = [0, 0, 0x0d, 2, 0, 0, 0, 18, 0, 0, 0, 2]
        .into_iter()
        .chain(values)
        .collect();
    let labels = [&[0, 0, 8, 1, 0, 0, 0, 18], &[0, 1, 2].repeat(6)[..]].concat();
    lab.write("labels.gz", gzipped(&labels));
    assert_eq!(
        read_in(&lab, &matrix, "labels: labels.gz"),
        numbers_as_csv()
    );
    refused(&matrix[..100], &["promises 144 bytes"]);

    lab.write("few.txt", "a\nb\n");
    lab.refuses(
        "inspect table --set data.labels=few.txt",
        &["few.txt", "18 rows"],
    );
}

fn save(lab: &Lab, name: &str, picture: impl Into<DynamicImage>) {
    lab.write(name, "");
    picture.into().save(lab.path(name)).unwrap();
}

fn grey(size: u32, level: u8) -> GrayImage {
    GrayImage::from_pixel(size, size + 3, Luma([level]))
}

#[test]
fn a_folder_of_images_is_resized_and_labelled() {
    let lab = Lab::new();
    save(&lab, "slides/dark/1.png", grey(5, 40));
    save(&lab, "slides/dark/2.JPG", grey(16, 40));
    save(&lab, "slides/light/1.tif", grey(9, 200));
    save(
        &lab,
        "slides/light/deep/2.png",
        DynamicImage::from(grey(7, 200)).into_luma16(),
    );
    lab.write("slides/.DS_Store", "x")
        .write("slides/dark/._1.png", "x");
    lab.write("slides/light/Thumbs.db", "x");
    let data = lab.json("inspect slides --set data.shape=[2,3]");
    assert_eq!(data["classes"], json!({"dark": 2, "light": 2}));
    assert_eq!(data["features"].as_array().unwrap().len(), 6);
    assert_eq!(data["columns"][6]["name"], "pixel_1_2");
    assert_eq!(data["columns"][6]["values"], "40 to 200");

    save(
        &lab,
        "slides/light/red.png",
        RgbImage::from_pixel(4, 4, Rgb([250, 10, 100])),
    );
    let data = lab.json("inspect slides --set data.shape=[1,1]");
    assert_eq!(
        data["features"],
        json!(["pixel_0_0_r", "pixel_0_0_g", "pixel_0_0_b"])
    );
    assert_eq!(data["columns"][1]["values"], "40 to 250");
    assert_eq!(data["columns"][2]["values"], "10 to 200");

    lab.refuses("inspect slides/dark", &["one subfolder for each class"]);
    lab.write("slides/dark/3.png", "not a picture");
    lab.refuses("inspect slides", &["3.png"]);
}

#[test]
fn the_parts_of_a_split_are_not_classes() {
    let lab = Lab::new();
    for name in [
        "train/a/1",
        "train/a/2",
        "train/b/1",
        "train/b/2",
        "test/b/1",
    ] {
        save(
            &lab,
            &format!("all/{name}.png"),
            grey(4, if name.contains("/a") { 10 } else { 90 }),
        );
    }
    lab.refuses("inspect all", &["parts of a split", "evaluation.test"]);
    lab.write(
        "split.yaml",
        "data: {source: all/train}\nevaluation: {test: {source: all/test}}\nmodels: [linear]",
    );
    assert_eq!(
        common::test_mean(&lab.json("run split.yaml"), "linear", "accuracy"),
        1.0
    );
}
