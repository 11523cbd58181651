//! How far long work is, and whether it is still wanted. The work reports to whichever [`Progress`]
//! tracks its thread, so none needs to be passed around. Untracked, every call here does nothing.

use std::cell::RefCell;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::error::{Result, fail};
use crate::words::Message;

/// The total that stands for a whole, where only a share is known.
const WHOLE: usize = 1 << 20;

thread_local! {
    static CURRENT: RefCell<Option<Progress>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// What is being done and since when, the innermost last.
    stages: Mutex<Vec<(Message, Instant)>>,
    done: AtomicUsize,
    /// 0 while it is unknown.
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    on_idle: Option<Box<dyn Fn() + Send + Sync>>,
}

/// Names the work until it is dropped.
#[must_use]
pub struct Stage(Progress);

/// Puts back the earlier tracker, also after a panic.
struct Tracking(Option<Progress>);

impl Drop for Tracking {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

impl Progress {
    /// `on_idle` is called when the last stage ends, and never during a [`look`](Self::look).
    pub fn new(on_idle: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared {
            on_idle: Some(Box::new(on_idle)),
            ..Shared::default()
        }))
    }

    /// The one that tracks this thread, for handing to another.
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    pub fn track<T>(&self, work: impl FnOnce() -> T) -> T {
        let _tracking = Tracking(CURRENT.replace(Some(self.clone())));
        work()
    }

    /// The work's next [`tick`] fails.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// For the engine: notes a share from 0 to 1, and says whether to give up.
    pub fn watch(&self, share: f64) -> bool {
        self.set((share * WHOLE as f64) as usize, WHOLE);
        self.is_cancelled()
    }

    pub fn set(&self, done: usize, total: usize) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// From 0 to 1, if the work has said.
    pub fn share(&self) -> Option<f64> {
        let [done, total] = [&self.0.done, &self.0.total].map(|count| count.load(Relaxed));
        (total > 0).then(|| done.min(total) as f64 / total as f64)
    }

    /// Shows `see` what is being done, and when the outermost stage began. No stage ends meanwhile.
    pub fn look<T>(&self, see: impl FnOnce(&Message, Instant) -> T) -> Option<T> {
        let stages = self.stages();
        Some(see(&stages.last()?.0, stages.first()?.1))
    }

    fn stages(&self) -> MutexGuard<'_, Vec<(Message, Instant)>> {
        self.0.stages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn stage(what: Message) -> Stage {
    let progress = Progress::current();
    progress.stages().push((what, Instant::now()));
    progress.set(0, 0);
    Stage(progress)
}

impl Stage {
    pub fn rename(&self, what: Message) {
        if let Some(stage) = self.0.stages().last_mut() {
            stage.0 = what;
        }
    }

    /// As [`Progress::watch`], from any thread.
    pub fn watch(&self, share: f64) -> bool {
        self.0.watch(share)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let mut stages = self.0.stages();
        stages.pop();
        self.0.set(0, 0);
        if let (true, Some(on_idle)) = (stages.is_empty(), &self.0.0.on_idle) {
            on_idle();
        }
    }
}

/// Notes how far the work is, and fails once it is cancelled. It is cheap enough for every row.
pub fn tick(done: usize, total: usize) -> Result<()> {
    let is_cancelled = CURRENT.with_borrow(|current| {
        current.as_ref().is_some_and(|progress| {
            progress.set(done, total);
            progress.is_cancelled()
        })
    });
    if is_cancelled {
        fail!("work-cancelled");
    }
    Ok(())
}

/// Counts toward a total that only the tracker knows.
pub fn add(done: usize) {
    CURRENT.with_borrow(|current| {
        (current.iter()).for_each(|progress| _ = progress.0.done.fetch_add(done, Relaxed))
    });
}

/// Bytes for a decoder that cannot [`tick`] itself. Once cancelled, reading them fails.
pub struct Ticking<'a> {
    rest: &'a [u8],
    total: usize,
}

impl<'a> Ticking<'a> {
    pub fn over(bytes: &'a [u8]) -> io::BufReader<Self> {
        let (rest, total) = (bytes, bytes.len());
        io::BufReader::with_capacity(1 << 16, Self { rest, total })
    }
}

impl io::Read for Ticking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        tick(self.total - self.rest.len(), self.total).map_err(io::Error::other)?;
        self.rest.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tracked_work_is_seen_and_cancelled() {
        let progress = Progress::default();
        let what = || progress.look(|what, _| what.to_string());
        progress.track(|| {
            let _outer = stage(Message::verbatim("outer"));
            drop(stage(Message::verbatim("inner")));
            assert_eq!((what().as_deref(), progress.share()), (Some("outer"), None));
            assert_eq!((tick(1, 4), progress.share()), (Ok(()), Some(0.25)));
            progress.cancel();
            assert!(tick(2, 4).is_err());
        });
        assert_eq!((what(), tick(3, 4)), (None, Ok(())));
    }
}
