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
