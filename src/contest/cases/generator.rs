//! What each problem supplies, so that inputs can be made for it.

use crate::contest::Instance;
use crate::random::Rng;

/// Makes the inputs of one problem. Where the answer is an outcome, `wins` says which it is to be.
pub(super) struct Generator {
    /// Makes every input up to some tiny size, the smallest first.
    pub(super) small: fn() -> Vec<Instance>,
    /// Makes short inputs at the places where programs go wrong.
    pub(super) edges: fn(&mut Rng) -> Vec<Instance>,
    /// The largest inputs come in this many styles.
    pub(super) styles: u64,
    pub(super) largest: fn(style: u64, wins: bool, &mut Rng) -> Instance,
    pub(super) random: fn(Scale, wins: bool, &mut Rng) -> Instance,
}

/// How near a random input may come to the limits: a share of their bits, in per cent.
#[derive(Clone, Copy)]
pub(super) struct Scale(u64);

impl Scale {
    pub(super) const SMALL: Self = Self(0);
    /// No limit is scaled below this, which is enough for a case that can be worked by hand.
    const LEAST_LIMIT: u64 = 8;

    /// The scale of input `index` of `count`. It rises to the limits, and stays there for the last third.
    pub(super) fn rising(index: u64, count: u64) -> Self {
        Self((150 * (index + 1) / count).min(100))
    }

    /// Scales one of the contest's limits down.
    pub(super) fn of(self, limit: u64) -> u64 {
        let spare_bits = u64::from((limit / Self::LEAST_LIMIT).max(1).ilog2());
        limit >> (spare_bits * (100 - self.0) / 100)
    }
}

/// Every list of `len` numbers from 1 to `most`, by rising sum.
pub(super) fn all_lists(len: u32, most: u64) -> Vec<Vec<u64>> {
    let list = |code: u64| (0..len).rev().map(|place| code / most.pow(place) % most + 1).collect();
    let mut lists: Vec<Vec<u64>> = (0..most.pow(len)).map(list).collect();
    lists.sort_by_key(|list| list.iter().sum::<u64>());
    lists
}
