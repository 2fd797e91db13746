//! The watch that is kept on long work: its progress bar, its interruption and its warnings.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use sprague_core::{Budget, Error, ErrorKind, Meter, Progress, Warning};

use super::failure::{Failure, warn};

/// Work that is quicker than this shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long work has after its time limit to stop by itself, and say how far it got.
const GRACE: Duration = Duration::from_secs(1);

static BAR: OnceLock<ProgressBar> = OnceLock::new();
/// `play` keeps a watch for each move, and must not repeat a warning at each.
static TOLD: Mutex<Vec<Warning>> = Mutex::new(Vec::new());

/// Work in progress. Drop it before a long answer is printed: a slow reader is not slow work.
pub(crate) struct Watch {
    pub(crate) meter: Meter,
    interrupt: Arc<AtomicBool>,
    _watchdog: Option<mpsc::Sender<()>>,
}

impl Watch {
    /// Starts the clock. Past `hard_limit` the program is ended, whatever it is doing.
    pub(super) fn start(budget: Budget, hard_limit: Option<Duration>) -> Self {
        let (started, interrupt) = (Instant::now(), Arc::new(AtomicBool::new(false)));
        let budget = budget.with_interrupt(interrupt.clone()).with_progress(move |progress| {
            if started.elapsed() >= PATIENCE {
                show(progress, started.elapsed());
            }
        });
        Self { meter: Meter::start(&budget), interrupt, _watchdog: hard_limit.map(watchdog) }
    }

    /// Lets Ctrl-C stop the work and keep what is known. A second one, or one after the work, ends
    /// the program as usual; so does the first, if no handler can be set.
    pub(crate) fn catch_interrupt(&self) {
        self.catch(SIGINT);
    }

    /// The same for every signal that asks the program to end, for work that has processes to end first.
    pub(crate) fn catch_termination(&self) {
        self.catch(SIGINT);
        self.catch(SIGTERM);
        #[cfg(unix)]
        self.catch(signal_hook::consts::SIGHUP);
    }

    fn catch(&self, signal: std::ffi::c_int) {
        let _ = signal_hook::flag::register_conditional_default(signal, self.interrupt.clone())
            .and_then(|_| signal_hook::flag::register(signal, self.interrupt.clone()));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.interrupt.store(true, Ordering::Relaxed);
        clear_bar();
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        for (slip, warning) in self.meter.warnings() {
            if !told.contains(&slip) {
                told.push(slip);
                warn(&warning);
            }
        }
    }
}

/// Ends the program if work overruns where it cannot look at the clock, as on a silent pipe.
/// Dropping the sender calls it off.
fn watchdog(limit: Duration) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    // If no thread can be had, the work's own checks remain.
    let _ = thread::Builder::new().spawn(move || {
        if receiver.recv_timeout(limit.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout) {
            clear_bar();
            let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
            process::exit(Failure::from(Error::new(ErrorKind::TimeLimit, message)).report().into());
        }
    });
    sender
}

/// Draws on standard error, and only if that is a terminal.
fn show(progress: Progress, elapsed: Duration) {
    let bar = BAR.get_or_init(ProgressBar::no_length);
    if bar.is_finished() {
        bar.reset();
    }
    let template =
        if progress.total.is_some() { "[{bar:24}] {wide_msg}" } else { "{spinner} {wide_msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.update(|state| {
        state.set_len(progress.total.unwrap_or(u64::MAX));
        state.set_pos(progress.done);
    });
    let speed = progress.done as f64 / elapsed.as_secs_f64();
    bar.set_message(format!("{progress}, {} s, {speed:.0} a second", elapsed.as_secs()));
}

fn clear_bar() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}
