//! Asking for memory before taking it, since an allocation that fails ends the process.

mod allocator;
mod claim;
mod pages;
mod system;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use allocator::{Allocator, when_exhausted};
pub use claim::{Claim, beside_claims};
pub use pages::prefer_huge_pages;
use system::Room;
pub use system::threads_within_limit;

use crate::error::{Error, Result};
use crate::text;
use crate::words::{Message, message};

/// Measuring takes a fraction of a millisecond, so requests pass until they add up to this.
const UNMEASURED: usize = 8 << 20;

/// About how many more bytes the process may take.
pub fn room() -> usize {
    Room::measure().bytes
}

/// Fails, with both figures, unless `bytes` more can be had. It is cheap enough for every row.
pub fn check(bytes: usize) -> Result<()> {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    if bytes < UNMEASURED && ASKED.fetch_add(bytes, Relaxed) + bytes < UNMEASURED {
        return Ok(());
    }
    ASKED.store(0, Relaxed);
    fits(bytes, claim::own_room())
}

/// [`check`] for `count` values.
pub fn check_for<T>(count: usize) -> Result<()> {
    check(count.saturating_mul(size_of::<T>()))
}

/// `Vec::reserve`, but it grows by less than double where memory is short, and then fails.
#[inline]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    match values.capacity() - values.len() >= more {
        true => Ok(()),
        false => grow(values, more),
    }
}

#[cold]
fn grow<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    let [double, least] = [values.len(), values.len() / 8].map(|growth| growth.max(more));
    // Doubling must leave as much again, for what its owner keeps beside it.
    let more = match check_for::<T>(double.saturating_mul(2)) {
        Ok(()) => double,
        Err(_) if values.is_empty() => check_for::<T>(least).map(|()| least)?,
        Err(_) => check_for::<T>(least).map(|()| least).map_err(|shortage| {
            let taken = text::bytes(size_of_val(&values[..]));
            shortage.within(message!("after-taking", taken))
        })?,
    };
    (values.try_reserve_exact(more))
        .map_err(|_| shortage(more.saturating_mul(size_of::<T>()), Room::measure()))
}

/// What to say if memory runs out in spite of the checks.
pub fn exhaustion() -> Message {
    message!("memory-exhausted", bound = Room::measure().bound.name())
}

/// Whether `error` came of a [`check`], however it has been wrapped since.
pub fn is_shortage(error: &Error) -> bool {
    error.message.holds("memory-short")
}

fn fits(bytes: usize, room: Room) -> Result<()> {
    match bytes <= room.bytes {
        true => Ok(()),
        false => Err(shortage(bytes, room)),
    }
}

fn shortage(bytes: usize, room: Room) -> Error {
    let [needed, left] = [bytes, room.bytes].map(text::bytes);
    Error::new(message!(
        "memory-short",
        needed = if needed == left {
            format!(">{needed}")
        } else {
            needed.clone()
        },
        left,
        bound = room.bound.name()
    ))
}
