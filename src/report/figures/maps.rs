//! Decision maps.

use super::MAX_CLASSES;
use super::svg::{self, Panel, SIDE, Svg, grid};
use crate::data::profile::Moments;
use crate::probe::map::Map;
use crate::probe::plane::Plane;
use crate::report::Run;
use crate::report::plot;
use crate::score::Answer;
use crate::text;
use crate::words::{joined, message};

/// The classes' markers after the first, which is a disc: their corners, their turn in degrees,
/// and for stars how far their inner corners reach. With 10 colours, 110 classes look different.
const SHAPES: [(u32, f64, Option<f64>); 10] = [
    (3, 0.0, None),
    (4, 45.0, None),
    (4, 0.0, None),
    (3, 180.0, None),
    (5, 0.0, Some(0.5)),
    (4, 45.0, Some(0.45)),
    (3, 90.0, None),
    (4, 0.0, Some(0.45)),
    (3, 270.0, None),
    (6, 0.0, Some(0.55)),
];

/// What colours stand for.
enum Palette {
    Classes(Vec<String>),
    Values(Moments),
}

impl Palette {
    fn colour(&self, answer: f32) -> String {
        match self {
            Self::Classes(_) => {
                let [red, green, blue] = plot::class_colour(answer as usize);
                format!("#{red:02x}{green:02x}{blue:02x}")
            }
            // In steps, so that neighbouring pixels merge into one rectangle.
            Self::Values(Moments { low, high, .. }) => {
                svg::ramp(((answer - low) / (high - low) * 16.0).round() / 16.0)
            }
        }
    }

    /// A point in its answer's colour, and in its class's shape.
    fn mark(&self, page: &mut Svg, (x, y): (f64, f64), radius: f64, answer: f32, edge: &str) {
        let style = format!(
            r#"fill="{}" stroke="{edge}" stroke-width="0.7""#,
            self.colour(answer)
        );
        let shape = (answer as usize % (SHAPES.len() + 1)).checked_sub(1);
        let Some(shape) = shape.filter(|_| matches!(self, Self::Classes(_))) else {
            return page.dot((x, y), radius, &style);
        };
        let (corners, turn, inner) = SHAPES[shape];
        // A polygon must reach further than a disc to look as large.
        let corner = |half_steps: u32| {
            let reach = 1.4
                * radius
                * if half_steps.is_multiple_of(2) {
                    1.0
                } else {
                    inner?
                };
            let (sine, cosine) = (turn + 180.0 * f64::from(half_steps) / f64::from(corners))
                .to_radians()
                .sin_cos();
            Some((x + reach * sine, y - reach * cosine))
        };
        page.line((0..=2 * corners).filter_map(corner), &style);
    }

    /// Each label with the answer whose colour it explains.
    fn keys(&self) -> Vec<(String, f32)> {
        match self {
            Self::Classes(names) => names.iter().cloned().zip((0u16..).map(f32::from)).collect(),
            Self::Values(Moments { low, high, .. }) => (0..5u8)
                .map(|step| low + (high - low) * f32::from(step) / 4.0)
                .map(|value| (text::tick(value.into()), value))
                .collect(),
        }
    }
}

pub fn maps(run: &Run, plane: &Plane, maps: &[(usize, Map)]) -> String {
    let (panels, width, bottom) = grid(maps.len(), (SIDE, SIDE), (64.0, 44.0));
    let palette = match &run.header.data.classes {
        Some(classes) => Palette::Classes(classes.keys().take(MAX_CLASSES).cloned().collect()),
        None => Palette::Values(Moments::of(
            maps.iter()
                .flat_map(|(_, map)| map.marks.iter().map(|mark| mark.truth)),
        )),
    };
    let [x, y] = plane.axes.each_ref().map(|axis| axis.range.map(f64::from));
    let mut page = Svg::default();
    for (panel, (model, map)) in panels.into_iter().zip(maps) {
        regions(&mut page, &panel, map, &palette);
        marks(&mut page, &panel, map, &palette);
        let names = [0, 1].map(|i| {
            let name = &plane.axes[i].name;
            match map.ignores[i] {
                true => message!("figure-ignored", name).to_string(),
                false => name.clone(),
            }
        });
        let aside = if map.is_projection {
            format!(" ({})", message!("maps-projected"))
        } else {
            String::new()
        };
        page.model_title(&panel, run, *model, &aside);
        page.axes(
            &Panel { x, y, ..panel },
            [&names[0], &names[1]],
            &svg::ticks(x),
        );
    }
    let (labels, answers): (Vec<_>, Vec<_>) = palette.keys().into_iter().unzip();
    let bottom = page.legend(bottom, width, &labels, |page, i, (x, y)| {
        palette.mark(page, (x + 16.0, y), 5.0, answers[i], "none")
    });
    page.finish(width, bottom, &maps_caption(run, plane, maps))
}

fn regions(page: &mut Svg, panel: &Panel, map: &Map, palette: &Palette) {
    let style = |pixel: usize| {
        let strength = match (map.answers.answers[pixel], palette) {
            (Answer::Abstained, _) => return None,
            (Answer::Fallback, _) => 0.1,
            (_, Palette::Values(_)) => 0.7,
            _ => 0.1 + (map.answers.confidence(pixel).powi(2) * 10.0).round() * 0.04,
        };
        let fill = palette.colour(map.answers.answer(pixel)?);
        Some(format!(
            r#"fill="{fill}" fill-opacity="{strength:.2}" shape-rendering="crispEdges""#
        ))
    };
    let (across, down) = (SIDE / map.width as f64, SIDE / map.height as f64);
    for row in 0..map.height {
        let styles: Vec<_> = (0..map.width)
            .map(|column| style(row * map.width + column))
            .collect();
        let mut column = 0.0;
        for run in styles.chunk_by(|a, b| a == b) {
            if let Some(style) = &run[0] {
                let corner = (panel.left + column * across, panel.top + row as f64 * down);
                page.rect(corner, (run.len() as f64 * across, down), style);
            }
            column += run.len() as f64;
        }
    }
}

fn marks(page: &mut Svg, panel: &Panel, map: &Map, palette: &Palette) {
    for mark in &map.marks {
        let at = panel.at(mark.at[0].into(), mark.at[1].into());
        let (radius, edge) = if mark.is_test {
            (3.0, "#111")
        } else {
            (2.0, "white")
        };
        palette.mark(page, at, radius, mark.truth, edge);
        if mark.is_test && matches!(palette, Palette::Classes(_)) && mark.answer != Some(mark.truth)
        {
            page.dot(at, 5.5, r##"fill="none" stroke="#111" stroke-width="1.1""##);
        }
    }
}

fn maps_caption(run: &Run, plane: &Plane, maps: &[(usize, Map)]) -> String {
    let shows = |answer| {
        maps.iter()
            .any(|(_, map)| map.answers.answers.contains(&answer))
    };
    let colours = match run.header.data.classes {
        Some(_) => message!("figure-maps-classes"),
        None => message!("figure-maps-values", target = run.header.data.target),
    };
    let sentences = [
        Some(message!("figure-maps-split")),
        Some(colours),
        shows(Answer::Abstained).then(|| message!("figure-maps-empty")),
        shows(Answer::Fallback).then(|| message!("figure-maps-borrowed")),
        plane.holds_others.then(|| message!("figure-maps-held")),
    ];
    svg::caption(run, joined(sentences.into_iter().flatten(), " "))
}
