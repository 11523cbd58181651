//! Each layer's weight norm and gradient norm over training.

use super::lines::{self, PAIR_LEFTS, PAIR_SIZE, PAIR_WIDTH};
use super::svg::{self, Panel, Svg};
use crate::engine::POINTS;
use crate::model::{LayerNorms, Trained};
use crate::report::Run;
use crate::report::plot::Spread;
use crate::text;
use crate::words::message;

const PANEL_HEIGHT: f64 = 170.0;
const MAX_POWERS: usize = 6;

/// A row of two panels for each model. `None` if no model has a history.
pub fn weights(run: &Run, models: &[(usize, &Trained)]) -> Option<String> {
    let mut models = models
        .iter()
        .filter(|(_, trained)| !trained.history.is_empty())
        .peekable();
    models.peek()?;
    let (mut page, mut top) = (Svg::default(), 30.0);
    let (x_name, x_ticks) = lines::progress_axis();
    for &(model, trained) in models {
        let [left, right] =
            PAIR_LEFTS.map(|left| Panel::new((left, top), (PAIR_SIZE.0, PANEL_HEIGHT)));
        let (norms, bounds) = (by_layer(trained, |norms| Some(norms.norm)), [0.0, f64::MAX]);
        let left = lines::ruled(&mut page, left, norms.iter().flatten(), bounds);
        lines::plot(&mut page, &left, &norms, bounds);
        page.model_title(&left, run, model, "");
        page.axes(
            &left,
            [&x_name, &message!("figure-weight-norm").to_string()],
            &x_ticks,
        );
        if gradients(&mut page, right, trained).is_some() {
            page.axes(&right, [&x_name, ""], &x_ticks);
        } else {
            let words = message!("figure-no-gradient").to_string();
            page.text(right.at(0.5, 0.5), "middle", r##"fill="#555""##, &words);
        }
        let parts = trained.learner.inside().parts();
        let layers = Vec::from_iter(
            parts
                .iter()
                .zip(1..)
                .map(|(part, number)| format!("{number}: {}", part.name)),
        );
        top = lines::legend(&mut page, top + PANEL_HEIGHT + 58.0, PAIR_WIDTH, &layers) + 24.0;
    }
    let caption = message!("figure-weights-caption");
    Some(page.finish(PAIR_WIDTH, top - 20.0, &svg::caption(run, caption)))
}

fn by_layer(trained: &Trained, value: impl Fn(&LayerNorms) -> Option<f32>) -> Vec<Vec<Spread>> {
    let point = |(i, norms): (usize, &LayerNorms)| {
        let mean = value(norms).filter(|value| value.is_finite())?.into();
        Some(Spread {
            x: i as f64 / POINTS as f64,
            mean,
            sd: 0.0,
        })
    };
    (trained.history.iter())
        .map(|layer| layer.iter().enumerate().filter_map(point).collect())
        .collect()
}

/// On a log scale, since those of a deep network differ by powers of ten. `None` if there are none.
fn gradients(page: &mut Svg, panel: Panel, trained: &Trained) -> Option<()> {
    let powers = by_layer(trained, |norms| norms.gradient.map(f32::log10));
    let all = || powers.iter().flatten().map(|point| point.mean);
    let low = all().reduce(f64::min)?.floor();
    let y = [low, all().fold(low + 1.0, f64::max).ceil()];
    let ticks: Vec<_> = (y[0] as i32..=y[1] as i32)
        .step_by(((y[1] - y[0]) as usize).div_ceil(MAX_POWERS))
        .map(|power| (power.into(), text::tick(10f64.powi(power))))
        .collect();
    let panel = Panel { y, ..panel };
    lines::rule(page, &panel, &ticks);
    lines::plot(page, &panel, &powers, y);
    page.y_axis(
        &panel,
        &message!("figure-gradient-norm").to_string(),
        &ticks,
    );
    Some(())
}
