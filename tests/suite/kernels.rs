//! Every kernel that this processor has trains the same models, up to rounding.

use crate::common::{Lab, test_mean};
use serde_json::Value;

const EXPERIMENT: &str = "
data: {source: digits, shape: [8, 8]}
evaluation: {test_fraction: 0.3}
models:
  - {name: relu, mlp: {hidden: [130, 64, 7], epochs: 2, optimizer: sgd, learning_rate: 0.01}}
  - {name: smooth, mlp: {hidden: [70, 9], activation: [gelu, tanh], epochs: 2}}
  - name: cnn
    cnn:
      layers: [{filters: 9, padding: same}, {filters: 26, pool: 3}, {filters: 21, size: 1, pool: 2, pooling: mean}]
      epochs: 1
      optimizer: sgd
      learning_rate: 0.2
      init: he
      activation: tanh
  - {name: tiles, tiles: {axes: edges, grids: 64}}
  - {name: mcells, mcells: {}, features: [pixel_2_4, pixel_2_5, pixel_5_2]}
";

/// From slowest to fastest, found without the program's help.
fn kernels_of_this_processor() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("bmi1")
    {
        return match is_x86_feature_detected!("avx512f") {
            true => vec!["portable", "avx2", "avx512"],
            false => vec!["portable", "avx2"],
        };
    }
    match cfg!(target_arch = "aarch64") {
        true => vec!["portable", "neon"],
        false => vec!["portable"],
    }
}

fn run_with(lab: &Lab, kernel: &str, arguments: &str) -> String {
    let output = (lab
        .command(arguments)
        .env("HEBBLAB_KERNEL", kernel)
        .output())
    .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_named_kernel_is_used_if_the_processor_has_it_and_otherwise_the_fastest() {
    let (lab, kernels) = (Lab::new(), kernels_of_this_processor());
    for named in ["portable", "avx2", "avx512", "another"] {
        let used = if kernels.contains(&named) {
            named
        } else {
            kernels[kernels.len() - 1]
        };
        let said = run_with(&lab, named, "check iris");
        assert!(
            said.contains(&format!("the `{used}` kernel")),
            "{named}: {said}"
        );
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "only x86-64 has tuned kernels")]
fn the_tuned_kernels_agree_with_the_portable_one() {
    let lab = Lab::new();
    lab.write("digits.yaml", EXPERIMENT);
    let run = |kernel| -> Value {
        serde_json::from_str(&run_with(&lab, kernel, "run digits.yaml --format json")).unwrap()
    };
    let (portable, tuned) = (run("portable"), &kernels_of_this_processor()[1..]);
    assert!(
        !tuned.is_empty(),
        "without AVX2 there is nothing to compare"
    );
    for kernel in tuned {
        let report = run(kernel);
        for name in ["relu", "smooth", "cnn", "tiles", "mcells"] {
            let [found, wanted] = [&report, &portable].map(|run| test_mean(run, name, "log_loss"));
            assert!(
                (found - wanted).abs() < 1e-3,
                "{name} on {kernel}: {found} against {wanted}"
            );
        }
    }
}
