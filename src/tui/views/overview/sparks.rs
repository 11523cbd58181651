//! Two models' weights at a glance: the selected one, and the one to compare it with.

use std::sync::Arc;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::engine::POINTS;
use crate::error::Result;

use crate::data::Dataset;
use crate::model::{PartKind, Trained};
use crate::probe::tile::Tile;
use crate::probe::trees::Gains;
use crate::probe::units;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_left, height, width};
use crate::tui::state::derived::{Derived, Stop};
use crate::tui::state::{Session, State};
use crate::tui::theme;
use crate::tui::views::digest::{Kind, LayerDigest};
use crate::tui::views::shared::{class_name, focus_split, model_title_within, or_explain};
use crate::tui::widgets::bars;
use crate::tui::widgets::mosaic::Mosaic;
use crate::words::{Message, message};

#[derive(Default)]
pub struct Sparks {
    /// For some models on a split.
    digests: Derived<(Vec<usize>, usize), Vec<ModelDigest>>,
}

type ModelDigest = (usize, Result<Thumbnail>);

/// More filters than this never fit the pane.
const MAX_FILTERS: usize = 64;

enum Thumbnail {
    Filters(Vec<Tile>),
    Layers(Vec<LayerDigest>),
    Forest(Gains),
}

impl Thumbnail {
    fn of(data: &Dataset, trained: &Trained) -> Self {
        if let Some(gains) = Gains::of(data, trained) {
            return Self::Forest(gains);
        }
        let has_filters = matches!(
            trained
                .learner
                .inside()
                .parts()
                .first()
                .map(|part| part.kind),
            Some(PartKind::Filters(..))
        );
        match has_filters
            .then(|| units::filters(data, trained, MAX_FILTERS))
            .flatten()
        {
            Some(filters) => Self::Filters(filters),
            None => Self::Layers(LayerDigest::all(trained)),
        }
    }
}

fn shown(session: &Session) -> Vec<usize> {
    let next = (session.selected + 1) % session.model_count();
    let mut models = session
        .marked_pair()
        .unwrap_or([session.selected, next])
        .to_vec();
    models.dedup();
    models
}

impl Sparks {
    pub fn prepare(&mut self, state: &mut State) {
        let models = shown(&state.session);
        let version = state.session.want(&models, &mut state.effects);
        self.digests.refresh(
            (models.clone(), state.session.playback.focus),
            version,
            &mut state.effects,
            || {
                let trained: Vec<_> = models
                    .iter()
                    .map(|&model| (model, state.session.trained(model)))
                    .collect();
                let experiment = state.session.experiment.clone();
                move |_: Stop| {
                    let thumbnail = |trained: Result<Arc<Trained>>| {
                        Ok(Thumbnail::of(&experiment.clone()?.data, &*trained?))
                    };
                    Ok(trained
                        .into_iter()
                        .map(|(model, trained)| (model, thumbnail(trained)))
                        .collect())
                }
            },
        );
    }

    /// Draws the first or second of the two models in the pane with this number.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        session: &Session,
        [pane, which]: [usize; 2],
    ) {
        let Some(&model) = shown(session).get(which) else {
            return;
        };
        let mut title = Line::from(vec![
            theme::bold(message!("weights-title")),
            theme::muted(" · "),
        ]);
        title.extend(
            model_title_within(
                session,
                model,
                width(area).saturating_sub(title.width() + 4),
            )
            .spans,
        );
        let split = theme::muted(format!(" · {}", focus_split(session)));
        title.extend((title.width() + split.width() + 4 <= width(area)).then_some(split));
        let inside = canvas.pane(area, pane, title);
        let digest = self
            .digests
            .value()
            .into_iter()
            .flatten()
            .find(|(own, _)| *own == model);
        let caption = match or_explain(canvas, inside, digest.map(|(_, layers)| layers)) {
            Some(Thumbnail::Filters(tiles)) => filters(canvas, area, tiles),
            Some(Thumbnail::Forest(gains)) => {
                crate::tui::views::weights::tree::draw_gains(canvas, inside, model, gains);
                message!("gains-instead").to_string()
            }
            Some(Thumbnail::Layers(layers)) => match &layers[..] {
                [layer] if layer.kind == Kind::Cells => cells(canvas, inside, session, layer),
                layers => dense(canvas, inside, model, layers),
            },
            None => return,
        };
        canvas.caption(area, theme::muted(caption));
    }
}

