//! Inputs for `split-pairs`.
//!
//! Random heaps nearly always win, and have small values. So pairs are built to have chosen values, and
//! the last ones of a case bring its xor to zero, or just off it.

use super::generator::{Generator, Scale, all_lists};
use crate::contest::instance::pairs_value;
use crate::contest::{Instance, Problem};
use crate::random::Rng;

const MOST_CASES: u64 = 20;
const MOST_PAIRS: u64 = 10_000;
const LARGEST_HEAP: u64 = 2_000_000_000;

pub(super) const GENERATOR: Generator = Generator { small, edges, styles: 2, largest, random };

fn instance(lists: Vec<Vec<u64>>) -> Instance {
    Instance { problem: Problem::SplitPairs, lists }
}

fn small() -> Vec<Instance> {
    let one_case = [all_lists(2, 6), all_lists(4, 3)].into_iter().flatten();
    let two_cases =
        all_lists(4, 2).into_iter().map(|list| vec![list[..2].to_vec(), list[2..].to_vec()]);
    one_case.map(|heaps| vec![heaps]).chain(two_cases).map(instance).collect()
}

/// Each value against itself and against the next, and the largest heaps.
fn edges(rng: &mut Rng) -> Vec<Instance> {
    let mut against = |a, b| [pair(a, LARGEST_HEAP, rng), pair(b, LARGEST_HEAP, rng)].concat();
    let values = (1..=largest_value(LARGEST_HEAP)).map(|k| vec![against(k, k), against(k - 1, k)]);
    let tallest = [[LARGEST_HEAP; 2], [LARGEST_HEAP - 1; 2], [1, LARGEST_HEAP], [1 << 30, 1]];
    values.chain([tallest.map(Vec::from).into()]).map(instance).collect()
}

fn largest(style: u64, wins: bool, rng: &mut Rng) -> Instance {
    cases(MOST_CASES, wins, rng, |wins, rng| case(MOST_PAIRS, LARGEST_HEAP, style == 1, wins, rng))
}

fn random(scale: Scale, wins: bool, rng: &mut Rng) -> Instance {
    let longest = rng.skewed(scale.of(MOST_PAIRS));
    let tallest = scale.of(LARGEST_HEAP);
    cases(rng.skewed(scale.of(MOST_CASES)), wins, rng, |wins, rng| {
        case(rng.skewed(longest), tallest, rng.flip(), wins, rng)
    })
}

/// Makes `count` cases, of which half win. If the count is odd, `wins` decides the extra one.
fn cases(
    count: u64,
    wins: bool,
    rng: &mut Rng,
    case: impl Fn(bool, &mut Rng) -> Vec<u64>,
) -> Instance {
    let mut lists: Vec<_> = (0..count).map(|i| case(wins == (i % 2 == 0), rng)).collect();
    rng.shuffle(&mut lists);
    instance(lists)
}

/// Makes one case. With `uniform_sizes` all sizes are equally likely, and otherwise all Grundy values.
fn case(pairs: u64, tallest: u64, uniform_sizes: bool, wins: bool, rng: &mut Rng) -> Vec<u64> {
    let top = largest_value(tallest);
    loop {
        let mut heaps = Vec::new();
        for _ in 1..pairs {
            heaps.extend(if uniform_sizes {
                [rng.uniform(1..=tallest), rng.uniform(1..=tallest)]
            } else {
                pair(rng.uniform(0..=top), tallest, rng)
            });
        }
        let last = pairs_value(&heaps).get() ^ if wins { rng.skewed(top) } else { 0 };
        if last <= top {
            heaps.extend(pair(last, tallest, rng));
            rng.shuffle(heaps.as_chunks_mut::<2>().0);
            return heaps;
        }
    }
}

/// Two heaps, less one each, can between them fill all the bits that the tallest has.
fn largest_value(tallest: u64) -> u64 {
    u64::from((tallest - 1).ilog2()) + 1
}

/// Heaps whose sizes, less one, have between them every bit below `value`, and neither has that bit.
fn pair(value: u64, tallest: u64, rng: &mut Rng) -> [u64; 2] {
    loop {
        let x = rng.uniform(0..=tallest - 1) & !(1 << value);
        let y = rng.uniform(0..=tallest - 1) & !(1 << value) | !x & ((1 << value) - 1);
        if y < tallest {
            return [x + 1, y + 1];
        }
    }
}
