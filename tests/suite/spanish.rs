//! Which language is spoken where, and what is never translated.

use serde_json::Value;

use crate::common::{Lab, csv_rows, model, notice};

const EXPERIMENT: &str = "
data: {source: iris, scale_on: all}
evaluation: {folds: 3}
models:
  - knn: {}
  - majority: {}
  - {name: delta, mcells: {s: 1, rule: three_factor}}
  - {name: wild, mlp: {optimizer: sgd, learning_rate: 1e20, epochs: 2}}
";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("e.yaml", EXPERIMENT);
    lab
}

#[track_caller]
fn assert_holds(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

fn keys(value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) => (fields.iter())
            .flat_map(|(key, value)| [vec![key.clone()], keys(value)].concat())
            .collect(),
        Value::Array(items) => items.iter().flat_map(keys).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_flag_may_stand_anywhere() {
    let lab = lab();
    for arguments in [
        "--lang es check e.yaml",
        "check --lang=es e.yaml",
        "--lang en check e.yaml --lang es",
    ] {
        assert_holds(
            &lab.ok(arguments),
            &["es válido", "150 filas", "3 pliegues"],
        );
    }
    assert_holds(&lab.run("e.yaml --lang es").stdout, &["semilla"]);
    assert_holds(&lab.ok("list --lang es"), &["Generadores", "150 flores"]);
    for arguments in ["--lang xx list", "list --lang xx", "list --lang"] {
        lab.refuses(arguments, &["--lang", "en, es"]);
    }
}

#[test]
fn help_errors_notices_and_verdicts_are_translated() {
    let lab = lab();
    assert_holds(
        &lab.ok("--lang es --help"),
        &["Uso:", "Comandos:", "--lang <IDIOMA>"],
    );
    for arguments in ["run --help --lang es", "--lang es help run"] {
        assert_holds(
            &lab.ok(arguments),
            &["Opciones:", "Cómo imprimir el informe"],
        );
    }
    lab.refuses(
        "--lang es run iris --target specis",
        &["ninguna columna se llama `specis`", "¿quisiste decir"],
    );
    lab.refuses("--lang es chek iris", &["no existe el comando `chek`"]);
    let output = lab.run("run e.yaml --lang es");
    assert_holds(
        &output.stdout,
        &["exactitud", " supera a ", "wild divergió"],
    );
    assert_holds(&output.stderr, &["aviso: `scale_on: all` deja"]);
}

#[test]
fn piped_output_ignores_the_environment() {
    let lab = lab();
    let mut command = lab.command("check e.yaml");
    command
        .env("HEBBLAB_LANG", "es")
        .env("LC_ALL", "es_ES.UTF-8");
    assert_eq!(
        command.output().unwrap().stdout,
        lab.ok("check e.yaml").as_bytes()
    );
}

#[test]
fn keys_headings_and_statuses_are_never_translated() {
    let lab = lab();
    lab.run("run e.yaml --out en");
    lab.run("run e.yaml --out es --lang es");
    assert_holds(&lab.read("es/report.md"), &["| modelo |", " supera a "]);
    let both = |name: &str| ["en", "es"].map(|tag| lab.read(&format!("{tag}/{name}")));
    let [english, spanish] = both("report.json").map(|text| text.parse::<Value>().unwrap());
    assert_eq!(keys(&english), keys(&spanish));
    assert_eq!(model(&spanish, "wild")["status"], "diverged");
    assert!(notice(&spanish, "scaling_leak").is_some());
    for name in ["report.csv", "scores.csv", "predictions.csv"] {
        let [english, spanish] = both(name);
        assert_eq!(english.lines().next(), spanish.lines().next());
    }
    assert_eq!(
        csv_rows(&lab.read("es/report.csv"))[3]["status"],
        "diverged"
    );
    assert_eq!(
        lab.json("inspect iris --lang es")["columns"][0]["role"],
        "feature"
    );
}

#[test]
fn a_saved_run_is_english_and_opens_in_any_language() {
    let lab = lab();
    lab.run("run e.yaml --out saved --lang es");
    let saved = lab.read("saved/run.json") + &lab.read("saved/fits/4-1.json");
    assert_holds(&saved, &["3 folds", "lets test rows leak", "in epoch"]);
    assert!(!saved.contains("filas de prueba"));
    assert_holds(
        &lab.run("report saved").stdout,
        &["3 folds", "delta learns from", "in epoch"],
    );
    assert_holds(
        &lab.run("report saved --lang es").stdout,
        &["3 pliegues", "delta aprende de", "en la época"],
    );
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::common::terminal::Terminal;

    fn open(lab: &Lab, arguments: &str, variables: &[(&str, &str)]) -> Terminal {
        let mut command = lab.command(arguments);
        command.envs(variables.iter().copied());
        Terminal::open(command)
    }

    #[test]
    fn the_flag_decides_then_the_variable_then_the_locale() {
        let (lab, spanish, english) = (lab(), "150 filas", "150 rows");
        for (flag, variables, shown) in [
            ("", &[][..], english),
            ("", &[("LANG", "es_MX.UTF-8")], spanish),
            ("", &[("LANG", "es_MX"), ("LC_ALL", "")], spanish),
            ("", &[("LANG", "es_MX"), ("LC_MESSAGES", "fr_FR")], english),
            ("", &[("LC_MESSAGES", "es"), ("LC_ALL", "C")], english),
            ("", &[("LC_ALL", "C"), ("HEBBLAB_LANG", "es")], spanish),
            ("--lang en", &[("HEBBLAB_LANG", "es")], english),
        ] {
            open(&lab, &format!("check e.yaml {flag}"), variables).shows(shown);
        }
    }

    #[test]
    fn saved_reports_stay_english() {
        let lab = lab();
        let mut terminal = open(&lab, "run e.yaml --out saved", &[("HEBBLAB_LANG", "es")]);
        terminal.shows(" supera a ").exit_status();
        assert_holds(&lab.read("saved/report.md"), &["| model |", " beats "]);
        assert_holds(&lab.read("saved/report.json"), &[" beats ", "in epoch"]);
        assert!(!lab.read("saved/figures/curves.svg").contains("exactitud"));
    }
}
