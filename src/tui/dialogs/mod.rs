//! What opens over a view and takes the keys until it is closed.

mod axis;
mod course;
mod drawing;
mod export;
mod formula;
mod glossary;
mod help;
mod letters;
mod new_name;
mod open;
mod palette;
mod question;
mod save_as;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use self::save_as::SaveAs;
use super::state::{Prompt, Question};
pub use drawing::Drawing;
pub use export::Export;
pub use open::Open;
pub use palette::Palette;

use self::axis::AxisSearch;
use self::new_name::NewName;
use super::canvas::{Canvas, Targets, columns, height, rows, width};
use super::keys::{self, Action, Scope};
use super::state::State;
use super::theme;
use crate::config::builtin;

pub enum Dialog {
    /// Scrolled by this many lines.
    Help(usize),
    Open(Open),
    Palette(Box<Palette>),
    /// With the position of the selected lesson.
    Course(usize),
    Axis(AxisSearch),
    Export(Box<Export>),
    SaveAs(SaveAs),
    Question(Question),
    Glossary(glossary::Glossary),
    /// Every control, each with the letter that picks it.
    Letters,
    Drawing(Box<Drawing>),
    Formula(Box<formula::Formula>),
}

impl Dialog {
    pub fn prompted(prompt: Prompt, state: &mut State) -> Option<Self> {
        Some(match prompt {
            Prompt::Formula => {
                let Some(formula) = formula::Formula::new(state) else {
                    state.say(crate::words::message!("formula-none-to-edit"));
                    return None;
                };
                Self::Formula(Box::new(formula))
            }
            Prompt::Axis(which) => Self::Axis(AxisSearch::new(state, which)),
            Prompt::Question(question) => Self::Question(question),
            Prompt::Drawing => Self::Drawing(Box::new(Drawing::new())),
            Prompt::SaveAs { then_edit } => Self::SaveAs(SaveAs::new(state, then_edit)),
        })
    }

    pub fn scope(&self) -> Scope {
        match self {
            Self::Help(_) => Scope::Help,
            Self::Question(_) => Scope::Question,
            Self::Letters => Scope::Letters,
            Self::Course(_) => Scope::Course,
            Self::Drawing(drawing) if drawing.name.is_none() => Scope::Drawing,
            Self::Drawing(_) | Self::Glossary(_) | Self::Axis(_) | Self::Palette(_) => Scope::Form,
            Self::Open(_) | Self::Export(_) | Self::SaveAs(_) | Self::Formula(_) => Scope::Form,
        }
    }

    pub fn edit_field(&mut self, edit: impl FnOnce(&mut String)) {
        match self {
            Self::Open(open) => open.edit_filter(edit),
            Self::Axis(search) => search.edit_filter(edit),
            Self::Palette(palette) => palette.edit_filter(edit),
            Self::Formula(formula) => formula.edit(edit),
            Self::Export(export) => edit(export.field()),
            Self::SaveAs(save) => edit(&mut save.name.text),
            Self::Glossary(glossary) => glossary.edit_filter(edit),
            Self::Drawing(drawing) => drawing
                .name
                .as_mut()
                .map_or((), |name| edit(&mut name.text)),
            Self::Help(_) | Self::Question(_) | Self::Letters | Self::Course(_) => {}
        }
    }
}

