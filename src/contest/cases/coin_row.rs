//! Inputs for `coin-row`.

use super::{Dice, Input, Maker, Problem, Scale, all_lists};

pub(crate) const FEWEST_COINS: u64 = 5;
const MOST_COINS: u64 = 2000;
const LARGEST_VALUE: u64 = 100_000;

pub(super) const MAKER: Maker = Maker { small, edges, styles: 4, largest, random };

fn input(coins: impl IntoIterator<Item = u64>) -> Input {
    Input { problem: Problem::CoinRow, lists: vec![coins.into_iter().collect()] }
}

fn small() -> Vec<Input> {
    [all_lists(5, 2), all_lists(6, 2)].into_iter().flatten().map(input).collect()
}

/// One coin outweighs the rest, so that the answer turns on who can reach it.
fn edges(_: &mut Dice) -> Vec<Input> {
    let prized = |len, prize| input((1..=len).map(|i| if i == prize { LARGEST_VALUE } else { 1 }));
    let rows = (FEWEST_COINS..=24).flat_map(|len| [prized(len, len), prized(len, len - 2)]);
    rows.chain([input([LARGEST_VALUE; 5])]).collect()
}

fn largest(style: u64, _: bool, dice: &mut Dice) -> Input {
    let step = LARGEST_VALUE / MOST_COINS;
    input((0..MOST_COINS).map(|i| match style {
        0 => dice.roll(1..=LARGEST_VALUE),
        1 => LARGEST_VALUE - dice.roll(0..=1),
        // Falling values make long takes worth while, and rising ones short takes.
        2 => LARGEST_VALUE - i * step - dice.roll(0..=step - 1),
        _ => i * step + dice.roll(1..=step),
    }))
}

fn random(scale: Scale, _: bool, dice: &mut Dice) -> Input {
    let count = FEWEST_COINS - 1 + dice.up_to(scale.of(MOST_COINS) - (FEWEST_COINS - 1));
    let (richest, uneven) = (scale.of(LARGEST_VALUE), dice.flip());
    input((0..count).map(|_| if uneven { dice.up_to(richest) } else { dice.roll(1..=richest) }))
}
