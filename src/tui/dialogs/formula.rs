//! Editing the formula of the selected model's rule, with its mistakes shown as they are typed.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::{CursorMove, TextArea};

use super::window;
use crate::config;
use crate::data::Name;
use crate::error::Result;
use crate::model::formula::{Formulas, RuleSpec};
use crate::tui::canvas::{Canvas, cut_top, rows, width, wrapped};
use crate::tui::state::State;
use crate::tui::{keys, theme};
use crate::words::message;

pub struct Formula {
    /// The position of the model's entry, and its method.
    entry: (usize, &'static str),
    rule: String,
    spec: RuleSpec,
    /// Each of the rule's formulas after its key, and which of them is being edited.
    fields: Vec<(&'static str, TextArea<'static>)>,
    current: usize,
}

fn field(text: &str) -> TextArea<'static> {
    let mut field = TextArea::from([crate::text::printable(&text.replace('\n', " ")).trim()]);
    field.set_cursor_line_style(Style::new());
    field.move_cursor(CursorMove::End);
    field
}

impl Formula {
    /// `None` if the model has no formula.
    pub fn new(state: &State) -> Option<Self> {
        let model = state
            .session
            .experiment
            .as_ref()
            .ok()?
            .models
            .get(state.session.selected)?;
        let (rule, formulas) = model.method.formulas().into_iter().next()?;
        Some(Self {
            entry: (model.entry, model.key),
            rule,
            fields: formulas
                .spec
                .written()
                .map(|(key, text)| (key, field(text)))
                .collect(),
            spec: formulas.spec,
            current: 0,
        })
    }

    pub fn step(&mut self, by: isize) {
        self.current = keys::cycle(self.current, by, self.fields.len());
    }

    pub fn press(&mut self, event: KeyEvent) {
        self.fields[self.current].1.input(event);
        if self.fields[self.current].1.lines().len() > 1 {
            self.edit(|_| ());
        }
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut String)) {
        let mut text = self.fields[self.current].1.lines().concat();
        edit(&mut text);
        self.fields[self.current].1 = field(&text);
    }

    fn texts(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.fields
            .iter()
            .map(|(key, field)| (*key, field.lines().concat()))
    }

    fn check(&self) -> Result<Formulas> {
        let mut spec = serde_json::json!(self.spec);
        self.texts()
            .for_each(|(key, text)| spec[key] = serde_json::json!(Name(text)));
        serde_json::from_value::<RuleSpec>(spec)
            .expect("only its texts changed")
            .try_into()
    }

    pub fn accept(&self, state: &mut State) -> Result<()> {
        self.check()?;
        let changed = self
            .texts()
            .zip(self.spec.written())
            .filter(|((_, now), (_, before))| now != before.trim());
        let changed = Vec::from_iter(changed.map(|(now, _)| now));
        if !changed.is_empty() {
            state
                .document
                .change(|text| config::with_formulas(text, self.entry, &self.rule, &changed))?;
            state.document.was_typed_in = true;
            state.start_trial();
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (key, field) = &self.fields[self.current];
        let title = theme::title(message!("formula-title", key, rule = self.rule), "");
        let inside = window(
            canvas,
            area,
            title,
            [width(area).saturating_sub(6).min(90), 6],
        );
        field.render(rows(inside, 0, 1), canvas.buffer);
        let (sentence, colour) = match self.check() {
            Ok(_) => (format!("✓ {}", message!("formula-variables")), theme::GOOD),
            Err(error) => (format!("! {error}"), theme::BAD),
        };
        canvas.lines(
            cut_top(inside, 2).1,
            wrapped(&sentence, colour.style(), width(inside)),
        );
    }
}
