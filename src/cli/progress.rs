//! The progress bar on stderr. A thread of its own draws it, so it moves whatever the work is doing.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::system::progress::{self, Stage};
use crate::words::{Message, message};

/// Work shorter than this shows no bar.
const QUIET: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(100);
/// An estimate that no progress has renewed for this long is no longer shown.
const STALE: Duration = Duration::from_secs(3);
const TICKS: u64 = 1_000_000;

struct Bar {
    bar: ProgressBar,
    moved: Instant,
}

impl Bar {
    fn new() -> Self {
        Self {
            bar: ProgressBar::new(TICKS).with_finish(ProgressFinish::AndClear),
            moved: Instant::now(),
        }
    }

    fn draw(&mut self, what: &Message, share: Option<f64>, elapsed: Duration) {
        let (bar, position) = (&self.bar, (share.unwrap_or(0.0) * TICKS as f64) as u64);
        if position < bar.position() {
            bar.reset_eta();
        }
        if position != bar.position() {
            self.moved = Instant::now();
        }
        let time = |time: Duration| match time.as_secs() {
            seconds @ ..120 => format!("{} s", seconds.max(1)),
            seconds => crate::text::duration(seconds as f64),
        };
        let is_moving = position > 0 && self.moved.elapsed() < STALE && !bar.eta().is_zero();
        let words = match is_moving {
            true => message!("progress-left", what, time = time(bar.eta())),
            false => message!("progress-so-far", what, time = time(elapsed)),
        };
        let template = share.map_or("{spinner} {wide_msg}", |_| "{spinner} {bar:24} {wide_msg}");
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_position(position);
        bar.set_message(crate::text::printable(&words.to_string()));
        bar.tick();
    }
}

/// Shows the stages of `work` on a terminal. The bar is gone by the time that a stage has ended.
pub fn shown<T>(work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let bar = Arc::new(Mutex::new(None::<Bar>));
    let own = bar.clone();
    let progress = progress::Progress::new(move || {
        *own.lock().unwrap_or_else(PoisonError::into_inner) = None;
    });
    let ((_working, ended), watched) = (mpsc::channel::<()>(), progress.clone());
    // Without its thread there is no bar, and the work goes on.
    drop(std::thread::Builder::new().spawn(move || {
        while ended.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
            watched.look(|what, began| {
                if began.elapsed() > QUIET {
                    let mut bar = bar.lock().unwrap_or_else(PoisonError::into_inner);
                    (bar.get_or_insert_with(Bar::new)).draw(what, watched.share(), began.elapsed());
                }
            });
        }
    }));
    progress.track(work)
}

/// A stage whose words change as it goes.
pub struct StatusLine(Stage);

impl StatusLine {
    pub fn new() -> Self {
        Self(progress::stage(message!("stage-starting")))
    }

    /// `share` is from 0 to 1.
    pub fn show(&self, share: f64, what: impl FnOnce() -> Message) {
        self.0.rename(what());
        self.0.watch(share);
    }

    /// For the engine, which a signal is enough to stop.
    pub fn watching(what: Message) -> impl Fn(f64) -> bool + Sync {
        let stage = progress::stage(what);
        move |share| stage.watch(share)
    }
}
