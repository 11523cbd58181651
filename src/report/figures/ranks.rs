//! A study's critical-difference diagram.

use super::svg::{Panel, Svg, colour, fitted_among, width_of};
use crate::report::study::StudyReport;
use crate::words::{counted, message};

const MAX_MODELS: usize = 40;
const AXIS: f64 = 360.0;
const WIDEST_NAME: f64 = 220.0;
const INK: &str = r##"stroke="#444""##;

/// Mean ranks on one axis, with a bar under each group that does not differ clearly. `None` until
/// two models have ranks.
pub fn critical_difference(report: &StudyReport) -> Option<String> {
    let standings = &report.standings;
    let (mut order, count) = (standings.order(), standings.models.len());
    order.truncate(MAX_MODELS);
    if order.len() < 2 {
        return None;
    }
    let name = |model| fitted_among(&standings.models, model, WIDEST_NAME);
    let margin = 64.0
        + order
            .iter()
            .map(|&model| width_of(&name(model)))
            .fold(40.0, f64::max);
    let axis = Panel {
        x: [1.0, count as f64],
        ..Panel::new((margin, 56.0), (AXIS, 0.0))
    };
    let (mut svg, top, width) = (Svg::default(), axis.top, 2.0 * margin + AXIS);
    let x_of = |model: usize| axis.at(standings.mean_ranks[model], 0.0).0;
    svg.text(
        (width / 2.0, top - 32.0),
        "middle",
        "",
        &message!("ranks-axis").to_string(),
    );
    svg.line([(margin, top), (margin + AXIS, top)], INK);
    for rank in (1..=count).step_by(count.div_ceil(12)) {
        let (x, _) = axis.at(rank as f64, 0.0);
        svg.line([(x, top - 5.0), (x, top)], INK);
        svg.text((x, top - 10.0), "middle", "", &rank.to_string());
    }

    let mut groups = standings.groups();
    groups.retain(|group| group.start + 1 < order.len() && !standings.has_too_few());
    let (first_line, left) = (
        top + 32.0 + 9.0 * groups.len() as f64,
        order.len().div_ceil(2),
    );
    for (place, &model) in order.iter().enumerate() {
        let (line, side, anchors) = match place < left {
            true => (place, -1.0, ["end", "start"]),
            false => (order.len() - 1 - place, 1.0, ["start", "end"]),
        };
        let (x, y) = (x_of(model), first_line + 22.0 * line as f64);
        let end = width / 2.0 + side * (AXIS / 2.0 + 36.0);
        let stroke = format!(r#"stroke="{}" stroke-width="1.5""#, colour(model));
        svg.line([(x, top), (x, y), (end, y)], &stroke);
        svg.dot((x, top), 3.5, &format!(r#"fill="{}""#, colour(model)));
        svg.text((end + side * 6.0, y + 4.0), anchors[0], "", &name(model));
        let rank = format!("{:.2}", standings.mean_ranks[model]);
        svg.text(
            (end, y - 4.0),
            anchors[1],
            r##"font-size="11" fill="#555""##,
            &rank,
        );
    }
    for (i, group) in groups.iter().enumerate() {
        let (y, last) = (top + 14.0 + 9.0 * i as f64, group.end.min(order.len()) - 1);
        let ends = [
            (x_of(order[group.start]) - 4.0, y),
            (x_of(order[last]) + 4.0, y),
        ];
        svg.line(
            ends,
            r##"stroke="#111" stroke-width="4" stroke-linecap="round""##,
        );
    }
    Some(svg.finish(
        width,
        first_line + 22.0 * left as f64 + 14.0,
        &caption(report, order.len()),
    ))
}

fn caption(report: &StudyReport, shown: usize) -> String {
    let (standings, name) = (&report.standings, report.run.title());
    let data_sets = counted("data-sets", standings.counted);
    let mut sentences = vec![message!("ranks-caption", data_sets)];
    match standings.has_too_few() {
        true => sentences.extend(standings.verdict(false)),
        false if standings.friedman.is_none() => sentences.push(message!("ranks-bar-of-two")),
        false => sentences.push(message!("ranks-bars")),
    }
    sentences.extend((shown < standings.models.len()).then(|| message!("ranks-best-shown", shown)));
    let has_cautions = report
        .notices
        .iter()
        .any(|notice| notice.undermines_verdict);
    sentences.extend(has_cautions.then(|| message!("ranks-cautions")));
    let sentence = crate::words::joined(sentences, " ");
    let sentence = if report.run.is_whole() {
        sentence
    } else {
        message!("provisional", sentence)
    };
    let stop = if name.ends_with(['.', '?', '!']) {
        ""
    } else {
        "."
    };
    format!("{name}{stop} {sentence}")
}
