//! Learning curves, on training and test rows.

use super::lines::{self, PAIR_LEFTS, PAIR_SIZE, PAIR_WIDTH};
use super::svg::{self, Panel, Svg};
use crate::report::Run;
use crate::report::curves::{self, Along, Measure, Side};
use crate::report::plot::Spread;
use crate::words::message;

/// On an axis of epochs, a model that trains for less of it than this could not be seen.
const MIN_SHARE: f64 = 0.05;

fn dotted(colour: &str) -> String {
    format!(r#"stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-dasharray="0.1 4""#)
}

fn line(run: &Run, model: usize, measure: Measure, side: Side, along: Along) -> Vec<Spread> {
    let fits: Vec<_> = run.finished(model).map(|fit| &fit.curve[..]).collect();
    let along = along.for_epoch(curves::epoch_rows(run, model).unwrap_or(1.0));
    curves::mean(&fits, false, measure, side, along)
}

/// The most epochs of any model, if all learn in one phase of several epochs, at comparable length.
fn common_epochs(run: &Run, models: &[usize]) -> Option<f64> {
    let epochs = |&model: &usize| {
        let points = line(run, model, Measure::Loss, Side::Test, Along::Epochs(1.0));
        let has_phases = run
            .finished(model)
            .any(|fit| curves::has_phases(&fit.curve));
        // A forest's passes are its trees.
        (!has_phases && !run.grows_trees(model))
            .then(|| points.iter().map(|point| point.x).fold(0.0, f64::max))
    };
    let all: Vec<f64> = models.iter().map(epochs).collect::<Option<_>>()?;
    let most = all.iter().copied().fold(0.0, f64::max);
    (most >= 2.0 && all.iter().all(|&own| own >= MIN_SHARE * most)).then_some(most)
}

pub fn curves(run: &Run, models: &[usize]) -> String {
    let (along, end, (x_name, x_ticks)) = match common_epochs(run, models) {
        Some(most) => (
            Along::Epochs(1.0),
            most,
            (message!("figure-epochs").into(), svg::ticks([0.0, most])),
        ),
        None => (Along::Progress, 1.0, lines::progress_axis()),
    };
    let mut page = Svg::default();
    for (measure, left) in [Measure::Loss, Measure::Score].into_iter().zip(PAIR_LEFTS) {
        let [train, test] = [Side::Train, Side::Test].map(|side| {
            Vec::from_iter(
                models
                    .iter()
                    .map(|&model| line(run, model, measure, side, along)),
            )
        });
        let bounds = match measure {
            Measure::Loss => [0.0, f64::MAX],
            Measure::Score => lines::bounds(run.curve_metric()),
        };
        let panel = Panel {
            x: [0.0, end],
            ..Panel::new((left, 30.0), PAIR_SIZE)
        };
        let panel = lines::ruled(
            &mut page,
            panel,
            train.iter().chain(&test).flatten(),
            bounds,
        );
        lines::plot(&mut page, &panel, &test, bounds);
        for (i, line) in train.iter().enumerate() {
            page.line(
                line.iter().map(|point| panel.at(point.x, point.mean)),
                &dotted(&svg::colour(i)),
            );
        }
        let name = measure.label(run).to_string();
        page.title(&panel, &name);
        page.axes(&panel, [&x_name, &name], &x_ticks);
    }
    let sides = [
        message!("figure-test-rows"),
        message!("figure-training-rows"),
    ]
    .map(String::from);
    let styles = [
        r##"stroke="#444" stroke-width="1.8""##.to_string(),
        dotted("#444"),
    ];
    let top = page.legend(332.0, PAIR_WIDTH, &sides, |page, i, (x, y)| {
        page.line([(x, y), (x + 23.0, y)], &styles[i])
    });
    let labels = Vec::from_iter(models.iter().map(|&model| run.name(model).to_string()));
    let bottom = lines::legend(&mut page, top, PAIR_WIDTH, &labels);
    let caption = message!(
        "figure-curves-caption",
        spread = lines::spread_caption(run, models.len())
    );
    page.finish(PAIR_WIDTH, bottom, &svg::caption(run, caption))
}
