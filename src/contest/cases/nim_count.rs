//! Inputs for `nim-count`.

use super::{Dice, Input, Maker, Problem, Scale, all_lists};

const MOST_HEAPS: u64 = 200;
const LARGEST_HEAP: u64 = 200;

pub(super) const MAKER: Maker = Maker { small, edges, styles: 4, largest, random };

fn input(heaps: impl IntoIterator<Item = u64>) -> Input {
    Input { problem: Problem::NimCount, lists: vec![heaps.into_iter().collect()] }
}

fn small() -> Vec<Input> {
    [all_lists(1, 3), all_lists(2, 4), all_lists(3, 4)].into_iter().flatten().map(input).collect()
}

/// An xor above the largest heap, and counts that pass the modulus, 32 bits and 64 bits.
fn edges(_: &mut Dice) -> Vec<Input> {
    let short: [&[u64]; 5] =
        [&[200], &[200, 200], &[127, 128, 1], &[200, 55, 200], &[1, 2, 4, 8, 16, 32, 64, 128]];
    let equal = [26, 27, 28, 29, 59, 60, 65, 200].map(|count| vec![1; count]);
    short.map(<[u64]>::to_vec).into_iter().chain(equal).map(input).collect()
}

fn largest(style: u64, _: bool, dice: &mut Dice) -> Input {
    let few = [LARGEST_HEAP, dice.roll(1..=127), dice.roll(128..=LARGEST_HEAP)];
    input((0..MOST_HEAPS).map(|_| match style {
        0 => dice.roll(1..=LARGEST_HEAP),
        1 => dice.pick(&few),
        2 => 1 << dice.roll(0..=7),
        _ => dice.roll(127..=LARGEST_HEAP),
    }))
}

fn random(scale: Scale, _: bool, dice: &mut Dice) -> Input {
    let tallest = scale.of(LARGEST_HEAP);
    let tallest = if dice.flip() { tallest } else { dice.up_to(tallest) };
    input((0..dice.up_to(scale.of(MOST_HEAPS))).map(|_| dice.roll(1..=tallest)))
}
