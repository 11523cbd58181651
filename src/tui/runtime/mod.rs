//! The event loop: drain the messages, carry out their effects, then draw once.

pub mod file;
mod input;
pub mod study;
mod terminal;
pub mod training;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};

pub use terminal::restore_terminal;

use self::file::Watch;
use self::input::{Input, Listener};
use self::terminal::Terminal;
use super::app::App;
use super::canvas::Targets;
use super::keys::{self, Action, Key, Scope};
use super::look::Look;

use super::state::loading::Ready;
use super::state::{Effect, Environment, Update};
use super::{screen, waiting};
use crate::config::Draft;
use crate::engine::{Control, Detail, Pace, Plan, WORKER_NAME, catch_panic};
use crate::error::{Error, Result};
use crate::report::Run;
use crate::store::course::CourseRecord;
use crate::store::history;
use crate::system::progress::Progress;
use crate::words::{Message, message};

/// The least time between frames that only show progress. A key is answered at once.
const FRAME: Duration = Duration::from_millis(33);
const FRAME_AT_FULL_SPEED: Duration = Duration::from_millis(100);
/// How often the experiment file, the editor and the terminal's line are checked.
const TICK: Duration = Duration::from_millis(120);

/// What is left to print once the terminal is restored.
#[derive(Default)]
pub struct Exit {
    pub run: Option<Run>,
    pub study: Option<crate::report::study::StudyRun>,
    pub messages: Vec<Message>,
    /// Why nothing ever ran.
    pub refusal: Option<Error>,
}

/// The first experiment, with its text as the data made it.
type Opened = Result<(Draft, Ready)>;

struct Runtime {
    terminal: Terminal,
    look: Look,
    threads: usize,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    listener: Arc<Listener>,
    control: Option<Arc<Control>>,
    watch: Option<Watch>,
    editor: Option<Child>,
    targets: Targets,
    is_quitting: bool,
}

/// Runs the explorer until the user quits. An experiment that is wrong from the start is an error,
/// but data that is refused is one only if the user leaves without mending it.
pub fn explore(draft: Draft, threads: usize, ascii: bool) -> Result<Exit> {
    let unusable =
        |cause: io::Error| Error::new(message!("terminal-unusable", cause = cause.to_string()));
    let mut runtime = Runtime::new(threads, Look::from_environment(ascii)).map_err(unusable)?;
    let Some((opened, typed_ahead)) = runtime.await_data(&draft).map_err(unusable)? else {
        return Ok(Exit::default());
    };
    let store = history::folder();
    let environment = Environment {
        course: store.as_deref().map(CourseRecord::load).unwrap_or_default(),
        store,
        folder: Default::default(),
        has_editor: file::editor_command().is_some(),
    };
    let mut app = match opened {
        Ok((draft, ready)) => App::new(draft, ready, environment),
        Err(error) if draft.is_refused_data(&error) => App::refused(draft, error, environment)?,
        Err(error) => return Err(error),
    };
    let outcome = runtime.run(&mut app, typed_ahead);
    runtime.control.iter().for_each(|control| control.cancel());
    let state = app.state;
    let mut messages = Vec::from_iter(outcome.err().map(|cause| unusable(cause).message));
    messages.extend(file::rescue(&state));
    Ok(Exit {
        refusal: state.refusal().cloned(),
        run: Some(state.session.run),
        study: state.study.map(|study| study.run),
        messages,
    })
}

impl Runtime {
    fn new(threads: usize, look: Look) -> io::Result<Self> {
        let (sender, inputs) = mpsc::channel();
        let listener = Listener::start(&sender)?;
        Ok(Self {
            terminal: Terminal::open(look.colours)?,
            look,
            threads,
            sender,
            inputs,
            listener,
            control: None,
            watch: None,
            editor: None,
            targets: Targets::default(),
            is_quitting: false,
        })
    }

