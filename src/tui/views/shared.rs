//! Pieces that several views draw.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::data::{Dataset, Task};
use crate::error::Result;
use crate::probe::tile::Tile;
use crate::report::Run;
use crate::report::plot::Spread;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_left, width};
use crate::tui::keys::Action;
use crate::tui::state::Session;
use crate::tui::theme;
use crate::tui::widgets::chart::{self, Chart, Scale, Series, Stroke};
use crate::tui::widgets::listing::page;
use crate::tui::widgets::picture::Picture;
use crate::words::message;

pub fn focus_split(session: &Session) -> String {
    message!(
        "view-split",
        number = session.playback.focus + 1,
        splits = session.run.header.splits
    )
    .to_string()
}

/// A model's letter and name, and a sign if it is marked for comparing.
pub fn model_title(session: &Session, model: usize) -> Line<'static> {
    let mark = session
        .marked
        .contains(&model)
        .then(|| theme::ACCENT.bold(" ◆"));
    Line::from_iter(
        theme::model_label(&session.run, model)
            .into_iter()
            .chain(mark),
    )
}

/// Like [`model_title`], in at most `room` columns, keeping what tells the name from the others.
pub fn model_title_within(session: &Session, model: usize, room: usize) -> Line<'static> {
    let mut title = model_title(session, model);
    if title.width() > room {
        let beside = title.width() - title.spans[1].width() + 1;
        let names: Vec<&str> = session
            .run
            .models()
            .map(|model| session.run.name(model))
            .collect();
        let name = shorten::among(&names, model, room.saturating_sub(beside));
        title.spans[1].content = format!(" {name}").into();
    }
    title
}

/// One line that lists the models from near the selected one, with `aside` at its right.
pub fn model_strip(canvas: &mut Canvas, area: Rect, session: &Session, aside: &str) {
    const GAP: usize = 3;
    const NARROWEST_TITLE: usize = 16;
    let area = area.inner(Margin::new(1, 0));
    let aside = canvas.line_at_right(area, 0, theme::muted(aside));
    let mut rest = cut_left(area, width(area).saturating_sub(width(aside) + 2)).0;
    let (count, room) = (session.model_count(), width(rest).saturating_sub(2));
    let more = |hidden: usize| theme::ACCENT.paint(message!("view-more-models", hidden));
    let wanted = |model| model_title(session, model).width() + GAP;
    let (shown, each) = if session.run.models().map(wanted).sum::<usize>() <= room + GAP {
        (0..count, room)
    } else {
        let sign = if count * (NARROWEST_TITLE + GAP) <= room + GAP {
            0
        } else {
            more(count).width() + GAP
        };
        let room = (room + GAP).saturating_sub(sign);
        let shown = page(
            session.selected,
            (room / (NARROWEST_TITLE + GAP)).max(1),
            count,
        );
        (shown.clone(), (room / shown.len()).saturating_sub(GAP))
    };
    for model in shown.clone() {
        let mut title = model_title_within(session, model, each);
        if model == session.selected {
            title.spans.insert(0, theme::ACCENT.paint("▸ "));
            title = title.patch_style(Modifier::BOLD);
        }
        let taken = canvas.line(rest, 0, title);
        canvas.on_click(taken, Action::Model(model));
        rest = cut_left(rest, width(taken) + GAP).1;
    }
    if shown.len() < count {
        let taken = canvas.line(rest, 0, more(count - shown.len()));
        canvas.on_click(taken, Action::Model(shown.end % count));
    }
}

/// The value, or else `None` and a sentence in `area` on why there is none.
pub fn or_explain<'a, Value>(
    canvas: &mut Canvas,
    area: Rect,
    outcome: Option<&'a Result<Value>>,
) -> Option<&'a Value> {
    match outcome {
        Some(Ok(value)) => return Some(value),
        Some(Err(error)) => canvas.explain(area, &error.to_string()),
        None => canvas.explain(area, "…"),
    }
    None
}

/// A class in its colour, a value, or an abstention.
pub fn answer(run: &Run, answer: Option<f32>) -> Span<'static> {
    match (answer, run.task()) {
        (None, _) => theme::muted(message!("view-no-answer")),
        (Some(value), Task::Regression | Task::None) => theme::plain(text::brief(value.into())),
        (Some(class), Task::Classification) => {
            theme::class(class as usize).paint(class_name(run, class as usize))
        }
    }
}

pub fn class_name(run: &Run, class: usize) -> &str {
    run.header
        .data
        .classes
        .as_ref()
        .and_then(|classes| classes.keys().nth(class))
        .map_or("?", String::as_str)
}

/// A row as the image that it is, if the data are images.
pub fn thumbnail(data: &Dataset, row: usize) -> Option<Picture> {
    Tile::of_row(data, row).map(|tile| Picture::of_tile(&tile))
}

/// A regression's answers, each given as actual then predicted, over the line where they are equal.
pub fn predicted_against_actual(pairs: impl Iterator<Item = [f32; 2]>, model: usize) -> Chart {
    let point = |[x, mean]: [f64; 2]| Spread { x, mean, sd: 0.0 };
    let points: Vec<Spread> = pairs.map(|pair| point(pair.map(f64::from))).collect();
    let range = points
        .iter()
        .map(|point| [point.x; 2])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let diagonal = range
        .into_iter()
        .flatten()
        .map(|end| point([end; 2]))
        .collect();
    Chart {
        series: vec![
            Series::new(diagonal, theme::FRAME, Stroke::Dotted),
            Series::new(points, theme::model(model), Stroke::Scatter),
        ],
        x_ticks: range
            .map(|[low, high]| chart::ticks(low, high, text::tick))
            .unwrap_or_default(),
        scale: Scale::Free,
        marks: Vec::new(),
    }
}
