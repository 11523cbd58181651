//! The experiment's YAML in an editor, checked as it is typed.

mod typing;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ratatui_textarea::TextArea;

use super::{View, first_lines};
use crate::config::Draft;
use crate::data::FirstLines;
use crate::error::Error;
use crate::system::progress::Progress;
use crate::text;
use crate::tui::canvas::{Canvas, columns, cut_bottom, cut_left, height, rows, width, wrapped};
use crate::tui::keys::{self, Action};
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::state::{RunState, State};
use crate::tui::theme;
use crate::words::{counted, joined, message};

/// A refusal's remedy comes last, and must not be cut off.
const STATUS_LINES: usize = 7;

#[derive(Default)]
pub struct Editor {
    /// What the text would run, in a few words.
    check: Derived<Draft, String>,
    /// The text whose data the check may be reading, and the way to stop that.
    checking: Option<(Draft, Progress)>,
    first_lines: Derived<Error, Option<FirstLines>>,
    /// It stays while the text is half typed, and goes once the data has been read.
    refused: Option<FirstLines>,
    typing: typing::Typing,
}

impl Editor {
    fn problem<'a>(&'a self, state: &'a State) -> Option<&'a Error> {
        let typed = self
            .check
            .latest()
            .and_then(|outcome| outcome.as_ref().err())
            .filter(|_| !(state.document.is_typing && self.typing.is_mid_word()));
        typed.or(state
            .document
            .problem
            .as_ref()
            .filter(|_| !state.document.is_unsaved()))
    }

    fn check_text(&mut self, state: &mut State) {
        let mut draft = state.document.draft();
        if let Some((_, progress)) = self.checking.take_if(|(checked, _)| *checked != draft) {
            progress.cancel();
        }
        // Data is never read twice at once, nor again to find the fault that is already known.
        let is_known = state.document.problem.is_some() && !state.document.is_unsaved();
        if state.pending_load.is_some() || (is_known && self.check.latest().is_none()) {
            self.checking
                .take()
                .inspect(|(_, progress)| progress.cancel());
            self.check = Derived::default();
            return;
        }
        let begin = || (draft.clone(), Progress::default());
        let progress = self.checking.get_or_insert_with(begin).1.clone();
        let earlier = state.session.experiment.clone().ok();
        (self.check).refresh(
            draft.clone(),
            Version::default(),
            &mut state.effects,
            || {
                move |_: Stop| {
                    if let Some(study) = crate::config::Study::of(&draft)? {
                        return progress
                            .track(|| study.outline(earlier.as_deref()).map(String::from));
                    }
                    let experiment = progress.track(|| draft.bind(earlier.as_deref()))?;

                    let (models, splits) = (experiment.models.len(), experiment.splits());
                    Ok(format!(
                        "{} × {} = {}",
                        counted("models", models),
                        counted("splits", splits),
                        counted("fits", models * splits)
                    ))
                }
            },
        );
    }

    fn read_refused_file(&mut self, state: &mut State) {
        let Some(problem) = self.problem(state).cloned() else {
            self.refused
                .take_if(|_| state.document.problem.is_none() && !state.document.is_typing);
            return;
        };
        let document = &state.document;
        (self.first_lines).refresh(
            problem.clone(),
            Version::default(),
            &mut state.effects,
            || {
                let draft = Draft {
                    starter: document.saved.starter.clone(),
                    ..document.draft()
                };
                move |_: Stop| Ok(draft.refused_lines(&problem))
            },
        );
        if let Some(lines) = self
            .first_lines
            .value()
            .filter(|lines| lines.is_some() || !document.is_unsaved())
        {
            self.refused.clone_from(lines);
        }
    }

    fn status(&self, state: &State, room: usize) -> Vec<Line<'static>> {
        let document = &state.document;
        let conflict = document
            .has_conflict
            .then(|| (format!("! {}", message!("editor-conflict")), theme::WARNING));
        let verdict = match (self.problem(state), self.check.value()) {
            (Some(problem), _) => Some((format!("! {problem}"), theme::BAD)),
            (None, Some(plan)) if self.refused.is_some() || state.refusal().is_some() => {
                Some((format!("✓ {plan} · {}", message!("mended")), theme::GOOD))
            }
            (None, plan) => plan.map(|plan| (format!("✓ {plan}"), theme::GOOD)),
        };
        let elsewhere = matches!(state.session.state, RunState::Reopened)
            .then(|| (message!("editor-reopened").to_string(), theme::WARNING));
        let flags = document.draft_of(String::new()).overrides;
        let flags = (!flags.is_empty()).then(|| {
            (
                message!("editor-flags", flags = flags.join(" ")).to_string(),
                theme::MUTED,
            )
        });
        [conflict, verdict, elsewhere, flags]
            .into_iter()
            .flatten()
            .flat_map(|(sentence, colour)| wrapped(&sentence, colour.style(), room))
            .collect()
    }
}

