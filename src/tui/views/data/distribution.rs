//! How one column's values are spread.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::data::Table;
use crate::data::profile::Moments;
use crate::text;
use crate::tui::canvas::{Canvas, columns, cut_left, height, width};
use crate::tui::theme;
use crate::tui::widgets::bars;
use crate::words::{Message, counted, message};

const MAX_LEVELS: usize = 200;

pub enum Distribution {
    Numbers(Moments, Vec<f32>),
    /// The commonest values in their own order, each with its index and count; and how many there are.
    Levels(Vec<(usize, String, usize)>, usize),
}

impl Distribution {
    pub fn of(table: &Table, column: usize) -> Self {
        let cells: Vec<f32> = table
            .column(column)
            .iter()
            .copied()
            .filter(|cell| !cell.is_nan())
            .collect();
        let Some(names) = &table.columns[column].levels else {
            let moments = Moments::of(cells.iter().copied());
            let bins = (cells.len().isqrt() * 3 / 2).clamp(1, 40);
            return Self::Numbers(moments, moments.histogram(cells, bins));
        };
        let mut counts: Vec<(usize, usize)> = (0..names.len()).map(|level| (level, 0)).collect();
        cells.iter().for_each(|&cell| counts[cell as usize].1 += 1);
        if counts.len() > MAX_LEVELS {
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            counts.truncate(MAX_LEVELS);
        }
        Self::Levels(
            counts
                .into_iter()
                .map(|(level, count)| (level, names[level].clone(), count))
                .collect(),
            names.len(),
        )
    }

    pub fn sparkline(&self, width: usize) -> String {
        let counts = match self {
            Self::Numbers(_, counts) => counts.clone(),
            Self::Levels(levels, _) => levels.iter().map(|&(.., count)| count as f32).collect(),
        };
        bars::sparkline(&counts, bars::largest(&counts), width)
    }

    /// Returns its caption.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_target: bool) -> Message {
        match self {
            Self::Numbers(moments, _) if moments.count == 0 => message!("data-all-missing"),
            Self::Numbers(moments, counts) => {
                bars::histogram(canvas, area, counts, |_| theme::ACCENT);
                let [low, high, mean, sd] = [
                    moments.low.into(),
                    moments.high.into(),
                    moments.mean(),
                    moments.sd(),
                ]
                .map(text::tick);
                message!("data-spread", low, high, mean, sd)
            }
            Self::Levels(levels, total) => {
                let shown = &levels[..levels.len().min(height(area))];
                let most = levels
                    .iter()
                    .map(|&(.., count)| count)
                    .max()
                    .unwrap_or(0)
                    .max(1);
                let name_width = shown
                    .iter()
                    .map(|(_, name, _)| Line::raw(name).width())
                    .max()
                    .unwrap_or(0)
                    .min(width(area) / 2);
                let (digits, rest) = (text::count(most).len(), cut_left(area, name_width + 1).1);
                let room = width(rest).saturating_sub(digits + 1);
                for (row, (level, name, count)) in shown.iter().enumerate() {
                    let colour = if is_target {
                        theme::class(*level)
                    } else {
                        theme::ACCENT
                    };
                    canvas.line(columns(area, 0, name_width), row, theme::plain(name));
                    canvas.line(
                        rest,
                        row,
                        vec![
                            theme::muted(format!("{:>digits$} ", text::count(*count))),
                            colour.paint("■".repeat((count * room).div_ceil(most))),
                        ],
                    );
                }
                let values = counted("values", *total);
                if shown.len() < *total {
                    message!("data-some-values", shown = shown.len(), values)
                } else {
                    message!("data-all-values", values)
                }
            }
        }
    }
}
