//! The selected model, layer by layer.

mod forest;
mod gallery;
mod heat;
mod journey;
mod panes;
mod spikes;
mod trace;
pub mod tree;

use ratatui::layout::Rect;
use ratatui::text::Line;

use self::forest::Chosen;
use self::gallery::{Excitement, Gallery};
use self::heat::HeatMap;
use self::spikes::Spikes;
use self::trace::Trace;
use super::View;
use super::digest::LayerDigest;
use super::shared::{focus_split, model_strip, or_explain};
use crate::config::Experiment;
use crate::error::Error;
use crate::model::{Idle, Trained};
use crate::probe::tile::Tile;
use crate::probe::trees::Gains;
use crate::probe::units::{self, TopPatches};
use crate::random::spread;
use crate::tui::canvas::{Canvas, cut_bottom, cut_left, cut_top, height, width};
use crate::tui::keys::{self, Action};
use crate::tui::state::State;
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::words::message;

const MAX_PICTURES: usize = 2_048;
const MAX_NAMED_INPUTS: usize = 4_096;
/// The table of layers leaves this many rows for its frame and the other panes.
const BESIDE_LAYERS: usize = 11;
/// Idle units are counted on this many training rows, or on fewer for a large model.
const PROBE_ROWS: usize = 256;
const PROBE_BUDGET: usize = 1_000_000_000;

#[derive(Default)]
pub struct Weights {
    /// Or, of a forest, the tree.
    layer: usize,
    /// The selected unit of a layer that is shown as pictures, and how many stand in a row.
    unit: usize,
    across: usize,
    /// The heat map's selected weight, across and down.
    cursor: [usize; 2],
    /// For a model, a split and a layer.
    excitement: Derived<[usize; 3], Excitement>,
    /// For a model and a split.
    inside: Derived<[usize; 2], Inside>,
    /// For a model, a split and a row.
    trace: Derived<[usize; 3], Trace>,
    /// For a model, a split, a row and a tree.
    chosen: Derived<[usize; 4], Option<Chosen>>,
    /// For a model, a split, a row, and a neuron if one was picked.
    spikes: Derived<([usize; 3], Option<usize>), Option<Spikes>>,
}

struct Inside {
    model: usize,
    layers: Vec<LayerDigest>,
    /// For each layer's units: a word for those that have stopped responding, and their share.
    idle: Vec<Option<(Idle, f64)>>,
    input_names: Vec<String>,
    /// The first layer's weights as images, if its inputs are pixels.
    filters: Option<Vec<Tile>>,
    /// How many layers, from the first, are hidden ones that look at images.
    image_layers: usize,
    /// A forest has these, and so many trees, in place of layers.
    gains: Option<Gains>,
    trees: usize,
}

impl Inside {
    fn of(experiment: &Experiment, model: usize, split: usize, trained: &Trained) -> Self {
        let train = experiment.split(split).train;
        let most =
            (PROBE_BUDGET / trained.learner.cost().work_per_row.max(1)).clamp(16, PROBE_ROWS);
        let rows: Vec<usize> = spread(train.len(), most).map(|i| train[i]).collect();
        let probe = trained.encoder.samples(&experiment.data, &rows);
        Self {
            model,
            layers: LayerDigest::all(trained),
            idle: trained
                .learner
                .inside()
                .activity(probe.x.view())
                .iter()
                .map(|stage| stage.idle)
                .collect(),
            input_names: if trained.encoder.width() <= MAX_NAMED_INPUTS {
                trained.encoder.input_names()
            } else {
                Vec::new()
            },
            filters: units::filters(&experiment.data, trained, MAX_PICTURES),
            image_layers: units::hidden_layers(&experiment.data, trained),
            gains: Gains::of(&experiment.data, trained),
            trees: (trained.learner.inside().forest()).map_or(0, |forest| forest.trees.len()),
        }
    }
}

impl Weights {
    fn layer_count(&self) -> usize {
        self.inside
            .value()
            .map_or(1, |inside| inside.layers.len().max(inside.trees))
    }

    fn spikes(&self) -> Option<&Spikes> {
        self.spikes.value()?.as_ref()
    }

    fn gains(&self) -> Option<&Gains> {
        self.inside.value()?.gains.as_ref()
    }

