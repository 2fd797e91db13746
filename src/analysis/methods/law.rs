//! The methods that answer from a guessed law: a proved one, or a conjecture that the user trusts.

use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result, Step, Work};
use sprague_laws::valuation::{Basis, Valuation};
use sprague_laws::{Aim, LawSearch};
use sprague_rules::Position;

use super::inquiry::{Found, Inquiry};
use crate::analysis::demand::Fallback;
use crate::analysis::knowledge::Knowledge;
use crate::analysis::planner::{Method, UNLIMITED};

/// A law is sought from this round on. The round before gives computing a tenth of a second.
const FIRST_LAW_ROUND: Work = 1 << 29;
/// A table holds more than a law may give, so the rounds before this give it about two seconds.
const FIRST_LAW_ROUND_FOR_A_TABLE: Work = 1 << 33;
/// Most conjectures are found and tested within this much work.
pub(super) const TURN_FOR_A_CONJECTURE: Work = 1 << 32;
/// Where a formula will be fitted to examples, a theorem first gets this much work, since it is surer.
const TURN_BEFORE_A_FORMULA: Work = 1 << 27;
/// The work of reading one value from a law.
const READING_WORK: Work = 500;
/// Once a search has had this much work in one round, the searches that wait for it get their turns too.
const LONG_SEARCH: Work = 1 << 32;

/// Reads a law that an earlier question has proved.
pub(super) struct KnownLaw;

impl<T> Method<Inquiry<'_, T>> for KnownLaw {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        let demand = inquiry.large_demand()?;
        inquiry.knowledge.automaton(demand.quantity)?;
        Some(demand.reads.saturating_mul(READING_WORK))
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let known =
            inquiry.demand.as_ref().and_then(|demand| inquiry.knowledge.automaton(demand.quantity));
        Ok(known.map_or(Step::Inapplicable, |law| Step::Done(Found::Valuation(law.clone()))))
    }
}

/// Guesses a law from small tables, and has it proved.
pub(super) struct NewLaw;

impl<T> Method<Inquiry<'_, T>> for NewLaw {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.first_law_round()
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        let allowance = inquiry.uncertain_allowance(round);
        // With no table in reach, what a short turn leaves half done would only be done again.
        if !inquiry.trusts_conjectures || inquiry.has_table_in_reach() {
            allowance
        } else if inquiry.is_plain() {
            allowance.max(TURN_FOR_A_CONJECTURE)
        } else {
            allowance.max(TURN_BEFORE_A_FORMULA)
        }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, round: Work) -> Result<Step<Found<T>>> {
        let wanted = WantedLaws::of(inquiry);
        let step = wanted.seek_for_whole(self.allowance(inquiry, round), inquiry)?;
        Ok(inquiry.conclude_search(step))
    }
}

impl<T> Inquiry<'_, T> {
    /// The least round in which a law is worth seeking. `None` if none could answer.
    pub(super) fn first_law_round(&self) -> Option<Work> {
        let demand = self.demand.as_ref()?;
        let prefers_table = demand.is_region && self.has_table_in_reach();
        let seeking = if prefers_table { FIRST_LAW_ROUND_FOR_A_TABLE } else { FIRST_LAW_ROUND };
        Some(demand.reads.saturating_mul(READING_WORK).max(seeking))
    }

    /// Makes the step of a method from that of its search for a law.
    pub(super) fn conclude_search(&mut self, step: Step<Arc<dyn Valuation>>) -> Step<Found<T>> {
        let may_fall_back =
            self.demand.as_ref().is_some_and(|demand| demand.fallback != Fallback::Never);
        match step {
            Step::Done(law) if matches!(law.basis(), Basis::Conjectured) => {
                let step = self.offer(law);
                // A theorem may still be on its way.
                if matches!(step, Step::Inapplicable) { Step::Unfinished } else { step }
            }
            Step::Done(law) => Step::Done(Found::Valuation(law)),
            Step::Unfinished => Step::Unfinished,
            // A law of the outcomes is still to be sought, if the table that is expected should fail.
            _ if may_fall_back && self.has_values_in_reach() => Step::Unfinished,
            Step::GaveUp(reason) => {
                self.why_no_law.get_or_insert(reason);
                Step::Inapplicable
            }
            Step::Inapplicable => Step::Inapplicable,
        }
    }
}

