//! The method that finds a conjecture only to show it.

use sprague_core::{Result, Step, Work};
use sprague_laws::Aim;

use super::inquiry::{Found, Inquiry};
use super::law::{TURN_FOR_A_CONJECTURE, WantedLaws};
use super::slices::law_of_each_slice;
use crate::analysis::planner::{Method, UNLIMITED};

/// A conjecture that is only to be shown is sought in this round, after the surer methods have had it.
const FIRST_ROUND_TO_SHOW: Work = 1 << 31;

/// Gives the search for a conjecture one turn though none is trusted, so that a question that stays
/// undecided can show it.
pub(super) struct ConjectureToShow;

impl<T> Method<Inquiry<'_, T>> for ConjectureToShow {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        let is_wanted = !inquiry.trusts_conjectures
            && inquiry.conjecture.is_none()
            && !inquiry.has_table_in_reach();
        Some(inquiry.first_law_round()?.max(FIRST_ROUND_TO_SHOW)).filter(|_| is_wanted)
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let wanted = WantedLaws::with_aims(inquiry, &[Aim::Conjecture]);
        let meter = inquiry.meter.clone();
        let seek = || match &inquiry.demand {
            Some(demand) if !demand.slice_corners.is_empty() => {
                law_of_each_slice(inquiry, &wanted, TURN_FOR_A_CONJECTURE)
            }
            _ => wanted.seek_for_whole(TURN_FOR_A_CONJECTURE, inquiry),
        };
        Ok(match meter.attempt(2 * TURN_FOR_A_CONJECTURE, seek)? {
            Some(Step::Done(law)) => inquiry.offer(law),
            _ => Step::Inapplicable,
        })
    }
}
