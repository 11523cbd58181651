//! One table, as pandas, anndata and SciPy save it, scores as its CSV file does. `write.py` beside
//! the fixtures wrote them.

use std::io::Write;

use serde_json::{Value, json};

use crate::common::{Lab, csv_rows, fixture, scores, warns};

const MODELS: &str = "models: [linear, {name: few, knn: {k: 3}, most_telling: 4}]";

/// A scratch folder with a copy of every fixture.
pub fn lab() -> Lab {
    fn copy(lab: &Lab, folder: &str) {
        for entry in fixture("cells").join(folder).read_dir().unwrap().flatten() {
            let name = format!("{folder}/{}", entry.file_name().to_str().unwrap());
            match std::fs::read(entry.path()) {
                Ok(content) => drop(lab.write(&name, content)),
                Err(_) => copy(lab, &name),
            }
        }
    }
    let lab = Lab::new();
    copy(&lab, ".");
    lab
}

#[track_caller]
fn run(lab: &Lab, data: &str) -> Value {
    lab.write("e.yaml", format!("data: {{source: {data}}}\n{MODELS}"));
    lab.json("run e.yaml")
}

#[test]
fn every_format_scores_as_the_csv_file() {
    let lab = lab();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (packed.write_all(&std::fs::read(lab.path("csr.h5ad")).unwrap())).unwrap();
    lab.write("csr.h5ad.gz", packed.finish().unwrap());
    let named = [
        "csr.h5ad, target: cell_type",
        "csr.h5ad.gz",
        "dense.h5ad",
        "csc-gzip.h5ad",
        "layers-lzf.h5ad, layer: counts",
        "layers-lzf.h5ad, layer: raw",
        "records.h5ad",
        "10x-v2, labels: types.csv",
        "10x-v3, labels: types.csv",
        "10x-v3/matrix.mtx.gz, labels: types.txt",
        "10x-v2.h5, labels: types.csv",
        "10x-v3.h5, labels: types.csv",
        "snappy.parquet",
        "gzip.parquet",
        "zstd.parquet",
        "lz4.parquet",
        "brotli.parquet",
        "pages-v2.parquet",
    ];
    lab.write("by-gene.mtx", lab.read("10x-v2/matrix.mtx"));
    let numbered = [
        "coordinate.mtx, labels: types.txt",
        "array.mtx, labels: types.txt",
        "by-gene.mtx, labels: types.txt, transpose: true",
        "csr.npz, labels: types.txt",
        "csc.npz, labels: types.txt",
        "coo.npz, labels: types.txt",
        "arrays.npz",
    ];
    for keys in ["", "normalize: 100, log1p: true, most_variable: 8"] {
        let expected = run(&lab, &format!("counts.csv, {keys}"));
        for source in named.iter().chain(&numbered) {
            let report = run(&lab, &format!("{source}, {keys}"));
            assert_eq!(scores(&report), scores(&expected), "{source}, {keys}");
            assert_eq!(report["data"]["classes"], expected["data"]["classes"]);
            if named.contains(source) {
                assert_eq!(report["data"]["features"], expected["data"]["features"]);
            }
        }
    }
}

#[test]
fn normalize_gives_what_numpy_gives() {
    let lab = lab();
    // Unscaled, so that a wrong sum would show.
    let expected = run(&lab, "normalized.csv, scale: none");
    for source in ["layers-lzf.h5ad", "csr.h5ad, normalize: 100"] {
        let report = run(&lab, &format!("{source}, scale: none"));
        assert_eq!(scores(&report), scores(&expected), "{source}");
    }
    lab.refuses("inspect csr.h5ad --set data.normalize=0", &["above 0"]);
    let words = ["`normalize` is for counts", "`leaves`", "row"];
    lab.refuses(
        "inspect mixed.csv --set data.normalize=1 --ignore price",
        &words,
    );
}

#[test]
fn parquet_types_and_nulls_are_those_of_the_csv_file() {
    let lab = lab();
    let [csv, parquet] = ["mixed.csv", "mixed.parquet"].map(|file| run(&lab, file));
    assert_eq!(scores(&parquet), scores(&csv));
    assert_eq!(parquet["data"]["ignored"], json!(["index"]));
    let [csv, parquet] = ["mixed.csv", "mixed.parquet"].map(|file| {
        let columns = &lab.json(&format!("inspect {file}"))["columns"];
        columns.as_array().unwrap()[1..].to_vec()
    });
    assert_eq!(parquet, csv);

    let nested = lab.json("inspect nested.parquet");
    assert_eq!(nested["features"], json!(["ACTB"]));
    assert!(warns(&nested, &["lists", "embedding"]));
}

