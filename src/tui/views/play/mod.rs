//! The playground: two models' networks and answers side by side, under the controls.

mod draw;
mod features;
mod network;
mod scene;
mod story;
mod unit;

use std::sync::Arc;

use ratatui::layout::{Margin, Rect};

use self::scene::{Order, Scene};
use super::View;
use super::shared::or_explain;
use crate::error::Error;
use crate::probe::network::{Diagram, Layer, Role, Unit};
use crate::probe::plane::{self, Axis, Plane};
use crate::probe::trees::Sketch;
use crate::tui::canvas::{Canvas, height, width};
use crate::tui::keys::{self, Action};
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::state::{Prompt, State};
use crate::words::message;

/// The controls are pane 0.
const NETWORK: usize = 1;

/// With the number of the run that it belongs to.
type OfRun<T> = (u64, T);

#[derive(Default)]
pub struct Play {
    plane: Derived<OfRun<Option<[Axis; 2]>>, OfRun<Arc<Plane>>>,
    /// It outlasts its run until the next has a picture, so that a turn of a control does not blink.
    scene: Derived<Order, Scene>,
    /// A layer and a position in it; with none, the first unit after the inputs.
    selected: Option<[usize; 2]>,
    /// For this model: rows of its weights, each after its part.
    silenced: (usize, Vec<[usize; 2]>),
    /// The tree that is shown of a forest; with none, the latest.
    tree: Option<usize>,
}

/// The row of weights that leave a unit, after its part.
fn outgoing_weights(layer: &Layer, position: usize) -> Option<[usize; 2]> {
    let index = layer.units.get(position)?.index;
    match layer.role {
        Role::Inputs | Role::Cells => Some([0, index]),
        Role::Hidden(part) => Some([part + 1, index]),
        Role::Outputs => None,
    }
}

impl Play {
    fn diagram(&self) -> Option<&Diagram> {
        Some(&self.scene.value()?.diagrams[0]).filter(|diagram| !diagram.0.is_empty())
    }

    fn sketch(&self) -> Option<&Sketch> {
        self.scene.value()?.tree.as_ref()
    }

    fn selected(&self) -> Option<[usize; 2]> {
        let layers = &self.diagram()?.0;
        let [layer, unit] = self
            .selected
            .unwrap_or([usize::from(layers[0].role == Role::Inputs), 0]);
        let layer = keys::step(layer, 0, layers.len());
        Some([layer, keys::step(unit, 0, layers[layer].units.len())])
    }

    fn unit(&self) -> Option<&Unit> {
        let [layer, unit] = self.selected()?;
        self.diagram()?.0[layer].units.get(unit)
    }

    fn silence(&mut self, state: &mut State) {
        let (Some([layer, unit]), Some(diagram)) = (self.selected(), self.diagram()) else {
            return;
        };
        let trained = state.session.trained(state.session.selected);
        let can_silence = |row: &[usize; 2]| {
            let layers = (trained.as_ref().ok()).and_then(|own| own.learner.inside().layers());
            layers.is_some_and(|layers| layers.silenced(&[*row]).is_some())
        };
        match outgoing_weights(&diagram.0[layer], unit).filter(can_silence) {
            Some(row) if self.silenced.1.contains(&row) => {
                self.silenced.1.retain(|own| *own != row)
            }
            Some(row) => self.silenced.1.push(row),
            None => state.say(message!("cannot-silence")),
        }
    }
}

impl View for Play {
    fn panes(&self) -> usize {
        2
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        let in_network = state.pane == NETWORK;
        match action {
            Action::Draw => state.open_sketch(),
            Action::Formula => state.prompt = Some(Prompt::Formula),
            Action::Unit(unit) if in_network && self.selected() == Some(unit) => {
                self.silence(state)
            }
            Action::Unit(unit) => (self.selected, state.pane) = (Some(unit), NETWORK),
            Action::Move(right, down) if self.sketch().is_some() => {
                let trees = self.sketch().map_or(1, |sketch| sketch.trees);
                let shown = self.tree.unwrap_or(trees).min(trees - 1);
                self.tree = Some(keys::step(shown, right.saturating_add(down), trees));
            }
            Action::Move(right, down) => {
                let moved = |[layer, unit]: [usize; 2]| {
                    [
                        layer.saturating_add_signed(right),
                        unit.saturating_add_signed(down),
                    ]
                };
                self.selected = self.selected().map(moved);
            }
            Action::Enter if in_network && self.sketch().is_some() => {
                state.say(message!("trees-not-silenced"))
            }
            Action::Enter if in_network => self.silence(state),
            Action::Enter => state.pane = NETWORK,
            Action::Back if in_network && !state.is_maximised => {
                (state.pane, self.silenced.1) = (0, Vec::new())
            }
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, area: Rect) {
        let Ok(experiment) = state.session.experiment.clone() else {
            return;
        };
        let (run, chosen) = (state.session.number, state.axes);
        self.plane.refresh(
            (run, chosen),
            Version::default(),
            &mut state.effects,
            || {
                let experiment = experiment.clone();
                move |_: Stop| {
                    let axes = chosen.or_else(|| plane::default_axes(&experiment));
                    let axes = axes.ok_or_else(|| Error::new(message!("map-needs-numbers")))?;
                    Ok((run, Arc::new(Plane::new(&experiment.data, axes))))
                }
            },
        );
        let (models, places) = (state.session.side_by_side(), self.places(state, area));
        if self.silenced.0 != models[0] {
            (self.silenced, self.selected) = ((models[0], Vec::new()), None);
        }
        let version = state.session.want(&models, &mut state.effects);
        let session = &state.session;
        let is_waiting = session.is_running() && version.count == 0 && self.scene.value().is_some();
        let Some((_, plane)) = self
            .plane
            .value()
            .filter(|(own, _)| *own == run && !is_waiting)
        else {
            return;
        };
        let beside = match state.pane {
            NETWORK if self.sketch().is_some() => places.second.inner(Margin::new(1, 1)),
            _ => places.second_answer,
        };
        let pixels =
            [places.answer, beside].map(|area| [width(area).max(1), 2 * height(area).max(1)]);
        let order = Order {
            run,
            split: session.playback.focus,
            has_both_networks: places.has_both_networks,
            axes: plane.axes.each_ref().map(|axis| axis.axis),
            models: models.iter().copied().zip(pixels).collect(),
            silenced: self.silenced.1.clone(),
            tree: (
                self.tree.unwrap_or(usize::MAX),
                (state.pane == NETWORK && self.sketch().is_some()).then_some(pixels[1]),
            ),
            last_step: session
                .last_step
                .values()
                .map(|last_step| Arc::as_ptr(last_step).addr())
                .collect(),
        };
        let earlier = self.scene.value().and_then(|scene| scene.before(&order));
        self.scene
            .refresh(order.clone(), version, &mut state.effects, || {
                let model = |model: &usize| {
                    (
                        session.trained(*model),
                        session.last_step.get(model).cloned(),
                    )
                };
                let (plane, models) = (plane.clone(), models.iter().map(model).collect());
                move |stop: Stop| Scene::of(&experiment, &order, plane, models, earlier, stop)
            });
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        if or_explain(canvas, area, Some(&state.session.experiment)).is_none()
            || or_explain(canvas, area, self.plane.latest()).is_none()
        {
            return;
        }
        if let Some(scene) = or_explain(canvas, area, self.scene.latest()) {
            self.draw_scene(canvas, area, state, scene);
        }
    }

    fn forget(&mut self, _: bool) {
        self.silenced.1.clear();
    }
}