    /// Shows a first frame while the data is read. `None` if the user quits meanwhile.
    fn await_data(&mut self, draft: &Draft) -> io::Result<Option<(Opened, Vec<Input>)>> {
        let ((done, outcome), mut own) = (mpsc::channel(), draft.clone());
        let progress = Progress::default();
        let tracker = progress.clone();
        self.spawn(Box::new(move || {
            let ready = catch_panic(|| tracker.track(|| Ready::of(&mut own, None))).flatten();
            drop(done.send(ready.map(|ready| (own, ready))));
            Update::Wake
        }))?;
        let mut typed_ahead = Vec::new();
        let action = |key| Key::of(key).and_then(|key| keys::action(Scope::AnyView, key));
        loop {
            if let Ok(ready) = outcome.try_recv() {
                return Ok(Some((ready, typed_ahead)));
            }
            self.terminal
                .draw(|buffer| waiting::draw(&draft.label, &progress, self.look, buffer))?;
            match self.inputs.recv_timeout(TICK) {
                Ok(Input::Stop) => return Ok(None),
                Ok(Input::Continued) => self.terminal.take_again()?,
                Ok(Input::App(Update::Act(Action::Suspend))) => drop(self.suspend()?),
                Ok(Input::Terminal(Event::Key(key))) => match action(key) {
                    Some(Action::Quit | Action::Interrupt) => return Ok(None),
                    Some(Action::Suspend) => drop(self.suspend()?),
                    _ => typed_ahead.push(Input::Terminal(Event::Key(key))),
                },
                input => typed_ahead.extend(input),
            }
        }
    }

    fn run(&mut self, app: &mut App, typed_ahead: Vec<Input>) -> io::Result<()> {
        self.tell(app, Update::Wake)?;
        let (mut last_frame, mut last_tick) = (Instant::now(), Instant::now());
        let (mut frame_due, mut waiting) = (Some(last_frame), typed_ahead);
        while !self.is_quitting {
            let frame_wait =
                frame_due.map_or(TICK, |due| due.saturating_duration_since(Instant::now()));
            waiting.extend(
                self.inputs
                    .recv_timeout(frame_wait.min(TICK.saturating_sub(last_tick.elapsed()))),
            );
            waiting.extend(self.inputs.try_iter().take(2_000));
            if last_tick.elapsed() >= TICK {
                waiting.extend(self.look_around()?);
                let is_busy = app.state.export.is_some() || app.state.pending_load.is_some();
                waiting.extend(is_busy.then_some(Input::App(Update::Wake)));
                last_tick = Instant::now();
            }
            for input in waiting.drain(..) {
                let pause = match &input {
                    Input::App(Update::Run(..))
                        if app.state.session.playback.pace == Pace::FULL =>
                    {
                        FRAME_AT_FULL_SPEED
                    }
                    Input::App(Update::Run(..)) => FRAME,
                    _ => Duration::ZERO,
                };
                frame_due = frame_due.into_iter().chain([last_frame + pause]).min();
                self.receive(app, input)?;
            }
            if !self.is_quitting && frame_due.take_if(|due| *due <= Instant::now()).is_some() {
                self.tell(app, Update::Frame(self.terminal.area()?))?;
                if self.editor.is_none() {
                    self.terminal
                        .draw(|buffer| self.targets = screen::draw(app, self.look, buffer))?;
                }
                last_frame = Instant::now();
            }
        }
        Ok(())
    }

    /// Notices what sends no event of its own.
    fn look_around(&mut self) -> io::Result<Vec<Input>> {
        let mut found: Vec<Input> = self
            .watch
            .iter_mut()
            .filter_map(Watch::poll)
            .map(Input::App)
            .collect();
        // A process that is not in the foreground gets no signal when its terminal hangs up.
        found.extend((!io::stdin().is_terminal()).then_some(Input::Stop));
        if self
            .editor
            .take_if(|editor| !matches!(editor.try_wait(), Ok(None)))
            .is_some()
        {
            self.come_back()?;
            found.push(Input::App(Update::Wake));
        }
        Ok(found)
    }

    fn receive(&mut self, app: &mut App, input: Input) -> io::Result<()> {
        let messages = match input {
            Input::Stop => vec![Update::Act(Action::Interrupt)],
            Input::App(message) => vec![message],
            Input::Terminal(Event::Key(key)) => vec![Update::Key(key)],
            Input::Terminal(Event::Paste(text)) => vec![Update::Paste(text)],
            Input::Terminal(Event::Mouse(mouse)) => self
                .actions_of(mouse)
                .into_iter()
                .map(Update::Act)
                .collect(),
            Input::Continued if self.editor.is_none() => return self.terminal.take_again(),
            Input::Terminal(_) | Input::Continued => Vec::new(),
        };
        messages
            .into_iter()
            .try_for_each(|message| self.tell(app, message))
    }