    fn excitement(&self) -> Option<&Excitement> {
        let is_hidden = self.layer < self.inside.value()?.image_layers;
        self.excitement
            .value()
            .filter(|found| is_hidden && found.layer == self.layer)
    }

    fn gallery(&self) -> Option<Gallery<'_>> {
        match &self.inside.value()?.filters {
            Some(filters) if self.layer == 0 => Some(Gallery::Weights(filters)),
            _ => Some(Gallery::BestPatches(&self.excitement()?.best)),
        }
    }

    fn heat_map(&self) -> Option<HeatMap<'_>> {
        let inside = self.inside.value()?;
        HeatMap::of(inside, self.layer)
            .filter(|_| self.gallery().is_none() && self.layer >= inside.image_layers)
    }

    /// Returns whether the action was for the heat map's cursor.
    fn move_cursor(&mut self, state: &mut State, action: Action) -> bool {
        let Some(count) = self.heat_map().map(|map| map.size()) else {
            return false;
        };
        match action {
            Action::Enter => state.pane = gallery::PANE,
            Action::Point { at, size } => {
                self.cursor = [0, 1]
                    .map(|i| (2 * usize::from(at[i]) + 1) * count[i] / (2 * usize::from(size[i])))
            }
            _ if state.pane != gallery::PANE => return false,
            Action::Back if !state.is_maximised => state.pane = 0,
            Action::Move(right, down) => {
                self.cursor = [0, 1].map(|i| {
                    keys::step(
                        keys::step(self.cursor[i], 0, count[i]),
                        [right, down][i],
                        count[i],
                    )
                })
            }
            _ => return false,
        }
        true
    }

    fn find_patches(&mut self, state: &mut State, version: Version) {
        let (session, layer) = (&state.session, self.layer);
        let (model, split) = (session.selected, session.playback.focus);
        self.excitement
            .refresh([model, split, layer], version, &mut state.effects, || {
                let (experiment, trained) = (session.experiment.clone(), session.trained(model));
                move |stop: Stop| {
                    let (experiment, trained) = (experiment?, trained?);
                    let data = experiment.data.clone();
                    let top = TopPatches::find(
                        &data,
                        &experiment.split(split).train,
                        &trained,
                        layer,
                        &stop,
                    );
                    let top = top.ok_or_else(|| Error::new(message!("no-longer-wanted")))?;
                    let best = (0..top.units().min(MAX_PICTURES))
                        .map(|unit| top.of(&data, unit).next())
                        .collect();
                    Ok(Excitement {
                        layer,
                        data,
                        top,
                        best,
                    })
                }
            });
    }

    /// The layers, the heat map, the histogram and the followed row.
    fn layout(&self, state: &State, area: Rect) -> [Rect; 4] {
        let most = height(area)
            .saturating_sub(BESIDE_LAYERS)
            .max(height(area) / 4);
        let (layers, rest) = cut_top(area, 2 + self.layer_count().min(most));
        let stages = self
            .trace
            .value()
            .map_or(4, |trace| trace.wanted_height(height(area)));
        if self.gains().is_some() {
            let (above, row) = cut_bottom(area, (2 + stages).min(height(area) / 3));
            let [tree, gains, path] = forest::layout(above);
            return state.arrange(area, [tree, gains, path, row]);
        }
        let stages = if self.spikes().is_some() {
            height(rest) * 2 / 5
        } else {
            stages
        };
        let (middle, row) = cut_bottom(rest, (2 + stages).min(height(rest) / 2));
        let (heat, histogram) = cut_left(middle, width(middle) * 2 / 3);
        state.arrange(area, [layers, heat, histogram, row])
    }
}