/// Each kind of pane returns its caption.
fn filters(canvas: &mut Canvas, frame: Rect, tiles: &[Tile]) -> String {
    let (inside, shape) = (frame.inner(Margin::new(1, 1)), tiles[0].shape);
    let mosaic = Mosaic::new(inside, [shape.width, shape.height], tiles.len(), 1);
    for unit in mosaic.shown(0) {
        mosaic.draw(canvas, unit, &tiles[unit], false);
    }
    message!("first-filters").to_string()
}

fn dense(canvas: &mut Canvas, area: Rect, model: usize, layers: &[LayerDigest]) -> String {
    const FIGURES: usize = 15;
    let name_width = layers
        .iter()
        .map(|layer| Line::raw(&layer.name).width())
        .max()
        .unwrap_or(0);
    let spark_width = width(area).saturating_sub(name_width + FIGURES) / 2;
    let line = |layer: &LayerDigest| {
        let norms = layer.trend(|norms| Some(norms.norm));
        Line::from(vec![
            theme::plain(format!("{:name_width$} ", layer.name)),
            theme::model(model).paint(bars::growing_sparkline(&norms, POINTS, spark_width)),
            theme::plain(format!(
                " {:5} ",
                norms
                    .last()
                    .map(|&norm| text::brief(norm.into()))
                    .unwrap_or_default()
            )),
            theme::model(model).faded().paint(bars::sparkline(
                &layer.histogram,
                bars::largest(&layer.histogram),
                spark_width,
            )),
            theme::muted(format!(" ±{}", text::brief(layer.largest.into()))),
        ])
    };
    canvas.lines(area, layers.iter().map(line));
    format!("{}{}", left_out(layers.len(), area), message!("sparks-key"))
}

fn cells(canvas: &mut Canvas, area: Rect, session: &Session, layer: &LayerDigest) -> String {
    let labels: Vec<String> = match layer.shape[1] {
        1 => vec![message!("sparks-weight").into()],
        outputs => (0..outputs)
            .map(|class| class_name(&session.run, class).to_string())
            .collect(),
    };
    let name = |output: usize| shorten::among(&labels, layer.picked[1][output], width(area) / 3);
    let outputs = 0..layer.sample.ncols().min(height(area));
    let name_width = outputs
        .clone()
        .map(|output| Line::raw(name(output)).width())
        .max()
        .unwrap_or(0);
    let (names, sparks) = cut_left(area, name_width + 1);
    for output in outputs {
        canvas.line(
            cut_left(names, name_width).0,
            output,
            theme::plain(name(output)),
        );
        canvas.line(
            sparks,
            output,
            theme::class(output).paint(bars::sparkline(
                &layer.sample.column(output).to_vec(),
                layer.largest,
                width(sparks),
            )),
        );
    }
    let name = &layer.name;
    let scale = message!(
        "view-range",
        low = "0",
        high = text::tick(layer.largest.into())
    );
    let more = left_out(layer.shape[1], area);
    match format!("{more}{}, {scale}", layer.in_order(Message::verbatim(name))) {
        full if Line::raw(&full).width() <= width(area) => full,
        _ => format!("{more}{name}, {scale}"),
    }
}

fn left_out(lines: usize, area: Rect) -> String {
    if lines > height(area) {
        format!(
            "{} · ",
            message!("sparks-more", hidden = lines - height(area))
        )
    } else {
        String::new()
    }
}
