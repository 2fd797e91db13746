//! Which table a search takes next, and how.

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Work};

use super::candidate::{Candidate, ProofStatus};
use super::{Aim, LawSearch, find_once};
use crate::challenge::Verdict;
use crate::guess::period::LONGEST_SEARCHED;
use crate::ranking::find_ranking;
use crate::sample::{AFFORDABLE, Sample};
use crate::sieve::Sieve;

/// A table of one heap grows to this length even if it shows a pattern, since many break after a while.
const LONG_ENOUGH: u64 = 1 << 18;
/// A proved law of one heap is searched for a period in this many heaps, if this work is enough for them.
const HEAPS_FOR_A_PERIOD: usize = 1000;
const WORK_FOR_A_PERIOD: Work = 1 << 27;
/// A table that can only test a conjecture is taken if it costs at most this.
const WORK_FOR_A_TEST: Work = 1 << 29;
/// A sieve is tried once the engine's next table would cost this much, and this much for each cell.
const WORTH_A_SIEVE: Work = 1 << 26;
const SIEVE_WORK_A_CELL: Work = 200;
/// Its automata are given up after this much work.
const WORK_FOR_A_SIEVE: Work = 1 << 28;

impl LawSearch {
    /// The side of the next sample, if one is worth taking.
    pub(super) fn next_side(&self, aim: Aim) -> Option<u64> {
        let usual = Sample::next_side(&self.game, self.sample.as_ref());
        if self.table_failure.is_some() {
            return None;
        }
        let Some(last) = &self.sample else { return usual };
        if self.theorem.is_some() {
            let needs_more = last.variables() == 1
                && last.len() < HEAPS_FOR_A_PERIOD
                && last.next_work() <= WORK_FOR_A_PERIOD;
            return if needs_more { usual } else { None };
        }
        // Where no proof can come of a larger table, it only tests a conjecture a little further.
        let is_only_a_test = self.why_no_induction().is_some() && self.has_conjecture();
        let is_affordable =
            self.next_work(last) <= if is_only_a_test { WORK_FOR_A_TEST } else { AFFORDABLE };
        if is_affordable && usual.is_some() {
            return usual;
        }
        if last.variables() > 1 {
            // Past the usual size only a larger automaton can turn up, which is sought only for a proof.
            let is_standing = |each: &Candidate| !each.is_refuted() && !each.is_tentative;
            let is_worth_it = is_affordable
                && self.why_no_induction().is_none()
                && !self.candidates.iter().any(is_standing);
            return if is_worth_it { last.next_large_side() } else { None };
        }
        // In one variable only a period can still turn up, and a guess can still break.
        let is_untestable = |each: &Candidate| matches!(each.verdict, Some(Verdict::UntestedPast(constant)) if constant >= LONGEST_SEARCHED as i64);
        let goes_on = match (last.last_run(), self.has_conjecture()) {
            (None, _) => false,
            // No table will get past that constant of the rules, so none can make a conjecture.
            _ if self.candidates.iter().any(is_untestable) => false,
            (Some(_), true) => is_affordable && last.side < LONG_ENOUGH,
            (Some(_), false) => {
                (is_affordable || aim == Aim::AnyPeriod) && last.side < LONGEST_SEARCHED as u64
            }
        };
        (goes_on && aim != Aim::Theorem).then_some(2 * last.side)
    }

    /// An estimate of the work of the sample after `last`, by the better way to make it.
    pub(super) fn next_work(&self, last: &Sample) -> Work {
        if matches!(self.sieve, Some(Ok(_))) && !last.is_sifted {
            return last.next_work().min(SIEVE_WORK_A_CELL * last.next_cells());
        }
        last.next_work()
    }

    /// Makes the sieve, once, if it may be the quicker way to a theorem.
    pub(super) fn prepare_sieve(&mut self, meter: &Meter) -> Result<()> {
        let is_dear = |last: &Sample| {
            let least = WORTH_A_SIEVE.max(SIEVE_WORK_A_CELL * last.next_cells());
            last.variables() > 1 && last.next_work() >= least
        };
        let is_due = self.sieve.is_none()
            && self.theorem.is_none()
            && self.quantity == Quantity::Outcome
            && self.why_no_induction().is_none()
            && self.sample.as_ref().is_some_and(is_dear);
        if !is_due {
            return Ok(());
        }
        if let Ok(ranking) = find_once(&mut self.ranking, || find_ranking(&self.game, meter))? {
            let make = || Sieve::new(&self.game, ranking, meter);
            find_once(&mut self.sieve, || {
                meter.attempt(WORK_FOR_A_SIEVE, make)?.ok_or_else(too_dear)
            })?;
        }
        Ok(())
    }

    /// Takes the next sample, and refutes the candidates that do not fit it.
    pub(super) fn take_sample(&mut self, side: u64, meter: &Meter) -> Result<()> {
        if let (Some(Ok(sieve)), Some(last)) = (&self.sieve, &self.sample) {
            match last.sift_next(side, sieve, meter) {
                Ok(Some(sample)) => self.move_on_to(sample, meter)?,
                Err(error) if error.is_about_budget() => return Err(error),
                // The engine was given up for being slower still.
                _ if last.is_sifted => self.table_failure = Some(too_dear()),
                // The search then asks again whether the engine's table is worth its cost.
                _ => self.sieve = Some(Err(too_dear())),
            }
            return Ok(());
        }
        match Sample::take(&self.game, self.quantity, side, self.sample.as_ref(), meter) {
            Ok(sample) if sample.quantity == self.quantity => self.move_on_to(sample, meter)?,
            Ok(_) => self.rule_out_any_law(Error::out_of_reach(
                "play can repeat, so there are no Grundy values",
            )),
            Err(error) if error.is_about_budget() => return Err(error),
            Err(error) if error.kind() == ErrorKind::Input => self.rule_out_any_law(error),
            Err(error) => self.table_failure = Some(error),
        }
        Ok(())
    }

    fn rule_out_any_law(&mut self, reason: Error) {
        for candidate in &mut self.candidates {
            candidate.status = ProofStatus::Refuted;
        }
        self.sample = None;
        self.table_failure = Some(reason);
    }

    fn move_on_to(&mut self, sample: Sample, meter: &Meter) -> Result<()> {
        for candidate in &mut self.candidates {
            if !candidate.is_refuted()
                && !candidate.is_proved()
                && !candidate.form.fits(&sample, meter)?
            {
                candidate.status = ProofStatus::Refuted;
            }
        }
        // A sample with no new positions confirms nothing.
        if self.sample.as_ref().is_some_and(|last| last.len() < sample.len()) {
            for candidate in &mut self.candidates {
                candidate.is_tentative = false;
            }
        }
        for (index, state) in self.guessers.iter_mut().enumerate() {
            let stands =
                |candidate: &Candidate| candidate.guesser == index && !candidate.is_refuted();
            let may_find_more = !sample.is_large() && !self.candidates.iter().any(stands);
            if state.guesser.needs_every_sample() || may_find_more {
                state.has_seen_sample = false;
            }
        }
        self.sample = Some(sample);
        Ok(())
    }
}

fn too_dear() -> Error {
    Error::out_of_reach("a larger table needs too much of the game to be computed")
}
