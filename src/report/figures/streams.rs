//! Accuracy stage by stage.

use super::lines::{self, chart};
use super::svg::{self, Panel, SIDE, Svg, grid};
use crate::report::streams::StageReport;
use crate::report::{Run, table};
use crate::score::Metric;
use crate::words::{Message, joined, message};

/// Narrower cells have no room for their figure.
const NARROWEST_LABELLED: f64 = 22.0;

fn names(run: &Run, models: impl Iterator<Item = usize>) -> Vec<String> {
    models.map(|model| run.name(model).to_string()).collect()
}

/// One chart of all the models, and then each one's table. `None` if no model has one.
pub fn stages(run: &Run, models: &[usize]) -> Option<String> {
    let of = |&model: &usize| Some((model, run.stages(model)?));
    let all: Vec<(usize, StageReport)> = models.iter().filter_map(of).collect();
    let (count, mut page) = (all.first()?.1.classes.len(), Svg::default());
    let (panels, width, bottom) = grid(1 + all.len(), (SIDE, SIDE), (64.0, 46.0));
    let (x, ticks) = ([0.5, count as f64 + 0.5], lines::counting_ticks(count));
    let [after, on] =
        [message!("heading-after-stage"), message!("figure-on-stage")].map(String::from);
    let so_far = Vec::from_iter(all.iter().map(|&(model, _)| run.accuracy_so_far(model)));
    let panel = chart(&mut page, Panel { x, ..panels[0] }, &so_far, [0.0, 1.0]);
    page.title(&panel, &message!("stages-so-far").to_string());
    page.axes(
        &panel,
        [&after, &Metric::Accuracy.label().to_string()],
        &ticks,
    );
    for ((model, stages), &panel) in all.iter().zip(&panels[1..]) {
        let panel = Panel {
            x,
            y: [x[1], x[0]],
            ..panel
        };
        cells(&mut page, &panel, stages);
        let forgetting = (stages.forgetting.mean).map(|mean| {
            format!(
                " · {}",
                message!("forgets", mean = table::figure(Metric::Accuracy, mean))
            )
        });
        page.model_title(&panel, run, *model, &forgetting.unwrap_or_default());
        page.axes(&panel, [&on, ""], &ticks);
        page.y_axis(&panel, &after, &ticks);
    }
    let labels = names(run, all.iter().map(|&(model, _)| model));
    let bottom = lines::legend(&mut page, bottom + 4.0, width, &labels);
    let named = (0..count).filter(|_| count <= 10).map(|stage| {
        Message::verbatim(format!("({})", svg::fitted(&all[0].1.label(stage), 200.0)))
    });
    let spread = lines::spread_caption(run, all.len());
    let caption = joined(
        [
            message!("figure-stages-caption", spread),
            joined(named, " → "),
        ],
        " ",
    );
    Some(page.finish(width, bottom, &svg::caption(run, caption)))
}

fn cells(page: &mut Svg, panel: &Panel, stages: &StageReport) {
    let side = SIDE / stages.classes.len() as f64;
    for (i, row) in stages.accuracy.iter().enumerate() {
        for (j, score) in row.iter().enumerate().take(i + 1) {
            let Some(score) = *score else { continue };
            let (left, top) = (panel.left + side * j as f64, panel.top + side * i as f64);
            page.rect(
                (left, top),
                (side, side),
                &format!(r#"fill="{}""#, svg::ramp(score as f32)),
            );
            if side >= NARROWEST_LABELLED {
                let style = format!(
                    r#"font-size="11" fill="{}""#,
                    if score < 0.6 { "white" } else { "#111" }
                );
                let middle = (left + side / 2.0, top + side / 2.0 + 4.0);
                page.text(middle, "middle", &style, &table::whole_percent(score));
            }
        }
    }
}