#[test]
fn annotations_are_targets_and_groups_but_features_only_on_request() {
    let lab = lab();
    let read = lab.json("inspect csr.h5ad");
    let left_out = ["barcode", "donor", "total", "is_doublet", "age", "cluster"];
    assert_eq!(read["ignored"], json!(left_out));
    assert!(warns(&read, &["`cell_type` is predicted", "cluster"]));
    let about = |i: usize| ["type", "missing", "values"].map(|key| read["columns"][i][key].clone());
    assert_eq!(json!(about(4)), json!(["text", 0, "True, False"]));
    assert_eq!(json!(about(5)), json!(["number", 8, "30 to 32"]));
    assert_eq!(json!(about(6)), json!(["number", 8, "0 to 2"]));

    let clusters = lab.json("inspect csr.h5ad --target cluster");
    assert_eq!(clusters["classes"], json!({"0": 9, "1": 10, "2": 9}));
    let chosen = lab.json("inspect csr.h5ad --set data.features=[total,CD3E]");
    assert_eq!(chosen["features"], json!(["total", "CD3E"]));

    // The same donors, as a column of a CSV file.
    let donor = |row: usize| {
        row.checked_sub(1)
            .map_or("donor".into(), |i| format!("D{}", i / 9))
    };
    let lines = lab.read("counts.csv");
    let lines = (lines.lines().enumerate()).map(|(row, line)| format!("{line},{}\n", donor(row)));
    lab.write("donors.csv", String::from_iter(lines));
    let [csv, h5ad] = ["donors.csv", "csr.h5ad"].map(|source| {
        let evaluation = "evaluation: {group: donor, folds: 4}";
        lab.write(
            "e.yaml",
            format!("data: {{source: {source}}}\n{evaluation}\n{MODELS}"),
        );
        lab.json("run e.yaml")
    });
    assert_eq!(scores(&h5ad), scores(&csv));
}

#[test]
fn a_test_file_may_have_another_format() {
    let lab = lab();
    let tested = |train: &str, test: &str| {
        let data = format!("data: {{source: {train}, ignore: GNLY, normalize: 100}}");
        let evaluation = format!("evaluation: {{test: {{source: {test}}}}}");
        lab.write("e.yaml", format!("{data}\n{evaluation}\n{MODELS}"));
        lab.json("run e.yaml")
    };
    let expected = tested("counts.csv", "counts.csv");
    for [train, test] in [
        ["csr.h5ad", "csc-gzip.h5ad"],
        ["csr.h5ad", "zstd.parquet"],
        ["counts.csv", "csr.h5ad"],
    ] {
        assert_eq!(scores(&tested(train, test)), scores(&expected));
    }
}

#[test]
fn what_cannot_be_read_names_its_remedy() {
    let lab = lab();
    lab.refuses("inspect 10x-v3", &["nothing to predict", "data.labels"]);
    lab.refuses(
        "inspect layers-lzf.h5ad --set data.layer=count",
        &["`count`", "X", "counts", "raw"],
    );
    assert!(warns(
        &lab.json("inspect counts.csv --set data.layer=a"),
        &["`layer` has no effect"]
    ));
    let labelled = "inspect 10x-v2 --set data.labels=types.csv";
    assert!(warns(
        &lab.json(&labelled.replace("v2", "v3")),
        &["Antibody Capture"]
    ));
    // As R writes the names, one of them twice.
    let genes = lab.read("10x-v2/genes.tsv").replace("IL7R", "CD3E");
    lab.write("10x-v2/genes.tsv", genes.replace("CD3E", "\"CD3E\""));
    let genes = &lab.json(labelled)["features"];
    assert_eq!([&genes[0], &genes[1]], ["CD3E", "CD3E-1"]);
    lab.write("10x-v2/barcodes.tsv", "A\nB\n");
    lab.refuses(labelled, &["36 cells", "2 values"]);
    std::fs::remove_file(lab.path("10x-v2/genes.tsv")).unwrap();
    lab.refuses(labelled, &["needs", "genes.tsv"]);

    let refused = |rest: &str, words: &[&str]| {
        lab.write("m", format!("%%MatrixMarket matrix coordinate {rest}"));
        lab.refuses("inspect m", words);
    };
    refused("complex general\n1 1 1\n1 1 0 1\n", &["real numbers"]);
    refused("real general\n2 2 3\n1 1 5\n", &["promises 3", "has 1"]);
    refused("real general\n2 2 1\n0 1 5\n", &["line 3", "from 1"]);
    refused("real general\n2 2 1\n1 1 x\n", &["line 3", "`1 1 x`"]);
    refused("real general\n2 2 1\n1 1 inf\n", &["infinite"]);
}

