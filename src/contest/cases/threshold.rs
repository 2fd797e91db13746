//! Inputs for `threshold`.

use super::{Dice, Input, Maker, Problem, Scale, all_lists};

const MOST_RULES: u64 = 64;
const MOST_STONES: u64 = 10_000_000;
const LARGEST_AMOUNT: u64 = 64;

pub(super) const MAKER: Maker = Maker { small, edges, styles: 5, largest, random };

fn input(stones: u64, rules: impl IntoIterator<Item = [u64; 2]>) -> Input {
    let rules = rules.into_iter().flatten().collect();
    Input { problem: Problem::Threshold, lists: vec![vec![stones], rules] }
}

fn small() -> Vec<Input> {
    let lists = all_lists(3, 4).into_iter().chain(all_lists(5, 2));
    lists.map(|list| input(list[0], list[1..].as_chunks().0.to_vec())).collect()
}

/// Amounts at the ends of a word of 32 or 64 bits, with heaps on both sides of each change of verdict.
fn edges(_: &mut Dice) -> Vec<Input> {
    let mut inputs = Vec::new();
    for b in [31, 32, 33, 63, 64] {
        inputs.extend([b - 1, b, 2 * b - 1, 2 * b].map(|stones| input(stones, [[1, b]])));
        inputs.extend([b, b + 1, b + 2].map(|stones| input(stones, [[1, 1], [b + 1, b]])));
    }
    inputs.extend([64, 65, 130].map(|stones| input(stones, (1..=64).rev().map(|b| [b, b]))));
    inputs.push(input(1, [[MOST_STONES, LARGEST_AMOUNT]]));
    inputs.extend([MOST_STONES - 1, MOST_STONES].map(|stones| input(stones, [[MOST_STONES, 1]])));
    inputs
}

/// The last rule decides each of these, so that a program cannot drop it, or an amount of 64, unseen.
fn largest(style: u64, wins: bool, dice: &mut Dice) -> Input {
    loop {
        // A few amounts make for long periods, and for losses that are not rare.
        let few = [dice.roll(1..=32), dice.roll(1..=63), dice.roll(33..=63)];
        let rule = |_| match style {
            0 => [dice.roll(1..=MOST_STONES), dice.roll(1..=LARGEST_AMOUNT)],
            1 => [dice.roll(1..=100), dice.pick(&few)],
            2 => [dice.roll(MOST_STONES - 200..=MOST_STONES), dice.roll(1..=LARGEST_AMOUNT)],
            3 => [dice.up_to(MOST_STONES), dice.roll(33..=63)],
            _ => [dice.roll(1..=MOST_STONES), dice.pick(&few)],
        };
        let mut rules: Vec<[u64; 2]> = (0..MOST_RULES).map(rule).collect();
        let last = rules.len() - 1;
        match style {
            0 => rules.sort_unstable(),
            2 => {}
            _ => rules[last][1] = LARGEST_AMOUNT,
        }
        let whole = input(MOST_STONES, rules.clone());
        if has_verdict(&whole, wins)
            && has_verdict(&input(MOST_STONES, rules[..last].to_vec()), !wins)
        {
            return whole;
        }
    }
}

fn random(scale: Scale, wins: bool, dice: &mut Dice) -> Input {
    loop {
        let (stones, widest) = (dice.up_to(scale.of(MOST_STONES)), scale.of(LARGEST_AMOUNT));
        let widest = if dice.flip() { widest } else { dice.up_to(widest) };
        let near = stones.saturating_sub(2 * widest).max(1)..=MOST_STONES.min(stones + 1);
        let thresholds = [1..=stones, 1..=2 * widest, near][dice.index(3)].clone();
        let count = dice.up_to(scale.of(MOST_RULES));
        let input = input(
            stones,
            (0..count).map(|_| [dice.roll(thresholds.clone()), dice.roll(1..=widest)]),
        );
        if has_verdict(&input, wins) {
            return input;
        }
    }
}

fn has_verdict(input: &Input, wins: bool) -> bool {
    input.threshold_wins() == Ok(wins)
}
