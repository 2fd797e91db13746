//! The method that answers from the period of a heap with small side variables.

use std::sync::Arc;

use sprague_core::{Result, Step, Work};

use super::inquiry::{Found, Inquiry};
use crate::analysis::planner::Method;

/// Most periods are proved within this much work, so a turn is no shorter unless a table will soon answer.
const SHORTEST_TURN: Work = 1 << 28;

pub(super) struct RepeatedWindow;

impl<T> Method<Inquiry<'_, T>> for RepeatedWindow {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        // A law's automaton can count a region without reading its positions, and this cannot.
        inquiry.large_demand().filter(|demand| !demand.is_region || demand.reads > 0)?;
        inquiry.first_law_round()
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        let allowance = inquiry.uncertain_allowance(round);
        if inquiry.has_table_in_reach() { allowance } else { allowance.max(SHORTEST_TURN) }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let Some(demand) = &inquiry.demand else { return Ok(Step::Inapplicable) };
        Ok(match inquiry.knowledge.side_period(demand.quantity, &inquiry.meter)? {
            Some(cycles) if cycles.0.covers(&demand.corner) => {
                Step::Done(Found::Valuation(Arc::new(cycles)))
            }
            _ => Step::Inapplicable,
        })
    }
}
