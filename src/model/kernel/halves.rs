//! Two halves of one step, on two threads.
//!
//! A step is shared several times a millisecond. The pool puts an idle thread to sleep sooner than
//! that, and on a virtual machine waking it costs all that it would save. So both sides stay awake
//! for a moment.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_micros(500);

thread_local! {
    /// Such a thread must not stay to help others, or its own step would wait.
    static HAS_OWN_STEP: Cell<bool> = const { Cell::new(false) };
    static AWAKE_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs both, the second on another thread if one is free.
pub fn both<R: Send>(
    first: impl FnOnce() -> R + Send,
    second: impl FnOnce() -> R + Send,
) -> (R, R) {
    let is_running = AtomicBool::new(false);
    let had_own_step = HAS_OWN_STEP.replace(true);
    let results = rayon_core::join(
        || {
            let result = first();
            let finished = Instant::now();
            while is_running.load(Relaxed) && finished.elapsed() < PATIENCE {
                std::thread::yield_now();
            }
            result
        },
        || {
            is_running.store(true, Relaxed);
            let result = second();
            if AWAKE_UNTIL.get().is_some() {
                AWAKE_UNTIL.set(Some(Instant::now() + PATIENCE));
            } else if !HAS_OWN_STEP.get() {
                rayon_core::spawn(stay_awake);
            }
            is_running.store(false, Relaxed);
            result
        },
    );
    HAS_OWN_STEP.set(had_own_step);
    results
}

fn stay_awake() {
    if HAS_OWN_STEP.get() || AWAKE_UNTIL.get().is_some() {
        return;
    }
    AWAKE_UNTIL.set(Some(Instant::now() + PATIENCE));
    while AWAKE_UNTIL.get().is_some_and(|end| Instant::now() < end) {
        if rayon_core::yield_now() != Some(rayon_core::Yield::Executed) {
            std::thread::yield_now();
        }
    }
    AWAKE_UNTIL.set(None);
}

#[cfg(test)]
mod tests {
    use super::both;

    fn sum(values: &[u64]) -> u64 {
        match values.split_at(values.len() / 2) {
            ([], rest) => rest.iter().sum(),
            (left, right) => {
                let (left, right) = both(|| sum(left), || sum(right));
                left + right
            }
        }
    }

    #[test]
    fn nested_halves_of_several_callers_all_finish() {
        let values: Vec<u64> = (1..=200).collect();
        for threads in [1, 2, 5] {
            let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
            pool.build().unwrap().scope(|scope| {
                for _ in 0..3 {
                    scope.spawn(|_| (0..50).for_each(|_| assert_eq!(sum(&values), 20_100)));
                }
            });
        }
    }
}
