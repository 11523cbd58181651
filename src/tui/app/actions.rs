//! From a key to an action, and the actions that mean the same in every view.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::App;
use crate::tui::dialogs::{self, Dialog};
use crate::tui::keys::{self, Action, Key, Scope};
use crate::tui::state::{Effect, Question};
use crate::tui::tab::Tab;
use crate::words::message;

impl App {
    pub fn scope(&self) -> Scope {
        match &self.dialog {
            Some(dialog) => dialog.scope(),
            None if self.state.document.is_typing => Scope::Typing,
            None => Scope::View(self.state.tab),
        }
    }

    pub(super) fn press(&mut self, event: KeyEvent) {
        if event.kind == KeyEventKind::Release {
            return;
        }
        self.state.status = None;
        let (key, scope) = (Key::of(event), self.scope());
        match (
            key.and_then(|key| keys::action(scope, key)),
            key,
            &mut self.dialog,
        ) {
            (Some(action), ..) => self.act(action),
            (None, Some(Key::Plain(code)), Some(Dialog::Formula(formula))) => {
                formula.press(code.into())
            }
            (None, Some(Key::Plain(KeyCode::Char(character))), Some(Dialog::Letters)) => {
                dialogs::lettered(character)
                    .into_iter()
                    .for_each(|control| self.act(Action::Pick(control)))
            }
            (None, Some(Key::Plain(KeyCode::Char(character))), Some(dialog)) => {
                dialog.edit_field(|field| field.push(character))
            }
            (None, Some(Key::Plain(KeyCode::Backspace)), Some(dialog)) => {
                dialog.edit_field(|field| _ = field.pop())
            }
            // The editor would take a character typed with AltGr for a shortcut.
            (None, Some(Key::Plain(code @ KeyCode::Char(_))), _) if scope == Scope::Typing => {
                self.state.document.was_typed_in |=
                    self.state.document.editor.input(KeyEvent::from(code))
            }
            _ if scope == Scope::Typing => {
                self.state.document.was_typed_in |= self.state.document.editor.input(event)
            }
            _ => {}
        }
    }

    /// Pasted text is only ever text, so a stray paste cannot quit or delete.
    pub(super) fn paste(&mut self, text: &str) {
        match &mut self.dialog {
            Some(dialog) => dialog.edit_field(|field| field.push_str(text.trim())),
            None if self.state.document.is_typing => {
                self.state.document.was_typed_in |= self
                    .state
                    .document
                    .editor
                    .insert_str(text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let state = &mut self.state;
        state.status = None;
        match action {
            Action::Interrupt => state.effects.push(Effect::Quit),
            Action::Suspend => state.effects.push(Effect::Suspend),
            // A wheel sends many steps at once, and each would turn a control and train again.
            Action::Scroll(_) if state.controls_have_keys() && self.dialog.is_none() => {}
            Action::Scroll(by) => self.act(Action::Move(0, by)),
            Action::Repaint => state.effects.push(Effect::Repaint),
            Action::Quit if state.document.has_unsaved_work() => state.ask(Question::QuitUnsaved),
            Action::Quit if state.jobs_begun > state.jobs_done => {
                state.ask(Question::QuitExporting)
            }
            Action::Quit => state.effects.push(Effect::Quit),
            _ if self.dialog.is_some() => {
                self.dialog = self
                    .dialog
                    .take()
                    .and_then(|dialog| dialogs::act(dialog, state, action))
            }
            _ if state.act_on_controls(action) => {}
            _ if state.act_on_study(action) => {}
            _ if self.views.get_mut(state.tab).act(state, action) => {}
            Action::Cancel if state.pending_load.take().is_some() => {
                state.reading.cancel();
                state.say(message!("reading-cancelled"))
            }
            _ if state.turns_down(action) => {}
            _ => self.act_anywhere(action),
        }
    }

    fn act_anywhere(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::Help => self.dialog = Some(Dialog::Help(0)),
            Action::Glossary => self.dialog = Some(Dialog::Glossary(Default::default())),
            Action::Controls => {
                state.refresh_controls(true);
                match state.controls.all.is_empty() {
                    true => state.say(message!("no-controls")),
                    false => self.dialog = Some(Dialog::Letters),
                }
            }
            Action::Course | Action::Playground | Action::OwnData => {
                state.use_door();
                match (action, state.place_in_course()) {
                    (Action::Playground, _) => state.open("playground".to_string()),
                    (Action::OwnData, _) => {
                        self.dialog = Some(Dialog::Open(dialogs::Open::own_data()))
                    }
                    (_, Some(place)) => self.dialog = Some(Dialog::Course(place)),
                    (_, None) => state.resume_course(),
                }
            }
            Action::Palette => {
                self.dialog = Some(Dialog::Palette(Box::new(dialogs::Palette::new(state))))
            }
            Action::NextStep(by) => state.move_through_lesson(by),
            Action::Hint => state.help_with_step(),
            Action::Open => self.dialog = Some(Dialog::Open(Default::default())),
            Action::Export => {
                self.dialog = Some(Dialog::Export(Box::new(dialogs::Export::new(state))))
            }
            Action::Show(tab) => state.show(tab),
            Action::Focus(pane) => state.pane = pane,
            Action::NextPane(by) => {
                state.pane = keys::cycle(state.pane, by, self.views.get(state.tab).panes())
            }
            Action::Maximise => state.is_maximised = !state.is_maximised,
            Action::Back if state.is_maximised => state.is_maximised = false,
            Action::Back if !state.session.marked.is_empty() => state.session.marked.clear(),
            Action::Back => state.show(state.home()),
            Action::Mark => state.session.toggle_mark(),
            Action::Model(model) => {
                state.session.selected = model.min(state.session.model_count() - 1)
            }
            Action::NextModel(by) => state.session.select_next(by),
            Action::Rerun => state.rerun(),
            Action::Reseed => {
                state.document.seed = Some(
                    state
                        .document
                        .seed
                        .unwrap_or(state.session.run.header.seed)
                        .wrapping_add(1),
                );
                state.rerun();
            }
            Action::Edit => state.edit(),
            Action::Save => state.save(),
            _ => self.steer(action),
        }
    }

    fn steer(&mut self, action: Action) {
        let state = &mut self.state;
        let is_running = state.session.is_running();
        if let Some(export) = state.export.as_ref().filter(|_| action == Action::Cancel) {
            return export.cancel();
        }
        if action == Action::Step && !is_running && state.tab == Tab::Play {
            state.starts_paused = true;
            return state.start_trial();
        }
        if action == Action::Pause {
            state.session.last_step.clear();
        }
        let playback = &mut state.session.playback;
        match action {
            Action::NextSplit(by) => state.session.shift_focus(by),
            Action::Speed(by) => {
                playback.pace = playback.pace.shifted(by);
                state.pace = Some(playback.pace);
                if !is_running {
                    let pace = playback.pace.label();
                    state.say(message!("next-run-pace", pace));
                }
            }
            Action::Pause | Action::Step | Action::Cancel if !is_running => {
                state.say(message!("run-has-ended"))
            }
            Action::Pause => playback.paused = !playback.paused,
            Action::Step => {
                playback.by_batch =
                    state.tab == Tab::Play || playback.pace == crate::engine::Pace::ROW_BY_ROW;
                (playback.paused, playback.steps) = (true, playback.steps + 1)
            }
            Action::Cancel => playback.cancelled = true,
            _ => return,
        }
        state.steer();
    }
}
