//! The threshold subtraction game (CSP-S 2019).
//!
//! There is one heap. Rule `(a, b)` lets a player take exactly `b` stones when the heap holds at
//! least `a` and at least `b`. The player with no move loses.
//!
//! The heap and each `a` may be up to 10^18, and each `b` from 1 to 4096. Rules may come in any
//! order, and may repeat. Time grows with the periods of the outcomes, not with the heap: it is
//! microseconds for most rules, but amounts in the thousands can outlast any budget.

use sprague_core::Meter;
use sprague_kernels::threshold as kernel;

use crate::{Budget, Outcome, Result};

/// Whether the first player wins from a heap of `stones`.
///
/// ```
/// use sprague::{Budget, Outcome, threshold};
///
/// assert_eq!(threshold::outcome(31, &[(3, 5)], &Budget::default())?, Outcome::Loss);
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If a number is past the [limits](self), or the budget runs out.
pub fn outcome(stones: u64, rules: &[(u64, u64)], budget: &Budget) -> Result<Outcome> {
    let lost = winning_amounts(stones, rules, budget)?.is_empty();
    Ok(if lost { Outcome::Loss } else { Outcome::Win })
}

/// Every amount that the first player can take and still win, ascending.
///
/// ```
/// use sprague::{Budget, threshold};
///
/// assert_eq!(threshold::winning_amounts(31, &[(6, 8), (3, 5)], &Budget::default())?, [5]);
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If a number is past the [limits](self), or the budget runs out.
pub fn winning_amounts(stones: u64, rules: &[(u64, u64)], budget: &Budget) -> Result<Vec<u64>> {
    kernel::winning_amounts(stones, rules, &Meter::start(budget))
}