/// The laws that would answer a question, the most welcome first.
pub(super) struct WantedLaws(Vec<(Quantity, Aim)>);

impl WantedLaws {
    pub(super) fn of<T>(inquiry: &Inquiry<T>) -> Self {
        let aims: &[Aim] = if inquiry.trusts_conjectures {
            &[Aim::Theorem, Aim::Conjecture]
        } else {
            &[Aim::Theorem]
        };
        Self::with_aims(inquiry, aims)
    }

    pub(super) fn with_aims<T>(inquiry: &Inquiry<T>, aims: &[Aim]) -> Self {
        let Some(demand) = &inquiry.demand else { return Self(Vec::new()) };
        let game = &inquiry.knowledge.game;
        let outcome_will_do = demand.fallback != Fallback::Never && !inquiry.has_values_in_reach();
        let quantities: &[Quantity] = match demand.quantity {
            // Where moves leave several parts, outcomes follow only from the Grundy values.
            _ if game.splits() => &[Quantity::Grundy],
            Quantity::Grundy if outcome_will_do => &[Quantity::Grundy, Quantity::Outcome],
            Quantity::Grundy => &[Quantity::Grundy],
            _ if game.has_grundy_values() => &[Quantity::Outcome, Quantity::Grundy],
            _ => &[Quantity::Outcome],
        };
        let of_aim = |&aim| quantities.iter().map(move |&quantity| (quantity, aim));
        let mut wanted: Vec<_> = aims.iter().flat_map(of_aim).collect();
        if demand.fallback == Fallback::IfValueIsOutOfReach {
            // Even a conjecture of the wanted quantity then comes before a theorem of the other.
            wanted.sort_by_key(|&(quantity, _)| quantity != demand.quantity);
        }
        Self(wanted)
    }

    pub(super) fn seek_for_whole<T>(
        &self,
        work: Work,
        inquiry: &mut Inquiry<T>,
    ) -> Result<Step<Arc<dyn Valuation>>> {
        let Some(demand) = &inquiry.demand else { return Ok(Step::Inapplicable) };
        self.seek(inquiry.knowledge, &demand.corner, work, &inquiry.meter)
    }

    /// Spends about `work` on the searches. Each waits for those before it, unless they take long.
    pub(super) fn seek(
        &self,
        knowledge: &mut Knowledge,
        corner: &Position,
        work: Work,
        meter: &Meter,
    ) -> Result<Step<Arc<dyn Valuation>>> {
        let takes_turns = work >= LONG_SEARCH;
        let end = meter.spent().saturating_add(work);
        let mut is_unfinished = false;
        for (place, &(quantity, aim)) in self.0.iter().enumerate() {
            let share = end.saturating_sub(meter.spent()) / (self.0.len() - place) as Work;
            let allowance = if takes_turns { share } else { work };
            let advance =
                || meter.aside(|| knowledge.advance_search(quantity, aim, allowance, meter));
            meter.attempt(allowance, advance)?;
            if let Some(law) = knowledge.automaton(quantity) {
                return Ok(Step::Done(law.clone()));
            }
            let has_finished = knowledge.has_finished(quantity, aim);
            // After a long turn, a conjecture that has passed its tests need not wait for larger tables.
            if aim == Aim::Conjecture
                && (has_finished || takes_turns)
                && let Some(search) = knowledge.search(quantity)
                && let Some(conjecture) = search.conjecture(corner, meter)?
            {
                return Ok(Step::Done(Arc::new(conjecture)));
            }
            is_unfinished |= !has_finished;
            if is_unfinished && !takes_turns {
                break;
            }
        }
        if is_unfinished {
            return Ok(Step::Unfinished);
        }
        let search = self.0.first().and_then(|&(quantity, _)| knowledge.search(quantity));
        Ok(search.and_then(LawSearch::obstacle).map_or(Step::Inapplicable, Step::GaveUp))
    }
}
