//! Laying out the playground's panes, and drawing them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::network::{self, Glow, Network};
use super::scene::{Scene, Side};
use super::{NETWORK, Play, features, outgoing_weights, unit};
use crate::probe::network::{Diagram, Layer};
use crate::report::curves::{self, Along, Measure};
use crate::report::table;
use crate::tui::canvas::{Canvas, cut_bottom, cut_left, halves, height, width, wrapped};
use crate::tui::keys::Action;
use crate::tui::state::State;
use crate::tui::theme;
use crate::tui::views::maps::paint;
use crate::tui::views::overview::Curves;
use crate::tui::views::shared::{model_title, or_explain};
use crate::tui::views::weights::tree;
use crate::words::message;

const NARROWEST_MAP: usize = 16;
/// The least and the most width of a tree's outline.
const TREE_WIDTHS: [usize; 2] = [22, 60];

/// From this width and height on, both networks are drawn, with their curves under them.
const ROOMY: [usize; 2] = [116, 26];

pub struct Places {
    first: Rect,
    network: Rect,
    pub answer: Rect,
    pub second: Rect,
    second_network: Rect,
    pub second_answer: Rect,
    pub has_both_networks: bool,
    curves: Rect,
    words: Rect,
}

/// The places within a frame for a network that can use from `least` to `most` columns, and for its map.
fn divide(frame: Rect, [least, most]: [usize; 2]) -> (Rect, Rect) {
    let inside = frame.inner(Margin::new(1, 1));
    let square = (2 * height(inside)).max(NARROWEST_MAP);
    let answer = width(inside)
        .saturating_sub(least)
        .clamp(NARROWEST_MAP, square);
    let answer = answer.min((width(inside) * 9 / 20).max(width(inside).saturating_sub(most)));
    cut_left(inside, if most == 0 { 0 } else { width(inside) - answer })
}

/// While an error-driven network runs, each new scene lights the layer before the last one's.
fn glow(state: &State, model: usize, diagram: &Diagram, scene: &Scene) -> Glow {
    let (session, gaps) = (&state.session, diagram.0.len().saturating_sub(1).max(1));
    let learning = session
        .experiment
        .as_ref()
        .ok()
        .map(|own| own.models[model].learning(own.train_rows));
    match learning.and_then(|own| own.needs) {
        _ if !session.is_running() => Glow::None,
        Some(needs) if needs.has(crate::model::Need::BackwardPass) => {
            Glow::Backward((!session.playback.paused).then_some(gaps - 1 - scene.number / 2 % gaps))
        }
        _ => Glow::Together,
    }
}

impl Play {
    pub(super) fn places(&self, state: &State, area: Rect) -> Places {
        let lines = match height(area) {
            _ if state.session.last_step.is_empty() => 1 + usize::from(height(area) > 20),
            ..13 => 2,
            tall => (tall / 5).clamp(3 + usize::from(tall > 15), 8),
        };
        let (panes, words) = cut_bottom(area, lines);
        let is_roomy = width(area) >= ROOMY[0]
            && height(area) >= ROOMY[1]
            && !state.is_maximised
            && state.session.run.task() != crate::data::Task::None;
        let (panes, curves) = cut_bottom(
            panes,
            if is_roomy {
                (height(panes) * 3 / 10).min(12)
            } else {
                0
            },
        );
        let has_both_networks = is_roomy && state.session.model_count() > 1;
        let second = match () {
            _ if has_both_networks => width(area) / 2,
            _ if state.is_maximised
                || (state.session.model_count() == 1 && state.pane != NETWORK) =>
            {
                0
            }
            _ => (2 * height(panes).saturating_sub(1)).min(width(area) * 3 / 10),
        };
        let (first, second) = cut_left(panes, width(panes) - second);
        let of_tree = self.sketch().map_or([0; 2], |_| TREE_WIDTHS);
        let (network, answer) = divide(first, self.diagram().map_or(of_tree, network::widths));
        let other = self.scene.value().filter(|_| has_both_networks);
        let (second_network, second_answer) = divide(
            second,
            other.map_or([0; 2], |scene| network::widths(&scene.diagrams[1])),
        );
        Places {
            first,
            network,
            answer,
            second,
            second_network,
            second_answer,
            has_both_networks,
            curves,
            words: words.inner(Margin::new(1, 0)),
        }
    }

