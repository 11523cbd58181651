//! A map's pixels and data points as cells of the terminal.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::probe::map::{Map, Mark};
use crate::score::Answer;
use crate::tui::canvas::{Canvas, height, width};
use crate::tui::theme::{self, PICTURE, Rgb, WHITE};

/// Regions stay darker than the points that lie on them.
const TINT: [f32; 2] = [0.24, 0.62];
const GUESS_TINT: f32 = 0.16;

#[derive(Clone, Copy)]
struct Patch {
    colour: Rgb,
    /// What stands for the colour where there is none.
    pattern: char,
    is_empty: bool,
}

const EMPTY: Patch = Patch {
    colour: PICTURE,
    pattern: ' ',
    is_empty: true,
};

/// The cell, from the top left, that holds a point given from 0 to 1 along each axis.
pub fn cell_at([x, y]: [f32; 2], size: [usize; 2]) -> [usize; 2] {
    [(x, size[0]), (1.0 - y, size[1])]
        .map(|(share, cells)| ((share * cells as f32) as usize).min(cells.saturating_sub(1)))
}

/// The middles of a cell's upper and lower halves.
pub fn points_of([column, row]: [usize; 2], area: Rect) -> [[f32; 2]; 2] {
    [0.25, 0.75].map(|half| {
        [
            (column as f32 + 0.5) / width(area) as f32,
            1.0 - (row as f32 + half) / height(area) as f32,
        ]
    })
}

pub fn index(map: &Map, point: [f32; 2]) -> usize {
    let [x, y] = map.pixel(point);
    y * map.width + x
}

pub fn is_regression(map: &Map) -> bool {
    map.answers.outputs.ncols() == 1
}

/// The lowest and highest true values on a regression's map.
pub fn target_range(map: &Map) -> [f32; 2] {
    map.marks
        .iter()
        .fold([f32::MAX, f32::MIN], |[low, high], mark| {
            [low.min(mark.truth), high.max(mark.truth)]
        })
}

pub fn shade(share: f32) -> char {
    ['░', '▒', '▓', '█'][((share * 4.0) as usize).min(3)]
}

pub fn class_letter(class: usize) -> char {
    char::from(b'a' + (class % 26) as u8)
}

fn fill(canvas: &mut Canvas, area: Rect, patch_at: impl Fn([f32; 2]) -> Patch) {
    let has_colour = canvas.look.has_colour();
    for (row, column) in
        (0..height(area)).flat_map(|row| (0..width(area)).map(move |column| (row, column)))
    {
        let [upper, lower] = points_of([column, row], area).map(&patch_at);
        let Some(cell) = canvas.cell(area, column, row) else {
            continue;
        };
        let dot = if (column + row) % 2 == 0 { '·' } else { ' ' };
        match (has_colour, upper.is_empty && lower.is_empty) {
            (true, true) => cell
                .set_char(dot)
                .set_fg(theme::FRAME.into())
                .set_bg(upper.colour.into()),
            (true, false) => cell
                .set_char('▀')
                .set_fg(upper.colour.into())
                .set_bg(lower.colour.into()),
            (false, _) => cell
                .set_char(if upper.is_empty { dot } else { upper.pattern })
                .set_style(Modifier::DIM),
        };
    }
}

pub fn decisions(canvas: &mut Canvas, area: Rect, map: &Map) {
    let [low, high] = target_range(map);
    let share_of = |value: f32| (value - low) / (high - low);
    let chance = 1.0 / map.answers.outputs.ncols() as f32;
    let patch_at = |point| {
        let pixel = index(map, point);
        let (coverage, Some(answer)) = (map.answers.answers[pixel], map.answers.answer(pixel))
        else {
            return EMPTY;
        };
        let (colour, pattern, certainty) = match is_regression(map) {
            true => (theme::ramp(share_of(answer)), shade(share_of(answer)), 1.0),
            false => (
                theme::class(answer as usize),
                theme::class_pattern(answer as usize),
                (map.answers.confidence(pixel) - chance) / (1.0 - chance),
            ),
        };
        match coverage {
            Answer::Covered => Patch {
                colour: PICTURE.toward(colour, TINT[0] + (TINT[1] - TINT[0]) * certainty),
                pattern,
                is_empty: false,
            },
            Answer::Fallback => Patch {
                colour: PICTURE.toward(colour, GUESS_TINT),
                ..EMPTY
            },
            Answer::Abstained => EMPTY,
        }
    };
    fill(canvas, area, patch_at);

    let is_wrong = |mark: &Mark| !is_regression(map) && mark.answer != Some(mark.truth);
    let mut marks: Vec<&Mark> = map.marks.iter().collect();
    marks.sort_by_key(|mark| (is_wrong(mark), mark.is_test));
    let has_colour = canvas.look.has_colour();
    for mark in marks {
        let colour = if is_regression(map) {
            theme::ramp(share_of(mark.truth))
        } else {
            theme::class(mark.truth as usize)
        };
        let glyph = match (has_colour || is_regression(map), mark.is_test) {
            _ if is_wrong(mark) => '×',
            (true, true) => '●',
            (true, false) => '•',
            (false, true) => class_letter(mark.truth as usize).to_ascii_uppercase(),
            (false, false) => class_letter(mark.truth as usize),
        };
        let colour = colour.toward(WHITE, if is_wrong(mark) { 0.9 } else { 0.35 });
        put(
            canvas,
            area,
            cell_at(mark.at, [width(area), height(area)]),
            glyph,
            colour.style(),
        );
    }
}

/// How the two differ at a point: for classes 0 or 1, for values the first less the second.
/// `None` where either gives no answer.
pub fn difference(maps: [&Map; 2], point: [f32; 2]) -> Option<f32> {
    let [a, b] = maps.map(|map| {
        let pixel = index(map, point);
        map.answers
            .answer(pixel)
            .filter(|_| map.answers.answers[pixel] != Answer::Abstained)
    });
    Some(if is_regression(maps[0]) {
        a? - b?
    } else {
        f32::from(a? != b?)
    })
}

pub fn disagreement(canvas: &mut Canvas, area: Rect, maps: [&Map; 2]) {
    let [low, high] = target_range(maps[0]);
    fill(canvas, area, |point| match difference(maps, point) {
        None => EMPTY,
        Some(gap) if is_regression(maps[0]) => {
            let share = 2.0 * gap / (high - low);
            Patch {
                colour: theme::signed(share),
                pattern: shade(share.abs()),
                is_empty: false,
            }
        }
        Some(0.0) => Patch {
            colour: PICTURE.toward(theme::FRAME, 0.4),
            pattern: ' ',
            is_empty: false,
        },
        Some(_) => Patch {
            colour: theme::BAD,
            pattern: '#',
            is_empty: false,
        },
    });
}

pub fn cursor(canvas: &mut Canvas, area: Rect, at: [usize; 2]) {
    if let Some(cell) = canvas.cell(area, at[0], at[1]) {
        cell.reset();
        cell.set_char('┼')
            .set_fg(WHITE.into())
            .set_bg(PICTURE.into())
            .set_style(Modifier::REVERSED | Modifier::BOLD);
    }
}

fn put(canvas: &mut Canvas, area: Rect, [column, row]: [usize; 2], glyph: char, style: Style) {
    if let Some(cell) = canvas.cell(area, column, row) {
        cell.set_char(glyph).set_style(
            style
                .remove_modifier(Modifier::DIM)
                .add_modifier(Modifier::BOLD),
        );
    }
}
