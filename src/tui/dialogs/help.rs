//! The keys of the view on screen, and those that work everywhere.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::window;
use crate::tui::canvas::{Canvas, columns, height, width};
use crate::tui::keys::{Scope, TABLE};
use crate::tui::tab::Tab;
use crate::tui::theme;
use crate::words::{Message, message};

const COLUMN: usize = 38;
const LABEL: usize = 8;

fn entries(belongs: impl Fn(Scope) -> bool) -> Vec<Line<'static>> {
    let listed = TABLE
        .iter()
        .filter(|binding| belongs(binding.scope) && !binding.help.is_empty());
    listed
        .map(|binding| {
            Line::from(vec![
                theme::ACCENT.bold(format!("{:LABEL$}", binding.name())),
                theme::plain(Message::named(binding.help)),
            ])
        })
        .collect()
}

/// Each row has one entry, or two side by side where they fit.
fn table(tab: Tab, area: Rect) -> Vec<Vec<Line<'static>>> {
    let heading = |words: String| vec![theme::bold(words).into()];
    let general =
        entries(|scope| matches!(scope, Scope::AnyView | Scope::Always | Scope::UnlessTyping));
    let tall = general
        .len()
        .div_ceil(if width(area) >= 2 * COLUMN + 4 { 2 } else { 1 });
    let own = entries(|scope| scope == Scope::View(tab))
        .into_iter()
        .map(|entry| vec![entry]);
    let general = (0..tall).map(|row| general.iter().skip(row).step_by(tall).cloned().collect());
    [heading(tab.name().to_string())]
        .into_iter()
        .chain(own)
        .chain([Vec::new(), heading(message!("keys-everywhere").to_string())])
        .chain(general)
        .collect()
}

pub fn hidden_lines(tab: Tab, area: Rect) -> usize {
    (table(tab, area).len() + 2).saturating_sub(height(area))
}

pub fn draw(canvas: &mut Canvas, area: Rect, tab: Tab, scroll: usize) {
    let table = table(tab, area);
    let detail = if scroll < hidden_lines(tab, area) {
        message!("more-below").to_string()
    } else {
        String::new()
    };
    let inside = window(
        canvas,
        area,
        theme::title(message!("keys-title"), detail),
        [2 * COLUMN, table.len()],
    );
    for (row, entries) in table.into_iter().skip(scroll).enumerate() {
        for (i, entry) in entries.into_iter().enumerate() {
            canvas.line(columns(inside, i * COLUMN, usize::MAX), row, entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Language;

    #[test]
    fn no_entry_runs_into_the_next_column() {
        let table = || table(Tab::Overview, Rect::new(0, 0, 80, 24));
        for row in Language::all().flat_map(|language| language.speak(table)) {
            if let [left, right] = &row[..] {
                assert!(
                    left.width() < COLUMN && right.width() <= COLUMN,
                    "{left} {right}"
                );
            }
        }
    }
}
