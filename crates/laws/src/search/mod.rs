//! Guess and prove: ever larger tables are shown to the guessers, and their guesses to the prover.

mod candidate;
mod summary;

use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Work};
use sprague_prover::{Ranking, Theorem, express};
use sprague_rules::Game;

use crate::challenge::{Verdict, challenge};
use crate::form::Form;
use crate::guess::period::LONGEST_SEARCHED;
use crate::guess::{Guesser, guessers};
use crate::ranking::find_ranking;
use crate::sample::{AFFORDABLE, Sample, USUAL_LENGTH};
use crate::words;
use candidate::{Candidate, ProofStatus};

/// A table of one heap grows to this length even if it shows a pattern, since many break after a while.
const LONG_ENOUGH: u64 = 1 << 18;
/// A proved law is fitted with a formula from this many positions, if they can be had for this work.
const ROWS_FOR_A_FORMULA: usize = 1000;
const WORK_FOR_A_FORMULA: Work = 1 << 27;
/// The guessers that wait for a large table stop waiting once the next one would cost this much.
const DEAR_TABLE: Work = 1 << 28;
/// One proof gets at most this fraction of a round's work, so that a hard one does not hold up the rest.
const PROOF_SHARE: Work = 3;
/// A true law is mostly quick to prove, and a wrong one may keep the prover very long. So a tentative guess
/// first gets this much work, or this fraction of that of the sample that would test it.
const FIRST_TENTATIVE_WORK: Work = 1 << 24;
const TENTATIVE_SHARE: Work = 8;
/// Once no sample is left to test them, their allowances grow by this factor, each in its turn.
const TENTATIVE_GROWTH: Work = 4;
/// A proof counts as long if it gets more work than a challenge takes.
const LONG_PROOF: Work = 1 << 28;

/// How far a search is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It stops at the first theorem, and does not start if the prover cannot express the rules.
    Theorem,
    /// It stops at the first theorem, or else finds the best conjecture.
    Conjecture,
    /// It also finds the simplest statement of a theorem.
    Report,
    /// With nothing to report, it also looks for a period in tables of any cost.
    AnyPeriod,
}

/// The search for the law of one quantity. It can be stopped and taken up again, with any aim.
pub struct LawSearch {
    game: Arc<Game>,
    quantity: Quantity,
    /// The largest sample so far, which every candidate that is not refuted fits.
    sample: Option<Sample>,
    /// Why there can be no larger sample, if one has failed.
    table_failure: Option<Error>,
    /// The last time that a guesser had too little memory to look.
    lack_of_memory: Option<Error>,
    guessers: Vec<GuesserState>,
    candidates: Vec<Candidate>,
    /// Whether the prover can express the rules, and why play ends, once each has been looked into.
    expressible: Option<Result<()>>,
    ranking: Option<Result<Ranking>>,
    theorem: Option<Theorem>,
    /// A theorem from elsewhere, from which this search's own is still to be derived.
    adopted: Option<Theorem>,
    words: Option<Vec<String>>,
    /// The aims for which nothing is left to try.
    finished: Vec<Aim>,
}

struct GuesserState {
    guesser: Box<dyn Guesser>,
    /// Whether it has seen the present sample, or has no need to.
    has_seen_sample: bool,
}