/// Colours the keys and the comment of one drawn line, and keeps commands from the terminal.
/// A wrapped line goes on from `shown`, which the rows above hold.
fn colour_line(canvas: &mut Canvas, area: Rect, mut shown: Vec<char>) {
    let above = shown.len();
    for column in 0..width(area) {
        let Some(cell) = canvas.cell(area, column, 0) else {
            return;
        };
        if cell.symbol().chars().any(text::is_command) {
            cell.set_char('\u{fffd}');
        }
        shown.push(cell.symbol().chars().next().unwrap_or(' '));
    }
    let comment = (0..shown.len())
        .find(|&i| shown[i] == '#' && (i == 0 || shown[i - 1] == ' '))
        .unwrap_or(shown.len());
    canvas.buffer.set_style(
        cut_left(area, comment.saturating_sub(above)).1,
        theme::MUTED.style(),
    );
    for colon in (above..comment)
        .filter(|&i| shown[i] == ':' && shown.get(i + 1).is_none_or(|&next| next == ' '))
    {
        let length = shown[..colon]
            .iter()
            .rev()
            .take_while(|&&own| own.is_alphanumeric() || own == '_')
            .count();
        let opens_entry = shown[..colon - length]
            .iter()
            .rfind(|&&own| own != ' ')
            .is_none_or(|own| "-{,".contains(*own));
        if opens_entry {
            let start = (colon - length).max(above);
            canvas.buffer.set_style(
                columns(area, start - above, colon - start),
                theme::ACCENT.style(),
            );
        }
    }
}

impl View for Editor {
    fn act(&mut self, state: &mut State, action: Action) -> bool {
        let place = self.problem(state).and_then(|problem| problem.place);
        let document = &mut state.document;
        match action {
            Action::Enter => {
                document.is_typing = true;
                if let Some((line, column)) = place.filter(|_| !document.is_unsaved()) {
                    document.jump(line.saturating_sub(1), column.saturating_sub(1));
                }
            }
            Action::Back if document.is_typing => document.is_typing = false,
            Action::Move(_, by) => document.jump(
                keys::step(
                    document.editor.cursor().0,
                    by,
                    document.editor.lines().len(),
                ),
                0,
            ),
            Action::Point {
                at: [column, row], ..
            } => {
                let (top, left) = document.editor.scroll_offset();
                let column = column
                    .saturating_add(left)
                    .saturating_sub(document.editor.line_number_width());
                let place = document
                    .editor
                    .screen_to_data(usize::from(row) + usize::from(top), column.into());
                document.jump(place.0, place.1);
                document.is_typing = true;
            }
            Action::Undo | Action::Redo | Action::NewLine | Action::Complete(_) => {
                return self.typing.act(state, action);
            }
            Action::Discard if document.is_unsaved() => {
                document.discard_edits();
                state.say(message!("edits-discarded"));
            }
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, _: Rect) {
        let document = &mut state.document;
        document.editor.set_cursor_style(if document.is_typing {
            Modifier::REVERSED.into()
        } else {
            Style::new()
        });
        if document.is_typing {
            self.typing.prepare(state);
        }
        self.check_text(state);
        self.read_refused_file(state);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let document = &state.document;
        let status = self.status(state, width(area).saturating_sub(2));
        let (frame, below) = cut_bottom(
            area,
            status.len().min(STATUS_LINES.min(height(area) / 2)).max(1),
        );
        let has_help = document.is_typing && height(frame) > 3 * typing::LINES;
        let (frame, help) = cut_bottom(frame, if has_help { typing::LINES } else { 0 });
        let help = help.inner(Margin::new(1, 0));
        canvas.lines(help, self.typing.lines(width(help)));
        let frame =
            (self.refused.as_ref()).map_or(frame, |file| first_lines::draw(canvas, frame, file));
        canvas.lines(below.inner(Margin::new(1, 0)), status);
        let detail = match (&document.saved.path, document.is_unsaved()) {
            (_, true) => message!("editor-unsaved"),
            (None, false) => message!("editor-no-file"),
            (Some(_), false) => message!("editor-watched"),
        };
        let inside = canvas.frame(
            frame,
            theme::title(&document.saved.label, detail),
            document.is_typing,
        );
        if inside.is_empty() {
            return;
        }
        (&document.editor).render(inside, canvas.buffer);
        canvas.on_point(inside);

        let problem = self
            .problem(state)
            .and_then(|problem| problem.place?.0.checked_sub(1));
        decorate(canvas, inside, &document.editor, problem);
        let place = message!(
            "editor-line",
            current = document.editor.cursor().0 + 1,
            lines = document.editor.lines().len()
        );
        let mode = document.is_typing.then(|| message!("editor-typing"));
        canvas.caption(
            frame,
            theme::muted(joined(mode.into_iter().chain([place]), " · ")),
        );
    }
}

/// Colours the drawn text, and marks the cursor's line and the one with a `problem`.
fn decorate(canvas: &mut Canvas, area: Rect, editor: &TextArea, problem: Option<usize>) {
    let (gutter, text) = cut_left(area, editor.line_number_width().into());
    let top = usize::from(editor.scroll_offset().0);
    let mut starts: Vec<(usize, usize)> = (0..height(area))
        .map(|row| editor.screen_to_data(top + row, 0))
        .map(|start| (start.0, start.1))
        .collect();
    // Rows below the text repeat its last.
    starts.dedup();
    for (row, (line, column)) in starts.into_iter().enumerate() {
        let above = editor.lines()[line].chars().take(column).collect();
        colour_line(canvas, rows(text, row, 1), above);
        let bold = |colour: theme::Rgb| colour.style().add_modifier(Modifier::BOLD);
        if line == editor.cursor().0 {
            canvas
                .buffer
                .set_style(rows(gutter, row, 1), bold(theme::ACCENT));
        }
        if Some(line) == problem {
            canvas
                .buffer
                .set_style(rows(area, row, 1), bold(theme::BAD));
            canvas.glyph(gutter, [0, row], '!', theme::BAD);
        }
    }
}
