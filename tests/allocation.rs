//! A training step allocates nothing, under any rule that uses labels. The count is global, so this
//! file has one test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use hebblab::Experiment;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        unsafe { System.dealloc(address, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// An epoch has five steps: Iris has 150 rows, and a batch 32. Its four columns serve as an image.
fn allocations(method: &str, keys: &str, epochs: usize) -> usize {
    let shape = if method == "cnn" {
        ", shape: [2, 2]"
    } else {
        ""
    };
    let yaml =
        format!("data: {{source: iris{shape}}}\nmodels: [{method}: {{epochs: {epochs}, {keys}}}]");
    let experiment = Experiment::from_yaml(&yaml).unwrap();
    let before = ALLOCATIONS.load(Ordering::Relaxed);
    experiment.train(method).unwrap();
    ALLOCATIONS.load(Ordering::Relaxed) - before
}

#[test]
fn more_steps_allocate_nothing_more() {
    let kernel = Command::new(env!("CARGO_BIN_EXE_hebblab"))
        .args(["check", "iris"])
        .output();
    // The portable kernel packs its factors into a fresh buffer for each product, and a step here
    // has fewer than 200 of those. The tuned kernels allocate nothing.
    let is_portable = String::from_utf8_lossy(&kernel.unwrap().stdout).contains("portable");
    let allowed = if is_portable { 500 * 200 } else { 0 };
    for (method, keys) in [
        ("mlp", "hidden: [70, 30, 10, 10]"),
        (
            "mlp",
            "hidden: [20, 20], activation: [gelu, tanh], dropout: 0.2, optimizer: momentum",
        ),
        // Large enough to be shared among threads.
        ("mlp", "hidden: [300, 300], weight_decay: 0.1"),
        ("mlp", "hidden: [20, 20], feedback: learned"),
        ("mlp", "hidden: [20, 20], feedback: local"),
        ("mlp", "hidden: [20, 20], rule: predictive"),
        ("mlp", "hidden: [20, 20], rule: equilibrium"),
        ("mlp", "hidden: [20, 20], rule: forward_forward"),
        ("cnn", "dropout: 0.2, mirror: true, shift: 1"),
    ] {
        let (short, long) = (allocations(method, keys, 1), allocations(method, keys, 101));
        // Threads start and end at their own pace, which moves the count by a few.
        assert!(
            long < short + 50 + allowed,
            "{keys}: {short} allocations, and {long} with 500 more steps"
        );
    }
}
