//! The words around the maps: the cursor's place, the axes and the legend.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::slots::GUTTER;
use super::{Drawn, paint};
use crate::data::Task;
use crate::probe::plane::{Axis, Plane, PlaneAxis};
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_bottom, cut_left, height, width};
use crate::tui::state::Session;
use crate::tui::theme;
use crate::tui::views::shared::focus_split;
use crate::words::{Message, message};

/// `hidden` models have no map on screen.
pub fn heading(
    canvas: &mut Canvas,
    area: Rect,
    session: &Session,
    plane: &Plane,
    point: [f32; 2],
    hidden: usize,
) {
    let more =
        (hidden > 0).then(|| theme::ACCENT.paint(format!("  {}", message!("maps-more", hidden))));
    let taken = more.map_or(0, |more| width(canvas.line_at_right(area, 0, more)));
    let area = cut_left(area, width(area) - taken).0;
    let axis_names = plane.axes.each_ref().map(|axis| &axis.name);
    let mut line = Line::default();
    for (((i, arrow), axis), share) in ["→ ", "↑ "]
        .into_iter()
        .enumerate()
        .zip(&plane.axes)
        .zip(point)
        .filter(|((_, axis), _)| axis.axis != Axis::Flat)
    {
        let name = shorten::among(&axis_names, i, (width(area) / 2).saturating_sub(11));
        line.extend([
            theme::ACCENT.bold(arrow),
            theme::bold(name),
            theme::plain(format!(" {}   ", text::brief(axis.value(share).into()))),
        ]);
    }
    let room = width(area).saturating_sub(line.width());
    let (split, held) = (
        focus_split(session),
        [message!("maps-held"), message!("maps-held-short")],
    );
    let asides = held
        .iter()
        .filter(|_| plane.holds_others)
        .map(|held| format!("{held} · {split}"))
        .chain([split.clone()]);
    if let Some(aside) = asides.map(theme::muted).find(|aside| aside.width() <= room) {
        canvas.line_at_right(area, 0, aside);
    }
    canvas.line(area, 0, line);
}

/// The ends of the axis in the frame's bottom border, and between them its name or a caveat.
pub fn across(canvas: &mut Canvas, frame: Rect, axis: &PlaneAxis, caveat: Option<Message>) {
    let border = cut_bottom(frame, 1).1.inner(Margin::new(1, 0));
    let [low, high] = axis.range.map(|end| theme::muted(text::tick(end.into())));
    let middle = caveat
        .as_ref()
        .map_or(theme::muted(format!(" {} ", axis.name)), |caveat| {
            theme::WARNING.paint(format!(" {caveat} "))
        });
    let has_room = middle.width() + 2 * low.width().max(high.width()) <= width(border);
    if axis.axis != Axis::Flat && (has_room || caveat.is_none()) {
        canvas.line(border, 0, low);
        canvas.line_at_right(border, 0, high);
    }
    if has_room || caveat.is_some() {
        canvas.line_centred(border, 0, middle);
    }
}

pub fn up(canvas: &mut Canvas, gutter: Rect, axis: &PlaneAxis) {
    let step = height(gutter).saturating_sub(1) / 2;
    for row in [0, step, 2 * step]
        .into_iter()
        .filter(|_| axis.axis != Axis::Flat)
    {
        let value = axis.value(1.0 - (row as f32 + 0.5) / height(gutter) as f32);
        canvas.line_at_right(
            gutter,
            row,
            theme::muted(text::tick_within(value.into(), GUTTER)),
        );
    }
}

pub fn legend(canvas: &mut Canvas, area: Rect, session: &Session, drawn: &Drawn) {
    let has_colour = canvas.look.has_colour();
    let mut line = Line::default();
    let marks = if session.run.task() != Task::Classification {
        if let Some([low, high]) = drawn
            .maps
            .iter()
            .find_map(|(_, map)| map.as_ref().ok())
            .map(paint::target_range)
        {
            line.push_span(theme::plain(format!(
                "{} {} ",
                session.run.header.data.target,
                text::tick(low.into())
            )));
            line.extend((0..8).map(|step| step as f32 / 7.0).map(|share| {
                theme::ramp(share).paint(if has_colour {
                    '■'
                } else {
                    paint::shade(share)
                })
            }));
            line.push_span(theme::plain(format!(" {}", text::tick(high.into()))));
        }
        message!("maps-marks-values")
    } else {
        if has_colour {
            message!("maps-marks")
        } else {
            message!("maps-marks-plain")
        }
    };
    let taken = canvas.line_at_right(area, 0, theme::muted(marks));
    let room = width(area).saturating_sub(width(taken) + 1);
    line.extend(class_keys(
        &session.run.header.data.class_names(),
        has_colour,
        room,
    ));
    canvas.line(cut_left(area, room).0, 0, line);
}

/// As many classes as fit in `room`, then how many do not.
fn class_keys(classes: &[&str], has_colour: bool, room: usize) -> Vec<Span<'static>> {
    const NARROWEST_NAME: usize = 6;
    const COUNT_WIDTH: usize = 4;
    let key = |class: usize| match has_colour {
        true => "■".to_string(),
        false => format!(
            "{}{}",
            paint::class_letter(class),
            theme::class_pattern(class)
        ),
    };
    let beside = key(0).width() + 2;
    let needs = |shown: usize, longest: usize| -> usize {
        let count = if shown < classes.len() {
            COUNT_WIDTH
        } else {
            0
        };
        count
            + classes[..shown]
                .iter()
                .map(|name| name.width().min(longest) + beside)
                .sum::<usize>()
    };
    let shown = (0..=classes.len().min(room))
        .rfind(|&shown| needs(shown, NARROWEST_NAME) <= room)
        .unwrap_or(0);
    let longest = (NARROWEST_NAME..=room)
        .rfind(|&longest| needs(shown, longest) <= room)
        .unwrap_or(NARROWEST_NAME);
    let gap = if needs(shown, longest) + shown <= room {
        "  "
    } else {
        " "
    };
    let entry = |class| {
        [
            theme::class(class).paint(key(class)),
            theme::plain(format!(" {}{gap}", shorten::among(classes, class, longest))),
        ]
    };
    let rest = (shown < classes.len()).then(|| theme::muted(format!("+{}", classes.len() - shown)));
    (0..shown).flat_map(entry).chain(rest).collect()
}
