//! The laws of a code whose moves may leave three heaps or more.

use sprague_core::{Error, Quantity, Result, Step, Work};
use sprague_laws::{Aim, Law, Pattern, Status, conjectured_pattern};
use sprague_rules::Position;

use super::searches::{Guess, Report};
use super::without_rash_outcomes;
use crate::analysis::planner::Method;

/// Before anything else is tried, the kernel goes to this heap. Nearly every period shows by then.
const FIRST_GOAL: u64 = 1 << 11;
/// A hexadecimal game's pattern that no theorem proves is tested up to this heap. Other codes are too slow for that.
const HEXADECIMAL_GOAL: u64 = 1 << 14;
/// A pattern with at most this many values before its second cycle may have a neat formula, which is sought
/// for this long.
const SHORT_PATTERN: u64 = 8;
const FORMULA_WORK: Work = 1 << 30;

impl Report<'_> {
    pub(super) fn by_code_kernel(&mut self) -> Result<Vec<Law>> {
        let mut stopped = self.run(&[Kernel(FIRST_GOAL)])?;
        let so_far = self.laws_of_kernel(None)?;
        if so_far[0].status() == Status::Proved {
            return self.with_neat_formulas(so_far);
        }
        // Induction proves some laws that the theorems on periods do not. Its automata can add values only in
        // binary, so any saltus must be a power of two.
        let may_be_proved =
            |pattern: Pattern| pattern.saltus == 0 || pattern.saltus.is_power_of_two();
        let guess = Guess(Quantity::Grundy, Aim::Theorem);
        if stopped.is_none() {
            stopped = if self.conjectured_pattern().is_none_or(may_be_proved) {
                self.run_all(&[&Kernel(u64::MAX), &guess])?
            } else {
                self.run(&[Kernel(u64::MAX)])?
            };
        }
        if self.knowledge.automaton(Quantity::Grundy).is_some() {
            let reports: Vec<Guess> =
                self.quantities.iter().map(|&each| Guess(each, Aim::Report)).collect();
            let stopped = self.run(&reports)?;
            return self.laws(stopped.as_ref());
        }
        let mut laws = self.laws_of_kernel(stopped.as_ref())?;
        if laws[0].status() == Status::None && self.quantities[0] == Quantity::Grundy {
            laws[0] = self.guess_that_fits_kernel(stopped.as_ref()).unwrap_or(laws[0].clone());
        }
        Ok(laws)
    }

    fn laws_of_kernel(&self, stopped: Option<&Error>) -> Result<Vec<Law>> {
        let of_quantity = |&quantity| match &self.knowledge.code_values {
            Some(heaps) => Law::of_code(heaps, quantity, stopped.cloned(), self.meter),
            None => Ok(Law::none(&self.knowledge.game, quantity, stopped.cloned())),
        };
        self.quantities.iter().map(of_quantity).collect::<Result<_>>().map(without_rash_outcomes)
    }

    fn conjectured_pattern(&self) -> Option<Pattern> {
        conjectured_pattern(self.knowledge.code_values.as_ref()?, self.meter).ok()?
    }

    fn with_neat_formulas(&mut self, laws: Vec<Law>) -> Result<Vec<Law>> {
        let is_short = |pattern: Pattern| pattern.preperiod + pattern.period <= SHORT_PATTERN;
        if self.quantities[0] != Quantity::Grundy || !laws[0].pattern().is_some_and(is_short) {
            return Ok(laws);
        }
        // The laws stand without those, so a limit that is reached here is no matter.
        let meter = self.meter;
        Ok(match meter.attempt(FORMULA_WORK, || meter.aside(|| self.by_guessing())) {
            Ok(Some(others)) => {
                laws.into_iter().zip(others).map(|(law, other)| law.restated_as(other)).collect()
            }
            _ => laws,
        })
    }

    /// A conjecture of some other kind than a period, if the kernel's longer table bears it out.
    fn guess_that_fits_kernel(&self, stopped: Option<&Error>) -> Option<Law> {
        let law = self.knowledge.search(Quantity::Grundy)?.law(stopped).ok()?;
        // The time may be up, and this takes only a moment.
        let meter = &Default::default();
        let fits = |(heap, &value): (u64, &u32)| {
            law.value(&Position::of_numbers([heap]), meter) == Ok(value.into())
        };
        (0..).zip(self.knowledge.code_values.as_ref()?.values()).all(fits).then_some(law)
    }
}

/// Runs the kernel up to a heap, but no further than it needs to prove a period or to test one well.
struct Kernel(u64);

impl Method<Report<'_>> for Kernel {
    fn first_round(&self, _: &Report) -> Option<Work> {
        Some(0)
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        let is_hexadecimal = report.knowledge.game.is_hexadecimal();
        let mut goal = if is_hexadecimal { HEXADECIMAL_GOAL.min(self.0) } else { FIRST_GOAL };
        while report.knowledge.automaton(Quantity::Grundy).is_none() {
            if report.knowledge.compute_code(goal, u64::MAX, report.meter)?.proved().is_some() {
                return Ok(Step::Done(()));
            }
            if goal == self.0 || report.conjectured_pattern().is_some() {
                break;
            }
            goal *= 2;
        }
        Ok(Step::Inapplicable)
    }
}
