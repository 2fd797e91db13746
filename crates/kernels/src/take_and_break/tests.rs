use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sprague_core::take_and_break::{Break, Digit, Sizes};

use super::*;

fn naive(code: &TakeAndBreak, len: u64) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..len {
        let mut seen = BTreeSet::new();
        let _: ControlFlow<()> = code.each_move(heap, &mut |parts| {
            seen.insert(parts.iter().fold(0, |total, &part| total ^ values[part as usize]));
            ControlFlow::Continue(())
        });
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
    }
    values
}

fn plain_digit(bits: u8) -> Digit {
    let counts = (0..8).filter(|heaps| bits >> heaps & 1 == 1);
    Digit(counts.map(|heaps| Break { heaps, or_more: false, sizes: Sizes::Any }).collect())
}

/// A digit with up to five heaps, or perhaps more, and a mark on each count.
fn marked_digit() -> impl Strategy<Value = Digit> {
    let marks = vec![Sizes::Any, Sizes::AllDifferent, Sizes::NotAllEqual, Sizes::AllEqual];
    (0..64u8, vec(select(marks), 6), any::<bool>()).prop_map(|(bits, marks, or_more)| {
        let Digit(mut breaks) = plain_digit(bits);
        for each in breaks.iter_mut().filter(|each| each.heaps >= 2) {
            each.sizes = marks[each.heaps];
        }
        if let Some(last) = breaks.last_mut().filter(|last| last.heaps >= 2) {
            last.or_more = or_more;
        }
        Digit(breaks)
    })
}

/// The values below `end`, from a kernel that is given those below `known`.
fn resumed(code: &TakeAndBreak, known: &[u32], end: usize) -> Vec<u32> {
    let mut kernel = Kernel::new(&Arc::new(code.clone()), known.to_vec(), &Meter::default());
    kernel.extend(end, None).unwrap();
    kernel.values
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn hexadecimal_games_agree_with_play(
        first in select(vec![0u8, 0, 0, 4, 8, 12]),
        rest in vec(0..16u8, 1..5),
        known in 0..260usize,
    ) {
        let taking = [vec![first], rest].concat().into_iter().map(plain_digit).collect();
        let code = TakeAndBreak { taking, ..TakeAndBreak::default() };
        let values = naive(&code, 260);
        prop_assert_eq!(&resumed(&code, &[], 260), &values);
        prop_assert_eq!(&resumed(&code, &values[..known], 260), &values);
    }

    #[test]
    fn any_code_agrees_with_play(
        mut taking in vec(marked_digit(), 1..4),
        repeating in vec(marked_digit(), 0..3),
        known in 0..34usize,
    ) {
        taking[0].0.retain(|each| each.heaps >= 2);
        let code = TakeAndBreak { adding: Vec::new(), taking, repeating };
        let values = naive(&code, 34);
        prop_assert_eq!(&resumed(&code, &[], 34), &values);
        prop_assert_eq!(&resumed(&code, &values[..known], 34), &values);
    }
}

/// Play is too slow to reach values that fill many words, so there the two methods check each other.
#[test]
fn the_two_methods_agree_on_large_values() {
    for digits in [&[0, 15, 15][..], &[0, 15, 6], &[0, 3, 15, 3], &[0, 2, 0, 4, 8], &[12, 1, 9]] {
        let taking = digits.iter().copied().map(plain_digit).collect();
        let code = Arc::new(TakeAndBreak { taking, ..TakeAndBreak::default() });
        let meter = &Meter::default();
        let method = Method::Knapsack(Knapsack::new(&code, meter));
        let mut knapsack = Kernel { method, ..Kernel::new(&code, Vec::new(), meter) };
        knapsack.extend(1000, None).unwrap();
        assert!(knapsack.values == resumed(&code, &[], 1000), "{digits:?}");
    }
}
