//! The experiment's text: as saved, as edited, and what is wrong with it.

use ratatui::style::{Modifier, Style};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use crate::config::{self, Draft, edit};
use crate::error::{Error, Result};

pub struct Document {
    /// Its text is the file's, as last read or written.
    pub saved: Draft,
    pub editor: TextArea<'static>,
    pub is_typing: bool,
    /// Otherwise only controls and lessons have changed the text.
    pub was_typed_in: bool,
    /// A lesson's step or solution has changed the text since it was saved.
    pub has_lesson_changes: bool,
    /// The file changed on disk while there was unsaved text.
    pub has_conflict: bool,
    /// A seed asked for by key. It lasts until the text names another.
    pub seed: Option<u64>,
    /// Why the last attempt to run failed.
    pub problem: Option<Error>,
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

impl Document {
    pub fn new(saved: Draft) -> Self {
        let mut editor = TextArea::new(lines_of(&saved.text));
        editor.set_tab_length(2);
        editor.set_wrap_mode(WrapMode::WordOrGlyph);
        editor.set_max_histories(1_000);
        editor.set_line_number_style(crate::tui::theme::FRAME.style());
        editor.set_cursor_line_style(Style::new());
        editor.set_selection_style(Modifier::REVERSED.into());
        Self {
            saved,
            editor,
            is_typing: false,
            was_typed_in: false,
            has_lesson_changes: false,
            has_conflict: false,
            seed: None,
            problem: None,
        }
    }

    pub fn text(&self) -> String {
        self.editor.lines().join("\n") + "\n"
    }

    pub fn is_unsaved(&self) -> bool {
        self.text().trim_end() != self.saved.text.trim_end()
    }

    /// Turning the controls of a built-in experiment is no work that needs keeping.
    pub fn has_unsaved_work(&self) -> bool {
        self.is_unsaved()
            && (self.was_typed_in || config::builtin::find(&self.saved.label).is_none())
    }

    /// Edits the text, after writing into it the flags that would otherwise hide the edit.
    pub fn change(&mut self, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let text = (self.saved.overrides.iter())
            .try_fold(self.text(), |text, flag| edit::assign(&text, flag))?;
        self.replace_text(&change(&text)?);
        self.saved.overrides.clear();
        Ok(())
    }

    /// The experiment as the editor has it.
    pub fn draft(&self) -> Draft {
        self.draft_of(self.text())
    }

    pub fn draft_of(&self, text: String) -> Draft {
        let seed = self.seed.map(|seed| format!("seed={seed}"));
        Draft {
            text,
            overrides: self.saved.overrides.iter().cloned().chain(seed).collect(),
            starter: None,
            ..self.saved.clone()
        }
    }

    /// Replaces the editor's text as an edit that can be undone, keeping the cursor's place.
    pub fn replace_text(&mut self, text: &str) {
        let cursor = self.editor.cursor();
        self.editor.select_all();
        self.editor.insert_str(lines_of(text).join("\n"));
        self.jump(cursor.0, cursor.1);
    }

    pub fn jump(&mut self, line: usize, column: usize) {
        let [line, column] = [line, column].map(|place| u16::try_from(place).unwrap_or(u16::MAX));
        self.editor.move_cursor(CursorMove::Jump(line, column));
    }

    /// Takes note of what the file now holds.
    pub fn accept_saved(&mut self, text: String) {
        let seed_of = |text: &str| {
            config::flatten(text)
                .into_iter()
                .find(|(key, _)| key == "seed")
        };
        if seed_of(&text) != seed_of(&self.saved.text) {
            self.seed = None;
        }
        self.saved.text = text;
        self.has_lesson_changes &= self.is_unsaved();
    }

    /// Follows a change on disk, unless that would lose unsaved text.
    pub fn follow_disk(&mut self, text: String) {
        let (keeps_own, is_news) = (self.is_unsaved(), text != self.saved.text);
        if !keeps_own && is_news {
            self.replace_text(&text);
        }
        self.accept_saved(text);
        self.has_conflict = (self.has_conflict || is_news) && self.is_unsaved();
    }

    pub fn discard_edits(&mut self) {
        self.replace_text(&self.saved.text.clone());
        (self.has_conflict, self.has_lesson_changes) = (false, false);
    }

    /// Sets a key of `data` in the text, where a flag from the command line would otherwise hide it.
    pub fn set_data_key(&mut self, key: &str, value: &str) -> Result<()> {
        self.replace_text(&edit::set_data_key(&self.text(), key, value)?);
        self.saved
            .overrides
            .retain(|assignment| !assignment.starts_with(&format!("data.{key}=")));
        Ok(())
    }
}
