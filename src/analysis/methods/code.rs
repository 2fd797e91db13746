//! The kernel of a code whose moves may leave three heaps or more.

use sprague_core::{Error, Result, Step, Work};
use sprague_laws::valuation::heap_goal;
use sprague_prover::CodeValues;

use super::inquiry::{Found, Inquiry};
use crate::analysis::planner::{Method, UNLIMITED};

/// The kernel of a hexadecimal game reaches this heap in seconds. Otherwise it takes turns with the search for a law.
const SURELY_REACHED: u64 = 1 << 15;

pub(super) struct CodeKernel;

impl<T> Inquiry<'_, T> {
    fn goal_of_code_kernel(&self) -> Option<u64> {
        let demand = self.demand.as_ref().filter(|_| CodeValues::suits(&self.knowledge.game))?;
        demand.corner.0[0].number().map(heap_goal)
    }
}

impl<T> Method<Inquiry<'_, T>> for CodeKernel {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.goal_of_code_kernel().map(|_| 0)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        let is_hexadecimal = inquiry.knowledge.game.is_hexadecimal();
        if is_hexadecimal && inquiry.goal_of_code_kernel() <= Some(SURELY_REACHED) {
            UNLIMITED
        } else {
            round
        }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let Some(goal) = inquiry.goal_of_code_kernel() else { return Ok(Step::Inapplicable) };
        let computed = inquiry.knowledge.compute_code(goal, goal, &inquiry.meter);
        if let Err(error) = &computed {
            // The engine would visit every move from the same heaps, so it is no match for the kernel.
            inquiry.job =
                Err(if error.stops_one_method() { error.clone() } else { too_many_moves() });
        }
        Ok(Step::Done(Found::Valuation(computed?)))
    }
}

fn too_many_moves() -> Error {
    Error::out_of_reach("the heap has too many moves to go through")
}
