//! Inputs for `coin-row`.

use super::generator::{Generator, Scale, all_lists};
use crate::contest::{Instance, Problem};
use crate::random::Rng;

pub(crate) const FEWEST_COINS: u64 = 5;
const MOST_COINS: u64 = 2000;
const LARGEST_VALUE: u64 = 100_000;

pub(super) const GENERATOR: Generator = Generator { small, edges, styles: 4, largest, random };

fn instance(coins: impl IntoIterator<Item = u64>) -> Instance {
    Instance { problem: Problem::CoinRow, lists: vec![coins.into_iter().collect()] }
}

fn small() -> Vec<Instance> {
    [all_lists(5, 2), all_lists(6, 2)].into_iter().flatten().map(instance).collect()
}

/// One coin outweighs the rest, so that the answer turns on who can reach it.
fn edges(_: &mut Rng) -> Vec<Instance> {
    let prized =
        |len, prize| instance((1..=len).map(|i| if i == prize { LARGEST_VALUE } else { 1 }));
    let rows = (FEWEST_COINS..=24).flat_map(|len| [prized(len, len), prized(len, len - 2)]);
    rows.chain([instance([LARGEST_VALUE; 5])]).collect()
}

fn largest(style: u64, _: bool, rng: &mut Rng) -> Instance {
    let step = LARGEST_VALUE / MOST_COINS;
    instance((0..MOST_COINS).map(|i| match style {
        0 => rng.uniform(1..=LARGEST_VALUE),
        1 => LARGEST_VALUE - rng.uniform(0..=1),
        // Falling values make long takes worth while, and rising ones short takes.
        2 => LARGEST_VALUE - i * step - rng.uniform(0..=step - 1),
        _ => i * step + rng.uniform(1..=step),
    }))
}

fn random(scale: Scale, _: bool, rng: &mut Rng) -> Instance {
    let count = FEWEST_COINS - 1 + rng.skewed(scale.of(MOST_COINS) - (FEWEST_COINS - 1));
    let richest = scale.of(LARGEST_VALUE);
    let uneven = rng.flip();
    instance(
        (0..count).map(|_| if uneven { rng.skewed(richest) } else { rng.uniform(1..=richest) }),
    )
}
