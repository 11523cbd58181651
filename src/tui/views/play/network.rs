//! The network, drawn: a column of small maps for each layer, and the weights between them.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use crate::probe::network::{Diagram, Layer, Role};
use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::keys::Action;
use crate::tui::theme::{self, NEGATIVE, POSITIVE};
use crate::tui::views::maps::paint;
use crate::tui::widgets::dots::{Dots, Pen};
use crate::tui::widgets::listing::page;
use crate::tui::widgets::picture::Picture;

/// The rows of the screen that one unit may take.
const UNIT_ROWS: Range<usize> = 2..7;
/// Units shrink until this many fit in a column.
const UNITS_AT_A_GLANCE: usize = 8;
const NARROWEST_GAP: usize = 3;
const WIDEST_GAP: usize = 18;
/// Past this many links between two layers, only the strongest are drawn.
const MAX_LINKS: usize = 16;
/// A link is lit if it changed by at least this share of its layer's largest change.
const LIT_SHARE: f32 = 0.6;
const MAX_LIT: usize = 4;

pub struct Network<'a> {
    pub diagram: &'a Diagram,
    /// A layer, and a position among its units. `None` in a network that is only shown.
    pub selected: Option<[usize; 2]>,
    pub has_cursor: bool,
    pub is_silenced: &'a dyn Fn(&Layer, usize) -> bool,
    pub glow: Glow,
}

/// Which of the links that have just changed light up.
#[derive(Clone, Copy, PartialEq)]
pub enum Glow {
    None,
    /// Those of every layer at once.
    Together,
    /// Those that an error reaches on its way back: of this layer, or with none, of all.
    Backward(Option<usize>),
}

/// A layer on screen: the positions of its units that are shown, and their places.
struct Column {
    layer: usize,
    units: Vec<(usize, Rect)>,
    area: Rect,
}

fn unit_width(unit_rows: usize) -> usize {
    (2 * unit_rows - 1).max(4)
}

/// A hidden unit's name says no more than its place does.
fn is_named(layer: &Layer) -> bool {
    !matches!(layer.role, Role::Hidden(_))
}

/// The least width at which all layers show, and the most that they can use.
pub fn widths(diagram: &Diagram) -> [usize; 2] {
    let layers = diagram.0.len();
    [
        layers * (unit_width(UNIT_ROWS.start) + NARROWEST_GAP),
        layers * (unit_width(UNIT_ROWS.end) + WIDEST_GAP),
    ]
}