impl View for Weights {
    fn panes(&self) -> usize {
        4
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        if self.move_cursor(state, action) {
            return true;
        }
        let units = self.gallery().map(|gallery| gallery.units());
        let in_gallery =
            units.filter(|_| state.pane == gallery::PANE || state.pane == gallery::PANE + 1);
        match action {
            Action::Enter if units.is_some() => state.pane = gallery::PANE,
            Action::Back if in_gallery.is_some() && !state.is_maximised => state.pane = 0,
            Action::Pick(unit) if in_gallery.is_some() => self.unit = unit,
            Action::Move(right, down) if in_gallery.is_some() => {
                let by = down
                    .saturating_mul(self.across as isize)
                    .saturating_add(right);
                self.unit = keys::step(self.unit, by, units.unwrap_or(0));
            }
            Action::Move(0, by) => self.layer = keys::step(self.layer, by, self.layer_count()),
            Action::Move(by, _) => state.session.select_next(by),
            Action::Pick(layer) => self.layer = layer,
            Action::NextRow(by) => {
                state.followed_row =
                    keys::cycle(state.followed_row, by, state.session.run.header.data.rows)
            }
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, area: Rect) {
        let (model, split, row) = (
            state.session.selected,
            state.session.playback.focus,
            state.followed_row,
        );
        let version = state.session.want(&[model], &mut state.effects);
        let parts = || {
            (
                state.session.experiment.clone(),
                state.session.trained(model),
            )
        };
        self.inside
            .refresh([model, split], version, &mut state.effects, || {
                let (experiment, trained) = parts();
                move |_: Stop| Ok(Inside::of(&*experiment?, model, split, &*trained?))
            });
        self.trace
            .refresh([model, split, row], version, &mut state.effects, || {
                let (experiment, trained) = parts();
                move |_: Stop| Trace::of(&*experiment?, split, row, &*trained?)
            });
        let neuron = (state.pane == gallery::PANE && self.layer == 0 && self.gallery().is_some())
            .then_some(self.unit);
        self.spikes.refresh(
            ([model, split, row], neuron),
            version,
            &mut state.effects,
            || {
                let (experiment, trained) = parts();
                move |_: Stop| Ok(Spikes::of(&*experiment?, &*trained?, row, neuron))
            },
        );
        self.layer = self.layer.min(self.layer_count().saturating_sub(1));
        if self.gains().is_some() {
            let tree = self.layer;
            self.chosen.refresh(
                [model, split, row, tree],
                version,
                &mut state.effects,
                || {
                    let (experiment, trained) = parts();
                    move |_: Stop| Ok(Chosen::of(&*experiment?, [split, row, tree], &*trained?))
                },
            );
        }
        if self
            .inside
            .value()
            .is_some_and(|inside| self.layer < inside.image_layers && self.spikes().is_none())
        {
            self.find_patches(state, version);
        }
        let frame = self.layout(state, cut_top(area, 1).1)[gallery::PANE];
        if let Some((units, mosaic)) = self
            .gallery()
            .map(|gallery| (gallery.units(), gallery.mosaic(frame)))
        {
            self.across = mosaic.map_or(1, |mosaic| mosaic.across);
            self.unit = keys::step(self.unit, 0, units);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let (session, (strip, area)) = (&state.session, cut_top(area, 1));
        model_strip(canvas, strip, session, &focus_split(session));
        let Some(inside) = or_explain(canvas, area, self.inside.latest()) else {
            return;
        };
        let [layers, heat, histogram, row] = self.layout(state, area);
        match &inside.gains {
            Some(gains) => forest::draw(
                canvas,
                [layers, heat, histogram],
                &session.run,
                (inside.model, gains),
                self.chosen.value().and_then(Option::as_ref),
            ),
            None => panes::layers(canvas, layers, inside, self.layer),
        }
        if let Some(layer) = inside.layers.get(self.layer) {
            let is_hidden = self.layer < inside.image_layers;
            match self.gallery() {
                Some(gallery) => gallery.draw(canvas, heat, self.unit),
                None if is_hidden => {
                    let room = canvas.pane(heat, gallery::PANE, Line::default());
                    canvas.explain(room, &message!("searching-images").to_string());
                }
                None => {
                    if let Some(map) = self.heat_map() {
                        map.draw(canvas, heat, &session.run, self.cursor);
                    }
                }
            }
            if let Some(spikes) = self.spikes() {
                spikes.draw_window(canvas, histogram, inside.model);
                return spikes.draw_row(canvas, row, inside.model);
            }
            match self.excitement() {
                Some(excitement) => excitement.draw(canvas, histogram, self.unit),
                None => panes::histogram(canvas, histogram, layer, inside.model),
            }
        }
        if let Some(trace) = self.trace.value() {
            trace.draw(
                canvas,
                row,
                &session.run,
                inside.model,
                [self.layer, self.unit],
            );
        }
    }

    fn forget(&mut self, _: bool) {
        (
            self.inside,
            self.trace,
            self.excitement,
            self.chosen,
            self.spikes,
        ) = Default::default();
    }
}
