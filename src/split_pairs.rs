//! Split pairs (Luogu P2148, "E&D", SDOI 2009).
//!
//! Heaps come in pairs. A move discards one heap of a pair and splits the other into two non-empty
//! heaps. The player with no move loses.
//!
//! A pair's value is the number of trailing one bits of `(x - 1) | (y - 1)`, so each pair takes
//! constant time. No heap may be empty.

use std::num::NonZeroU64;

pub use sprague_kernels::split_pairs::Split;
use sprague_kernels::split_pairs::{self as kernel, Pair};

use crate::{Error, Nimber, Result};

/// The Grundy value of a position of any number of pairs, in constant memory.
///
/// ```
/// use sprague::{Outcome, split_pairs::grundy};
///
/// assert_eq!(grundy([(2, 3)])?.get(), 2);
/// assert_eq!(grundy([(1, 2), (3, 1)])?.outcome(), Outcome::Win);
/// assert!(grundy([(1, 0)]).is_err());
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If a heap is empty.
pub fn grundy(pairs: impl IntoIterator<Item = (u64, u64)>) -> Result<Nimber> {
    pairs.into_iter().map(|pair| checked(pair).map(kernel::grundy)).sum()
}

/// A winning move, or `None` if the position is lost.
///
/// ```
/// let split = sprague::split_pairs::winning_move(&[(1, 1), (7, 10)])?.unwrap();
/// // In the second pair, discard the 7 and split the 10.
/// assert_eq!((split.pair, split.discard, split.into), (1, 0, (1, 9)));
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// # Errors
///
/// If a heap is empty.
pub fn winning_move(pairs: &[(u64, u64)]) -> Result<Option<Split>> {
    let pairs: Vec<Pair> = pairs.iter().copied().map(checked).collect::<Result<_>>()?;
    Ok(kernel::winning_move(&pairs))
}

fn checked((x, y): (u64, u64)) -> Result<Pair> {
    let pair = NonZeroU64::new(x).zip(NonZeroU64::new(y)).map(Pair::from);
    pair.ok_or_else(|| Error::input(format!("the pair ({x}, {y}) has an empty heap")))
}
