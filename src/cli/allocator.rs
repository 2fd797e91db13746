//! The last line of defence for the memory limit.
//!
//! The library claims its large tables before it makes them, and can then try another method or say how far
//! it got. This allocator counts everything else too. It ends the program with status 3 where the limit would
//! be passed, or where the system refuses memory and Rust would abort.
//!
//! It does nothing until the command line starts. The Python extension holds the command line too, and
//! must never end an interpreter that uses it as a library.

#![expect(unsafe_code, reason = "an allocator is unsafe by nature")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

use super::failure::NOT_DECIDED;

/// The small things that the library does not claim have this much room past the limit, and this fraction.
const LEAST_ROOM: isize = 6 << 20;
const ROOM_DIVISOR: isize = 16;
/// The system's allocator keeps about this many bytes beside each allocation.
const OVERHEAD: isize = 16;
const MEBIBYTE: f64 = (1 << 20) as f64;

static IS_STARTED: AtomicBool = AtomicBool::new(false);
/// This is signed, since what was allocated before the start may be freed after it.
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static LIMIT: AtomicIsize = AtomicIsize::new(isize::MAX);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

/// Counts every allocation from now on.
pub(crate) fn start() {
    IS_STARTED.store(true, Relaxed);
}

/// Holds the whole program to a limit from now on.
pub(crate) fn set_limit(bytes: u64) {
    LIMIT.store(bytes.try_into().unwrap_or(isize::MAX), Relaxed);
}

// SAFETY: each method hands its arguments to the system's allocator, and returns what that does.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as isize).saturating_add(OVERHEAD));
        // SAFETY: the caller's promise.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as isize).saturating_add(OVERHEAD));
        // SAFETY: the caller's promise.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        // SAFETY: the caller's promise.
        granted(unsafe { System.realloc(memory, layout, new_size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Notes a change in the memory in use. No allocation is larger than an `isize`.
#[inline]
fn count(bytes: isize) {
    if !IS_STARTED.load(Relaxed) {
        return;
    }
    let in_use = IN_USE.fetch_add(bytes, Relaxed).saturating_add(bytes);
    let limit = LIMIT.load(Relaxed);
    if bytes > 0 && in_use > limit.saturating_add(LEAST_ROOM + limit / ROOM_DIVISOR) {
        let limit = limit as f64 / MEBIBYTE;
        give_up(format_args!(
            "the memory limit of {limit:.1} MiB was reached; raise --memory-limit"
        ));
    }
}

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_STARTED.load(Relaxed) {
        let in_use = IN_USE.load(Relaxed) as f64 / MEBIBYTE;
        give_up(format_args!("the work needs {in_use:.1} MiB of memory, which the system refused"));
    }
    memory
}

/// Any lock may be held at this moment and no memory can be had, so this goes round the usual ways to
/// report and to exit.
#[cold]
fn give_up(cause: Arguments) -> ! {
    let clear_progress_bar = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{clear_progress_bar}not decided: {cause}");
    signal_hook::low_level::exit(NOT_DECIDED.into())
}