impl LawSearch {
    /// Stands before the first table. Every variable of the game must be a natural number.
    pub fn new(game: &Arc<Game>, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            sample: None,
            table_failure: None,
            lack_of_memory: None,
            guessers: guessers()
                .into_iter()
                .map(|guesser| GuesserState { guesser, has_seen_sample: false })
                .collect(),
            candidates: Vec::new(),
            expressible: None,
            ranking: None,
            theorem: None,
            adopted: None,
            words: None,
            finished: Vec::new(),
        }
    }

    /// The theorem, once there is one.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    /// Whether [`advance`](Self::advance) has met this aim, or has nothing left to try for it.
    pub fn has_finished(&self, aim: Aim) -> bool {
        self.finished.contains(&aim)
    }

    /// Takes over a theorem that was proved by induction elsewhere. One of the Grundy values serves for
    /// the outcomes too.
    pub fn adopt(&mut self, theorem: &Theorem) {
        if self.theorem.is_none() {
            self.adopted = Some(theorem.clone());
            self.finished.clear();
        }
    }

    /// Searches until it [has finished](Self::has_finished), or a proof needs more than its share of
    /// `work`, which is the allowance that the caller has been given.
    pub fn advance(&mut self, aim: Aim, work: Work, meter: &Meter) -> Result<()> {
        if self.has_finished(aim) {
            return Ok(());
        }
        let has_finished = self.pursue(aim, work, meter)?;
        if has_finished {
            self.finished.push(aim);
        }
        Ok(())
    }

    /// Returns whether it has finished.
    fn pursue(&mut self, aim: Aim, work: Work, meter: &Meter) -> Result<bool> {
        find_once(&mut self.expressible, || express(&self.game, meter).map(drop))?;
        if aim == Aim::Theorem && self.why_no_induction().is_some() {
            return Ok(true);
        }
        self.take_adopted(meter)?;
        let mut judged = 0;
        loop {
            if self.theorem.is_some() && matches!(aim, Aim::Theorem | Aim::Conjecture) {
                return Ok(true);
            }
            if judged < self.candidates.len() {
                self.examine(judged, aim, work / PROOF_SHARE, meter)?;
                judged += 1;
                continue;
            }
            let has_asked = self.ask_a_guesser(aim, meter)?;
            if has_asked {
                continue;
            }
            judged = 0;
            if let Some(side) = self.next_side(aim) {
                self.take_sample(side, meter)?;
            } else if !self.can_try_harder(work / PROOF_SHARE) {
                break;
            }
        }
        if let (Some(theorem), Some(sample), None) = (&self.theorem, &self.sample, &self.words) {
            self.words = Some(words::describe(theorem, sample, meter)?);
        }
        Ok(!self.candidates.iter().any(Candidate::is_open))
    }

    fn take_adopted(&mut self, meter: &Meter) -> Result<()> {
        let (Some(adopted), None) = (&self.adopted, &self.theorem) else { return Ok(()) };
        self.theorem = Some(if self.quantity == Quantity::Outcome {
            adopted.of_outcomes(meter)?
        } else {
            adopted.clone()
        });
        // A candidate that induction could not judge may be easy to compare with the theorem.
        for candidate in &mut self.candidates {
            if matches!(candidate.status, ProofStatus::Undecidable(_)) {
                candidate.status = ProofStatus::Open;
            }
            candidate.work_tried = 0;
        }
        Ok(())
    }

    /// Why no law can be proved by induction, if that has been found.
    fn why_no_induction(&self) -> Option<&Error> {
        match (&self.expressible, &self.ranking) {
            (Some(Err(reason)), _) | (_, Some(Err(reason))) => Some(reason),
            _ => None,
        }
    }

    /// Has one candidate judged, and challenged if that leaves it unsettled.
    fn examine(&mut self, index: usize, aim: Aim, allowance: Work, meter: &Meter) -> Result<()> {
        let candidate = &mut self.candidates[index];
        let is_needless = candidate.is_tentative || candidate.form.relation().is_some();
        if self.theorem.is_some() && is_needless && !candidate.is_proved() {
            candidate.status = ProofStatus::Refuted;
        }
        if self.candidates[index].is_tentative {
            return self.examine_tentative(index, aim, allowance, meter);
        }
        self.judge(index, allowance, meter)?;
        if aim != Aim::Theorem {
            self.challenge(index, meter)?;
        }
        Ok(())
    }

    fn examine_tentative(
        &mut self,
        index: usize,
        aim: Aim,
        most: Work,
        meter: &Meter,
    ) -> Result<()> {
        let work_tried = self.candidates[index].work_tried;
        let allowance = match &self.sample {
            Some(sample) if self.next_side(aim).is_some() => sample.next_work() / TENTATIVE_SHARE,
            _ => work_tried.saturating_mul(TENTATIVE_GROWTH),
        };
        // A long proof is worth trying only on a guess that survives a challenge.
        if allowance > LONG_PROOF && self.candidates[index].is_open() {
            self.challenge(index, meter)?;
        }
        self.judge(index, allowance.max(FIRST_TENTATIVE_WORK).min(most), meter)
    }

    /// Whether some open candidate has not yet had this allowance.
    fn can_try_harder(&self, allowance: Work) -> bool {
        self.candidates.iter().any(|each| each.is_open() && each.work_tried < allowance)
    }

    /// Gives the prover an allowance for one candidate, if that is still open.
    fn judge(&mut self, index: usize, allowance: Work, meter: &Meter) -> Result<()> {
        let candidate = &mut self.candidates[index];
        if !candidate.is_open() || allowance <= candidate.work_tried {
            return Ok(());
        }
        if let Some(Err(reason)) = &self.expressible {
            candidate.status = ProofStatus::Undecidable(reason.clone());
            return Ok(());
        }
        let judge = || match find_once(&mut self.ranking, || find_ranking(&self.game, meter))? {
            Ok(ranking) => {
                candidate.judge(&self.game, self.quantity, self.theorem.as_ref(), ranking, meter)
            }
            Err(reason) => Ok(ProofStatus::Undecidable(reason.clone())),
        };
        let Some(status) = meter.attempt(allowance, judge)? else {
            candidate.work_tried = allowance;
            return Ok(());
        };
        match &status {
            ProofStatus::Proved(theorem) if self.theorem.is_none() => {
                self.theorem = Some(theorem.clone())
            }
            ProofStatus::Undecidable(_) => {
                let state = &mut self.guessers[candidate.guesser];
                if state.guesser.try_again() {
                    state.has_seen_sample = false;
                }
            }
            _ => {}
        }
        candidate.status = status;
        Ok(())
    }

    /// Tries, once, to refute a candidate that the prover has not settled.
    fn challenge(&mut self, index: usize, meter: &Meter) -> Result<()> {
        let candidate = &mut self.candidates[index];
        let is_due =
            !candidate.is_proved() && !candidate.is_refuted() && candidate.verdict.is_none();
        if is_due && let Some(sample) = &self.sample {
            let truth = self.theorem.as_ref().and_then(Theorem::relation);
            let verdict = challenge(&self.game, &*candidate.form, sample, truth, meter)?;
            if verdict == Verdict::Refuted {
                candidate.status = ProofStatus::Refuted;
            }
            candidate.verdict = Some(verdict);
        }
        Ok(())
    }

    /// Shows the sample to one guesser that is due to see it. Returns false if none is.
    fn ask_a_guesser(&mut self, aim: Aim, meter: &Meter) -> Result<bool> {
        let Some(sample) = &self.sample else { return Ok(false) };
        let is_large = self.next_side(aim).is_none()
            || Sample::next_side(&self.game, Some(sample)).is_none()
            || sample.side >= USUAL_LENGTH
            || sample.next_work() >= DEAR_TABLE;
        let is_due = |state: &GuesserState| {
            if state.guesser.needs_every_sample() {
                !state.has_seen_sample && self.theorem.is_none()
            } else {
                !state.has_seen_sample && is_large
            }
        };
        // Those that see every sample are the quick ones, so they go first.
        let due = (0..self.guessers.len()).filter(|&index| is_due(&self.guessers[index]));
        let Some(index) =
            due.min_by_key(|&index| !self.guessers[index].guesser.needs_every_sample())
        else {
            return Ok(false);
        };
        let state = &mut self.guessers[index];
        let forms = match state.guesser.guess(&self.game, sample, meter) {
            Err(error) if error.stops_one_method() => {
                if error.kind() == ErrorKind::MemoryLimit {
                    self.lack_of_memory = Some(error);
                }
                Vec::new()
            }
            forms => forms?,
        };
        state.has_seen_sample = true;
        let is_hasty = state.guesser.is_hasty();
        for form in forms {
            if !self.has_candidate(&*form) {
                self.candidates.push(Candidate::new(form, index, is_hasty));
            }
        }
        Ok(true)
    }

    fn has_candidate(&self, form: &dyn Form) -> bool {
        let is_same = |other: &dyn Form| {
            other.relation() == form.relation()
                && other.expression() == form.expression()
                && other.name() == form.name()
        };
        self.candidates.iter().any(|candidate| is_same(&*candidate.form))
    }

    /// The side of the next sample, if one is worth taking.
    fn next_side(&self, aim: Aim) -> Option<u64> {
        let usual = Sample::next_side(&self.game, self.sample.as_ref());
        if self.table_failure.is_some() {
            return None;
        }
        let Some(last) = &self.sample else { return usual };
        if self.theorem.is_some() {
            let needs_more =
                last.len() < ROWS_FOR_A_FORMULA && last.next_work() <= WORK_FOR_A_FORMULA;
            return if needs_more { usual } else { None };
        }
        let is_affordable = last.next_work() <= AFFORDABLE;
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
        let goes_on = match (last.last_run(), self.has_conjecture()) {
            (None, _) => false,
            (Some(_), true) => is_affordable && last.side < LONG_ENOUGH,
            (Some(_), false) => {
                (is_affordable || aim == Aim::AnyPeriod) && last.side < LONGEST_SEARCHED as u64
            }
        };
        (goes_on && aim != Aim::Theorem).then_some(2 * last.side)
    }

    fn has_conjecture(&self) -> bool {
        self.candidates.iter().any(|candidate| self.is_conjecture(candidate))
    }

    /// Whether a candidate has been tested well enough to be shown without a proof.
    fn is_conjecture(&self, candidate: &Candidate) -> bool {
        match (candidate.verdict, &self.sample) {
            _ if candidate.is_refuted() || candidate.is_tentative => false,
            (Some(Verdict::Survived), _) => true,
            (Some(Verdict::UntestedPast(constant)), Some(sample)) => sample.is_past(constant),
            _ => false,
        }
    }

    /// Takes the next sample, and refutes the candidates that do not fit it.
    fn take_sample(&mut self, side: u64, meter: &Meter) -> Result<()> {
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

/// Keeps what `find` gives, with any error but that of the budget, so that it is found only once.
fn find_once<T>(
    kept: &mut Option<Result<T>>,
    find: impl FnOnce() -> Result<T>,
) -> Result<&Result<T>> {
    match kept.take().unwrap_or_else(find) {
        Err(error) if error.is_about_budget() => Err(error),
        found => Ok(kept.insert(found)),
    }
}
