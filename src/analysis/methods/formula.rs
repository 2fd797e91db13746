//! The methods that answer from a formula that was fitted to examples, if conjectures are trusted.
//! If they are not, the formula is still sought, so that an undecided question can show it.

use std::sync::Arc;
use std::{mem, slice};

use sprague_core::{Error, Quantity, Result, Step, Work};
use sprague_laws::CASES_WORK;
use sprague_laws::valuation::{Basis, Valuation};
use sprague_rules::{Evaluator, Play, Position};

use super::inquiry::{Found, Inquiry};
use crate::analysis::demand::Fallback;
use crate::analysis::formulas::{Formulas, LARGEST_FIXED_PARAM};
use crate::analysis::planner::{Method, UNLIMITED};

/// A formula is sought from this round on. The round before gives computing a moment.
const FIRST_FORMULA_ROUND: Work = 1 << 29;
/// That of a sum whose parts do not add can seldom be proved, so unless it is trusted a search has seconds first.
const FIRST_ROUND_FOR_A_SUM: Work = 1 << 33;
/// Most formulas are found within this much work, so a turn is no shorter.
const SHORTEST_TURN: Work = 1 << 31;
/// Where only a proof can make a formula answer, that gets this much work.
const NEEDED_PROOF_WORK: Work = 3 << 29;
/// A kernel may need too long for a period once a param is above this.
const LARGE_PARAM: i64 = 1000;
/// No search can succeed if listing the moves from its first position takes more work than this.
const HOPELESS_LISTING: Work = 1 << 28;

/// Looks for a law in the params, before a kernel spends all the time on a huge one.
pub(super) struct LawInParams;

impl<T> Method<Inquiry<'_, T>> for LawInParams {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        (inquiry.large_demand().is_some() && inquiry.has_large_param()).then_some(0)
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        if inquiry.knowledge.shape(&inquiry.meter)?.is_none() {
            return Ok(Step::Inapplicable);
        }
        inquiry.seek_formula()
    }
}

/// Fits a formula to examples.
pub(super) struct FittedFormula;

impl<T> Method<Inquiry<'_, T>> for FittedFormula {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        if inquiry.is_plain() || inquiry.conjecture.is_some() || inquiry.quantities().is_empty() {
            return None;
        }
        let is_whole_sum = inquiry.is_sum && !inquiry.knowledge.game.has_grundy_values();
        if is_whole_sum && !inquiry.trusts_conjectures {
            return Some(FIRST_ROUND_FOR_A_SUM);
        }
        Some(inquiry.first_law_round().unwrap_or(FIRST_FORMULA_ROUND))
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        let allowance = inquiry.uncertain_allowance(round);
        if inquiry.has_table_in_reach() { allowance } else { allowance.max(SHORTEST_TURN) }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        inquiry.seek_formula()
    }
}

impl<T> Inquiry<'_, T> {
    /// Whether the question is about plain numbers, whose tables lead to every formula that examples would.
    pub(super) fn is_plain(&self) -> bool {
        let has_defaults =
            self.knowledge.game.variables.iter().any(|variable| variable.default.is_some());
        self.demand.is_some() && !has_defaults && !self.has_unknown_param()
    }

    /// The positions that a formula must be about. Those of a region are known by its far corner.
    fn asked(&self) -> &[Position] {
        match &self.demand {
            Some(demand) if self.parts.is_empty() => slice::from_ref(&demand.corner),
            _ => self.parts,
        }
    }

    /// The quantities whose formula would answer, the most welcome first.
    fn quantities(&self) -> Vec<Quantity> {
        let game = &self.knowledge.game;
        let is_sum = self.is_sum;
        let Some((wanted, fallback)) = self.wanted else { return Vec::new() };
        match game.play {
            Play::Scoring if !is_sum => vec![Quantity::Score],
            Play::Scoring => Vec::new(),
            _ if !game.has_grundy_values() => vec![Quantity::Outcome],
            _ if is_sum => vec![Quantity::Grundy],
            _ if wanted == Quantity::Outcome => vec![Quantity::Outcome, Quantity::Grundy],
            _ if fallback == Fallback::IfValueIsSlow => vec![Quantity::Grundy, Quantity::Outcome],
            _ => vec![Quantity::Grundy],
        }
    }

    fn largest_param(&self) -> i64 {
        let params = self.knowledge.game.number_params(&self.meter).unwrap_or_default();
        let freed =
            self.knowledge.game.variables.iter().filter(|variable| variable.is_param).count();
        let of_parts = self.parts.iter().flat_map(|part| &part.0[..freed]);
        let of_parts = of_parts.filter_map(|field| i64::try_from(field.number()?).ok());
        params.into_iter().map(|(_, value)| value).chain(of_parts).max().unwrap_or(0)
    }

    pub(super) fn has_large_param(&self) -> bool {
        self.largest_param() > LARGE_PARAM
    }

    fn has_unknown_param(&self) -> bool {
        self.largest_param() > LARGEST_FIXED_PARAM
    }

    fn seek_formula(&mut self) -> Result<Step<Found<T>>> {
        let meter = self.meter.clone();
        let mut formulas = mem::take(&mut self.knowledge.formulas);
        let step = meter.aside(|| self.try_searches(&mut formulas));
        self.knowledge.formulas = formulas;
        step
    }

    fn try_searches(&mut self, formulas: &mut Formulas) -> Result<Step<Found<T>>> {
        let (game, meter) = (self.knowledge.game.clone(), self.meter.clone());
        let places =
            formulas.prepare(&game, self.asked(), self.is_sum, &self.quantities(), &meter)?;
        let proof_work = if self.trusts_conjectures { CASES_WORK } else { NEEDED_PROOF_WORK };
        // Every search has its quick stages before any has its slow one. A conjecture that is not trusted
        // ends the slow stages, but a quick one may still give a theorem.
        for is_slow in [false, true] {
            for &place in &places {
                if is_slow && self.conjecture.is_some() {
                    break;
                }
                if let Some(law) =
                    formulas.pursue(place, is_slow, proof_work, &game, self.asked(), &meter)?
                    && let Step::Done(found) = self.offer(Arc::new(law))
                {
                    return Ok(Step::Done(found));
                }
            }
        }
        Ok(Step::Inapplicable)
    }

    /// Answers from a law, unless it is a conjecture that is not trusted. That is kept, to be shown if
    /// nothing answers.
    pub(super) fn offer(&mut self, law: Arc<dyn Valuation>) -> Step<Found<T>> {
        if self.trusts_conjectures || !matches!(law.basis(), Basis::Conjectured) {
            return Step::Done(Found::Valuation(law));
        }
        self.conjecture.get_or_insert_with(|| law.method());
        if !self.has_table_in_reach() && self.job.is_ok() && self.has_too_many_moves() {
            self.job = Err(Error::out_of_reach("the position has too many moves to be searched"));
        }
        Step::Inapplicable
    }

    fn has_too_many_moves(&self) -> bool {
        let Some(Ok(key)) = self.parts.first().map(Position::key) else { return false };
        let mut evaluator = Evaluator::new(&self.knowledge.game, &self.meter);
        evaluator.allow(Some(HOPELESS_LISTING / Evaluator::STEP_WORK));
        evaluator.each_move(&key, &mut |_, _| Ok(())).is_err() && evaluator.is_exhausted()
    }
}
