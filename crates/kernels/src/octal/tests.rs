use std::num::NonZeroUsize;

use proptest::collection::vec;
use proptest::prelude::*;
use sprague_core::Budget;

use super::*;

/// Digits from place 0 on; a digit of 12 or more is an octal one with unequal splits.
fn code(digits: &[u8]) -> Code {
    let with = |bit| (0..digits.len()).filter(move |&amount| digits[amount] & bit != 0);
    let splits = with(4).map(|amount| Split { amount, unequal: digits[amount] >= 12 }).collect();
    Code { clears: with(1).collect(), shrinks: with(2).collect(), splits }
}

fn naive(code: &Code, len: usize) -> Vec<u16> {
    let (mut values, mut seen) = (Vec::<u16>::new(), vec![usize::MAX; 1 << 15]);
    for heap in 0..len {
        let mut mark = |value: u16| seen[usize::from(value)] = heap;
        code.clears.iter().filter(|&&amount| amount == heap).for_each(|_| mark(0));
        code.shrinks
            .iter()
            .filter(|&&amount| amount < heap)
            .for_each(|amount| mark(values[heap - amount]));
        for split in code.splits.iter().filter(|split| split.amount < heap) {
            let total = heap - split.amount;
            (1..=total / 2)
                .filter(|&a| !split.unequal || 2 * a != total)
                .for_each(|a| mark(values[a] ^ values[total - a]));
        }
        values.push(seen.iter().take_while(|&&stamp| stamp == heap).count() as u16);
    }
    values
}

fn kernel(code: &Code, threads: usize, vectors: Vectors) -> Octal {
    let meter = Meter::start(&Budget::default().with_threads(NonZeroUsize::new(threads).unwrap()));
    Octal { vectors, ..Octal::new(code, Vec::new(), &meter) }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn values_agree_with_play(
        first in prop::sample::select(vec![0u8, 0, 0, 4, 12]),
        rest in vec(prop_oneof![8 => 0..8u8, 1 => 12..16u8], 1..5),
        threads in 1..=3usize,
        portable: bool,
    ) {
        let code = code(&[vec![first], rest].concat());
        let (values, vectors) = (naive(&code, 5000), if portable { Vectors::PORTABLE } else { Vectors::detect() });
        let mut running = kernel(&code, threads, vectors);
        running.extend(5000, None).unwrap();
        prop_assert_eq!(running.sequence().start(), values);
    }

    /// Short games have no values past a byte of groups, where the sieve lets more through.
    #[test]
    fn sifting_finds_the_mex_of_any_values(
        noise in vec(any::<u16>(), 3000),
        bits in 1..15u32,
        portable: bool,
    ) {
        // Most values are small, so that the mex is large.
        let value = |&noise: &u16| (noise >> (16 - bits)) % if noise % 8 == 0 { 1 << 14 } else { 600 };
        let values: Vec<u16> = noise.iter().map(value).collect();
        let splits = [(2999, 1..1 + 23 * lanes::SIFTED), (2000, 7..7 + lanes::SIFTED)];
        let mex = |seen: &[bool]| seen.iter().position(|&seen| !seen);
        let mut all = vec![false; 1 << 15];
        for (total, smaller) in splits.clone() {
            scan::pairs(&values, total, smaller).for_each(|value| all[usize::from(value)] = true);
        }
        let (mut digits, mut seen) = (Digits::default(), vec![false; 1 << 15]);
        digits.follow(&values, values.len());
        digits.search(&values, &splits, &mut seen, if portable { Vectors::PORTABLE } else { Vectors::detect() });
        prop_assert_eq!(mex(&seen), mex(&all));
    }
}

#[test]
fn a_long_stretch_is_verified_as_short_ones_are() {
    let (code, start, count) = (code(&[0, 3, 7, 6]), 20_000, 5000);
    let mut values = naive(&code, start + count);
    let (rarity, mut witnesses) = (
        Rarity::choose(&code, &values[..start], 256),
        Witnesses::choose(&code, &values[..start], 256),
    );
    // These candidates pass over their heaps' true values.
    let raised: Vec<_> = (start..start + count).step_by(397).collect();
    let rare_gap = |heap: usize| {
        let mut seen = [false; 256];
        for split in &code.splits {
            scan::pairs(&values, heap - split.amount, 1..split.smaller_up_to(heap) + 1)
                .for_each(|value| seen[usize::from(value)] = true);
        }
        code.shrinks.iter().for_each(|amount| seen[usize::from(values[heap - amount])] = true);
        (0..255).find(|&value| !seen[usize::from(value)] && !rarity.is_common(value, heap)).unwrap()
    };
    let gaps: Vec<_> = raised.iter().map(|&heap| (heap, rare_gap(heap))).collect();
    witnesses.follow(&values);
    raised.iter().for_each(|&heap| values[heap] = 255);
    for vectors in [Vectors::PORTABLE, Vectors::detect()] {
        for length in [count, 100] {
            let shares = (start..).step_by(length).zip(values[start..].chunks(length));
            let doubts: Vec<_> = shares
                .flat_map(|(first, share)| witnesses.doubts(&rarity, first, share, vectors))
                .collect();
            assert!(
                gaps.iter().all(|gap| doubts.contains(gap)) && doubts.len() < count,
                "{}",
                doubts.len()
            );
        }
    }
}

#[test]
fn long_speculation_agrees_with_play() {
    // Officers, Grundy's game, and games that need two splits and the heap's parity.
    for (digits, threads) in [(&[0, 6][..], 2), (&[12], 1), (&[0, 3, 7, 6], 2), (&[0, 1, 2, 7], 1)]
    {
        let mut game = kernel(&code(digits), threads, Vectors::detect());
        game.extend(45_000, None).unwrap();
        assert!(game.sparse.is_some(), "{digits:?}");
        assert!(game.sequence().start() == naive(&code(digits), 45_000), "{digits:?}");
    }
}
