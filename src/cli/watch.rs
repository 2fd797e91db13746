//! The watch that is kept on long work: its progress bar, its interruption and its warnings.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use sprague::{Analysis, Budget, ErrorKind, Progress};

use super::failure::Failure;
use super::messages::warn_all;

/// Work that is quicker than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
/// After its time limit, work has a grace in which to stop by itself and say how far it got. Long work
/// has more to wind up, so the grace is this much and the limit divided by `GRACE_DIVISOR`.
const LEAST_GRACE: Duration = Duration::from_secs(1);
const GRACE_DIVISOR: u32 = 10;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Work in progress. Keep it until the answer is printed, since that counts against the time limit too.
pub(crate) struct Watch {
    budget: Budget,
    interrupt: Arc<AtomicBool>,
    _watchdog: Option<mpsc::Sender<()>>,
}

impl Watch {
    /// Starts the clock. Soon after `hard_limit` the program is ended, whatever it is doing.
    pub(super) fn start(budget: Budget, hard_limit: Option<Duration>) -> Self {
        let started = Instant::now();
        let interrupt = Arc::new(AtomicBool::new(false));
        let budget = budget.with_interrupt(interrupt.clone()).with_progress(move |progress| {
            if started.elapsed() >= PROGRESS_DELAY {
                show(progress, started.elapsed());
            }
        });
        Self { budget: budget.started(), interrupt, _watchdog: hard_limit.map(watchdog) }
    }

    /// The budget of this work. All the calls that are given it share one time limit.
    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Does `work` within the budget. Then it [finishes](Self::finish) and gives the warnings of the analysis,
    /// whether the work has succeeded or not.
    pub(crate) fn run<T>(
        &self,
        analysis: &mut Analysis,
        work: impl FnOnce(&mut Analysis) -> T,
    ) -> T {
        analysis.set_budget(self.budget.clone());
        let result = work(analysis);
        self.finish();
        warn_all(&analysis.warnings());
        result
    }

    /// Makes way for the answer: the progress bar goes, and the next signal ends the program as usual.
    pub(crate) fn finish(&self) {
        self.interrupt.store(true, Ordering::Relaxed);
        clear_bar();
    }

    /// Lets Ctrl-C stop the work and keep what is known. A second one, or one after the work, ends
    /// the program as usual; so does the first, if no handler can be set.
    pub(crate) fn catch_interrupt(&self) {
        self.catch(SIGINT);
    }

    /// Catches every signal that asks the program to end, for work that has something to end or to save first.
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
        self.finish();
    }
}

/// Keeps the time limit from ending the program until this is dropped, so that no draft is left behind.
pub(crate) fn hold_off_watchdog() -> MutexGuard<'static, ()> {
    static HOLD: Mutex<()> = Mutex::new(());
    HOLD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program if work overruns where it cannot look at the clock, as on a silent pipe.
/// Dropping the sender calls it off.
fn watchdog(limit: Duration) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    let deadline = limit.saturating_add(LEAST_GRACE + limit / GRACE_DIVISOR);
    // If no thread can be had, the work's own checks remain.
    let _ = thread::Builder::new().spawn(move || {
        if receiver.recv_timeout(deadline) == Err(RecvTimeoutError::Timeout) {
            let _no_drafts = hold_off_watchdog();
            clear_bar();
            let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
            process::exit(Failure::not_decided(ErrorKind::TimeLimit, message).report().into());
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
