//! The top of a tree as an outline, and the features that a forest uses. Play and the Overview show
//! them too.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::probe::trees::{Condition, Gains, Node, Sketch};
use crate::report::Run;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_left, height, width};
use crate::tui::theme::{self, Rgb};
use crate::tui::views::maps::paint::class_letter;
use crate::tui::views::shared::answer;
use crate::tui::widgets::bars;
use crate::tui::widgets::picture::Picture;
use crate::words::{Message, message};

/// A narrower outline has no bars.
const NARROWEST_WITH_BARS: usize = 34;
const SHARE_WIDTH: usize = 6;
const SHORTEST_NAME: usize = 3;

pub fn name(sketch: &Sketch) -> Message {
    message!(
        "tree-number",
        number = sketch.number + 1,
        trees = sketch.trees
    )
}

pub fn size(sketch: &Sketch) -> Message {
    message!("tree-size", count = sketch.leaves, depth = sketch.depth)
}

/// The name gives way first, since a number that is cut short would be another number.
pub fn condition(Condition { feature, test }: &Condition, room: usize) -> String {
    let room = room.saturating_sub(Line::raw(test).width() + 1);
    format!(
        "{} {test}",
        text::truncate(feature, room.max(SHORTEST_NAME))
    )
}

/// The first `shown` nodes from top to bottom, each after the lines that lead to it.
fn outline(sketch: &Sketch, shown: usize) -> Vec<(String, &Node)> {
    let (mut lines, mut waiting) = (Vec::new(), vec![(0, String::new(), String::new())]);
    while let Some((place, lead, below)) = waiting.pop() {
        let node = &sketch.nodes[place];
        lines.push((lead, node));
        if let Some([low, high]) = node.sides.filter(|sides| sides[1] < shown) {
            waiting.push((high, format!("{below}└ "), format!("{below}  ")));
            waiting.push((low, format!("{below}├ "), format!("{below}│ ")));
        }
    }
    lines
}

/// The class of the row that lies this far, from 0 to 1, along a node's bar.
fn class_at(node: &Node, along: f32) -> usize {
    let mut before = 0.0;
    let holds = |share: &f32| {
        before += share;
        before > along
    };
    node.mix.iter().position(holds).unwrap_or(0)
}

fn colour(node: &Node, class: usize) -> Rgb {
    match node.mix[..] {
        [mean] => theme::ramp(mean),
        _ => theme::class(class),
    }
}

/// A side's bar lies under its own part of its branch's bar.
fn draw_bar(canvas: &mut Canvas, area: Rect, row: usize, node: &Node) {
    let room = width(area);
    let [start, end] =
        [node.span.start, node.span.end].map(|at| (at * room as f32).round() as usize);
    let start = start.min(room.saturating_sub(1));
    let cells = end
        .saturating_sub(start)
        .max(usize::from(!node.span.is_empty()));
    for cell in 0..cells {
        let class = class_at(node, (cell as f32 + 0.5) / cells as f32);
        let glyph = match canvas.look.has_colour() || node.mix.len() == 1 {
            true => '▆',
            false => class_letter(class),
        };
        canvas.glyph(area, [start + cell, row], glyph, colour(node, class));
    }
}

/// The nodes on `path` stand out.
pub fn draw(canvas: &mut Canvas, area: Rect, run: &Run, sketch: &Sketch, path: &[usize]) {
    let (shown, has_bars) = (height(area), width(area) >= NARROWEST_WITH_BARS);
    let nodes = outline(sketch, shown);
    let most = match has_bars {
        true => width(area) * 5 / 6 - SHARE_WIDTH,
        false => width(area),
    };
    let words = |(lead, node): &(String, &Node)| {
        let condition = match node.index {
            0 => message!("tree-root").to_string(),
            // With room for the mark of a leaf, or of more below.
            _ => condition(
                &node.condition,
                most.saturating_sub(lead.chars().count() + 2),
            ),
        };
        let left = most.saturating_sub(lead.chars().count() + Line::raw(&condition).width());
        let commonest = (0..node.mix.len()).max_by(|&a, &b| node.mix[a].total_cmp(&node.mix[b]));
        let condition = match path.contains(&node.index) {
            true => theme::ACCENT.bold(condition),
            false if has_bars || node.index == 0 => theme::plain(condition),
            false => colour(node, commonest.unwrap_or(0)).paint(condition),
        };
        let end: Vec<Span> = match node.answer {
            Some(_) if left < " → ".chars().count() + SHORTEST_NAME => vec![theme::muted(" →")],
            Some(_) => vec![theme::muted(" → "), answer(run, node.answer)],
            None if node.sides.is_some_and(|sides| sides[1] < shown) => Vec::new(),
            None => vec![theme::muted(" …")],
        };
        Line::from_iter([theme::FRAME.paint(lead), condition].into_iter().chain(end))
    };
    let lines = Vec::from_iter(nodes.iter().map(words));
    if !has_bars {
        return canvas.lines(area, lines);
    }
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let (left, rest) = cut_left(area, widest.min(most));
    let (shares, bars) = cut_left(rest, SHARE_WIDTH + 1);
    canvas.lines(left, lines);
    for (row, (_, node)) in nodes.iter().enumerate() {
        let share = text::percent((node.span.end - node.span.start).into());
        canvas.line_at_right(shares, row, theme::muted(format!("{share} ")));
        draw_bar(canvas, bars, row, node);
    }
}

/// On images, a picture stands beside the list.
pub fn draw_gains(canvas: &mut Canvas, mut area: Rect, model: usize, gains: &Gains) {
    if let Some(picture) = gains.tile.as_ref().map(Picture::of_tile) {
        let wide = picture.width_at(height(area)).min(width(area) / 2);
        picture.fit(canvas, cut_left(area, wide).0);
        area = cut_left(area, wide + 1).1;
    }
    let shown = &gains.ranked[..gains.ranked.len().min(height(area))];
    let names = Vec::from_iter(shown.iter().map(|(name, _)| name));
    let widest = names.iter().map(|name| Line::raw(*name).width()).max();
    let room = width(area).saturating_sub(SHARE_WIDTH);
    let (left, rest) = cut_left(area, widest.unwrap_or(0).min(room * 3 / 4));
    let (shares, meters) = cut_left(rest, SHARE_WIDTH);
    for (row, (_, share)) in shown.iter().enumerate() {
        canvas.line(left, row, shorten::among(&names, row, width(left)));
        let figure = format!("{} ", text::percent((*share).into()));
        canvas.line_at_right(shares, row, theme::muted(figure));
        let [meter, _] = bars::meter(
            (share / shown[0].1).into(),
            width(meters),
            theme::model(model),
        );
        canvas.line(meters, row, meter);
    }
}
