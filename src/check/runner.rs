//! Runs a program on cases until one fails.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread::{self, Scope};
use std::time::Duration;

use sprague_core::Meter;

use super::program::{Exit, Program, Run};
use super::target::Target;
use crate::{Error, Result};

/// One case, with what the program did with it.
pub(super) struct Trial<Case> {
    pub(super) case: Case,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
}

/// How a program did on a list of cases.
pub(super) struct Scorecard<Case> {
    /// How many cases passed before the first failure.
    pub(super) passed: usize,
    pub(super) slowest: Duration,
    pub(super) failure: Option<Trial<Case>>,
    /// The number of cases, if it is known, and what they are called in reports of progress.
    total: Option<u64>,
    unit: &'static str,
}

impl<Case> Scorecard<Case> {
    /// Counts the trial of case number `index`. That must come before any failure that is counted.
    fn record(
        &mut self,
        index: usize,
        trial: Trial<Case>,
        compares_lines: bool,
        meter: &Meter,
    ) -> Result<()> {
        if trial.run.exit() == &Exit::Cancelled {
            // The budget has run out, but a failure that is in hand stands.
            if self.failure.is_some() {
                return Ok(());
            }
            meter.check()?;
        }
        if !trial.run.is_right(&trial.expected, compares_lines) {
            self.passed = index;
            self.failure = Some(trial);
        } else if self.failure.is_none() {
            self.passed += 1;
            self.slowest = self.slowest.max(trial.run.time());
            meter.progress(self.passed as u64, self.total, self.unit)?;
        }
        Ok(())
    }
}

pub(super) struct Runner<'a, T> {
    pub(super) target: &'a T,
    pub(super) program: &'a dyn Program,
    /// How long one run may take.
    pub(super) run_limit: Duration,
    pub(super) compares_lines: bool,
    pub(super) meter: &'a Meter,
}

impl<'a, T: Target> Runner<'a, T> {
    /// Finds the first case, in their order, that the program fails. So the number of threads changes
    /// nothing. `unit` names the cases in reports of progress.
    pub(super) fn first_failure(
        &self,
        cases: impl Iterator<Item = T::Case>,
        unit: &'static str,
    ) -> Result<Scorecard<T::Case>> {
        let total = cases.size_hint().1.map(|total| total as u64);
        let mut scorecard =
            Scorecard { passed: 0, slowest: Duration::ZERO, failure: None, total, unit };
        self.meter.progress(0, total, unit)?;
        let mut cases = cases.enumerate();
        let Some(size) = T::BATCH else {
            self.run_all(cases, &mut scorecard)?;
            return Ok(scorecard);
        };
        while scorecard.failure.is_none() {
            let batch: Vec<_> = cases.by_ref().take(size).collect();
            let is_last = batch.len() < size;
            self.run_all(batch.into_iter(), &mut scorecard)?;
            if is_last {
                break;
            }
        }
        Ok(scorecard)
    }

    /// Runs numbered cases until one fails.
    fn run_all(
        &self,
        cases: impl Iterator<Item = (usize, T::Case)>,
        scorecard: &mut Scorecard<T::Case>,
    ) -> Result<()> {
        if self.meter.threads() == 1 {
            return self.run_in_turn(cases, scorecard);
        }
        let first_unneeded = AtomicUsize::new(usize::MAX);
        thread::scope(|scope| {
            let result = self.run_side_by_side(cases, scorecard, scope, &first_unneeded);
            // The scope waits for its threads, so any that are left are cancelled.
            first_unneeded.store(0, Relaxed);
            result
        })
    }

    /// Runs one case at a time, and starts no thread.
    fn run_in_turn(
        &self,
        cases: impl Iterator<Item = (usize, T::Case)>,
        scorecard: &mut Scorecard<T::Case>,
    ) -> Result<()> {
        for (index, case) in cases {
            let input = self.target.input(&case)?;
            let expected = self.target.expected(&case)?;
            let run = self.program.run(&input, self.run_limit, &|| self.meter.check().is_err());
            let run = run.map_err(cannot_run)?;
            scorecard.record(
                index,
                Trial { case, input, expected, run },
                self.compares_lines,
                self.meter,
            )?;
            if scorecard.failure.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Keeps a run going on each thread. After a failure it cancels the runs from `first_unneeded` on,
    /// and waits for those before, since one of them may fail too.
    fn run_side_by_side<'scope>(
        &self,
        cases: impl Iterator<Item = (usize, T::Case)>,
        scorecard: &mut Scorecard<T::Case>,
        scope: &'scope Scope<'scope, '_>,
        first_unneeded: &'scope AtomicUsize,
    ) -> Result<()>
    where
        'a: 'scope,
    {
        let Self { target, program, run_limit, compares_lines, meter } = *self;
        let (sender, receiver) = mpsc::channel();
        let mut cases = cases.fuse();
        let mut running = HashMap::new();
        loop {
            while running.len() < meter.threads()
                && scorecard.failure.is_none()
                && let Some((index, case)) = cases.next()
            {
                let input = target.input(&case)?;
                let sender = sender.clone();
                let job = move || {
                    let is_cancelled =
                        || index >= first_unneeded.load(Relaxed) || meter.check().is_err();
                    // A panic is sent on too, or else this run would be waited for in vain.
                    let run = AssertUnwindSafe(|| program.run(&input, run_limit, &is_cancelled));
                    let run = panic::catch_unwind(run);
                    _ = sender.send((index, input, run));
                };
                thread::Builder::new()
                    .spawn_scoped(scope, job)
                    .map_err(|cause| Error::input(format!("cannot start a thread: {cause}")))?;
                running.insert(index, (target.expected(&case)?, case));
            }
            if running.is_empty() {
                return Ok(());
            }
            let (index, input, run) = receiver.recv().expect("this function holds a sender");
            let run =
                run.unwrap_or_else(|panic| panic::resume_unwind(panic)).map_err(cannot_run)?;
            let (expected, case) = running.remove(&index).expect("each run reports once");
            if index < first_unneeded.load(Relaxed) {
                scorecard.record(
                    index,
                    Trial { case, input, expected, run },
                    compares_lines,
                    meter,
                )?;
                if scorecard.failure.is_some() {
                    first_unneeded.store(scorecard.passed, Relaxed);
                }
            }
        }
    }
}

fn cannot_run(cause: std::io::Error) -> Error {
    Error::input(cause.to_string())
}
