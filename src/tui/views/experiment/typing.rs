//! Help with typing: completion, the meaning of the key under the cursor, indentation and undo.

use ratatui::text::Line;
use ratatui_textarea::TextArea;

use crate::config::Completion;
use crate::tui::canvas::wrapped;
use crate::tui::keys::{self, Action};
use crate::tui::state::State;
use crate::tui::theme;
use crate::words::message;

/// Two for a key's meaning, and one for the choices.
pub const LINES: usize = 3;

#[derive(Default)]
pub struct Typing {
    completion: Completion,
    /// The text before and after the cursor for which that was worked out.
    made_for: (String, String),
    /// The choice that Tab has just written, which the next Tab replaces.
    chosen: Option<usize>,
}

fn around_cursor(editor: &TextArea) -> (String, String) {
    let (row, column, lines) = (editor.cursor().0, editor.cursor().1, editor.lines());
    let above: usize = lines[..row].iter().map(|line| line.len() + 1).sum();
    let within: usize = lines[row].chars().take(column).map(char::len_utf8).sum();
    let mut before = lines.join("\n");
    let after = before.split_off(above + within);
    (before, after)
}

/// The next line lines up with this one's key, or goes one level deeper under a key with no value.
fn indentation_after(line: &str) -> String {
    let is_opening = line.trim_end().ends_with([':', '>', '|']);
    " ".repeat(crate::config::indentation_of(line) + 2 * usize::from(is_opening))
}

impl Typing {
    pub fn prepare(&mut self, state: &State) {
        let now = around_cursor(&state.document.editor);
        if now != self.made_for {
            let experiment = state.session.experiment.as_ref().ok();
            self.completion = Completion::at(&now.0, &now.1, experiment.map(|own| &*own.data));
            (self.made_for, self.chosen) = (now, None);
        }
    }

    /// A word that is half typed is no mistake yet.
    pub fn is_mid_word(&self) -> bool {
        self.completion.replaced > 0 && !self.completion.choices.is_empty() && self.chosen.is_none()
    }

    pub fn act(&mut self, state: &mut State, action: Action) -> bool {
        self.prepare(state);
        let editor = &mut state.document.editor;
        let line = self.made_for.0.rsplit('\n').next().unwrap_or_default();
        match action {
            Action::NewLine => _ = editor.insert_str(format!("\n{}", indentation_after(line))),
            Action::Complete(1) if line.trim().is_empty() => _ = editor.insert_tab(),
            Action::Complete(_) if line.trim().is_empty() => {
                (0..line.len().min(2)).for_each(|_| _ = editor.delete_char())
            }
            Action::Complete(by) => self.complete(editor, by),
            Action::Undo | Action::Redo => {
                let step = if action == Action::Undo {
                    TextArea::undo
                } else {
                    TextArea::redo
                };
                // Replacing the whole text is two edits, with an empty text between them.
                if step(editor) && editor.is_empty() {
                    step(editor);
                }
            }
            _ => return false,
        }
        state.document.was_typed_in = true;
        true
    }

    fn complete(&mut self, editor: &mut TextArea, by: isize) {
        let choices = &self.completion.choices;
        let next = self
            .chosen
            .map_or(0, |own| keys::cycle(own, by, choices.len()));
        let Some(choice) = choices.get(next) else {
            return;
        };
        let replaced = self
            .chosen
            .map_or(self.completion.replaced, |own| choices[own].chars().count());
        let (row, column) = (editor.cursor().0, editor.cursor().1);
        let place =
            [row, column.saturating_sub(replaced)].map(|own| own.try_into().unwrap_or(u16::MAX));
        editor.move_cursor(ratatui_textarea::CursorMove::Jump(place[0], place[1]));
        editor.delete_str(replaced);
        editor.insert_str(choice);
        // After the only choice, Tab goes on to the key's values.
        if choices.len() > 1 {
            (self.made_for, self.chosen) = (around_cursor(editor), Some(next));
        }
    }

    pub fn lines(&self, room: usize) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if let Some(setting) = self
            .completion
            .setting
            .as_ref()
            .filter(|_| self.chosen.is_none())
        {
            let default = setting
                .default()
                .map(|default| message!("editor-default", default));
            let default = default.map_or(String::new(), |own| format!(" ({own})"));
            let sentence = format!("{}{default}: {}", setting.key, setting.meaning());
            lines.extend(wrapped(&sentence, theme::MUTED.style(), room).take(LINES - 1));
        }
        lines.resize(LINES - 1, Line::default());
        let choices = self.completion.choices.iter().enumerate();
        let choices = choices
            .skip(self.chosen.unwrap_or(0).saturating_sub(2))
            .map(|(i, choice)| {
                let word = format!("  {}", choice.trim_end_matches([':', ' ']));
                match i == self.chosen.unwrap_or(0) {
                    true => theme::bold(word),
                    false => theme::muted(word),
                }
            });
        if !self.completion.choices.is_empty() {
            let is_line_start = self
                .made_for
                .0
                .rsplit('\n')
                .next()
                .is_some_and(|own| own.trim().is_empty());
            let lead = if is_line_start {
                message!("editor-keys-here").to_string()
            } else {
                "Tab".to_string()
            };
            lines.push(Line::from_iter(
                [theme::ACCENT.bold(lead)].into_iter().chain(choices),
            ));
        }
        lines
    }
}
