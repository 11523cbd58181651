//! What other programs may put into ARFF, arrays, workbooks, archives and image files.

use ndarray::{Array, Array2};
use ndarray_npy::write_npy;
use serde_json::json;

use super::{CLEAN, gzipped, inspect, lab_of, read, read_as, refused, sample_refused, values};
use crate::common::{Lab, warns};

#[test]
fn arff_is_split_as_weka_splits_it() {
    for (file, classes) in [
        ("arff_glued_comment.arff", json!({"a": 2, "b": 2})),
        ("arff_sparse_comment.arff", json!({"a": 2, "b": 2})),
        ("arff_sparse_space_nominal.arff", json!({"no": 2, "yes": 2})),
        ("arff_weights.arff", json!({"a": 2, "b": 2})),
    ] {
        let data = inspect(file, "");
        assert_eq!(data["classes"], classes, "{file}");
        assert_eq!(
            warns(&data, &["weights", "line 5"]),
            file.contains("weights")
        );
    }
    sample_refused(
        "arff_undeclared.arff",
        &["line 8", "`bb`", "`@attribute c`"],
    );
    assert_eq!(
        inspect("arff_undeclared.arff", "--set data.skip_rows=8")["rows"],
        3
    );

    let rows = "1,'5%'\n2,'{b}'{1}\n{0 3}, {2}\n{0 4, 1 '{b}'}";
    let file =
        format!("@relation r\n@attribute x real\n@attribute c {{'5%','{{b}}'}}%\n@data\n{rows}");
    let data = Lab::new().write("t.arff", file).json("inspect t.arff");
    assert_eq!(data["classes"], json!({"5%": 2, "{b}": 2}));
    assert!(warns(&data, &["weights", "line 7"]));
}

#[test]
fn channels_may_come_before_the_sides() {
    let lab = lab_of(&["npy_channel_first.npy"]);
    lab.write("y.txt", "a\nb\n".repeat(10));
    let open = |file: &str| lab.json(&format!("inspect {file} --set data.labels=y.txt"));
    assert_eq!(open("npy_channel_first.npy")["features"][63], "pixel_7_7");

    let first = Array::from_iter((0..20 * 3 * 2 * 4).map(|i| i as f32));
    let first = first.into_shape_with_order((20, 3, 2, 4)).unwrap();
    write_npy(lab.path("first.npy"), &first).unwrap();
    write_npy(lab.path("last.npy"), &first.permuted_axes([0, 2, 3, 1])).unwrap();
    assert_eq!(open("first.npy")["columns"], open("last.npy")["columns"]);
    assert!(read_as(&open("first.npy"), "channels first"));
}

#[test]
fn a_column_of_doubles_that_vanishes_is_named() {
    let lab = Lab::new();
    let cell = |(row, column): (usize, usize)| (1 + row % 2) as f64 * [1.0, 1e-300, 1.0][column];
    write_npy(lab.path("x.npy"), &Array2::from_shape_fn((12, 3), cell)).unwrap();
    assert!(warns(&lab.json("inspect x.npy"), &["`2` are too small"]));
}

#[test]
fn a_hidden_sheet_is_read_only_when_named() {
    let file = "xlsx_very_hidden_sheet.xlsx";
    assert_eq!(inspect(file, "")["rows"], 24);
    assert_eq!(inspect(file, "--set data.sheet=lookup")["rows"], 2);
}

#[test]
fn gzip_may_be_padded_and_other_archives_are_named() {
    assert_eq!(inspect("gzip_zero_padded.csv.gz", "")["rows"], 20);
    let whole = gzipped(CLEAN.as_bytes());
    assert_eq!(read([&whole[..], &[0; 700]].concat(), ""), read(CLEAN, ""));
    refused(
        [&whole[..], b"\0\0more bytes than a header"].concat(),
        &["damaged"],
    );
    sample_refused("libsvm.svm.bz2", &["packed with bzip2", "`bzip2 -dk`"]);
    refused(b"\xfd7zXZ\0\0", &["packed with xz"]);
    refused(
        gzipped(&[&[b'a'; 257][..], b"ustar\x0000"].concat()),
        &["`tar -xf`"],
    );
}

#[test]
fn images_keep_their_values_or_are_refused_with_the_cause() {
    assert_eq!(
        inspect("bmp-images", "")["classes"],
        json!({"bright": 5, "dim": 5})
    );
    sample_refused("palette-tiff", &["0.tif", "palette"]);
    sample_refused("tiff_multipage", &["0.tif", "several pages"]);

    let one_pixel = |folder| inspect(folder, "--set data.shape=[1,1]");
    assert_eq!(
        one_pixel("tiff_16bit_dim_colour")["features"][2],
        "pixel_0_0_b"
    );
    // The classes lie near 60 and 160.
    let range = values(&one_pixel("tiff_float_rgb_0_255"), 1);
    let ends = range.split(" to ").map(|end| end.parse::<f32>().unwrap());
    assert!(
        ends.zip([60.0, 160.0])
            .all(|(end, mean)| (end - mean).abs() < 3.0),
        "{range}"
    );

    let lab = Lab::new();
    lab.write("slides/a/1.gif", "GIF89a");
    lab.refuses("inspect slides", &["`1.gif`", "convert"]);
}
