//! Counting lost Nim openings (Luogu P5675, GZOI 2017).
//!
//! Choose a non-empty subset of the heaps for a game of Nim, and one heap in it from which the
//! first player must make the opening move. In how many such choices can the first player not win?
//!
//! Heaps may have any size, zero too. Time is linear in their number.

pub use sprague_kernels::nim_count::Count;
use sprague_kernels::nim_count::Openings;

/// The number of choices in which the first player cannot win, in constant memory.
///
/// ```
/// use std::num::NonZeroU64;
/// use sprague::nim_count::lost_openings;
///
/// assert_eq!(lost_openings([2, 4, 5]).to_string(), "5");
///
/// let modulus = NonZeroU64::new(1_000_000_007).unwrap();
/// assert_eq!(lost_openings(1..=200).modulo(modulus), 712_386_002);
/// ```
pub fn lost_openings(heaps: impl IntoIterator<Item = u64>) -> Count {
    heaps.into_iter().collect::<Openings>().total()
}

/// For each heap, the number of those choices in which it is the one opened.
///
/// ```
/// let shares = sprague::nim_count::shares(&[2, 4, 5]);
/// assert_eq!(shares.iter().map(|share| share.to_string()).collect::<Vec<_>>(), ["2", "2", "1"]);
/// ```
pub fn shares(heaps: &[u64]) -> Vec<Count> {
    let openings: Openings = heaps.iter().copied().collect();
    heaps.iter().map(|&heap| openings.share(heap)).collect()
}
