//! What the screen says before there is a run, and while data is read or a run is exported.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, Targets, cut_left, cut_top, height, width};
use super::layout::padded;
use super::look::Look;
use super::state::State;
use super::theme;
use super::widgets::bars;
use crate::system::progress::Progress;
use crate::text;
use crate::words::message;

const WIDEST_METER: usize = 40;

/// The whole screen, until the first data is there.
pub fn draw(label: &str, progress: &Progress, look: Look, buffer: &mut Buffer) {
    let area = buffer.area;
    let mut canvas = Canvas {
        buffer,
        look,
        targets: Targets::default(),
        focus: 0,
        focused_frame: None,
    };
    canvas.line(padded(area), 0, theme::ACCENT.bold("hebblab"));
    let body = cut_top(area, 1).1;
    canvas.explain(body, &message!("reading-first", label).to_string());
    let below = cut_top(body, height(body) / 2 + 1).1;
    if let Some(share) = progress.share() {
        let meter = bars::meter(share, WIDEST_METER.min(width(area) / 2), theme::ACCENT);
        canvas.line_centred(below, 0, Line::from_iter(meter));
    }
    let seconds = progress.look(|_, began| began.elapsed().as_secs());
    if let Some(seconds @ 1..) = seconds {
        canvas.line_centred(below, 1, theme::muted(format!("{seconds} s")));
    }
    look.adapt(buffer);
}

/// In place of the header and the tabs, while the first data is refused.
pub fn header(canvas: &mut Canvas, area: Rect, state: &State) {
    let status = aside(state).unwrap_or_else(|| message!("nothing-runs-yet").into());
    let status = canvas.line_at_right(area, 0, theme::WARNING.bold(status));
    let room = cut_left(area, width(area).saturating_sub(width(status) + 2)).0;
    let name = theme::bold(&state.document.saved.label);
    canvas.line(room, 0, vec![theme::ACCENT.bold("hebblab  "), name]);
}

/// Beside the tabs, for work that has lasted long enough to be worth cancelling.
pub fn aside(state: &State) -> Option<String> {
    let percent = |share: f64| text::percent((share * 100.0).floor() / 100.0);
    if let Some(export) = &state.export {
        let share = export.share().map_or("…".to_string(), percent);
        return Some(message!("export-progress", share).into());
    }
    let is_long = (state.reading).look(|_, began| began.elapsed().as_millis() > 300)?;
    (is_long && state.pending_load.is_some()).then(|| match state.reading.share() {
        Some(share) => message!("reading-progress", share = percent(share)).into(),
        None => message!("reading-cancellable").into(),
    })
}
