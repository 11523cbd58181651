//! What line charts have in common.

use super::svg::{self, Panel, Svg};
use crate::report::Run;
use crate::report::plot::{Spread, round_ticks};
use crate::score::Metric;
use crate::text;
use crate::words::{Message, counted, message};

/// More bands than this hide the lines.
const MAX_BANDS: usize = 6;
/// The size of a panel that stands beside another, where each starts, and their page's width.
pub const PAIR_SIZE: (f64, f64) = (320.0, 240.0);
pub const PAIR_LEFTS: [f64; 2] = [64.0, 464.0];
pub const PAIR_WIDTH: f64 = 810.0;

/// How far an axis of this metric may reach. R² has no floor, and a bad model's would hide the rest.
pub fn bounds(metric: Metric) -> [f64; 2] {
    match metric {
        Metric::R2 => [-1.0, 1.0],
        _ if metric.is_error() => [0.0, f64::MAX],
        _ => [0.0, 1.0],
    }
}

/// Dashes keep lines apart in black and white.
pub fn stroke(index: usize) -> String {
    let dashes = ["none", "7 3", "14 4", "9 3 2 3", "4 4"][index % 5];
    format!(
        r#"stroke="{}" stroke-width="1.8" stroke-linejoin="round" stroke-dasharray="{dashes}""#,
        svg::colour(index)
    )
}

pub fn legend(page: &mut Svg, top: f64, width: f64, labels: &[String]) -> f64 {
    page.legend(top, width, labels, |page, i, (x, y)| {
        page.line([(x, y), (x + 23.0, y)], &stroke(i))
    })
}

/// The name and the ticks of an axis that runs from the start of training to its end.
pub fn progress_axis() -> (String, Vec<(f64, String)>) {
    let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|x| (x, text::percent(x)));
    (message!("figure-progress").into(), ticks.into())
}

/// Fits the panel's y range to the points, within `floor` and `ceiling`, and rules it.
pub fn ruled<'a>(
    page: &mut Svg,
    mut panel: Panel,
    points: impl Iterator<Item = &'a Spread>,
    [floor, ceiling]: [f64; 2],
) -> Panel {
    let [low, high] = points.fold([f64::MAX, f64::MIN], |[low, high], point| {
        [
            low.min(point.mean - point.sd),
            high.max(point.mean + point.sd),
        ]
    });
    let [low, high] = [low.max(floor), high.min(ceiling)];
    let ticks = if low <= high {
        round_ticks(low, high, 5)
    } else {
        vec![0.0, 1.0]
    };
    // The margin keeps a line at 0 or 1 off the frame.
    let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
    let margin = 0.025 * (last - first);
    panel.y = [first - margin, last + margin];
    panel.y_ticks = Some([first, last]);
    rule(page, &panel, &svg::ticks([first, last]));
    panel
}

pub fn rule(page: &mut Svg, panel: &Panel, ticks: &[(f64, String)]) {
    for (tick, _) in ticks {
        page.line(panel.x.map(|x| panel.at(x, *tick)), r##"stroke="#e6e6e6""##);
    }
}

/// Draws the lines with their bands.
pub fn plot(page: &mut Svg, panel: &Panel, lines: &[Vec<Spread>], [floor, ceiling]: [f64; 2]) {
    for (i, line) in lines.iter().enumerate() {
        let edge = |sign: f64| {
            line.iter().map(move |point| {
                panel.at(
                    point.x,
                    (point.mean + sign * point.sd).clamp(floor, ceiling),
                )
            })
        };
        if lines.len() <= MAX_BANDS && line.iter().any(|point| point.sd > 0.0) {
            page.line(
                edge(1.0).chain(edge(-1.0).rev()),
                &format!(r#"fill="{}" fill-opacity="0.13""#, svg::colour(i)),
            );
        }
        page.line(edge(0.0), &stroke(i));
    }
}

/// What a line is the mean of, where `bands` lines want a band.
pub fn spread_caption(run: &Run, bands: usize) -> Message {
    let (fits, scheme) = (counted("fits", run.header.splits), run.header.scheme());
    match run.header.splits {
        1 => message!("figure-one-fit", scheme),
        _ if bands > MAX_BANDS => message!("figure-mean", fits, scheme),
        _ => message!("figure-mean-sd", fits, scheme),
    }
}

/// Ruled, with a dot at each point.
pub fn chart(page: &mut Svg, panel: Panel, lines: &[Vec<Spread>], bounds: [f64; 2]) -> Panel {
    let panel = ruled(page, panel, lines.iter().flatten(), bounds);
    plot(page, &panel, lines, bounds);
    for (i, line) in lines.iter().enumerate() {
        for point in line {
            page.dot(
                panel.at(point.x, point.mean),
                2.6,
                &format!(r#"fill="{}""#, svg::colour(i)),
            );
        }
    }
    panel
}

/// Whole numbers from 1, thinned until they fit.
pub fn counting_ticks(count: usize) -> Vec<(f64, String)> {
    ((1..=count)
        .step_by(count.div_ceil(10))
        .map(|number| (number as f64, number.to_string())))
    .collect()
}
