//! Inputs for `split-pairs`.
//!
//! Random heaps nearly always win, and have small values. So pairs are built to have chosen values, and
//! the last ones of a case bring its xor to zero, or just off it.

use super::{Dice, Input, Maker, Problem, Scale, all_lists};
use crate::contest::input::pairs_value;

const MOST_CASES: u64 = 20;
const MOST_PAIRS: u64 = 10_000;
const LARGEST_HEAP: u64 = 2_000_000_000;

pub(super) const MAKER: Maker = Maker { small, edges, styles: 2, largest, random };

fn input(lists: Vec<Vec<u64>>) -> Input {
    Input { problem: Problem::SplitPairs, lists }
}

fn small() -> Vec<Input> {
    let one_case = [all_lists(2, 6), all_lists(4, 3)].into_iter().flatten();
    let two_cases =
        all_lists(4, 2).into_iter().map(|list| vec![list[..2].to_vec(), list[2..].to_vec()]);
    one_case.map(|heaps| vec![heaps]).chain(two_cases).map(input).collect()
}

/// Each value against itself and against the next, and the largest heaps.
fn edges(dice: &mut Dice) -> Vec<Input> {
    let mut against = |a, b| [pair(a, LARGEST_HEAP, dice), pair(b, LARGEST_HEAP, dice)].concat();
    let values = (1..=largest_value(LARGEST_HEAP)).map(|k| vec![against(k, k), against(k - 1, k)]);
    let tallest = [[LARGEST_HEAP; 2], [LARGEST_HEAP - 1; 2], [1, LARGEST_HEAP], [1 << 30, 1]];
    values.chain([tallest.map(Vec::from).into()]).map(input).collect()
}

fn largest(style: u64, wins: bool, dice: &mut Dice) -> Input {
    cases(MOST_CASES, wins, dice, |wins, dice| {
        case(MOST_PAIRS, LARGEST_HEAP, style == 1, wins, dice)
    })
}

fn random(scale: Scale, wins: bool, dice: &mut Dice) -> Input {
    let (longest, tallest) = (dice.up_to(scale.of(MOST_PAIRS)), scale.of(LARGEST_HEAP));
    cases(dice.up_to(scale.of(MOST_CASES)), wins, dice, |wins, dice| {
        case(dice.up_to(longest), tallest, dice.flip(), wins, dice)
    })
}

/// Half of them win, and the odd one out as `wins` says.
fn cases(
    count: u64,
    wins: bool,
    dice: &mut Dice,
    case: impl Fn(bool, &mut Dice) -> Vec<u64>,
) -> Input {
    let mut lists: Vec<_> = (0..count).map(|i| case(wins == (i % 2 == 0), dice)).collect();
    dice.shuffle(&mut lists);
    input(lists)
}

/// With `even_heaps` any size is as likely as another, and otherwise any value.
fn case(pairs: u64, tallest: u64, even_heaps: bool, wins: bool, dice: &mut Dice) -> Vec<u64> {
    let top = largest_value(tallest);
    loop {
        let mut heaps = Vec::new();
        for _ in 1..pairs {
            heaps.extend(match even_heaps {
                true => [dice.roll(1..=tallest), dice.roll(1..=tallest)],
                false => pair(dice.roll(0..=top), tallest, dice),
            });
        }
        let last = pairs_value(&heaps).get() ^ if wins { dice.up_to(top) } else { 0 };
        if last <= top {
            heaps.extend(pair(last, tallest, dice));
            dice.shuffle(heaps.as_chunks_mut::<2>().0);
            return heaps;
        }
    }
}

/// Two heaps, less one each, can between them fill all the bits that the tallest has.
fn largest_value(tallest: u64) -> u64 {
    u64::from((tallest - 1).ilog2()) + 1
}

/// Heaps whose sizes, less one, have between them every bit below `value`, and neither has that bit.
fn pair(value: u64, tallest: u64, dice: &mut Dice) -> [u64; 2] {
    loop {
        let x = dice.roll(0..=tallest - 1) & !(1 << value);
        let y = dice.roll(0..=tallest - 1) & !(1 << value) | !x & ((1 << value) - 1);
        if y < tallest {
            return [x + 1, y + 1];
        }
    }
}
