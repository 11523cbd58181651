//! One data row, followed from input to output.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::journey::Journey;
use crate::config::Experiment;
use crate::data::Task;
use crate::error::Result;
use crate::model::Trained;
use crate::random::{spread, spread_to_end};
use crate::report::Run;
use crate::score::Predictions;
use crate::text;
use crate::tui::canvas::{Canvas, cut_left, height, rows, width};
use crate::tui::theme;
use crate::tui::views::shared::{answer, thumbnail};
use crate::tui::widgets::picture::{Picture, Pixel};
use crate::words::{Message, counted, message};

const MAX_UNITS: usize = 400;
const RANGE_WIDTH: usize = 16;
const WIDEST_UNIT: usize = 4;

pub struct Trace {
    number: usize,
    side: Message,
    truth: f32,
    stages: Vec<Stage>,
    said: Predictions,
    image: Option<Picture>,
    journey: Option<Journey>,
}

struct Stage {
    name: String,
    sample: Vec<f32>,
    range: [f32; 2],
}

impl Stage {
    fn of(name: String, values: ndarray::ArrayView1<f32>) -> Self {
        let range = values.fold([f32::MAX, f32::MIN], |[low, high], &value| {
            [low.min(value), high.max(value)]
        });
        Self {
            name,
            sample: spread(values.len(), MAX_UNITS).map(|i| values[i]).collect(),
            range,
        }
    }
}

impl Trace {
    pub fn of(
        experiment: &Experiment,
        split: usize,
        row: usize,
        trained: &Trained,
    ) -> Result<Self> {
        let (data, split) = (&experiment.data, experiment.split(split));
        let x = trained.encoder.samples(data, &[row]).x;
        let activity = trained.learner.inside().activity(x.view());
        let journey = Journey::of(&activity);
        let inner = activity
            .into_iter()
            .map(|stage| Stage::of(stage.name.to_string(), stage.values.row(0)));
        Ok(Self {
            number: data.row_numbers[row],
            side: match (split.test.contains(&row), split.train.contains(&row)) {
                (true, _) => message!("trace-test"),
                (_, true) => message!("trace-train"),
                _ => message!("trace-unused"),
            },
            truth: data.targets.value(row),
            stages: [Stage::of(counted("inputs", x.ncols()).into(), x.row(0))]
                .into_iter()
                .chain(inner)
                .collect(),
            said: trained.predict(&data.table, data.table.select(&[row]))?,
            image: thumbnail(data, row),
            journey,
        })
    }

    pub fn wanted_height(&self, room: usize) -> usize {
        if self.journey.is_some() {
            return (room / 4).max(5);
        }
        (self.stages.len() + 1).max(
            self.image
                .as_ref()
                .map_or(0, |image| image.natural_height().min(room / 4)),
        )
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        run: &Run,
        model: usize,
        selected: [usize; 2],
    ) {
        let mut title = theme::title(
            message!("trace-row", number = self.number),
            format!("{} · {} ", self.side, message!("view-actual")),
        );
        title.push_span(answer(run, Some(self.truth)));
        let mut room = canvas.pane(area, 3, title);
        if let Some(image) = &self.image {
            let (place, rest) = cut_left(
                room,
                (image.width_at(height(room).min(image.natural_height().max(4))) + 2)
                    .min(width(room) / 3),
            );
            image.fit(canvas, cut_left(place, width(place).saturating_sub(2)).0);
            room = rest;
        }
        if let Some(journey) = &self.journey {
            journey.draw(canvas, room, selected);
            let mut caption =
                Line::from(theme::model(model).bold(format!("{} ", message!("view-answer"))));
            caption.extend(self.verdict(run).spans);
            return canvas.caption(area, caption);
        }
        let name_width = self
            .stages
            .iter()
            .map(|stage| Line::raw(&stage.name).width())
            .fold(
                Line::raw(message!("view-answer").to_string()).width(),
                usize::max,
            );
        let (names, rest) = cut_left(room, (name_width + 2).min(width(room) / 3));
        let (strips, ranges) = cut_left(rest, width(rest).saturating_sub(RANGE_WIDTH));
        let shown: Vec<usize> =
            spread_to_end(self.stages.len(), height(room).saturating_sub(1)).collect();
        for (row, stage) in shown.iter().map(|&i| &self.stages[i]).enumerate() {
            let peak = stage.range[0]
                .abs()
                .max(stage.range[1].abs())
                .max(f32::MIN_POSITIVE);
            let strip = cut_left(rows(strips, row, 1), WIDEST_UNIT * stage.sample.len()).0;
            canvas.line(names, row, theme::muted(&stage.name));
            Picture::new([stage.sample.len(), 1], |unit, _| {
                Pixel::Signed(stage.sample[unit] / peak)
            })
            .stretch(canvas, strip);
            let [low, high] = stage.range.map(|end| text::tick(end.into()));
            canvas.line_at_right(ranges, row, theme::muted(message!("view-range", low, high)));
        }
        canvas.line(
            names,
            shown.len(),
            theme::model(model).bold(message!("view-answer")),
        );
        canvas.line(rest, shown.len(), self.verdict(run));
        let caption = message!("trace-scale")
            .with_remedy((shown.len() < self.stages.len()).then(|| message!("trace-more")));
        canvas.caption(area, theme::muted(caption));
    }

    fn verdict(&self, run: &Run) -> Line<'static> {
        let given = self.said.answer(0);
        if run.task() != Task::Classification || given.is_none() {
            return answer(run, given).into();
        }
        let mut classes: Vec<(usize, f32)> = self
            .said
            .outputs
            .row(0)
            .iter()
            .copied()
            .enumerate()
            .collect();
        classes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let sign = if given == Some(self.truth) {
            theme::GOOD.bold("✓ ")
        } else {
            theme::BAD.bold("× ")
        };
        let shares = classes.iter().take(3).flat_map(|&(class, share)| {
            [
                answer(run, Some(class as f32)),
                theme::plain(format!(" {}   ", text::percent(share.into()))),
            ]
        });
        Line::from_iter([sign].into_iter().chain(shares))
    }
}
