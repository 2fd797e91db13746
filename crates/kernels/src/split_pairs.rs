//! Split pairs (E&D): discard one heap of a pair and split the other in two.
//!
//! A heap of `s` stones can be split into a pair of value `k` exactly when bit `k` of `s - 1` is
//! set. So a pair's value, the mex over both heaps, is the lowest bit clear in `x - 1` and `y - 1`.

use std::num::NonZeroU64;

use sprague_core::Nimber;

/// Two heaps, neither empty.
pub type Pair = [NonZeroU64; 2];

/// A move: one heap of a pair is discarded, and the other is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// Which pair, counted from 0.
    pub pair: usize,
    /// Which heap of the pair is discarded: 0 or 1.
    pub discard: usize,
    /// The two heaps that the other one becomes.
    pub into: (u64, u64),
}

/// The Grundy value of one pair, in constant time.
#[inline]
pub fn grundy([x, y]: Pair) -> Nimber {
    Nimber::new(((x.get() - 1) | (y.get() - 1)).trailing_ones().into())
}

/// A winning move, or `None` if the position is lost.
pub fn winning_move(pairs: &[Pair]) -> Option<Split> {
    let total: Nimber = pairs.iter().copied().map(grundy).sum();
    let pair = pairs.iter().position(|&pair| grundy(pair) + total < grundy(pair))?;
    // Every bit below the pair's value is set in one of the two heaps, less one.
    let piece = 1 << (grundy(pairs[pair]) + total).get();
    let kept = pairs[pair].iter().position(|heap| (heap.get() - 1) & piece != 0)?;
    Some(Split { pair, discard: 1 - kept, into: (piece, pairs[pair][kept].get() - piece) })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn pair((x, y): (u64, u64)) -> Pair {
        [x, y].map(|heap| NonZeroU64::new(heap).unwrap())
    }

    fn options((x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> {
        [x, y].into_iter().flat_map(|kept| (1..kept).map(move |piece| (piece, kept - piece)))
    }

    fn naive_grundy(heaps: (u64, u64), known: &mut HashMap<(u64, u64), u64>) -> u64 {
        if let Some(&value) = known.get(&heaps) {
            return value;
        }
        let reached: Vec<u64> = options(heaps).map(|next| naive_grundy(next, known)).collect();
        let value = (0..).find(|value| !reached.contains(value)).unwrap();
        known.insert(heaps, value);
        value
    }

    /// Plays the whole position out, with no appeal to Grundy values.
    fn naive_wins(pairs: &[(u64, u64)], known: &mut HashMap<Vec<(u64, u64)>, bool>) -> bool {
        if let Some(&wins) = known.get(pairs) {
            return wins;
        }
        let wins = (0..pairs.len()).any(|i| {
            options(pairs[i]).any(|next| {
                let mut after = pairs.to_vec();
                after[i] = next;
                !naive_wins(&after, known)
            })
        });
        known.insert(pairs.to_vec(), wins);
        wins
    }

    /// Mostly ones in the low bits, since a uniform size nearly always has a tiny value.
    fn heap() -> impl Strategy<Value = u64> {
        (any::<u64>(), 0..64u32).prop_map(|(bits, ones)| (bits << ones).max(1))
    }

    #[test]
    fn the_formula_is_the_mex() {
        let mut known = HashMap::new();
        for heaps in (1..=130).flat_map(|x| (1..=130).map(move |y| (x, y))) {
            assert_eq!(grundy(pair(heaps)).get(), naive_grundy(heaps, &mut known), "{heaps:?}");
        }
    }

    #[test]
    fn the_largest_value_has_a_winning_move() {
        let pairs = [pair((u64::MAX, 2)), pair((1 << 63, 1))];
        assert_eq!(pairs.map(|pair| grundy(pair).get()), [64, 63]);
        assert_eq!(winning_move(&pairs).unwrap().into, (1 << 63, (1 << 63) - 1));
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn a_move_is_found_exactly_when_play_wins(heaps in vec((1..9u64, 1..9u64), 0..4)) {
            let pairs: Vec<Pair> = heaps.iter().copied().map(pair).collect();
            prop_assert_eq!(winning_move(&pairs).is_some(), naive_wins(&heaps, &mut HashMap::new()));
        }

        #[test]
        fn the_move_is_legal_and_leaves_zero(heaps in vec((heap(), heap()), 1..6)) {
            let mut pairs: Vec<Pair> = heaps.into_iter().map(pair).collect();
            if let Some(split) = winning_move(&pairs) {
                let kept = pairs[split.pair][1 - split.discard];
                prop_assert_eq!(split.into.0 + split.into.1, kept.get());
                pairs[split.pair] = pair(split.into);
            }
            prop_assert_eq!(pairs.into_iter().map(grundy).sum::<Nimber>(), Nimber::new(0));
        }
    }
}