/// Returns the dialog unless it has closed.
pub fn act(mut dialog: Dialog, state: &mut State, action: Action) -> Option<Dialog> {
    let by = match action {
        Action::Move(_, by) | Action::NextPane(by) => by,
        _ => 0,
    };
    match (&mut dialog, action) {
        (Dialog::Drawing(drawing), _) => return drawing.act(state, action).then_some(dialog),
        (Dialog::Letters, Action::Pick(control)) => {
            state.pick_control(control);
            return None;
        }
        (_, Action::Back) => return None,
        (_, Action::Enter) => match accept(&dialog, state) {
            Ok(()) => return None,
            Err(error) => state.complain(error),
        },
        (_, Action::Discard) => dialog.edit_field(String::clear),
        (Dialog::Open(open), Action::Pick(place)) => open.selected = place,
        (Dialog::Open(open), _) => open.step(by),
        (Dialog::Palette(palette), Action::Pick(place)) => palette.selected = place,
        (Dialog::Palette(palette), _) => palette.step(by),
        (Dialog::Course(selected), Action::Pick(place)) => *selected = place,
        (Dialog::Course(selected), _) => {
            *selected = keys::step(*selected, by, builtin::course().len())
        }
        (Dialog::Axis(search), Action::Pick(place)) => search.selected = place,
        (Dialog::Axis(search), _) => search.step(by),
        (Dialog::Export(export), Action::Pick(place)) => export.chosen = place,
        (Dialog::Export(export), _) => {
            export.chosen = keys::cycle(export.chosen, by, export.names.len())
        }
        (Dialog::Formula(formula), _) => formula.step(by),
        (Dialog::Glossary(glossary), _) => glossary.scroll(by),
        (Dialog::Help(scroll), _) => *scroll = scroll.saturating_add_signed(by),
        _ => {}
    }
    Some(dialog)
}

fn accept(dialog: &Dialog, state: &mut State) -> crate::Result<()> {
    match dialog {
        Dialog::Question(question) => question.accept(state),
        Dialog::Open(open) => open.accept(state),
        Dialog::Axis(search) => search.accept(state)?,
        Dialog::Palette(palette) => palette.accept(state)?,
        Dialog::Course(place) => state.resume_lesson(builtin::course()[*place]),
        Dialog::Formula(formula) => formula.accept(state)?,
        Dialog::Export(export) => export.accept(state)?,
        Dialog::SaveAs(save) => save.accept(state)?,
        Dialog::Help(_) | Dialog::Glossary(_) | Dialog::Letters | Dialog::Drawing(_) => {}
    }
    Ok(())
}

/// The control that this key picks.
pub fn lettered(character: char) -> Option<usize> {
    letters::LETTERS.find(character)
}

pub fn prepare(dialog: &mut Dialog, state: &mut State, area: Rect) {
    let (folder, effects) = (&state.environment.folder, &mut state.effects);
    match dialog {
        Dialog::Open(open) => open.prepare(folder, effects),
        Dialog::Export(export) => {
            (export.names.iter_mut()).for_each(|name| name.prepare(folder, effects))
        }
        Dialog::SaveAs(save) => save.name.prepare(folder, effects),
        Dialog::Drawing(drawing) => drawing.prepare(state, area),
        Dialog::Palette(palette) => palette.prepare(state),
        Dialog::Help(scroll) => *scroll = (*scroll).min(help::hidden_lines(state.tab, area)),
        _ => {}
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, dialog: &Dialog, state: &State) {
    canvas.targets = Targets::default();
    let behind: String = canvas
        .buffer
        .content
        .iter()
        .map(|cell| cell.symbol())
        .collect();
    canvas.buffer.set_style(area, Modifier::DIM);
    match dialog {
        Dialog::Help(scroll) => help::draw(canvas, area, state.tab, *scroll),
        Dialog::Open(open) => open.draw(canvas, area),
        Dialog::Axis(search) => search.draw(canvas, area),
        Dialog::Palette(palette) => palette.draw(canvas, area),
        Dialog::Course(selected) => course::draw(canvas, area, state, *selected),
        Dialog::Export(export) => export.draw(canvas, area, state),
        Dialog::SaveAs(save) => save.draw(canvas, area),
        Dialog::Glossary(glossary) => glossary.draw(canvas, area, &behind),
        Dialog::Formula(formula) => formula.draw(canvas, area),
        Dialog::Letters => letters::draw(canvas, area, state),
        Dialog::Drawing(drawing) => drawing.draw(canvas, area, state),
        Dialog::Question(question) => question.draw(canvas, area, state),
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
fn path_of(name: &str, state: &State) -> crate::Result<std::path::PathBuf> {
    if name.trim().is_empty() {
        crate::error::fail!("type-a-name");
    }
    Ok(crate::data::format::locate(
        name.trim(),
        &state.environment.folder,
    ))
}
