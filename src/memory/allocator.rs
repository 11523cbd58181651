//! The system's allocator under `ulimit -v`, where a request can fail although its estimate passed.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// A larger request has been checked beforehand, or comes from a decoder that tries a size from a
/// damaged file and handles the failure.
const MAX_UNCHECKED: usize = 1 << 30;

type Exit = Box<dyn Fn() + Send + Sync>;

static EXIT: OnceLock<Exit> = OnceLock::new();

/// Calls `exit` when an allocation fails, where Rust would abort. It must end the process
/// without allocating.
pub fn when_exhausted(exit: impl Fn() + Send + Sync + 'static) {
    drop(EXIT.set(Box::new(exit)));
}

/// The allocator of the `hebblab` command.
pub struct Allocator;

#[inline]
fn checked(memory: *mut u8, size: usize) -> *mut u8 {
    if memory.is_null() && size < MAX_UNCHECKED {
        exhausted();
    }
    memory
}

#[cold]
fn exhausted() {
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    match EXIT.get() {
        Some(exit) if !IS_EXITING.swap(true, SeqCst) => exit(),
        // Another thread is printing the message.
        Some(_) => std::thread::sleep(Duration::from_secs(10)),
        None => {}
    }
}

// SAFETY: every call goes to `System` with its arguments, and returns what that returned.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(memory, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Makes new threads use the heap that is there. glibc reserves 64 MiB of addresses for each
/// thread's own, and a thread that cannot get them takes a whole page for every allocation.
pub fn share_one_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_ARENA_MAX: c_int = -8;
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_ARENA_MAX, 1);
    }
}
