//! One step in words, with the learner's own numbers.

use ratatui::text::Line;

use crate::data::Dataset;
use crate::engine::{Change, StepRecord};
use crate::model::Forest;
use crate::probe::names::Names;
use crate::probe::plane::Plane;
use crate::text;
use crate::tui::theme;
use crate::words::{Message, message};

/// A larger batch would cover the map.
const MAX_MARKED: usize = 64;

pub struct Story {
    /// Where the learned rows lie on the plane.
    pub places: Vec<[f32; 2]>,
    headline: Message,
    /// Each change, the largest first. `None` for a model without weights.
    changes: Option<Vec<String>>,
}

/// With enough digits for the two to differ.
fn before_and_after(change: &Change) -> String {
    let size = (change.after - change.before).abs();
    let digits = (1.0 - size.log10().floor()).clamp(0.0, 8.0) as usize;
    let [before, after] = [change.before, change.after].map(|weight| format!("{weight:.digits$}"));
    match [change.before, change.after].map(f32::fract) {
        [0.0, 0.0] => format!("{} → {}", change.before, change.after),
        _ => format!("{before} → {after}"),
    }
}

impl Story {
    pub fn of(last_step: &StepRecord, data: &Dataset, plane: &Plane, names: &Names) -> Self {
        let rows = match last_step.rows[..] {
            [row] if data.task() != crate::data::Task::None => message!(
                "told-row",
                row = data.row_numbers[row].to_string(),
                truth = data.table.show(row, data.target)
            ),
            _ => message!("told-batch", count = last_step.rows.len()),
        };
        let headline = match last_step.summary.clone() {
            Some(summary) => message!("step-with-summary", rows, summary),
            None => rows,
        };
        let change = |change: &Change| {
            let (from, to) = (
                names.source(change.part, change.from),
                names.target(change.part, change.to),
            );
            let reason = (change.reason.as_ref())
                .map_or(String::new(), |(_, reason)| format!(" ({reason})"));
            format!("w({from}, {to}): {}{reason}", before_and_after(change))
        };
        let places = last_step
            .rows
            .iter()
            .take(MAX_MARKED)
            .map(|&row| plane.locate(&data.table.row(row)));
        Self {
            places: places.collect(),
            headline,
            changes: Some(last_step.changes.iter().map(change).collect()),
        }
    }

    /// A forest's step is a whole tree.
    pub fn of_tree(forest: &Forest) -> Self {
        let summary = |tree: &std::sync::Arc<crate::model::Tree>| {
            let size = message!("tree-size", count = tree.leaves(), depth = tree.depth());
            message!("told-tree", number = forest.trees.len(), size)
        };
        Self {
            places: Vec::new(),
            headline: (forest.trees.last()).map_or_else(|| message!("no-tree-yet"), summary),
            changes: None,
        }
    }

    /// The headline, then as many changes as fit on the remaining lines.
    pub fn lines(&self, model: usize, [room, count]: [usize; 2]) -> Vec<Line<'static>> {
        let letter = theme::model(model).bold(format!("{} ", text::letter(model)));
        let mut headline = text::wrap(&self.headline.to_string(), room.saturating_sub(2));
        // One line is kept for the changes.
        let rest = headline.split_off(headline.len().min(count.max(2) - 1).saturating_sub(1));
        headline.push(rest.join(" "));
        let starts = [letter]
            .into_iter()
            .chain(std::iter::repeat(theme::plain("  ")));
        let mut lines = Vec::from_iter(
            starts
                .zip(headline)
                .map(|(start, words)| Line::from(vec![start, theme::plain(words)])),
        );
        let first_change = lines.len();
        lines.push(Line::from(" "));
        for change in self.changes.iter().flatten() {
            let change = theme::plain(format!(" {change}  "));
            let used = lines[lines.len() - 1].width();
            if used > 1 && used + change.width() > room + 2 {
                lines.push(Line::from(" "));
            }
            lines.last_mut().expect("there are lines").push_span(change);
        }
        if self.changes.as_ref().is_some_and(Vec::is_empty) {
            lines[first_change].push_span(theme::muted(format!(" {}", message!("told-nothing"))));
        }
        lines.truncate(count);
        lines
    }
}
