//! Makes a failing case smaller, for as long as it still fails.
//!
//! The effort is bounded by a count of work in which a unit stands for about a nanosecond. Cases are
//! charged in their order, and those that threads ran ahead of a failure are free. So the result
//! depends neither on the machine's load nor on the number of threads.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use sprague_core::Work;

use super::program::Exit;
use super::runner::{Runner, Trial};
use super::target::Target;
use crate::Result;

/// Shrinking stops after this much work, which is at most 1500 runs.
const SHRINKING_WORK: Work = 15_000_000_000;
/// This is the work of making a smaller case, whether or not it is run.
const CASE_WORK: Work = 20_000;
/// This is the work of writing a byte of a case's input, and of the program's reading it.
const BYTE_WORK: Work = 25;
/// This is the work of starting a program and of seeing it end. It allows for an interpreter.
const RUN_WORK: Work = 10_000_000;
/// While a slow run is shrunk, the time limit is divided by this, so that slowness shows quickly.
const SLOW_LIMIT_DIVISOR: u32 = 20;
/// The cases near a slow one may be nearly as slow, so each is charged the limit divided by this.
const SLOW_CHARGE_DIVISOR: u32 = 10;
/// One change is repeated only this often, since a tiny one may go on working for ever.
const LONGEST_STREAK: u32 = 4;

/// What the smaller cases are called in reports of progress.
const UNIT: &str = "smaller inputs";

/// Returns the smallest failure that is found. Whatever stops the search, the failure in hand stands.
pub(super) fn shrink<T: Target>(runner: &Runner<T>, failure: Trial<T::Case>) -> Trial<T::Case> {
    if failure.run.exit() != &Exit::TimeLimit {
        return Shrinker::new(runner, false).smallest(&failure.case).unwrap_or(failure);
    }
    let hurried = Runner { run_limit: runner.run_limit / SLOW_LIMIT_DIVISOR, ..*runner };
    let Some(suspect) = Shrinker::new(&hurried, true).smallest(&failure.case) else {
        return failure;
    };
    // The suspect failed under the short limit, so it must fail under the true one too.
    match runner.first_failure([suspect.case].into_iter(), UNIT) {
        Ok(scorecard) => scorecard.failure.unwrap_or(failure),
        Err(_) => failure,
    }
}

struct Shrinker<'a, T> {
    runner: &'a Runner<'a, T>,
    /// Whether the failure is a slow run. If not, a run that is slow only by chance must not take the
    /// place of a sure failure.
    seeks_slow_runs: bool,
    spent: Work,
    /// The hashes of the inputs that have been run, and did not fail as is sought.
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// A smaller case that was handed to the runner.
struct Candidate {
    /// Its place in the list of the ways to make a case smaller.
    place: usize,
    hash: u64,
    /// All the work that is spent once it has been run.
    spent: Work,
}

impl<'a, T: Target> Shrinker<'a, T> {
    fn new(runner: &'a Runner<'a, T>, seeks_slow_runs: bool) -> Self {
        Self {
            runner,
            seeks_slow_runs,
            spent: 0,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// Takes each smaller case that fails, and goes on from the same kind of change, until a whole round
    /// of changes passes.
    fn smallest(mut self, start: &T::Case) -> Option<Trial<T::Case>> {
        let mut best: Option<Trial<T::Case>> = None;
        let mut skip = 0;
        let mut streak = 0;
        while self.spent < SHRINKING_WORK {
            let case = best.as_ref().map_or(start, |best| &best.case);
            match self.next_failure(case, skip) {
                Ok(Some((_, failure)))
                    if failure.run.exit() == &Exit::TimeLimit && !self.seeks_slow_runs => {}
                Ok(Some((place, failure))) => {
                    best = Some(failure);
                    streak = if place == skip { streak + 1 } else { 0 };
                    skip = if streak < LONGEST_STREAK { place } else { place + 1 };
                }
                Ok(None) if skip > 0 => skip = 0,
                Ok(None) | Err(_) => break,
            }
        }
        best
    }

    /// Runs the untried cases that are smaller than `case`, after the first `skip`, while work is left.
    /// Returns the first that fails, with its place among them.
    fn next_failure(
        &mut self,
        case: &T::Case,
        skip: usize,
    ) -> Result<Option<(usize, Trial<T::Case>)>> {
        let Runner { target, meter, run_limit, .. } = *self.runner;
        let mut run_work = RUN_WORK;
        if self.seeks_slow_runs {
            run_work = run_work.max(as_work(run_limit / SLOW_CHARGE_DIVISOR));
        }
        let mut smaller = (skip..).zip(target.smaller(case, skip));
        let mut candidates = Vec::new();
        let mut spent = self.spent;
        let untried = std::iter::from_fn(|| {
            while spent < SHRINKING_WORK && meter.check().is_ok() {
                let (place, case) = smaller.next()?;
                spent += CASE_WORK;
                let Some(case) = case else { continue };
                let Ok(input) = target.input(&case) else { continue };
                spent += BYTE_WORK * input.len() as Work;
                let hash = self.hasher.hash_one(input);
                if !self.tried.contains(&hash) {
                    spent += run_work;
                    candidates.push(Candidate { place, hash, spent });
                    return Some(case);
                }
            }
            None
        });
        let scorecard = self.runner.first_failure(untried, UNIT)?;
        self.tried.extend(candidates[..scorecard.passed].iter().map(|passed| passed.hash));
        let Some(failure) = scorecard.failure else {
            self.spent = spent;
            return Ok(None);
        };
        let failed = &candidates[scorecard.passed];
        self.spent = failed.spent;
        if failure.run.exit() == &Exit::TimeLimit {
            self.spent += as_work(run_limit);
            if !self.seeks_slow_runs {
                self.tried.insert(failed.hash);
            }
        }
        Ok(Some((failed.place, failure)))
    }
}

/// The work that stands for a run of this length, up to all that there is.
fn as_work(time: Duration) -> Work {
    time.as_nanos().min(SHRINKING_WORK.into()) as Work
}
