//! The features that matter most, as bars.

use super::svg::{self, Panel, Svg, grid};
use crate::report::Run;
use crate::report::importance::Importance;
use crate::report::plot::round_ticks;
use crate::text;
use crate::words::{Message, message};

const BAR: f64 = 17.0;
const PANEL_WIDTH: f64 = 190.0;
const WIDEST_NAME: f64 = 170.0;
const MAX_CLASSES: usize = 12;

/// Each model's top features. `None` if no model has any.
pub fn importance(run: &Run, models: &[usize]) -> Option<String> {
    let of = |&model: &usize| (run.name(model).to_string(), run.importance(model).overall);
    let mut lists = Vec::from_iter(models.iter().map(of));
    lists.retain(|(_, features)| features.iter().any(|own| own.mean != 0.0));
    let axis = message!("importance-axis", metric = run.ranking().label());
    bars(
        run,
        &lists,
        12,
        axis,
        message!("figure-importance-caption", scheme = run.header.scheme()),
    )
}

/// The leader's top features for each class.
pub fn importance_by_class(run: &Run) -> Option<String> {
    let leader = *run.ranked_models().first()?;
    let names = run.header.data.class_names().into_iter().map(String::from);
    let lists = Vec::from_iter(names.zip(run.importance(leader).by_class).take(MAX_CLASSES));
    let caption = message!(
        "figure-importance-by-class-caption",
        name = run.name(leader),
        scheme = run.header.scheme()
    );
    bars(run, &lists, 6, message!("importance-class-axis"), caption)
}

/// The panels share their scale, so that their bars can be compared.
fn bars(
    run: &Run,
    lists: &[(String, Vec<Importance>)],
    most: usize,
    axis: Message,
    caption: Message,
) -> Option<String> {
    let shown = || {
        lists
            .iter()
            .flat_map(|(_, features)| features.iter().take(most))
    };
    let count = lists
        .iter()
        .map(|(_, features)| features.len().min(most))
        .max()
        .filter(|&count| count > 0)?;
    let margin = shown()
        .map(|own| svg::width_of(&own.label()))
        .fold(40.0, f64::max)
        .min(WIDEST_NAME);
    let low = shown().map(|own| own.mean - own.sd).fold(0.0, f64::min);
    let high = shown().map(|own| own.mean + own.sd).fold(0.0, f64::max);
    let ticks = round_ticks(0.0, high, 4);
    let x = [low, ticks[ticks.len() - 1]];
    let ticks = Vec::from_iter(ticks.into_iter().map(|tick| (tick, text::tick(tick))));
    let (panels, width, bottom) = grid(
        lists.len(),
        (PANEL_WIDTH, BAR * count as f64),
        (margin + 24.0, 44.0),
    );
    let (mut page, titles) = (
        Svg::default(),
        Vec::from_iter(lists.iter().map(|(title, _)| title)),
    );
    for (i, (panel, (_, features))) in panels.into_iter().zip(lists).enumerate() {
        let panel = Panel { x, ..panel };
        let names = Vec::from_iter(features.iter().take(most).map(Importance::label));
        for (row, own) in features.iter().take(most).enumerate() {
            let (middle, at) = (panel.top + BAR * (row as f64 + 0.5), |value| {
                panel.at(value, 0.0).0
            });
            let (from, to) = (at(own.mean.min(0.0)), at(own.mean.max(0.0)));
            page.rect(
                (from, middle - 0.35 * BAR),
                (to - from, 0.7 * BAR),
                &format!(r#"fill="{}""#, svg::colour(i)),
            );
            page.line(
                [-own.sd, own.sd].map(|offset| (at(own.mean + offset), middle)),
                r##"stroke="#111""##,
            );
            page.text(
                (panel.left - 6.0, middle + 4.0),
                "end",
                "",
                &svg::fitted_among(&names, row, margin),
            );
        }
        page.title(&panel, &svg::fitted_among(&titles, i, PANEL_WIDTH));
        page.axes(&panel, [&axis.to_string(), ""], &ticks);
    }
    Some(page.finish(width, bottom + 4.0, &svg::caption(run, caption)))
}
