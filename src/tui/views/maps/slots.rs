//! Which maps are on screen, and where.

use ratatui::layout::{Margin, Rect};

use crate::data::Task;
use crate::tui::canvas::{columns, cut_bottom, cut_left, cut_top, height, rows, width};
use crate::tui::state::{Session, State};
use crate::tui::widgets::listing::page;

const SMALLEST_MAP: [usize; 2] = [24, 14];
const MAX_MAPS: [usize; 2] = [4, 2];
/// For the figures of the upward axis.
pub const GUTTER: usize = 5;
const READOUT_LINES: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Model(usize),
    Disagreement([usize; 2]),
    /// Predicted against actual.
    Scatter(usize),
}

impl Slot {
    /// The page of at most `room` slots that holds the selected model.
    fn shown(session: &Session, room: usize) -> Vec<Self> {
        let pair = session.marked_pair();
        let first = pair
            .into_iter()
            .flat_map(|[a, b]| [Self::Model(a), Self::Model(b), Self::Disagreement([a, b])]);
        let others = session
            .run
            .models()
            .filter(|model| pair.is_none_or(|pair| !pair.contains(model)));
        let all: Vec<Self> = first.chain(others.map(Self::Model)).collect();
        let scatter = (session.run.task() == Task::Regression && room > 1 && pair.is_none())
            .then_some(Self::Scatter(session.selected));
        let selected = all
            .iter()
            .position(|&slot| slot == Self::Model(session.selected))
            .unwrap_or(0);
        all[page(selected, room - scatter.iter().len(), all.len())]
            .iter()
            .copied()
            .chain(scatter)
            .collect()
    }

    pub fn models(self) -> Vec<usize> {
        match self {
            Self::Model(model) | Self::Scatter(model) => vec![model],
            Self::Disagreement(pair) => pair.to_vec(),
        }
    }
}

/// Frames of one size, in the grid that makes them largest.
pub fn layout(state: &State, area: Rect) -> Vec<(Slot, Rect)> {
    let grid = cut_left(cut_bottom(cut_top(area, 1).1, 1).0, GUTTER).1;
    let room = [width(grid), height(grid)];
    let [most_across, most_down] = [0, 1].map(|i| {
        if state.is_maximised {
            1
        } else {
            (room[i] / SMALLEST_MAP[i]).clamp(1, MAX_MAPS[i])
        }
    });
    let slots = Slot::shown(&state.session, most_across * most_down);
    let size = |across: usize| [room[0] / across, room[1] / slots.len().div_ceil(across)];
    let choices = slots.len().div_ceil(most_down)..=most_across.min(slots.len());
    // Of equally good grids the last wins, and the narrowest leaves the fewest gaps.
    let across = choices
        .rev()
        .max_by_key(|&across| size(across)[0].min(2 * size(across)[1]))
        .unwrap_or(1);
    let [wide, tall] = size(across);
    let place = |i: usize| columns(rows(grid, i / across * tall, tall), i % across * wide, wide);
    slots
        .iter()
        .enumerate()
        .map(|(i, &slot)| (slot, place(i)))
        .collect()
}

/// The readout's place in a frame, and the picture's.
pub fn parts(frame: Rect) -> (Rect, Rect) {
    let (readout, picture) = cut_top(frame.inner(Margin::new(1, 1)), READOUT_LINES);
    (readout.inner(Margin::new(1, 0)), picture)
}
