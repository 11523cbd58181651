//! From a key to an action, and the actions that mean the same in every view.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::{App, Effect};
use crate::tui::dialogs::{self, Dialog, Question};
use crate::tui::keys::{self, Action, Key, Scope};

impl App {
    pub fn scope(&self) -> Scope {
        match &self.desk.dialog {
            Some(dialog) => dialog.scope(),
            None if self.desk.document.is_typing => Scope::Typing,
            None => Scope::View(self.desk.tab),
        }
    }

    pub(super) fn press(&mut self, event: KeyEvent) {
        if event.kind == KeyEventKind::Release {
            return;
        }
        self.desk.notice = None;
        let (key, scope) = (Key::of(event), self.scope());
        match (
            key.and_then(|key| keys::action(scope, key)),
            key,
            &mut self.desk.dialog,
        ) {
            (Some(action), ..) => self.act(action),
            (None, Some(Key::Plain(KeyCode::Char(character))), Some(dialog)) => {
                dialog.edit_field(|field| field.push(character))
            }
            (None, Some(Key::Plain(KeyCode::Backspace)), Some(dialog)) => {
                dialog.edit_field(|field| _ = field.pop())
            }
            _ if scope == Scope::Typing => _ = self.desk.document.editor.input(event),
            _ => {}
        }
    }

    /// Pasted text is only ever text, so a stray paste cannot quit or delete.
    pub(super) fn paste(&mut self, text: &str) {
        match &mut self.desk.dialog {
            Some(dialog) => dialog.edit_field(|field| field.push_str(text.trim())),
            None if self.desk.document.is_typing => {
                _ = self
                    .desk
                    .document
                    .editor
                    .insert_str(text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let desk = &mut self.desk;
        desk.notice = None;
        match action {
            Action::Interrupt => desk.effects.push(Effect::Quit),
            Action::Suspend => desk.effects.push(Effect::Suspend),
            Action::Quit if desk.document.is_unsaved() => desk.ask(Question::QuitUnsaved),
            Action::Quit if desk.chores_begun > desk.chores_done => {
                desk.ask(Question::QuitExporting)
            }
            Action::Quit => desk.effects.push(Effect::Quit),
            _ if desk.dialog.is_some() => dialogs::act(desk, action),
            _ if self.views.get_mut(desk.tab).act(desk, action) => {}
            _ => self.act_anywhere(action),
        }
    }

    fn act_anywhere(&mut self, action: Action) {
        let desk = &mut self.desk;
        match action {
            Action::Help => desk.dialog = Some(Dialog::Help(0)),
            Action::Open => desk.dialog = Some(Dialog::Open(Default::default())),
            Action::Export => desk.dialog = Some(Dialog::Export(dialogs::Export::new(desk))),
            Action::Show(tab) => desk.show(tab),
            Action::Focus(pane) => desk.pane = pane,
            Action::NextPane(by) => {
                desk.pane = keys::cycle(desk.pane, by, self.views.get(desk.tab).panes())
            }
            Action::Maximise => desk.is_maximised = !desk.is_maximised,
            Action::Back if desk.is_maximised => desk.is_maximised = false,
            Action::Back if !desk.session.marked.is_empty() => desk.session.marked.clear(),
            Action::Back => desk.show(crate::tui::views::Tab::Overview),
            Action::Mark => desk.session.toggle_mark(),
            Action::Model(model) => {
                desk.session.selected = model.min(desk.session.model_count() - 1)
            }
            Action::NextModel(by) => desk.session.select_next(by),
            Action::Rerun => desk.rerun(),
            Action::Reseed => {
                desk.document.seed = Some(
                    desk.document
                        .seed
                        .unwrap_or(desk.session.run.header.seed)
                        .wrapping_add(1),
                );
                desk.rerun();
            }
            Action::Edit => desk.edit(),
            Action::Save => desk.save(),
            _ => self.steer(action),
        }
    }

    fn steer(&mut self, action: Action) {
        let desk = &mut self.desk;
        let is_running = desk.session.is_running();
        let dials = &mut desk.session.dials;
        match action {
            Action::NextSplit(by) => desk.session.shift_focus(by),
            Action::Speed(by) => {
                dials.pace = dials.pace.shifted(by);
                desk.pace = Some(dials.pace);
                if !is_running {
                    let pace = dials.pace.label();
                    desk.say(format!("Next run: {pace}. Press r to start it."));
                }
            }
            Action::Pause | Action::Step | Action::Cancel if !is_running => {
                desk.say("This run has ended. Press r to run it again.")
            }
            Action::Pause => dials.paused = !dials.paused,
            Action::Step => (dials.paused, dials.steps) = (true, dials.steps + 1),
            Action::Cancel => dials.cancelled = true,
            _ => return,
        }
        desk.steer();
    }
}