    fn actions_of(&self, mouse: MouseEvent) -> Vec<Action> {
        let here = self.targets.at((mouse.column, mouse.row).into());
        let scroll = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => return here.collect(),
            MouseEventKind::Drag(MouseButton::Left) => {
                return here
                    .filter(|action| matches!(action, Action::Point { .. }))
                    .collect();
            }
            MouseEventKind::ScrollUp => -1,
            MouseEventKind::ScrollDown => 1,
            _ => return Vec::new(),
        };
        here.filter(|action| matches!(action, Action::Focus(_)))
            .chain([Action::Scroll(scroll)])
            .collect()
    }

    /// An effect's answer is heard before any later input.
    fn tell(&mut self, app: &mut App, message: Update) -> io::Result<()> {
        let mut effects = VecDeque::from(app.update(message));
        while let Some(effect) = effects.pop_front() {
            if let Some(answer) = self.perform(effect, &app.state.environment)? {
                effects.extend(app.update(answer));
            }
        }
        Ok(())
    }

    fn perform(&mut self, effect: Effect, environment: &Environment) -> io::Result<Option<Update>> {
        match effect {
            Effect::Work(work) => self.spawn(work)?,
            Effect::Start {
                number,
                experiment,
                run,
                kind,
                pace,
                focus,
                paused,
            } => {
                self.control.take().inspect(|control| control.cancel());
                let (plan, sender) = (
                    Plan {
                        pace,
                        focus,
                        paused,
                        ..Plan::whole(&experiment, self.threads, Detail::Live)
                    },
                    self.sender.clone(),
                );
                let send = move |message| drop(sender.send(Input::App(message)));
                return Ok(Some(
                    match training::start(
                        number,
                        experiment,
                        run,
                        kind,
                        plan,
                        environment.store.clone(),
                        send,
                    ) {
                        Ok(control) => {
                            Update::Started(self.control.insert(control).playback().pace)
                        }
                        Err(error) => Update::Trouble(error),
                    },
                ));
            }
            Effect::StartStudy(start) => {
                self.control.take().inspect(|control| control.cancel());
                let sender = self.sender.clone();
                let send = move |message| drop(sender.send(Input::App(message)));
                match study::start(start, self.threads, environment.store.clone(), send) {
                    Ok(control) => self.control = Some(control),
                    Err(error) => return Ok(Some(Update::Trouble(error))),
                }
            }
            Effect::Steer(playback) => self
                .control
                .iter()
                .for_each(|control| control.turn(|own| *own = playback)),
            Effect::Watch(path) => self.watch = path.map(Watch::new),
            Effect::Save {
                path,
                text,
                replaces,
            } => return Ok(Some(file::save(path, text, replaces))),
            Effect::Edit(_) if self.editor.is_some() => {}
            Effect::Edit(path) => {
                self.step_aside();
                match file::start_editor(&path) {
                    Ok(editor) => self.editor = Some(editor),
                    Err(error) => return self.come_back().map(|()| Some(Update::Trouble(error))),
                }
            }
            // A folder that cannot be written is already reported by the run that cannot be saved.
            Effect::Remember(course) => {
                drop(environment.store.as_ref().map(|store| course.save(store)))
            }
            Effect::Repaint => self.terminal.take()?,
            Effect::Suspend => return self.suspend(),
            Effect::Quit => self.is_quitting = true,
        }
        Ok(None)
    }

    fn spawn(&self, work: Box<dyn FnOnce() -> Update + Send>) -> io::Result<()> {
        let sender = self.sender.clone();
        std::thread::Builder::new()
            .name(WORKER_NAME.to_string())
            .spawn(move || drop(sender.send(Input::App(work()))))
            .map(drop)
    }

    fn suspend(&mut self) -> io::Result<Option<Update>> {
        if !input::has_job_control() {
            return Ok(Some(Update::Trouble(Error::new(message!(
                "cannot-suspend"
            )))));
        }
        self.step_aside();
        input::stop_job();
        self.come_back().map(|()| None)
    }

    fn step_aside(&self) {
        self.listener.lend_keyboard();
        restore_terminal();
    }

    fn come_back(&mut self) -> io::Result<()> {
        self.terminal.take()?;
        self.listener.take_keyboard();
        Ok(())
    }
}
