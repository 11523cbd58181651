//! A layer that looks at images: all its units at a glance, and what excites the selected one.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::data::Dataset;
use crate::probe::tile::Tile;
use crate::probe::units::{TOP_PATCHES, TopPatches};
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::widgets::mosaic::Mosaic;
use crate::words::{counted, message};

pub const PANE: usize = 1;
/// Large pictures shrink until a page holds this many.
const MIN_PER_PAGE: usize = 12;

/// The units of one hidden layer, as far as images have been searched for them.
pub struct Excitement {
    pub layer: usize,
    pub data: Arc<Dataset>,
    pub top: TopPatches,
    /// Each unit's best patch; a silent unit has none.
    pub best: Vec<Option<Tile>>,
}

/// One picture for each unit of the selected layer.
#[derive(Clone, Copy)]
pub enum Gallery<'a> {
    Weights(&'a [Tile]),
    BestPatches(&'a [Option<Tile>]),
}

impl Gallery<'_> {
    pub fn units(&self) -> usize {
        match self {
            Self::Weights(tiles) => tiles.len(),
            Self::BestPatches(tiles) => tiles.len(),
        }
    }

    fn tile(&self, unit: usize) -> Option<&Tile> {
        match self {
            Self::Weights(tiles) => tiles.get(unit),
            Self::BestPatches(tiles) => tiles.get(unit)?.as_ref(),
        }
    }

    /// `frame` includes the border.
    pub fn mosaic(&self, frame: Rect) -> Option<Mosaic> {
        let shape = (0..self.units()).find_map(|unit| self.tile(unit))?.shape;
        let inside = frame.inner(ratatui::layout::Margin::new(1, 1));
        Some(Mosaic::new(
            inside,
            [shape.width, shape.height],
            self.units(),
            MIN_PER_PAGE,
        ))
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, selected: usize) {
        let title = match self {
            Self::Weights(_) => theme::title(
                message!("gallery-filters"),
                message!("gallery-filters-about"),
            ),
            Self::BestPatches(_) => {
                theme::title(message!("gallery-units"), message!("gallery-units-about"))
            }
        };
        let inside = canvas.pane(frame, PANE, title);
        let Some(mosaic) = self.mosaic(frame).filter(|_| !inside.is_empty()) else {
            return canvas.explain(inside, &message!("layer-is-silent").to_string());
        };
        let shown = mosaic.shown(selected);
        for (position, unit) in shown.clone().enumerate() {
            canvas.on_click(mosaic.place(position), Action::Pick(unit));
            if let Some(tile) = self.tile(unit) {
                mosaic.draw(canvas, position, tile, unit == selected);
            }
        }
        let (first, last, units) = (shown.start + 1, shown.end, self.units());
        let extent = match shown.len() == units {
            true => message!("gallery-all", units),
            false => message!("gallery-page", first, last, units),
        };
        let keys = match canvas.focus {
            PANE => message!("gallery-keys"),
            _ => message!("gallery-enter"),
        };
        canvas.caption(frame, theme::muted(format!("{extent} · {keys}")));
    }
}

impl Excitement {
    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, unit: usize) {
        let title = theme::title(
            message!("unit-number", number = unit + 1),
            message!("unit-top-patches"),
        );
        let inside = canvas.pane(frame, PANE + 1, title);
        let patches: Vec<Tile> = self.top.of(&self.data, unit).collect();
        canvas.caption(
            frame,
            theme::muted(message!(
                "among-images",
                images = counted("images", self.top.images)
            )),
        );
        let Some(first) = patches.first() else {
            return canvas.explain(inside, &message!("unit-is-silent").to_string());
        };
        let inside = frame.inner(ratatui::layout::Margin::new(1, 1));
        let mosaic = Mosaic::new(
            inside,
            [first.shape.width, first.shape.height],
            TOP_PATCHES,
            2,
        );
        for (position, patch) in patches.iter().enumerate().take(mosaic.shown(0).len()) {
            mosaic.draw(canvas, position, patch, false);
        }
    }
}