    pub(super) fn draw_scene(&self, canvas: &mut Canvas, area: Rect, state: &State, scene: &Scene) {
        let (models, places, has_cursor) = (
            state.session.side_by_side(),
            self.places(state, area),
            state.pane == NETWORK,
        );
        if state.session.run.task() == crate::data::Task::None {
            return self.draw_features(canvas, &places, state, scene);
        }
        let mut heading = title(state, models[0]);
        heading.push_span(theme::muted(format!(
            " {}",
            state.session.run.ranking().label()
        )));
        let marks = if canvas.look.has_colour() {
            message!("play-marks")
        } else {
            message!("play-marks-plain")
        };
        let marks = theme::muted(format!(" {marks} "));
        let has_room = heading.width() + marks.width() + 4 <= width(places.first);
        canvas.frame(places.first, heading, has_cursor);
        if has_room && state.session.run.header.data.classes.is_some() {
            canvas.line_at_right(places.first.inner(Margin::new(1, 0)), 0, marks);
        }
        let is_silenced = |layer: &Layer, unit| {
            outgoing_weights(layer, unit).is_some_and(|row| self.silenced.1.contains(&row))
        };
        Network {
            diagram: &scene.diagrams[0],
            selected: self.selected(),
            glow: glow(state, models[0], &scene.diagrams[0], scene),
            has_cursor,
            is_silenced: &is_silenced,
        }
        .draw(canvas, places.network);
        draw_map(canvas, places.answer, scene.sides.first());
        if let Some(unit) = self.unit() {
            canvas.caption(
                places.first,
                if has_cursor {
                    theme::bold(&unit.formula)
                } else {
                    theme::plain(&unit.formula)
                },
            );
        }
        if let Some(sketch) = &scene.tree {
            let room = places.network.inner(Margin::new(1, 0));
            canvas.on_click(room, Action::Focus(NETWORK));
            tree::draw(canvas, room, &state.session.run, sketch, &[]);
            let caption = format!("{} · {}", tree::name(sketch), tree::size(sketch));
            canvas.caption(places.first, theme::plain(caption));
        }
        match (self.unit().filter(|_| has_cursor), models.get(1)) {
            _ if has_cursor && scene.tree.is_some() => {
                let name = scene
                    .tree
                    .as_ref()
                    .map(|sketch| theme::bold(tree::name(sketch)));
                let inside = canvas.frame(places.second, Line::from_iter(name), false);
                draw_map(canvas, inside, scene.tree_side.as_ref());
            }
            (Some(unit), _) => unit::draw(canvas, places.second, unit),
            (None, Some(&model)) => {
                canvas.frame(places.second, title(state, model), false);
                canvas.on_click(places.second, Action::Model(model));
                let diagram = &scene.diagrams[1];
                Network {
                    diagram,
                    selected: None,
                    has_cursor: false,
                    is_silenced: &|_, _| false,
                    glow: glow(state, model, diagram, scene),
                }
                .draw(canvas, places.second_network);
                draw_map(canvas, places.second_answer, scene.sides.get(1));
                let [across, up] = scene.plane.axes.each_ref().map(|axis| &axis.name);
                canvas.caption(places.second, theme::muted(format!("→ {across}  ↑ {up}")));
            }
            (None, None) => {}
        }
        let (loss, score) = halves(places.curves);
        Curves::draw_plain(canvas, loss, state, Measure::Loss);
        Curves::draw_plain(canvas, score, state, Measure::Score);
        canvas.lines(
            places.words,
            self.words(state, scene, places.words, canvas.look.has_colour()),
        );
    }

    /// The models side by side, with no network.
    fn draw_features(&self, canvas: &mut Canvas, places: &Places, state: &State, scene: &Scene) {
        let (whole, models) = (
            places.first.union(places.second),
            state.session.side_by_side(),
        );
        let frames = if places.second.is_empty() || models.len() < 2 {
            vec![places.first.union(whole)]
        } else {
            <[Rect; 2]>::from(halves(whole)).to_vec()
        };
        for ((frame, &model), side) in frames.into_iter().zip(&models).zip(&scene.sides) {
            let inside = canvas.frame(frame, title(state, model), false);
            canvas.on_click(frame, Action::Model(model));
            match side.as_ref().ok().and_then(|side| side.features.as_ref()) {
                Some(own) => features::draw(canvas, [frame, inside], own, model),
                None => draw_map(canvas, inside, Some(side)),
            }
        }
        canvas.lines(
            places.words,
            self.words(state, scene, places.words, canvas.look.has_colour()),
        );
    }

