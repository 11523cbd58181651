//! Signals that would end a command in the middle of a write, and leave its temporary file behind.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag, low_level};

static POSTPONEMENTS: Mutex<usize> = Mutex::new(0);
static MAY_END: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the signal that has arrived, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// With a handler for its signal, a write past `ulimit -f` fails as one on a full disk does.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    drop(flag::register(consts::SIGXFSZ, Arc::default()));
}

/// Lets a [`Postponement`] delay Ctrl-C, `kill` and a hang-up. The explorer has handlers of its own.
pub fn allow_postponing() {
    let signals = [
        consts::SIGINT,
        consts::SIGTERM,
        #[cfg(unix)]
        consts::SIGHUP,
    ];
    for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
        let noted = flag::register_usize(signal, PENDING.clone(), signal as usize);
        drop(noted.and_then(|_| flag::register_conditional_default(signal, MAY_END.clone())));
    }
}

/// A handler would undo what `nohup` has set. Where the system does not say, only Ctrl-C gets one.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.map_or(signal != consts::SIGINT, |mask| {
        mask & (1 << (signal - 1)) != 0
    })
}

/// A signal that arrives while one of these exists ends the process when the last is dropped.
pub struct Postponement(());

impl Postponement {
    pub fn begin() -> Self {
        let mut count = POSTPONEMENTS.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        MAY_END.store(false, SeqCst);
        Self(())
    }
}

impl Drop for Postponement {
    fn drop(&mut self) {
        let mut count = POSTPONEMENTS.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        if *count == 0 {
            MAY_END.store(true, SeqCst);
            if let signal @ 1.. = PENDING.load(SeqCst) {
                drop(low_level::emulate_default_handler(signal as i32));
            }
        }
    }
}
