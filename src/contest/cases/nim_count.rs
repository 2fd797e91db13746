//! Inputs for `nim-count`.

use super::generator::{Generator, Scale, all_lists};
use crate::contest::{Instance, Problem};
use crate::random::Rng;

const MOST_HEAPS: u64 = 200;
const LARGEST_HEAP: u64 = 200;

pub(super) const GENERATOR: Generator = Generator { small, edges, styles: 4, largest, random };

fn instance(heaps: impl IntoIterator<Item = u64>) -> Instance {
    Instance { problem: Problem::NimCount, lists: vec![heaps.into_iter().collect()] }
}

fn small() -> Vec<Instance> {
    [all_lists(1, 3), all_lists(2, 4), all_lists(3, 4)]
        .into_iter()
        .flatten()
        .map(instance)
        .collect()
}

/// An xor above the largest heap, and counts that pass the modulus, 32 bits and 64 bits.
fn edges(_: &mut Rng) -> Vec<Instance> {
    let short: [&[u64]; 5] =
        [&[200], &[200, 200], &[127, 128, 1], &[200, 55, 200], &[1, 2, 4, 8, 16, 32, 64, 128]];
    let equal = [26, 27, 28, 29, 59, 60, 65, 200].map(|count| vec![1; count]);
    short.map(<[u64]>::to_vec).into_iter().chain(equal).map(instance).collect()
}

fn largest(style: u64, _: bool, rng: &mut Rng) -> Instance {
    let few = [LARGEST_HEAP, rng.uniform(1..=127), rng.uniform(128..=LARGEST_HEAP)];
    instance((0..MOST_HEAPS).map(|_| match style {
        0 => rng.uniform(1..=LARGEST_HEAP),
        1 => rng.choose(&few),
        2 => 1 << rng.uniform(0..=7),
        _ => rng.uniform(127..=LARGEST_HEAP),
    }))
}

fn random(scale: Scale, _: bool, rng: &mut Rng) -> Instance {
    let tallest = scale.of(LARGEST_HEAP);
    let tallest = if rng.flip() { tallest } else { rng.skewed(tallest) };
    instance((0..rng.skewed(scale.of(MOST_HEAPS))).map(|_| rng.uniform(1..=tallest)))
}
