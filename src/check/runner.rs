//! The hunt for an input that the program fails, and then for a smaller one.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use sprague_core::{Error, Meter, Result};

use super::program::{End, Program, Run};

/// Shrinking stops after this long, with what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// One change is repeated only this often, since a tiny one may go on working for ever.
const LONGEST_STREAK: u32 = 4;
/// While a slow run is shrunk, this share of the limit counts as too slow.
const HURRY: u32 = 20;

/// A problem or a game: what its inputs look like, and their answers.
pub(super) trait Subject {
    type Case;

    fn input(&self, case: &Self::Case) -> Result<String>;
    fn expected(&self, case: &Self::Case) -> Result<String>;
    /// Smaller cases, the boldest first, after the first `skip`. Those that are no cases are `None`.
    fn smaller(&self, case: &Self::Case, skip: usize) -> impl Iterator<Item = Option<Self::Case>>;
}

/// A case that the program got wrong.
pub(super) struct Fault<C> {
    pub(super) case: C,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
}

pub(super) struct Findings<C> {
    /// How many cases passed, before any fault.
    pub(super) passed: usize,
    pub(super) slowest: Duration,
    pub(super) fault: Option<Fault<C>>,
}

pub(super) struct Hunt<'a, S> {
    pub(super) subject: &'a S,
    pub(super) program: Program<'a>,
    pub(super) meter: Meter,
}

impl<S: Subject> Hunt<'_, S> {
    pub(super) fn run(&self, cases: impl Iterator<Item = S::Case>) -> Result<Findings<S::Case>> {
        let mut findings = self.first_fault(cases, "inputs", |_| true)?;
        findings.fault = findings.fault.map(|fault| self.shrunk(fault));
        Ok(findings)
    }

    /// Whatever stops the shrinking, the fault in hand stands.
    fn shrunk(&self, fault: Fault<S::Case>) -> Fault<S::Case> {
        let brief = Self { meter: self.meter.within(SHRINKING_TIME), ..*self };
        if fault.run.end != End::TooSlow {
            // A run that is slow only by chance must not take the place of a sure fault.
            return brief.smallest(&fault.case, |end| end != End::TooSlow).unwrap_or(fault);
        }
        let program = Program { limit: self.program.limit / HURRY, ..self.program };
        let suspect = Self { program, ..brief }.smallest(&fault.case, |_| true);
        let confirm = |suspect: Fault<_>| {
            self.first_fault([suspect.case].into_iter(), "smaller inputs", |_| true).ok()?.fault
        };
        suspect.and_then(confirm).unwrap_or(fault)
    }

    /// Takes each smaller case that fails, and goes on from the same kind of change, until a whole round
    /// of them passes.
    fn smallest(&self, start: &S::Case, counts: fn(End) -> bool) -> Option<Fault<S::Case>> {
        let (mut best, mut skip, mut streak) = (None::<Fault<S::Case>>, 0, 0);
        let (mut passed, hasher) = (HashSet::new(), RandomState::new());
        loop {
            let mut tried = Vec::new();
            let smaller =
                self.subject.smaller(best.as_ref().map_or(start, |best| &best.case), skip);
            let fresh = (skip..).zip(smaller).take_while(|_| self.meter.check().is_ok());
            let fresh = fresh.filter_map(|(place, case)| {
                let hash = hasher.hash_one(self.subject.input(case.as_ref()?).ok()?);
                (!passed.contains(&hash)).then(|| tried.push((place, hash))).and(case)
            });
            let Ok(findings) = self.first_fault(fresh, "smaller inputs", counts) else {
                return best;
            };
            passed.extend(tried[..findings.passed].iter().map(|&(_, hash)| hash));
            match findings.fault {
                Some(fault) => {
                    let place = tried[findings.passed].0;
                    streak = if place == skip { streak + 1 } else { 0 };
                    (best, skip) = (Some(fault), place + usize::from(streak >= LONGEST_STREAK));
                }
                None if skip == 0 => return best,
                None => skip = 0,
            }
        }
    }

    /// Runs cases side by side, and finds the first in their order that fails in a way that `counts`.
    /// So the number of threads changes nothing.
    fn first_fault(
        &self,
        cases: impl Iterator<Item = S::Case>,
        unit: &'static str,
        counts: fn(End) -> bool,
    ) -> Result<Findings<S::Case>> {
        let (program, meter) = (self.program, &self.meter);
        let total = cases.size_hint().1.map(|total| total as u64);
        let mut findings = Findings { passed: 0, slowest: Duration::ZERO, fault: None };
        // Runs from this one on are no longer needed.
        let horizon = &AtomicUsize::new(usize::MAX);
        let (sender, receiver) = mpsc::channel();
        let (mut cases, mut running) = (cases.fuse().enumerate(), Vec::new());
        meter.progress(0, total, unit)?;
        thread::scope(|scope| {
            let mut work = || loop {
                while running.len() < meter.threads()
                    && findings.fault.is_none()
                    && let Some((index, case)) = cases.next()
                {
                    let (input, sender) = (self.subject.input(&case)?, sender.clone());
                    let run = move || {
                        let run = program.run(&input, || {
                            index >= horizon.load(Relaxed) || meter.check().is_err()
                        });
                        _ = sender.send((index, input, run));
                    };
                    thread::Builder::new()
                        .spawn_scoped(scope, run)
                        .map_err(|cause| Error::input(format!("cannot start a thread: {cause}")))?;
                    running.push((index, self.subject.expected(&case)?, case));
                }
                let Some((index, input, run)) = running.first().and_then(|_| receiver.recv().ok())
                else {
                    return Ok(());
                };
                let finished = running.extract_if(.., |(other, ..)| *other == index).next();
                let (Some((_, expected, case)), run) = (finished, run?) else { continue };
                if index >= horizon.load(Relaxed) {
                    continue;
                }
                if run.end == End::CalledOff {
                    return if findings.fault.is_some() { Ok(()) } else { meter.check() };
                }
                if counts(run.end) && !is_right(&run, &expected) {
                    horizon.store(index, Relaxed);
                    findings.passed = index;
                    findings.fault = Some(Fault { case, input, expected, run });
                } else if findings.fault.is_none() {
                    findings.passed += 1;
                    findings.slowest = findings.slowest.max(run.time);
                    meter.progress(findings.passed as u64, total, unit)?;
                }
            };
            let result = work();
            horizon.store(0, Relaxed);
            result
        })?;
        Ok(findings)
    }
}

/// The words of an output, however they are spaced.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}

fn is_right(run: &Run, expected: &str) -> bool {
    matches!(run.end, End::Exited(status) if status.success())
        && tokens(&run.output).eq(tokens(expected))
}