impl Network<'_> {
    fn selected(&self) -> [usize; 2] {
        self.selected.unwrap_or_default()
    }

    fn columns(&self, area: Rect) -> Vec<Column> {
        let layers = &self.diagram.0;

        let needs = |count: usize, unit_rows| {
            let gap = (unit_width(unit_rows) * 3 / 4).max(NARROWEST_GAP);
            count * (unit_width(unit_rows) + gap) - gap + 2
        };
        let fits = |&unit_rows: &usize| {
            let tallest = layers.iter().map(|layer| {
                layer.units.len().min(UNITS_AT_A_GLANCE)
                    * (unit_rows + usize::from(is_named(layer)))
            });
            tallest.max() <= Some(height(area)) && needs(layers.len(), unit_rows) <= width(area)
        };
        let unit_rows = UNIT_ROWS.rev().find(fits).unwrap_or(UNIT_ROWS.start);
        let across = (1..=layers.len())
            .rfind(|&count| needs(count, unit_rows) <= width(area))
            .unwrap_or(1);
        let (wide, shown) = (
            unit_width(unit_rows),
            page(self.selected()[0], across, layers.len()),
        );
        let pitch = width(area).saturating_sub(wide + 2) / (across - 1).max(1);
        let column = |(i, layer): (usize, usize)| {
            let (area, count) = (
                columns(area, 1 + i * pitch, wide),
                layers[layer].units.len(),
            );
            // A layer that does not fit keeps a row to say so.
            let tall = height(area)
                .saturating_sub(usize::from(layers[layer].total * unit_rows > height(area)));
            let selected = if layer == self.selected()[0] {
                self.selected()[1]
            } else {
                0
            };
            let shown = page(selected, (tall / unit_rows).max(1), count);
            let top = |i: usize| {
                ((2 * i + 1) * tall / shown.len())
                    .saturating_sub(unit_rows + usize::from(is_named(&layers[layer])))
                    / 2
            };
            let units = shown
                .clone()
                .enumerate()
                .map(|(i, unit)| (unit, rows(area, top(i), unit_rows)));
            Column {
                layer,
                units: units.collect(),
                area,
            }
        };
        shown.enumerate().map(column).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.is_empty() || self.diagram.0.is_empty() {
            return;
        }
        let columns = self.columns(area);
        columns
            .windows(2)
            .for_each(|pair| self.draw_links(canvas, &pair[0], &pair[1]));
        columns
            .iter()
            .for_each(|column| self.draw_units(canvas, column));
        let (first, last) = (columns[0].layer, columns[columns.len() - 1].layer);
        for (column, is_cut) in [
            (0, first > 0),
            (width(area) - 1, last + 1 < self.diagram.0.len()),
        ] {
            if is_cut {
                canvas.glyph(area, [column, height(area) / 2], '…', theme::ACCENT);
            }
        }
    }

    fn draw_units(&self, canvas: &mut Canvas, column: &Column) {
        let layer = &self.diagram.0[column.layer];
        // With no colour, a class's points are letters.
        let is_lettered =
            layer.role == Role::Outputs && layer.total > 1 && !canvas.look.has_colour();
        let label = |unit: &crate::probe::network::Unit| match is_lettered {
            true => format!("{} {}", paint::class_letter(unit.index), unit.name),
            false => unit.name.clone(),
        };
        for (i, &(position, place)) in column.units.iter().enumerate() {
            let unit = &layer.units[position];
            if self.selected.is_some() {
                canvas.on_click(place, Action::Unit([column.layer, position]));
            }
            match unit
                .tile
                .as_ref()
                .filter(|_| !(self.is_silenced)(layer, position))
            {
                Some(tile) => Picture::of_tile(&tile.shrunk(width(place))).paint(
                    canvas,
                    place,
                    (2 * height(place)).saturating_sub(1).max(1),
                ),
                None => canvas.line_centred(
                    place,
                    height(place).saturating_sub(1) / 2,
                    theme::BAD.bold("×"),
                ),
            }
            // Drawn in signs, a unit would be lost among its links.
            if !canvas.look.has_colour() && unit.tile.as_ref().is_some_and(|tile| tile.is_signed) {
                canvas.buffer.set_style(place, Modifier::REVERSED);
            }
            if self.has_cursor && self.selected() == [column.layer, position] {
                let beside = Rect {
                    x: place.x - 1,
                    ..place
                };
                (0..height(place))
                    .for_each(|row| canvas.glyph(beside, [0, row], '▸', theme::ACCENT));
            }
            let next = column
                .units
                .get(i + 1)
                .map_or(column.area.bottom(), |(_, next)| next.y);
            let is_whole = column.units.len() == layer.total;
            if is_whole && place.bottom() < next && (is_named(layer) || layer.total == 1) {
                let colour = if layer.role == Role::Outputs {
                    theme::class(unit.index)
                } else {
                    theme::MUTED
                };
                let below = Rect {
                    x: place.x - 1,
                    y: place.bottom(),
                    width: place.width + 2,
                    height: 1,
                };
                canvas.line_centred(
                    below,
                    0,
                    colour.paint(crate::text::shorten::among(
                        &Vec::from_iter(layer.units.iter().map(label)),
                        position,
                        width(below),
                    )),
                );
            }
        }
        if column.units.len() < layer.total {
            let more = Line::from(theme::muted(format!(
                "+{}",
                layer.total - column.units.len()
            )));
            canvas.line_centred(
                Rect {
                    x: column.area.x - 1,
                    width: column.area.width + 2,
                    ..column.area
                },
                height(column.area) - 1,
                more,
            );
        }
    }

    /// Weak links are dotted, or with no colour, negative ones.
    fn draw_links(&self, canvas: &mut Canvas, from: &Column, to: &Column) {
        let layer = &self.diagram.0[from.layer];
        let gap = cut_left(
            Rect {
                width: to.area.x - from.area.x,
                ..from.area
            },
            width(from.area),
        )
        .1;
        let Some(weights) = layer.links.as_ref().filter(|_| !gap.is_empty()) else {
            return;
        };
        let pairs = from
            .units
            .iter()
            .flat_map(|start| to.units.iter().map(move |end| (*start, *end)));
        let mut links: Vec<_> = pairs
            .map(|(start, end)| (weights[[start.0, end.0]], start, end))
            .collect();
        let largest = links
            .iter()
            .fold(f32::MIN_POSITIVE, |largest, link| largest.max(link.0.abs()));
        let is_near = self.has_cursor && [from.layer, to.layer].contains(&self.selected()[0]);
        links.retain(|&(weight, (start, _), (end, _))| {
            let is_own = [[from.layer, start], [to.layer, end]].contains(&self.selected());
            weight != 0.0 && !(self.is_silenced)(layer, start) && (is_own || !is_near)
        });
        links.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let per_column = if canvas.look.has_colour() { 3 } else { 2 };
        links.truncate(MAX_LINKS.min(per_column * width(gap)));
        let mut dots = Dots::new(gap, [[0.0, 1.0]; 2]);
        let middle = |place: Rect| {
            f64::from(4 * (place.y - gap.y)) + (2.0 * f64::from(place.height) - 1.5).max(0.0)
        };
        for (weight, (_, start), (_, end)) in links.into_iter().rev() {
            let strength = weight.abs() / largest;
            let pen = Pen {
                colour: theme::FRAME.toward(
                    if weight < 0.0 { NEGATIVE } else { POSITIVE },
                    0.35 + strength,
                ),
                is_dotted: if canvas.look.has_colour() {
                    strength < 0.33
                } else {
                    weight < 0.0
                },
                is_behind: strength < 0.33,
            };
            dots.join(
                [0.0, middle(start)],
                [2.0 * width(gap) as f64 - 1.0, middle(end)],
                pen,
            );
        }
        let lit = self.lit_links(from, to);
        for &[start, end] in &lit {
            let pen = Pen {
                colour: theme::WHITE,
                is_dotted: false,
                is_behind: false,
            };
            dots.join(
                [0.0, middle(start)],
                [2.0 * width(gap) as f64 - 1.0, middle(end)],
                pen,
            );
        }
        dots.show(canvas);
        for [start, end] in lit {
            let (sign, column, place) = match self.glow {
                Glow::Backward(_) => ('◂', 0, start),
                _ => ('•', width(gap) - 1, end),
            };
            canvas.glyph(
                gap,
                [column, middle(place) as usize / 4],
                sign,
                theme::WHITE,
            );
        }
    }

    /// The places of the two units of each link that lights up.
    fn lit_links(&self, from: &Column, to: &Column) -> Vec<[Rect; 2]> {
        let is_lit = match self.glow {
            Glow::None => false,
            Glow::Backward(Some(layer)) => layer == from.layer,
            _ => true,
        };
        let Some(changes) = self.diagram.0[from.layer]
            .changes
            .as_ref()
            .filter(|_| is_lit)
        else {
            return Vec::new();
        };
        let of_unit = |&(i, start): &(usize, Rect)| {
            to.units
                .iter()
                .map(move |&(j, end)| (changes[[i, j]].abs(), [start, end]))
        };
        let mut links = Vec::from_iter(from.units.iter().flat_map(of_unit));
        links.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = links
            .first()
            .map_or(0.0, |(largest, _)| LIT_SHARE * largest);
        links.retain(|&(change, _)| change > least);
        links
            .into_iter()
            .take(MAX_LIT)
            .map(|(_, places)| places)
            .collect()
    }
}
