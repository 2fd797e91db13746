//! The methods for sums under misère play that need no search of the whole sum.

use std::sync::Arc;

use sprague_core::{Result, Step, Work};
use sprague_laws::valuation::heap_goal;
use sprague_laws::valuation::misere::{ByClasses, Classes, QuotientClasses};

use super::inquiry::{Found, Inquiry};
use crate::analysis::planner::Method;

/// These methods look at positions that the question may never reach. So if the rules fail there, or the game is
/// wild, the method only makes way for the others.
pub(in crate::analysis) fn or_inapplicable<T>(step: Result<Step<T>>) -> Result<Step<T>> {
    match step {
        Err(error) if error.is_about_budget() => Err(error),
        Err(_) | Ok(Step::GaveUp(_)) => Ok(Step::Inapplicable),
        step => step,
    }
}

fn found<T, C: Classes + ?Sized + 'static>(classes: Arc<C>) -> Found<T> {
    Found::Valuation(Arc::new(ByClasses(classes)))
}

/// Proves that every position is tame, and reads the Grundy values from their law.
pub(super) struct TameByProof;

impl<T> Method<Inquiry<'_, T>> for TameByProof {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        (!inquiry.misere_parts.is_empty()).then_some(0)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        inquiry.uncertain_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, round: Work) -> Result<Step<Found<T>>> {
        let work = self.allowance(inquiry, round);
        let step = inquiry.knowledge.prove_tame(inquiry.misere_parts, work, &inquiry.meter);
        Ok(or_inapplicable(step)?.map(found))
    }
}

/// Finds that all that play can reach from each part is tame.
pub(super) struct TameByTable;

impl<T> Method<Inquiry<'_, T>> for TameByTable {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        // Play from the corner of a region need not reach the rest of it.
        (!inquiry.misere_parts.is_empty() && !inquiry.parts.is_empty()).then_some(0)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        inquiry.uncertain_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let table = inquiry.knowledge.tabulate_tame(inquiry.misere_parts, &inquiry.meter);
        or_inapplicable(table.map(found).map(Step::Done))
    }
}

/// Finds the quotient of a heap game as far as the largest heap, or proves its period.
pub(super) struct MisereQuotient;

impl<T> Method<Inquiry<'_, T>> for MisereQuotient {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        (!inquiry.misere_parts.is_empty() && inquiry.knowledge.game.is_one_plain_heap())
            .then_some(0)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        inquiry.uncertain_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let heaps = inquiry.misere_parts.iter().filter_map(|part| part.0[0].number());
        let goal = heaps.map(heap_goal).max().unwrap_or(0);
        if !inquiry
            .knowledge
            .quotient_search(&inquiry.meter)?
            .is_some_and(|search| search.may_reach(goal))
        {
            return Ok(Step::Inapplicable);
        }
        or_inapplicable(inquiry.knowledge.compute_quotient(goal, &inquiry.meter).map(|search| {
            let classes = QuotientClasses {
                quotient: search.quotient(),
                shape: search.options().shape().cloned(),
            };
            Step::Done(found(Arc::new(classes)))
        }))
    }
}

impl<T> Inquiry<'_, T> {
    /// How far the quotient is known, for the message of a question that it has not answered.
    pub(super) fn note_on_quotient(&self) -> Option<String> {
        let search =
            self.knowledge.misere.quotient.as_ref().filter(|_| !self.misere_parts.is_empty())?;
        let quotient = search.quotient();
        let last_heap =
            quotient.classes().end().checked_sub(1).filter(|_| quotient.period().is_none())?;
        let order = quotient.monoid().order();
        Some(format!(
            "the misère quotient is known up to heap {last_heap}, where its order is {order}"
        ))
    }
}