    /// What stands under the panes: the last step, or else what to try.
    fn words(
        &self,
        state: &State,
        scene: &Scene,
        area: Rect,
        has_colour: bool,
    ) -> Vec<Line<'static>> {
        let sides = state.session.side_by_side().into_iter().zip(&scene.sides);
        let stories: Vec<_> = sides
            .filter_map(|(model, side)| Some((model, side.as_ref().ok()?.story.as_ref()?)))
            .collect();
        let figure = |score| table::figure(state.session.run.ranking(), score);
        let features = scene
            .sides
            .iter()
            .find_map(|side| side.as_ref().ok()?.features.as_ref());
        let (sentence, colour) = match scene.loss.map(|scores| scores.map(figure)) {
            Some([with, without]) => (
                message!(
                    "play-silenced",
                    count = self.silenced.1.len(),
                    with,
                    without
                ),
                theme::WARNING,
            ),
            None if !stories.is_empty() => {
                let shown = &stories[..stories.len().min(height(area) / 2)];
                let each = height(area) / shown.len().max(1);
                return shown
                    .iter()
                    .flat_map(|(model, story)| story.lines(*model, [width(area), each]))
                    .collect();
            }
            None if state.session.playback.paused && state.session.is_running() => {
                (message!("play-paused"), theme::ACCENT)
            }
            None if features.is_some() => (
                features::legend(features.expect("it was just seen")),
                theme::MUTED,
            ),
            None if scene.tree.is_some() => match state.pane {
                NETWORK => (message!("play-in-tree"), theme::MUTED),
                _ => (message!("play-legend-tree"), theme::MUTED),
            },
            None if state.pane == NETWORK => (message!("play-in-network"), theme::MUTED),
            None if has_colour => (message!("play-legend"), theme::MUTED),
            None => (message!("play-legend-plain"), theme::MUTED),
        };
        wrapped(&sentence.to_string(), colour.style(), width(area)).collect()
    }
}

/// The model with its test score so far, and the last run's.
fn title(state: &State, model: usize) -> Line<'static> {
    let (session, run) = (&state.session, &state.session.run);
    let (curves, is_growing) = session.curves(model);
    let so_far = || {
        Some(
            curves::mean(
                &curves,
                is_growing,
                Measure::Score,
                curves::Side::Test,
                Along::Progress,
            )
            .pop()?
            .mean,
        )
    };
    let earlier = state.ghost.as_ref().and_then(|ghost| {
        let same = ghost
            .run
            .models()
            .find(|&own| ghost.run.name(own) == run.name(model))?;
        ghost.run.test(same, run.ranking()).mean
    });
    let figure = |score| table::figure(run.ranking(), score);
    let mut title = model_title(session, model);
    title.extend(match run.test(model, run.ranking()).mean {
        Some(score) => Some(theme::bold(format!(" {}", figure(score)))),
        None => so_far()
            .filter(|_| run.curve_metric() == run.ranking())
            .map(|score| theme::muted(format!(" {}", figure(score)))),
    });
    title.extend(earlier.map(|score| theme::muted(format!(" ← {}", figure(score)))));
    title
}

fn draw_map(canvas: &mut Canvas, area: Rect, side: Option<&crate::Result<Side>>) {
    let Some(side) = or_explain(canvas, area, side).filter(|_| !area.is_empty()) else {
        return;
    };
    paint::decisions(canvas, area, &side.map);
    for &place in side.story.iter().flat_map(|story| &story.places) {
        let [column, row] = paint::cell_at(place, [width(area), height(area)]);
        if let Some(cell) = canvas.cell(area, column, row) {
            cell.set_char('◆')
                .set_style(theme::WHITE.style().add_modifier(Modifier::BOLD));
        }
    }
}
