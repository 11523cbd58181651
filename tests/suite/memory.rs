//! Under `ulimit -v`, whatever is too large ends in a message.

use std::io::Write;
use std::process::Command;

use crate::common::terminal::Terminal;
use crate::common::{Lab, Output, model};

/// Small, so that the inputs that exceed it are quick to make.
const CAP_MIB: usize = 400;

fn capped(lab: &Lab, mib: usize, arguments: &str) -> Command {
    let script = format!("ulimit -v {}; exec \"$HEBBLAB\" {arguments}", mib << 10);
    let mut command = lab.shell("-c", &script);
    // Each further arena takes 64 MiB of addresses, and their number follows the machine's cores.
    command.env("MALLOC_ARENA_MAX", "1");
    command
}

#[track_caller]
fn runs_short(lab: &Lab, arguments: &str, wanted: i32) {
    let Output {
        status,
        stdout,
        stderr,
    } = Lab::output_of(capped(lab, CAP_MIB, arguments));
    let all = Vec::from_iter(stdout.split_whitespace().chain(stderr.split_whitespace())).join(" ");
    let words = [
        "more is needed",
        "is left under this process's limit of 400 MiB",
    ];
    assert!(
        status == wanted && words.iter().all(|words| all.contains(words)),
        "{arguments}: status {status}: {all}"
    );
}

fn npy(rows: usize, columns: usize) -> Vec<u8> {
    let header =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    let start = [
        &b"\x93NUMPY\x01\x00\x76\x00"[..],
        format!("{header:117}\n").as_bytes(),
    ]
    .concat();
    [start, vec![0; rows * columns]].concat()
}

#[test]
fn a_network_too_large_fails_alone_and_the_explorer_keeps_its_text() {
    let lab = Lab::new();
    lab.write("lab.yaml", "data: {source: iris}\nmodels:\n  - majority:\n");
    let mut terminal = Terminal::open(capped(&lab, 2048, "lab.yaml --threads 2"));
    terminal
        .shows("Results")
        .send("6jj\r\x05\r\x1b[Z\x1b[Z- mlp: {hidden: [22000, 22000]}");
    terminal
        .shows("2 models")
        .send("\x1b")
        .shows("try unsaved")
        .send("r1j");
    terminal
        .shows("! 10 fits")
        .shows("7.2 GiB more is needed")
        .shows("2.0 GiB");
    assert_eq!(terminal.send("\x03").exit_status(), 1);
    assert!(terminal.shows("your unsaved text is kept in").is_restored());
}

#[test]
fn data_too_large_is_refused_with_both_figures() {
    let lab = Lab::new();
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member
        .write_all("0,1\n".repeat(1 << 18).as_bytes())
        .unwrap();
    lab.write("big.csv.gz", member.finish().unwrap().repeat(450));
    lab.write("big.npy", npy(100_000, 1_000));
    // Only its size is looked at, so it can be a hole.
    let file = std::fs::File::create(lab.path("big.csv")).unwrap();
    file.set_len(1 << 30).unwrap();
    for class in ["a", "b"] {
        std::fs::create_dir_all(lab.path(&format!("images/{class}"))).unwrap();
        let path = lab.path(&format!("images/{class}/1.png"));
        image::GrayImage::new(4, 4).save(path).unwrap();
    }
    for data in [
        "big.csv",
        "big.csv.gz",
        "big.npy",
        "moons --set data.rows=1000000 --set data.noise_features=200",
    ] {
        runs_short(&lab, &format!("check {data}"), 2);
    }
    for copy in 2..=60 {
        let copy = lab.path(&format!("images/a/{copy}.png"));
        std::fs::copy(lab.path("images/a/1.png"), copy).unwrap();
    }
    runs_short(&lab, "check images --set data.shape=[999,999]", 2);
}

/// Each column of 50 categories becomes 50 inputs.
#[test]
fn one_hot_inputs_too_large_fail_the_model() {
    let lab = Lab::new();
    let row = |row: usize| {
        let cells = (0..120).map(|column| format!("c{},", (row * 7 + row / 50 * column) % 50));
        format!(
            "{}{}\n",
            String::from_iter(cells),
            ["no", "yes"][row % 3 % 2]
        )
    };
    lab.write("wide.csv", String::from_iter((0..20_000).map(row)));
    lab.write(
        "e.yaml",
        "data: {source: wide.csv, header: false}\nmodels: [majority]",
    );
    runs_short(&lab, "run e.yaml --threads 2", 1);
    runs_short(&lab, "train e.yaml --out m.safetensors --threads 2", 1);
    runs_short(&lab, "check e.yaml", 0);
}

#[test]
fn fits_that_fit_only_one_at_a_time_take_turns() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: moons, rows: 12}\nevaluation: {folds: 2}\n\
         models: [mlp: {hidden: [5000, 6000], epochs: 1}]",
    );
    assert!(lab.ok("check e.yaml").contains(" 459 MiB"));
    let output = Lab::output_of(capped(&lab, 700, "run e.yaml --threads 2 --format json"));
    assert_eq!(output.status, 0, "{output:?}");
    let report = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(model(&report, "mlp")["status"], "finished");
}

#[test]
fn many_threads_leave_addresses_for_the_fits() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: digits}\nevaluation: {repeats: 8}\nmodels: [majority]",
    );
    let mut command = capped(&lab, 1024, "run e.yaml --threads 64");
    // As on a machine with 64 cores.
    command.env("MALLOC_ARENA_MAX", "512");
    let output = Lab::output_of(command);
    assert_eq!(output.status, 0, "{output:?}");
}

/// 80,000 training rows have 1,000 outputs of 4 bytes each, which is 305 MiB.
#[test]
fn check_counts_scoring() {
    let lab = Lab::new();
    let rows = (0..100_000).map(|row| format!("{},k{}\n", row * 37 % 1_009, row % 1_000));
    lab.write("many.csv", format!("x,class\n{}", String::from_iter(rows)));
    lab.write("e.yaml", "data: {source: many.csv}\nmodels: [majority]");
    let text = lab.ok("check e.yaml");
    let before = text.split(" MiB").next().unwrap();
    let mib: usize = before.rsplit(' ').next().unwrap().parse().unwrap();
    assert!((305..400).contains(&mib), "{text}");
}

/// Each of 150,528 columns takes several allocations that are too small to check.
#[test]
fn large_images_end_in_a_result_or_a_message_under_every_limit() {
    let lab = Lab::new();
    for image in 0..10u8 {
        let path = lab.path(&format!(
            "images/{}/{image}.png",
            ["a", "b"][usize::from(image % 2)]
        ));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let pixel = |x, y| image::Rgb([x as u8, (y as u8).wrapping_mul(image), 20 * image]);
        image::RgbImage::from_fn(224, 224, pixel)
            .save(path)
            .unwrap();
    }
    lab.write(
        "e.yaml",
        "data: {source: images, shape: [224, 224]}\nevaluation: {test_fraction: 0.3}\nmodels: [knn]",
    );
    let statuses = Vec::from_iter((80..=320).step_by(20).map(|mib| {
        let mut command = capped(&lab, mib, "run e.yaml --threads 2");
        command.env_remove("MALLOC_ARENA_MAX");
        let output = Lab::output_of(command);
        let is_explained =
            format!("{}{}", output.stdout, output.stderr).contains("not enough memory");
        assert!(
            output.status == 0 || (is_explained && (1..=2).contains(&output.status)),
            "{mib} MiB: {output:?}"
        );
        output.status
    }));
    assert!(statuses[0] != 0 && statuses.ends_with(&[0]), "{statuses:?}");
}
