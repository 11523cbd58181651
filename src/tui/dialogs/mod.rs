//! What opens over a view and takes the keys until it is closed.

mod export;
mod help;
mod new_name;
mod open;
mod question;
mod save_as;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

pub use export::Export;
pub use question::Question;
pub use save_as::SaveAs;

use self::new_name::NewName;
use self::open::Open;
use super::app::Desk;
use super::canvas::{Canvas, Targets, columns, height, rows, width};
use super::keys::{self, Action, Scope};
use super::theme;

pub enum Dialog {
    /// Scrolled by this many lines.
    Help(usize),
    Open(Open),
    Export(Export),
    SaveAs(SaveAs),
    Question(Question),
}

impl Dialog {
    pub fn scope(&self) -> Scope {
        match self {
            Self::Help(_) => Scope::Help,
            Self::Question(_) => Scope::Question,
            Self::Open(_) | Self::Export(_) | Self::SaveAs(_) => Scope::Form,
        }
    }

    pub fn edit_field(&mut self, edit: impl FnOnce(&mut String)) {
        match self {
            Self::Open(open) => open.edit_filter(edit),
            Self::Export(export) => edit(export.field()),
            Self::SaveAs(save) => edit(&mut save.name.text),
            Self::Help(_) | Self::Question(_) => {}
        }
    }
}

pub fn act(desk: &mut Desk, action: Action) {
    let Some(mut dialog) = desk.dialog.take().filter(|_| action != Action::Back) else {
        return;
    };
    let by = match action {
        Action::Move(_, by) | Action::NextPane(by) => by,
        _ => 0,
    };
    match (&mut dialog, action) {
        (Dialog::Question(question), Action::Enter) => return question.accept(desk),
        (Dialog::Open(open), Action::Enter) => return open.accept(desk),
        (Dialog::Export(export), Action::Enter) => match export.accept(desk) {
            Ok(()) => return,
            Err(error) => desk.complain(error),
        },
        (Dialog::SaveAs(save), Action::Enter) => match save.accept(desk) {
            Ok(()) => return,
            Err(error) => desk.complain(error),
        },
        (_, Action::Discard) => dialog.edit_field(String::clear),
        (Dialog::Open(open), Action::Pick(place)) => open.selected = place,
        (Dialog::Open(open), _) => open.step(by),
        (Dialog::Export(export), Action::Pick(place)) => export.chosen = place,
        (Dialog::Export(export), _) => export.chosen = keys::cycle(export.chosen, by, 2),
        (Dialog::Help(scroll), _) => *scroll = scroll.saturating_add_signed(by),
        _ => {}
    }
    desk.dialog = Some(dialog);
}

pub fn prepare(desk: &mut Desk, area: Rect) {
    let (folder, effects) = (&desk.surroundings.folder, &mut desk.effects);
    match &mut desk.dialog {
        Some(Dialog::Open(open)) => open.prepare(folder, effects),
        Some(Dialog::Export(export)) => {
            (export.names.iter_mut()).for_each(|name| name.prepare(folder, effects))
        }
        Some(Dialog::SaveAs(save)) => save.name.prepare(folder, effects),
        Some(Dialog::Help(scroll)) => *scroll = (*scroll).min(help::hidden_lines(desk.tab, area)),
        _ => {}
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, desk: &Desk) {
    let Some(dialog) = &desk.dialog else { return };
    canvas.targets = Targets::default();
    canvas.buffer.set_style(area, Modifier::DIM);
    match dialog {
        Dialog::Help(scroll) => help::draw(canvas, area, desk.tab, *scroll),
        Dialog::Open(open) => open.draw(canvas, area),
        Dialog::Export(export) => export.draw(canvas, area, &desk.session),
        Dialog::SaveAs(save) => save.draw(canvas, area),
        Dialog::Question(question) => question.draw(canvas, area, desk),
    }
}

/// Clears and frames room for this much text in the middle of `area`, or as much as fits.
fn window(canvas: &mut Canvas, area: Rect, title: Line, [wide, tall]: [usize; 2]) -> Rect {
    let (wide, tall) = (wide + 4, tall + 2);
    let frame = columns(
        rows(area, height(area).saturating_sub(tall) / 2, tall),
        width(area).saturating_sub(wide) / 2,
        wide,
    );
    canvas.clear(frame);
    canvas.frame(frame, title, true).inner(Margin::new(1, 0))
}

/// One line of input. A long text shows its end, where the cursor is.
fn field(canvas: &mut Canvas, area: Rect, text: &str, has_cursor: bool) {
    let fits = |&(start, _): &(usize, char)| Span::raw(&text[start..]).width() + 3 <= width(area);
    let start = text
        .char_indices()
        .rev()
        .take_while(fits)
        .last()
        .map_or(text.len(), |(start, _)| start);
    let line = match has_cursor {
        true => vec![
            theme::ACCENT.bold("▸ "),
            theme::bold(&text[start..]),
            Span::styled(" ", Modifier::REVERSED),
        ],
        false => vec![theme::muted(format!("  {}", &text[start..]))],
    };
    canvas.line(area, 0, line);
}

/// The path that a field names.
fn path_of(name: &str, desk: &Desk) -> crate::Result<std::path::PathBuf> {
    if name.trim().is_empty() {
        crate::error::fail!("type a name first, or press Esc");
    }
    Ok(crate::data::format::locate(
        name.trim(),
        &desk.surroundings.folder,
    ))
}
