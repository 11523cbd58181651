//! A study's report as plain text, Markdown, LaTeX and CSV.

use super::standings::Score;
use super::{Part, StudyReport, tables};
use crate::report::csv::Csv;
use crate::report::grid::Grid;
use crate::report::latex;
use crate::report::text_formats::{markdown_item, markdown_text, paragraph};
use crate::text;
use crate::words::{Message, joined, message};

fn headline(report: &StudyReport) -> String {
    let run = &report.run;
    let seed = message!("seed-number", seed = run.header.seed.to_string());
    joined([run.headline(), seed], " · ").into()
}

fn origin(report: &StudyReport) -> String {
    let (version, hash) = (&report.run.header.version, report.run.data_hash());
    message!("provenance", version, hash).into()
}

/// The verdict with its cautions, and then the other notices.
fn remarks(report: &StudyReport) -> impl Iterator<Item = String> {
    let warnings = (report.all_notices().into_iter())
        .filter(|notice| !notice.undermines_verdict)
        .map(|notice| message!("markdown-warning", notice = notice.message).into());
    report.verdict().into_iter().chain(warnings)
}

/// The tables of scores and of pairs, as `set` sets them.
fn results(report: &StudyReport, set: impl Fn((Message, Grid)) -> String) -> String {
    let pairs = tables::pairs(&report.standings);
    [tables::scores(report)]
        .into_iter()
        .chain(pairs)
        .map(set)
        .collect()
}

pub fn plain(report: &StudyReport) -> String {
    let related = (report.all_notices().into_iter())
        .filter(|notice| notice.explains_split())
        .map(|notice| notice.message.to_string());
    format!(
        "{}\n{}\n{}{}{}",
        text::printable(&report.run.title()),
        text::printable(&headline(report)),
        results(report, |(heading, grid)| format!(
            "\n{heading}\n{}",
            grid.plain()
        )),
        paragraph(report.verdict().into_iter().chain(related)),
        paragraph([origin(report)]),
    )
}

pub fn markdown(report: &StudyReport) -> String {
    let set = |(heading, grid): (Message, Grid)| {
        format!(
            "\n{}\n\n{}",
            markdown_text(&heading.to_string()),
            grid.markdown()
        )
    };
    let remarks = remarks(report).map(|remark| markdown_item(&remark.replace('`', "")));
    format!(
        "# {}\n\n{}\n{}\n{}{}\n{}\n",
        markdown_text(&report.run.title()),
        markdown_text(&headline(report)),
        results(report, set),
        String::from_iter(remarks),
        set(tables::data(report)),
        markdown_text(&origin(report)),
    )
}

pub fn latex(report: &StudyReport) -> String {
    let set = |(heading, grid): (Message, Grid)| latex::table(&heading.to_string(), &grid);
    let parts = [
        latex::paragraph([headline(report)]),
        results(report, set),
        latex::paragraph(remarks(report)),
        set(tables::data(report)),
        latex::paragraph([origin(report)]),
    ];
    latex::document(&report.run.title(), parts)
}

/// One row for each model on each data set, and one for a data set that has not been read.
pub fn csv(report: &StudyReport) -> String {
    const HEADINGS: [&str; 13] = [
        "dataset",
        "model",
        "status",
        "metric",
        "score",
        "score_sd",
        "rank",
        "mean_rank",
        "fit_seconds",
        "data_hash",
        "version",
        "cautions",
        "related",
    ];
    let (study, standings, mut csv) = (&report.run, &report.standings, Csv::new(HEADINGS));
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let version = &study.header.version;
    let mut reports = report.reports.iter().map(|(_, own)| own);
    for (index, part) in study.parts.iter().enumerate() {
        let name = study.name(index);
        let Some((row, own)) = standings.rows[index]
            .as_ref()
            .and_then(|row| Some((row, reports.next()?)))
        else {
            let (status, cause) = match part {
                Part::Unreadable(cause) => ("unreadable", cause.to_string()),
                _ => ("cancelled", String::new()),
            };
            csv.row([
                name, "", status, "", "", "", "", "", "", "", version, &cause, "",
            ]);
            continue;
        };
        let undermining = own
            .notices
            .iter()
            .filter(|notice| notice.undermines_verdict);
        let run = &own.run;
        for model in run.models() {
            let cautions = undermining.clone().map(|notice| notice.message.clone());
            let [score, sd] = match row.scores[model] {
                Score::Mean(mean, sd) => [Some(mean), sd],
                Score::Unfinished(mean) => [mean, None],
                Score::Failed(_) => [None; 2],
            };
            csv.row([
                name,
                run.name(model),
                run.status(model).word(),
                &row.metric.key(),
                &number(score),
                &number(sd),
                &number(row.ranks.as_ref().map(|ranks| ranks[model])),
                &number(standings.mean_ranks.get(model).copied()),
                &number(run.seconds(model).mean),
                &run.header.data_hash,
                version,
                &joined(run.failure_message(model).into_iter().chain(cautions), ". ").to_string(),
                &Vec::from_iter(own.related_lines()).join(". "),
            ]);
        }
    }
    csv.finish()
}

/// One row for each pair of models.
pub fn pairs_csv(report: &StudyReport) -> String {
    let standings = &report.standings;
    let mut csv = Csv::new([
        "a",
        "b",
        "wins",
        "ties",
        "losses",
        "p",
        "p_adjusted",
        "winner",
    ]);
    for pair in &standings.pairs {
        let names = pair.models.map(|model| standings.models[model].clone());
        let winner = standings
            .is_clear(pair)
            .then(|| names[usize::from(!pair.is_ahead)].clone());
        let (record, p_values) = (
            pair.record.map(|own| own.to_string()),
            [pair.p, pair.p_adjusted].map(|p| p.to_string()),
        );
        csv.row(
            [
                &names[..],
                &record,
                &p_values,
                &[winner.unwrap_or_default()],
            ]
            .concat(),
        );
    }
    csv.finish()
}
