use std::collections::HashMap;
use std::num::NonZeroU64;

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

/// Plays Nim out: can the player to move win by opening heap `opened`?
fn wins_by_opening(heaps: &[u64], opened: usize, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    (0..heaps[opened]).any(|left| {
        let mut after = heaps.to_vec();
        after[opened] = left;
        after.sort_unstable();
        if !known.contains_key(&after) {
            let wins = (0..after.len()).any(|i| wins_by_opening(&after, i, known));
            known.insert(after.clone(), wins);
        }
        !known[&after]
    })
}

fn naive_choices(heaps: &[u64]) -> Vec<(Vec<usize>, usize)> {
    let (mut lost, mut known) = (Vec::new(), HashMap::new());
    for subset in 1..1 << heaps.len() {
        let chosen: Vec<usize> = (0..heaps.len()).filter(|i| subset >> i & 1 == 1).collect();
        let game: Vec<u64> = chosen.iter().map(|&i| heaps[i]).collect();
        for i in (0..game.len()).filter(|&i| !wins_by_opening(&game, i, &mut known)) {
            lost.push((chosen.clone(), chosen[i]));
        }
    }
    lost
}

/// The textbook method: count the subsets of the other heaps by their xor.
fn table_share(heaps: &[u64], opened: usize) -> u128 {
    let mut subsets = HashMap::from([(0, 1)]);
    for (_, heap) in heaps.iter().enumerate().filter(|&(i, _)| i != opened) {
        for (xor, count) in subsets.clone() {
            *subsets.entry(xor ^ heap).or_insert(0) += count;
        }
    }
    subsets.iter().filter(|&(&xor, _)| xor >= heaps[opened]).map(|(_, count)| count).sum()
}

/// Heaps from a small space of wide values, so that they depend on each other.
fn wide_heaps() -> impl Strategy<Value = Vec<u64>> {
    let generator = (any::<u64>(), 0..64u32).prop_map(|(bits, shift)| bits >> (shift * shift / 64));
    let picks = prop_oneof![vec(any::<u8>(), 0..12), vec(any::<u8>(), 0..40)];
    (vec(generator, 1..=8), picks).prop_map(|(generators, picks)| {
        let mix = |pick: u8| {
            let picked = generators.iter().enumerate().filter(|(i, _)| pick >> i & 1 == 1);
            picked.fold(0, |xor, (_, generator)| xor ^ generator)
        };
        picks.into_iter().map(mix).collect()
    })
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn agrees_with_play(heaps in vec(0..9u64, 0..6)) {
        let lost = naive_choices(&heaps);
        let openings: Openings = heaps.iter().copied().collect();
        prop_assert_eq!(openings.total().to_string(), lost.len().to_string());
        let listed = first_losing_choices(&heaps).map(|choice| (choice.chosen, choice.opened));
        prop_assert_eq!(listed.collect::<Vec<_>>(), lost);
    }

    #[test]
    fn shares_agree_with_the_table(heaps in wide_heaps()) {
        let openings: Openings = heaps.iter().copied().collect();
        let shares: Vec<u128> = (0..heaps.len()).map(|i| table_share(&heaps, i)).collect();
        for (&heap, &share) in heaps.iter().zip(&shares) {
            prop_assert_eq!(openings.share(heap), Count::new(share, 0));
        }
        prop_assert_eq!(openings.total(), Count::new(shares.iter().sum(), 0));
    }

    #[test]
    fn remainders_agree_with_the_exact_count(
        factor: u128,
        exponent in 0..500u64,
        modulus in prop_oneof![1..5u64, 1..=u64::MAX],
    ) {
        let remainder = Count::new(factor, exponent).modulo(NonZeroU64::new(modulus).unwrap());
        prop_assert_eq!(BigUint::from(remainder), (BigUint::from(factor) << exponent) % modulus);
    }
}

#[test]
fn a_span_of_full_rank_is_counted() {
    // Among distinct powers of two the opener wins only from the largest heap chosen.
    let powers = || (0..64).map(|bit| 1u64 << bit);
    let lost = 64 * (1u128 << 63) - u128::from(u64::MAX);
    assert_eq!(powers().collect::<Openings>().total(), Count::new(lost, 0));
    // An empty heap doubles every other choice, and is lost with each of the 2^64 subsets.
    let with_zero: Openings = powers().chain([0]).collect();
    assert_eq!(with_zero.total(), Count::new(2 * lost + (1 << 64), 0));
}
