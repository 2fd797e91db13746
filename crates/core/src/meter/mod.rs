//! Spending a budget: the clock, progress and warnings.

mod claim;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::{Budget, Error, ErrorKind, Progress, Result};

pub use claim::Claim;

const REPORT_EVERY_MS: u64 = 100;

/// A [`Budget`] being spent. Clones share one clock and one memory account.
///
/// The second field is an earlier deadline, for a [`share`](Self::share) of the time.
#[derive(Clone, Debug)]
pub struct Meter(Arc<Account>, Option<Duration>);

#[derive(Debug)]
struct Account {
    budget: Budget,
    started: Instant,
    claimed: AtomicU64,
    notes: Mutex<Notes>,
}

#[derive(Debug, Default)]
struct Notes {
    progress: Option<Progress>,
    /// The deadline of the step that reported it.
    reporter: Option<Duration>,
    reported_ms: u64,
    warnings: Vec<(Slip, String)>,
}

/// A mistake that legal rules often hide. Each draws one warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// An ending condition stops a sum while other parts can still move.
    EndedSum,
    /// A move leads from a position to itself.
    StandingStill,
    /// A result is dropped as negative that an ending condition would have caught.
    DroppedEnding,
}

impl Meter {
    /// Starts the clock.
    pub fn start(budget: &Budget) -> Self {
        Self(
            Arc::new(Account {
                budget: budget.clone(),
                started: Instant::now(),
                claimed: AtomicU64::new(0),
                notes: Mutex::default(),
            }),
            None,
        )
    }

    /// Reports progress, and fails once time is up. It reads the clock, so call it in batches.
    pub fn progress(&self, done: u64, total: Option<u64>, unit: &'static str) -> Result<()> {
        let mut notes = self.notes();
        (notes.progress, notes.reporter) = (Some(Progress { done, total, unit }), self.1);
        drop(notes);
        self.check()
    }

    /// The same, for inner work that cannot tell how far the whole has got.
    pub fn check(&self) -> Result<()> {
        let (budget, elapsed) = (&self.0.budget, self.0.started.elapsed());
        let mut notes = self.notes();
        if self.1.or(budget.time).is_some_and(|deadline| elapsed >= deadline) {
            let reached = match budget.time.filter(|&limit| elapsed >= limit) {
                Some(limit) => format!("the time limit of {} s was reached", limit.as_secs_f64()),
                None => "a step used up its share of the time limit".into(),
            };
            return Err(Error::new(ErrorKind::TimeLimit, reached + &notes.how_far(self.1)));
        }
        if budget.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::new(
                ErrorKind::Interrupted,
                format!("interrupted{}", notes.how_far(self.1)),
            ));
        }
        let now = elapsed.as_millis() as u64;
        if let Some((listener, progress)) = budget.listener.as_ref().zip(notes.progress)
            && now >= notes.reported_ms + REPORT_EVERY_MS
        {
            notes.reported_ms = now;
            drop(notes);
            listener(progress);
        }
        Ok(())
    }

    /// The most threads to work on.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores =
            *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.0.budget.threads.map_or(cores, |threads| threads.get().min(4 * cores))
    }

    /// A meter for one step of the work: it has the same memory, but only `share` of the time left.
    #[must_use]
    pub fn share(&self, share: f64) -> Self {
        let (elapsed, limit) = (self.0.started.elapsed(), self.1.or(self.0.budget.time));
        Self(
            self.0.clone(),
            limit.map(|limit| {
                elapsed.min(limit)
                    + limit.saturating_sub(elapsed).min(Duration::from_secs(1 << 40)).mul_f64(share)
            }),
        )
    }

    /// A meter for a step that should take at most `time`, whatever the limit.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        let end = self.0.started.elapsed() + time;
        Self(
            self.0.clone(),
            Some(self.1.or(self.0.budget.time).map_or(end, |limit| limit.min(end))),
        )
    }

    /// Notes a warning, unless there is one for this slip already.
    pub fn warn(&self, slip: Slip, message: impl FnOnce() -> String) {
        if !self.has_warned(slip) {
            let message = message();
            self.notes().warnings.push((slip, message));
        }
    }

    /// Whether there is a warning for this slip.
    pub fn has_warned(&self, slip: Slip) -> bool {
        self.notes().warnings.iter().any(|(other, _)| *other == slip)
    }

    /// The warnings so far, each with its slip.
    pub fn warnings(&self) -> Vec<(Slip, String)> {
        self.notes().warnings.clone()
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Notes {
    /// For the step with this deadline. What a shorter step within it once reported says nothing of it.
    fn how_far(&self, deadline: Option<Duration>) -> String {
        let end = |deadline: Option<Duration>| deadline.unwrap_or(Duration::MAX);
        let progress = self.progress.filter(|_| end(self.reporter) >= end(deadline));
        progress.map(|progress| format!(" after {progress}")).unwrap_or_default()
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
    fn a_step_does_not_speak_for_the_whole() {
        let meter = Meter::start(&Budget::default().with_memory_limit(1));
        let error = meter.within(Duration::ZERO).progress(3, None, "stones").unwrap_err();
        assert_eq!(error.to_string(), "a step used up its share of the time limit after 3 stones");
        assert!(!meter.claim("a table").resize(2).unwrap_err().to_string().contains("stones"));
    }
}
