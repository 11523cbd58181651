//! A study's tables, for every format alike.

use super::standings::{Score, Standings};
use super::verdict::p_figure;
use super::{Part, StudyReport};
use crate::report::grid::Grid;
use crate::report::table::{figure, headings};
use crate::text;
use crate::words::{Message, message};

/// With more pairs than six models have, only the leader's are listed.
const MAX_PAIRS: usize = 15;

/// Data sets by models, and under them the means and the mean ranks.
pub fn scores(report: &StudyReport) -> (Message, Grid) {
    let (run, standings) = (&report.run, &report.standings);
    let (models, metrics) = (0..standings.models.len(), standings.metrics());
    let mut grid = Grid::new(Vec::new(), if metrics.len() > 1 { 2 } else { 1 });
    let mut add = |names: [String; 2], cell: &dyn Fn(usize) -> (String, bool)| {
        let mut row = names[..grid.first_right].to_vec();
        for (words, is_best) in models.clone().map(cell) {
            grid.best
                .extend(is_best.then_some([grid.rows.len(), row.len()]));
            row.push(words);
        }
        grid.rows.push(row);
    };
    add(headings(["heading-data-set", "heading-metric"]), &|model| {
        (standings.models[model].clone(), false)
    });
    for (index, row) in standings.rows.iter().enumerate() {
        let name = run.name(index).to_string();
        let Some(row) = row else {
            let state = match run.parts[index] {
                Part::Unreadable(_) => message!("data-set-unreadable"),
                _ => message!("data-set-not-run"),
            };
            add([name, String::new()], &|model| {
                (
                    if model == 0 {
                        state.to_string()
                    } else {
                        "–".to_string()
                    },
                    false,
                )
            });
            continue;
        };
        add([name, row.metric.label().into()], &|model| {
            let words = match row.scores[model] {
                Score::Mean(mean, _) => figure(row.metric, mean),
                Score::Unfinished(Some(mean)) => format!("({})", figure(row.metric, mean)),
                Score::Unfinished(None) => "–".to_string(),
                Score::Failed(status) => status.label().into(),
            };
            (words, row.is_best(model))
        });
    }
    if standings.counted > 0 {
        for metric in standings.averaged() {
            add(
                [message!("heading-mean").into(), metric.label().into()],
                &|model| {
                    let mean = standings.mean_in(metric, model);
                    (
                        mean.map_or("–".to_string(), |mean| figure(metric, mean)),
                        false,
                    )
                },
            );
        }
        add(
            [message!("heading-mean-rank").into(), String::new()],
            &|model| {
                (
                    format!("{:.2}", standings.mean_ranks[model]),
                    standings.is_leader(model),
                )
            },
        );
    }
    grid.footer = grid.rows.len() - 1 - standings.rows.len();
    let heading = match metrics[..] {
        [only] => message!("study-scores-in", metric = Standings::metric_label(only)),
        _ => message!("study-scores"),
    };
    (heading, grid)
}

/// Each pair with the better mean rank first. `None` if there is no pair.
pub fn pairs(standings: &Standings) -> Option<(Message, Grid)> {
    let order = standings.order();
    let firsts = if standings.pairs.len() > MAX_PAIRS {
        1
    } else {
        order.len()
    };
    let names = [
        "heading-model",
        "heading-against",
        "heading-wins",
        "heading-ties",
        "heading-losses",
        "heading-p",
        "heading-p-adjusted",
    ];
    let mut grid = Grid::new(vec![headings(names).to_vec()], 2);
    for (i, &a) in order.iter().enumerate().take(firsts) {
        for pair in order[i + 1..].iter().map(|&b| standings.pair(a, b)) {
            grid.best.extend(
                standings
                    .is_clear(&pair)
                    .then_some([grid.rows.len(), names.len() - 1]),
            );
            let names = pair.models.map(|model| standings.models[model].clone());
            let p_values = [pair.p, pair.p_adjusted].map(p_figure);
            grid.rows
                .push([&names[..], &pair.record.map(text::count), &p_values].concat());
        }
    }
    (grid.rows.len() > 1).then(|| (message!("study-pairs"), grid))
}

/// What each data set is, and its hash.
pub fn data(report: &StudyReport) -> (Message, Grid) {
    let names = [
        "heading-data-set",
        "heading-rows",
        "heading-features",
        "heading-hash",
    ];
    let rows = report.run.runs().map(|(index, run)| {
        let (header, data) = (&run.header, &run.header.data);
        vec![
            report.run.name(index).to_string(),
            text::count(data.rows),
            text::count(data.features.len()),
            header.data_hash.clone(),
        ]
    });
    let rows = [headings(names).to_vec()].into_iter().chain(rows);
    (message!("study-data"), Grid::new(rows.collect(), 1))
}
