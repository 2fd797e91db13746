//! How much the prover and the challenge spend on each guess.

use sprague_core::{Meter, Result, Work};
use sprague_prover::Theorem;

use super::candidate::{Candidate, ProofStatus};
use super::{Aim, DEAR_TABLE, LawSearch, find_once};
use crate::challenge::{Verdict, challenge, foretells_losses};
use crate::ranking::find_ranking;

/// A true law is mostly quick to prove, and a wrong one may keep the prover very long. So a hasty guess gets
/// this much work, or that of the next sample. While it is tentative, it gets only this fraction of that.
const FIRST_HASTY_WORK: Work = 1 << 24;
const TENTATIVE_SHARE: Work = 8;
/// Once no sample is left to test them, their allowances grow by this factor, each in its turn.
const HASTY_GROWTH: Work = 4;
/// A proof counts as long if it gets more work than a challenge takes.
const LONG_PROOF: Work = 1 << 28;

impl LawSearch {
    /// Has one candidate judged, and challenged if that leaves it unsettled.
    pub(super) fn examine(
        &mut self,
        index: usize,
        aim: Aim,
        allowance: Work,
        meter: &Meter,
    ) -> Result<()> {
        let candidate = &mut self.candidates[index];
        let is_needless = candidate.is_tentative || candidate.form.relation().is_some();
        if self.theorem.is_some() && is_needless && !candidate.is_proved() {
            candidate.status = ProofStatus::Refuted;
        }
        if self.guessers[candidate.guesser].guesser.is_hasty() {
            self.judge_hasty_guess(index, aim, allowance, meter)?;
        } else {
            self.judge(index, allowance, meter)?;
        }
        if aim != Aim::Theorem && !self.candidates[index].is_tentative {
            self.challenge(index, meter)?;
        }
        Ok(())
    }

    fn judge_hasty_guess(
        &mut self,
        index: usize,
        aim: Aim,
        most: Work,
        meter: &Meter,
    ) -> Result<()> {
        let Candidate { work_tried, is_tentative, .. } = self.candidates[index];
        let share = if is_tentative { TENTATIVE_SHARE } else { 1 };
        let allowance = match &self.sample {
            Some(sample) if self.next_side(aim).is_some() => self.next_work(sample) / share,
            _ => work_tried.saturating_mul(HASTY_GROWTH),
        };
        // A long proof is worth trying only on a guess that survives a challenge.
        if allowance > LONG_PROOF && self.candidates[index].is_open() {
            self.challenge(index, meter)?;
        }
        self.judge(index, allowance.max(FIRST_HASTY_WORK).min(most), meter)?;
        if is_tentative && aim != Aim::Theorem {
            self.confirm(index, meter)?;
        }
        Ok(())
    }

    /// A hasty guess that the prover cannot judge waits for a larger table. If that would be dear, single
    /// positions take its place.
    fn confirm(&mut self, index: usize, meter: &Meter) -> Result<()> {
        let candidate = &self.candidates[index];
        let Some(sample) = self.sample.as_ref().filter(|last| self.next_work(last) >= DEAR_TABLE)
        else {
            return Ok(());
        };
        if matches!(candidate.status, ProofStatus::Undecidable(_)) && candidate.verdict.is_none() {
            let holds = foretells_losses(&self.game, &*candidate.form, sample, meter)?;
            self.challenge(index, meter)?;
            self.candidates[index].is_tentative = !holds;
        }
        Ok(())
    }

    /// Whether some open candidate has not yet had this allowance.
    pub(super) fn can_try_harder(&self, allowance: Work) -> bool {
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
}
