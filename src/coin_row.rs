//! The coin row (Luogu P2964, USACO November 2009, "A Coin Game").
//!
//! Players take coins from the front of a row: first 1 or 2, afterwards from 1 to twice the number
//! just taken. Each collects as much as possible. There is no passing, even if every coin left is
//! negative.
//!
//! A row may have up to 100,000 coins, each within ±10^12. For `n` coins the time is about `n²/4`
//! vectorised steps, and the memory at most about `n²/5` bytes.

use sprague_core::Meter;
use sprague_kernels::coin_row as kernel;

use crate::{Budget, Result, Score};

/// Both players' totals under best play.
///
/// ```
/// use sprague::{Budget, coin_row};
///
/// let score = coin_row::score(&[1, 3, 1, 7, 2], &Budget::default())?;
/// assert_eq!((score.first(), score.second()), (9, 5));
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If the row is past the [limits](self), or the budget runs out.
pub fn score(coins: &[i64], budget: &Budget) -> Result<Score> {
    kernel::score(coins, &Meter::start(budget))
}

/// The totals, and how many coins each turn of best play takes: the fewest, where there is a tie.
///
/// This needs `n²/32` bytes more than [`score`].
///
/// ```
/// use sprague::{Budget, coin_row};
///
/// let (_, turns) = coin_row::best_play(&[1, 3, 1, 7, 2], &Budget::default())?;
/// assert_eq!(turns, [1, 1, 2, 1]);
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If the row is past the [limits](self), or the budget runs out.
pub fn best_play(coins: &[i64], budget: &Budget) -> Result<(Score, Vec<usize>)> {
    kernel::best_play(coins, &Meter::start(budget))
}