#[test]
fn matrix_market_mirrors_and_sums_as_scipy_does() {
    let ranges = |text: &str| {
        let lab = Lab::new();
        lab.write("m", format!("%%MatrixMarket matrix {text}"));
        let read = lab.json("inspect m --task regression");
        let columns = read["columns"].as_array().unwrap().iter();
        Vec::from_iter(columns.map(|column| column["values"].as_str().unwrap().to_string()))
    };
    let summed = "coordinate integer general\n% note\n2 2 3\n2 1 5\n1 2 1\n2 1 2\n";
    assert_eq!(ranges(summed), ["0 to 7", "0 to 1"]);
    assert_eq!(
        ranges("coordinate pattern symmetric\n2 2 1\n2 1\n"),
        ["0 to 1"; 2]
    );
    assert_eq!(
        ranges("array real symmetric\n2 2\n1\n2\n3\n"),
        ["1 to 2", "2 to 3"]
    );
    assert_eq!(
        ranges("array real skew-symmetric\n2 2\n4\n"),
        ["0 to 4", "-4 to 0"]
    );
}

/// `counts.csv` with the cells of one gene left out, or left empty.
fn without(lab: &Lab, gene: &str, is_kept_empty: bool) -> String {
    let text = lab.read("counts.csv");
    let position = text.split(',').position(|name| name == gene).unwrap();
    let line = |(row, line): (usize, &str)| {
        let mut cells = Vec::from_iter(line.split(','));
        match is_kept_empty {
            true if row > 0 => cells[position] = "",
            true => {}
            false => drop(cells.remove(position)),
        }
        cells.join(",") + "\n"
    };
    text.lines().enumerate().map(line).collect()
}

#[test]
fn a_model_reads_new_cells_as_it_read_its_own() {
    let lab = lab();
    let keys = "log1p: true, most_variable: 6}\nmodels: [linear]";
    let train = |source: &str, model: &str| {
        lab.write("e.yaml", format!("data: {{source: {source}, {keys}"));
        lab.ok(&format!("train e.yaml --out {model}"));
    };
    let answers = |arguments: &str| {
        let mut rows = csv_rows(&lab.ok(&format!("predict {arguments}")));
        let is_answer = |key: &String| key == "prediction" || key.contains("NK");
        (rows.iter_mut()).for_each(|row| row.retain(|key, _| is_answer(key)));
        assert_eq!(rows[0].len(), 2);
        rows
    };
    train("normalized.csv", "scaled");
    train("layers-lzf.h5ad, layer: counts, normalize: 100", "raw");
    let expected = answers("scaled normalized.csv");
    assert_ne!(answers("scaled counts.csv"), expected);
    for file in [
        "counts.csv",
        "10x-v3",
        "layers-lzf.h5ad",
        "csr.h5ad --set data.layer=X",
    ] {
        assert_eq!(answers(&format!("raw {file}")), expected, "{file}");
    }
    lab.refuses("predict raw csr.h5ad", &["no layer `counts`", "data.layer"]);
    assert!(lab.ok("predict raw 10x-v3").starts_with("row,barcode,"));

    // XIST is not among the model's genes, but counts toward each sum.
    for gene in ["CD3E", "XIST"] {
        lab.write("fewer.csv", without(&lab, gene, false));
        lab.write("empty.csv", without(&lab, gene, true));
        lab.refuses("predict raw fewer.csv", &[gene, "--fill-missing"]);
        assert_eq!(
            answers("raw fewer.csv --fill-missing"),
            answers("raw empty.csv")
        );
        let warned = lab.run("predict raw fewer.csv --fill-missing").stderr;
        assert!(
            warned.contains("lacks 1 column") && warned.contains(gene),
            "{warned}"
        );
    }
    lab.refuses(
        "predict raw mixed.csv --fill-missing",
        &["12 columns", "none of"],
    );
}

#[test]
fn absent_columns_of_either_type_are_filled_and_counted() {
    let lab = lab();
    let experiment = "data: {source: mixed.csv, features: [length, soil, half]}\nmodels: [linear]";
    lab.write("e.yaml", experiment)
        .ok("train e.yaml --out model");
    lab.write("fewer.csv", "half,note\n0.5,a\n1.5,a\n");
    lab.write("empty.csv", "half,length,soil\n0.5,,\n1.5,,\n");
    let filled = lab.run("predict model fewer.csv --fill-missing");
    assert_eq!(filled.stdout, lab.ok("predict model empty.csv"));
    for words in ["2 columns", "length", "soil", "4 missing cells"] {
        assert!(filled.stderr.contains(words), "{}", filled.stderr);
    }
}
