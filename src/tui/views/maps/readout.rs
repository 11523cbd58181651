//! What a map says under the cursor, in two lines.

use ratatui::text::{Line, Span};

use super::paint;
use crate::model::CellBox;
use crate::probe::map::Map;
use crate::report::Run;
use crate::score::Answer;
use crate::text;
use crate::tui::theme;
use crate::tui::views::shared::answer;
use crate::words::{Message, counted, message};

pub fn of_model(run: &Run, map: &Map, point: [f32; 2], room: usize) -> [Line<'static>; 2] {
    let pixel = paint::index(map, point);
    let (said, cell) = (answer(run, map.answers.answer(pixel)), map.cells.get(pixel));
    let ranked = |rank: usize| {
        let mut classes: Vec<(usize, f32)> = map
            .answers
            .outputs
            .row(pixel)
            .iter()
            .copied()
            .enumerate()
            .collect();
        classes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (class, share) = classes[rank];
        Line::from(vec![
            answer(run, Some(class as f32)),
            theme::plain(format!(" {}", text::percent(share.into()))),
        ])
    };
    let first = match (map.answers.answers[pixel], cell) {
        (Answer::Abstained, _) => theme::muted(message!("maps-abstains")).into(),
        (Answer::Fallback, _) => Line::from(vec![
            theme::muted(format!("{} ", message!("maps-guesses"))),
            said,
        ]),
        (Answer::Covered, Some(cell)) => with_counts(said, cell, room),
        (Answer::Covered, None) if paint::is_regression(map) => said.into(),
        (Answer::Covered, None) => return [ranked(0), ranked(1)],
    };
    let bounds = |digits: usize, is_worded: bool| {
        let span = |ends: &[f32; 2]| {
            let [low, high] =
                ends.map(|end| text::tick_within(end.into(), digits + usize::from(end < 0.0)));
            match is_worded {
                true => message!("view-range", low, high).to_string(),
                false => format!("{low}..{high}"),
            }
        };
        Vec::from_iter(cell.iter().flat_map(|cell| &cell.bounds).map(span)).join(", ")
    };
    let fitting = [(7, true), (4, false)]
        .map(|(digits, is_worded)| bounds(digits, is_worded))
        .into_iter()
        .find(|text| Span::raw(text).width() <= room);
    [
        first,
        theme::muted(fitting.unwrap_or_else(|| bounds(3, false))).into(),
    ]
}

/// The cell's weight for each class where they fit, and else its count of rows.
fn with_counts(said: Span<'static>, cell: &CellBox, room: usize) -> Line<'static> {
    let rows = theme::muted(format!(" · {}", counted("rows", cell.rows as usize)));
    let weight = |(class, &weight): (usize, &f32)| {
        theme::class(class).paint(format!(" {}", text::tick(weight.into())))
    };
    let weights: Vec<Span> = cell.weights.iter().enumerate().map(weight).collect();
    let both = [rows.clone(), theme::muted(":")]
        .into_iter()
        .chain(weights.clone())
        .collect();
    let after_answer =
        |spans: Vec<Span<'static>>| Line::from_iter([said.clone()].into_iter().chain(spans));
    let fitting = [both, weights]
        .map(after_answer)
        .into_iter()
        .find(|line| line.width() <= room);
    fitting
        .filter(|_| cell.weights.len() > 1)
        .unwrap_or_else(|| after_answer(vec![rows]))
}

pub fn of_pair(
    run: &Run,
    pair: [usize; 2],
    maps: [&Map; 2],
    point: [f32; 2],
) -> [Line<'static>; 2] {
    const SAMPLES: usize = 48;
    let middle = |step: usize| (step as f32 + 0.5) / SAMPLES as f32;
    let gaps: Vec<f32> = (0..SAMPLES * SAMPLES)
        .filter_map(|i| paint::difference(maps, [middle(i % SAMPLES), middle(i / SAMPLES)]))
        .collect();
    let total = gaps.iter().map(|gap| f64::from(gap.abs())).sum::<f64>();
    let summary = match paint::is_regression(maps[0]) {
        true => message!(
            "maps-gap",
            gap = text::brief(total / gaps.len().max(1) as f64)
        ),
        false => message!(
            "maps-differ",
            share = text::percent(total / (SAMPLES * SAMPLES) as f64)
        ),
    };
    let said = |i: usize| {
        let given = maps[i].answers.answer(paint::index(maps[i], point));
        [
            theme::model(pair[i]).bold(format!("{} ", text::letter(pair[i]))),
            answer(run, given),
            theme::plain(" "),
        ]
    };
    [
        Line::from_iter([0, 1].into_iter().flat_map(said)),
        theme::BAD.paint(summary).into(),
    ]
}

/// What a reader must know to read this map rightly.
pub fn caveat(map: &Map) -> Option<Message> {
    match map.ignores {
        [true, true] => Some(message!("maps-ignores-both")),
        [true, false] => Some(message!("maps-ignores-across")),
        [false, true] => Some(message!("maps-ignores-up")),
        _ => map.is_projection.then(|| message!("maps-projected")),
    }
}
