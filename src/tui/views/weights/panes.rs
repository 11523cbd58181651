//! The table of layers, and one layer's weights as a histogram.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Inside;
use crate::engine::POINTS;
use crate::model::Idle;

use crate::text;
use crate::tui::canvas::{Canvas, height, width};
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::views::digest::{Kind, LayerDigest};
use crate::tui::widgets::bars;
use crate::tui::widgets::listing::Listing;
use crate::words::{counted, message};

/// What the table takes beside its three sparklines.
const FIXED_COLUMNS: usize = 64;

pub fn layers(canvas: &mut Canvas, area: Rect, inside: &Inside, selected: usize) {
    let table = canvas.pane(area, 0, theme::title(message!("weights-layers"), ""));
    let spark_width = (width(table).saturating_sub(FIXED_COLUMNS) / 3).clamp(3, 25);
    let trend = |values: Vec<f32>| match values.last() {
        Some(&last) => Line::from(vec![
            theme::model(inside.model).paint(bars::growing_sparkline(&values, POINTS, spark_width)),
            theme::plain(format!(" {}", text::brief(last.into()))),
        ]),
        None => theme::muted(message!("weights-no-trend")).into(),
    };
    let headings = [
        message!("weights-layers"),
        message!("weights-count"),
        message!("weights-norm"),
        message!("weights-gradient"),
        message!("weights-update"),
        message!("weights-idle"),
    ]
    .map(String::from);
    let headings = headings.each_ref().map(String::as_str);
    let has_idle = inside.idle.iter().any(Option::is_some);
    let listing = Listing {
        headings: &headings[..5 + usize::from(has_idle)],
        numeric: 1..2,
        count: inside.layers.len(),
        selected,
        shows_selection: true,
        click: Action::Pick,
    };
    listing.draw(canvas, table, |i| {
        let layer = &inside.layers[i];
        let idle = inside.idle.get(i).copied().flatten().map(|(idle, share)| {
            let words = match idle {
                Idle::Dead => message!("idle-dead", share = text::percent(share)),
                Idle::Saturated => message!("idle-saturated", share = text::percent(share)),
            };
            (if share > 0.5 {
                theme::WARNING
            } else {
                theme::MUTED
            })
            .paint(words)
            .into()
        });
        let cells = [
            Line::raw(layer.name.clone()),
            Line::raw(text::count(layer.parameters)),
            trend(layer.trend(|norms| Some(norms.norm))),
            trend(layer.trend(|norms| norms.gradient)),
            trend(layer.trend(|norms| Some(norms.update))),
            idle.unwrap_or_default(),
        ];
        cells.into_iter().take(listing.headings.len()).collect()
    });
    let mut caption = Line::default();
    if inside.layers.len() > height(table) {
        let more = message!("weights-more-layers", extent = listing.extent(table));
        caption.extend([
            theme::ACCENT.paint(more),
            theme::muted(" · "),
            theme::muted(message!("weights-trends-short")),
        ]);
    } else {
        caption.push_span(theme::muted(message!("weights-trends")));
    }
    canvas.caption(area, caption);
}

pub fn histogram(canvas: &mut Canvas, area: Rect, layer: &LayerDigest, model: usize) {
    if layer.kind == Kind::Cells {
        let room = canvas.pane(
            area,
            2,
            theme::title(message!("weights-occupancy"), message!("weights-by-cell")),
        );
        bars::histogram(canvas, room, &layer.occupancy, |_| theme::model(model));
        return canvas.caption(
            area,
            theme::muted(message!(
                "view-range",
                low = "0",
                high = counted("rows", bars::largest(&layer.occupancy) as usize)
            )),
        );
    }
    let room = canvas.pane(area, 2, theme::title(message!("weights-histogram"), ""));
    bars::histogram(canvas, room, &layer.histogram, |place| {
        theme::MUTED.toward(
            theme::signed((place - 0.5).signum()),
            0.3 + (2.0 * place - 1.0).abs(),
        )
    });
    let end = text::brief(layer.largest.into());
    canvas.caption(
        area,
        theme::muted(message!("view-range", low = format!("-{end}"), high = end)),
    );
}
