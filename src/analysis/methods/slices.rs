//! The methods for a game with variables that never change, which look for a law of each slice.
//!
//! In `position n, k; move (n - d, k) for d in [1, 2, k]` each `k` is a subtraction game with a period,
//! though the whole has no law.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprague_core::{Meter, Result, Step, Work};
use sprague_laws::valuation::{Slices, Valuation};
use sprague_rules::{Evaluator, Game, Position};

use super::inquiry::{Found, Inquiry};
use super::kernel;
use super::law::WantedLaws;
use crate::analysis::demand::Demand;
use crate::analysis::knowledge::{Knowledge, SLICE_WORK};
use crate::analysis::planner::{Method, UNLIMITED};

/// Runs a kernel on each slice.
pub(super) struct KernelOfEachSlice;

impl<T> Method<Inquiry<'_, T>> for KernelOfEachSlice {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        match inquiry.large_demand()?.slice_corners.len() {
            0 => None,
            1 => Some(0),
            // One table of all the slices is simpler, and is preferred if it is quick.
            count => Some(inquiry.first_law_round()?.max(count as Work * SLICE_WORK)),
        }
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        let is_one_slice =
            inquiry.demand.as_ref().is_some_and(|demand| demand.slice_corners.len() == 1);
        if is_one_slice { UNLIMITED } else { inquiry.uncertain_allowance(round) }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        Ok(each_slice(inquiry, kernel::valuation)?.map(Found::Valuation))
    }
}

/// Finds a law of each slice that has no kernel.
pub(super) struct LawOfEachSlice;

impl<T> Method<Inquiry<'_, T>> for LawOfEachSlice {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        let demand = inquiry.large_demand()?;
        if demand.slice_corners.is_empty() { None } else { inquiry.first_law_round() }
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        inquiry.uncertain_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, round: Work) -> Result<Step<Found<T>>> {
        let wanted = WantedLaws::of(inquiry);
        let work = inquiry.uncertain_allowance(round);
        let step = law_of_each_slice(inquiry, &wanted, work)?;
        Ok(inquiry.conclude_search(step))
    }
}

pub(super) fn law_of_each_slice<T>(
    inquiry: &mut Inquiry<T>,
    wanted: &WantedLaws,
    work: Work,
) -> Result<Step<Arc<dyn Valuation>>> {
    each_slice(inquiry, |knowledge, demand, meter| {
        match kernel::valuation(knowledge, demand, meter)? {
            Step::Inapplicable => wanted.seek(knowledge, &demand.corner, work, meter),
            step => Ok(step),
        }
    })
}

/// Puts together a valuation of each slice. It stops at the first slice that `value` has none for.
fn each_slice<T>(
    inquiry: &mut Inquiry<T>,
    value: impl Fn(&mut Knowledge, &Demand, &Meter) -> Result<Step<Arc<dyn Valuation>>>,
) -> Result<Step<Arc<dyn Valuation>>> {
    let (Some(demand), meter) = (&inquiry.demand, &inquiry.meter) else {
        return Ok(Step::Inapplicable);
    };
    let game = inquiry.knowledge.game.clone();
    let mut slices = BTreeMap::new();
    for corner in &demand.slice_corners {
        let (Some(fixed), Some((narrowed, knowledge))) =
            (game.fixed_values(corner), inquiry.knowledge.slice(corner, meter)?)
        else {
            return Ok(Step::Inapplicable);
        };
        let Some(corner) = narrowed.narrow(corner) else { return Ok(Step::Inapplicable) };
        if is_empty(&narrowed.game, &corner, meter)? {
            continue;
        }
        match value(knowledge, &demand.of_slice(corner), meter)? {
            Step::Done(valuation) => slices.insert(fixed, (narrowed.clone(), valuation)),
            step => return Ok(step),
        };
    }
    Ok(if slices.is_empty() {
        Step::Inapplicable
    } else {
        Step::Done(Arc::new(Slices::new(&game, slices)))
    })
}

/// Whether the fixed values alone break the game's `where`, so that a slice has no positions.
fn is_empty(slice: &Game, corner: &Position, meter: &Meter) -> Result<bool> {
    let is_constant =
        slice.condition.as_ref().is_some_and(|condition| slice.is_constant(condition, |_| false));
    Ok(is_constant
        && slice.why_not_a_position(corner, &mut Evaluator::new(slice, meter))?.is_some())
}
