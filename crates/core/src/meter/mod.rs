//! Spending a budget: the user's limits, counts of work, progress and warnings.
//!
//! This is the only place where the library reads a clock, and it does so only for the user's time
//! limit and progress reports. Whatever decides what is tried next counts [`Work`] instead.

mod claim;
mod warning;
mod work;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::{Budget, Error, ErrorKind, Progress, Result};

pub use claim::MemoryClaim;
pub use warning::Warning;
pub use work::Work;

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// More threads than this for each core would only get in each other's way.
const MOST_THREADS_A_CORE: usize = 4;

/// A [`Budget`] being spent. Clones share one clock, one count of work and one count of memory.
#[derive(Clone, Debug)]
pub struct Meter(Arc<Account>);

#[derive(Debug)]
struct Account {
    /// The bytes that all the claims hold.
    claimed: AtomicU64,
    /// The work so far, and the count at which the step in hand must stop.
    spent: AtomicU64,
    ceiling: AtomicU64,
    call: Mutex<Call>,
    warnings: Mutex<Vec<(Warning, String)>>,
}

/// What starts afresh with each call of the library.
#[derive(Debug)]
struct Call {
    budget: Budget,
    started: Instant,
    progress: Option<Progress>,
    /// Whether the step in hand is a side task, whose progress says nothing of the whole.
    is_in_side_task: bool,
    next_report: Duration,
}

impl Call {
    fn start(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            started: budget.started.unwrap_or_else(Instant::now),
            progress: None,
            is_in_side_task: false,
            next_report: TIME_BETWEEN_REPORTS,
        }
    }

    /// The error for a limit that was reached, which also says how far the work got.
    fn stopped(&self, kind: ErrorKind, cause: &str) -> Error {
        match self.progress {
            Some(progress) => Error::new(kind, format!("{cause} after {progress}")),
            None => Error::new(kind, cause),
        }
    }
}

impl Meter {
    /// Starts the clock.
    pub fn start(budget: &Budget) -> Self {
        Self(Arc::new(Account {
            claimed: AtomicU64::new(0),
            spent: AtomicU64::new(0),
            ceiling: AtomicU64::new(Work::MAX),
            call: Mutex::new(Call::start(budget)),
            warnings: Mutex::default(),
        }))
    }

    /// Starts the clock again, for a new call. The memory that is claimed and the warnings are kept.
    pub fn restart(&self, budget: &Budget) {
        *self.call() = Call::start(budget);
        self.0.ceiling.store(Work::MAX, Relaxed);
    }

    /// Notes how far the work has got, and then [checks](Self::check) the limits.
    pub fn progress(&self, done: u64, total: Option<u64>, unit: &'static str) -> Result<()> {
        let mut call = self.call();
        if !call.is_in_side_task {
            call.progress = Some(Progress { done, total, unit });
        }
        drop(call);
        self.check()
    }

    /// Forgets the progress that was noted, when another method starts on the question.
    pub fn forget_progress(&self) {
        let mut call = self.call();
        if !call.is_in_side_task {
            call.progress = None;
        }
    }

    /// Runs a side task, such as a small table for a guess, without noting its progress.
    pub fn aside<T>(&self, task: impl FnOnce() -> T) -> T {
        let before = std::mem::replace(&mut self.call().is_in_side_task, true);
        let result = task();
        self.call().is_in_side_task = before;
        result
    }

    /// Fails if the time is up or the user has interrupted. It reads the clock, so call it in batches.
    pub fn check(&self) -> Result<()> {
        let mut call = self.call();
        let elapsed = call.started.elapsed();
        if let Some(limit) = call.budget.time
            && elapsed >= limit
        {
            let cause = format!("the time limit of {} s was reached", limit.as_secs_f64());
            return Err(call.stopped(ErrorKind::TimeLimit, &cause));
        }
        if call.budget.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(call.stopped(ErrorKind::Interrupted, "interrupted"));
        }
        if elapsed >= call.next_report
            && let Some(listener) = call.budget.listener.clone()
        {
            call.next_report = elapsed + TIME_BETWEEN_REPORTS;
            // A caller with one thread can cancel only from the listener, so there is always a report.
            let steps = Progress { done: self.spent(), total: None, unit: "steps" };
            let progress = call.progress.unwrap_or(steps);
            drop(call);
            listener(progress);
        }
        Ok(())
    }

    /// The most threads to work on. That is 1 where there are no threads, as in a browser.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        if cfg!(target_family = "wasm") {
            return 1;
        }
        let cores =
            *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        match self.call().budget.threads {
            Some(threads) => threads.get().min(MOST_THREADS_A_CORE * cores),
            None => cores,
        }
    }

    fn call(&self) -> MutexGuard<'_, Call> {
        self.0.call.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Meter {
    fn default() -> Self {
        Self::start(&Budget::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_time_says_how_far_the_work_got() {
        let meter = Meter::start(&Budget::default().with_time_limit(Duration::ZERO));
        let error = meter.progress(3, Some(10), "stones").unwrap_err();
        assert_eq!(error.to_string(), "the time limit of 0 s was reached after 3 of 10 stones");
    }

    #[test]
    fn a_side_task_does_not_speak_for_the_whole() {
        let meter = Meter::start(&Budget::default().with_time_limit(Duration::ZERO));
        let error = meter.aside(|| meter.progress(3, None, "stones")).unwrap_err();
        assert_eq!(error.to_string(), "the time limit of 0 s was reached");
    }

    #[test]
    fn a_clone_follows_a_restart() {
        let meter = Meter::start(&Budget::default().with_time_limit(Duration::ZERO));
        let held_by_a_kernel = meter.clone();
        meter.restart(&Budget::default());
        assert_eq!(held_by_a_kernel.check(), Ok(()));
    }
}
