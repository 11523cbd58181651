//! Stands in for the runtime. It trains for real, and waits until nothing more will change.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::config::Draft;
use crate::engine::{Detail, Event, Pace, Plan};
use crate::tui::app::App;
use crate::tui::canvas::Targets;
use crate::tui::look::{Colours, Look};
use crate::tui::runtime::{file, study, training};
use crate::tui::screen;
use crate::tui::state::loading::Ready;
use crate::tui::state::{Effect, Environment, News, Update};

pub const FLOWERS: &str = "\
name: Flowers
data: {source: iris, features: [petal_length_cm, petal_width_cm]}
evaluation: {folds: 3}
models:
  - name: MLP
    mlp: {hidden: [6, 4], learning_rate: 0.05, epochs: 12}
  - name: m-cells
    mcells: {s: 4}
";

pub const DIGITS: &str = "\
data: {source: digits, shape: [8, 8]}
evaluation: {test_fraction: 0.8}
models:
  - hebbnet: {layers: [{filters: 40}, {filters: 6, pool: 2}], epochs: 1}
";

pub const PATIENTS: &str = "\
name: Patients
data: {source: diabetes}
evaluation: {folds: 3}
models:
  - linear:
  - tiles: {grids: 8}
";

pub struct Driver {
    pub app: App,
    pub area: Rect,
    pub look: Look,
    pub has_quit: bool,
    /// The engine's messages that the app has not heard yet.
    pub news: VecDeque<Update>,
    folder: tempfile::TempDir,
}

impl Driver {
    /// Opens `text` as a file, beside `others`, and hears nothing of its run yet.
    pub fn starting(text: &str, others: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in others.iter().chain([&("lab.yaml", text)]) {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let mut draft = Draft {
            path: Some(folder.path().join("lab.yaml")),
            ..Draft::from_text(text, "lab.yaml")
        };
        let environment = Environment {
            store: Ok(folder.path().join("runs")),
            folder: folder.path().to_path_buf(),
            has_editor: false,
            course: Default::default(),
        };
        let mut driver = Self {
            app: App::new(
                draft.clone(),
                Ready::of(&mut draft, None).unwrap(),
                environment,
            ),
            area: Rect::new(0, 0, 120, 36),
            look: Look {
                colours: Colours::None,
                ascii: false,
            },
            has_quit: false,
            news: VecDeque::new(),
            folder,
        };
        driver.tell(Update::Wake);
        driver
    }

    pub fn finished(text: &str) -> Self {
        let mut driver = Self::starting(text, &[]);
        driver.settle();
        driver
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Returns whether the message led to any work.
    pub fn tell(&mut self, message: Update) -> bool {
        let effects = self.app.update(message);
        let any = !effects.is_empty();
        for effect in effects {
            match effect {
                Effect::Work(work) => _ = self.tell(work()),
                Effect::Save {
                    path,
                    text,
                    replaces,
                } => _ = self.tell(file::save(path, text, replaces)),
                Effect::Start {
                    number,
                    experiment,
                    run,
                    kind,
                    focus,
                    ..
                } => {
                    let plan = Plan {
                        pace: Some(Pace::FULL),
                        focus,
                        ..Plan::whole(&experiment, 1, Detail::Live)
                    };
                    let ((sender, messages), store) =
                        (mpsc::channel(), self.app.state.environment.store.clone());
                    training::start(number, experiment, run, kind, plan, store, move |message| {
                        drop(sender.send(message))
                    })
                    .unwrap();
                    self.news.extend(messages.into_iter().map(with_fixed_time));
                }
                Effect::StartStudy(start) => {
                    let ((sender, messages), store) =
                        (mpsc::channel(), self.app.state.environment.store.clone());
                    study::start(start, 1, store, move |message| drop(sender.send(message)))
                        .unwrap();
                    self.news.extend(messages);
                }
                Effect::Quit => self.has_quit = true,
                Effect::Steer(_)
                | Effect::Watch(_)
                | Effect::Edit(_)
                | Effect::Remember(_)
                | Effect::Suspend
                | Effect::Repaint => {}
            }
        }
        any
    }

    pub fn hear(&mut self, count: usize) {
        for _ in 0..count {
            let Some(message) = self.news.pop_front() else {
                return;
            };
            self.tell(message);
        }
    }

    pub fn settle(&mut self) {
        self.hear(usize::MAX);
        while self.tell(Update::Frame(self.area)) {
            self.hear(usize::MAX);
        }
    }

    pub fn key(&mut self, code: KeyCode) -> &mut Self {
        self.press(code.into())
    }

    /// As Windows reports it.
    pub fn alt_gr(&mut self, character: char) -> &mut Self {
        self.press(KeyEvent::new(
            KeyCode::Char(character),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        ))
    }

    pub fn control(&mut self, letter: char) -> &mut Self {
        self.press(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
    }

    /// A newline stands for Enter, and a tab for Tab.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.key(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                key => KeyCode::Char(key),
            });
        }
        self
    }

    fn press(&mut self, event: KeyEvent) -> &mut Self {
        self.tell(Update::Key(event));
        self.settle();
        self
    }

    pub fn draw(&self) -> (Buffer, Targets) {
        let mut buffer = Buffer::empty(self.area);
        let targets = screen::draw(&self.app, self.look, &mut buffer);
        (buffer, targets)
    }

    pub fn screen(&self) -> String {
        let buffer = self.draw().0;
        let line = |row: &[ratatui::buffer::Cell]| {
            let mut line = String::new();
            while let Some(cell) = row.get(line.width()) {
                line += cell.symbol();
            }
            line.trim_end().to_string()
        };
        buffer
            .content
            .chunks(self.area.width.into())
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no `{words}` in:\n{screen}");
        self
    }
}

fn with_fixed_time(mut message: Update) -> Update {
    if let Update::Run(_, News::Event(Event::Finished(fit))) = &mut message {
        Arc::make_mut(fit).seconds = 0.002;
    }
    message
}
