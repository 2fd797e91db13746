//! Inputs for `threshold`.

use super::generator::{Generator, Scale, all_lists};
use crate::Outcome;
use crate::contest::{Instance, Problem};
use crate::random::Rng;

const MOST_RULES: u64 = 64;
const MOST_STONES: u64 = 10_000_000;
const LARGEST_AMOUNT: u64 = 64;

pub(super) const GENERATOR: Generator = Generator { small, edges, styles: 5, largest, random };

fn instance(stones: u64, rules: impl IntoIterator<Item = [u64; 2]>) -> Instance {
    let rules = rules.into_iter().flatten().collect();
    Instance { problem: Problem::Threshold, lists: vec![vec![stones], rules] }
}

fn small() -> Vec<Instance> {
    let lists = all_lists(3, 4).into_iter().chain(all_lists(5, 2));
    lists.map(|list| instance(list[0], list[1..].as_chunks().0.to_vec())).collect()
}

/// Amounts at the ends of a word of 32 or 64 bits, with heaps on both sides of each change of verdict.
fn edges(_: &mut Rng) -> Vec<Instance> {
    let mut inputs = Vec::new();
    for b in [31, 32, 33, 63, 64] {
        inputs.extend([b - 1, b, 2 * b - 1, 2 * b].map(|stones| instance(stones, [[1, b]])));
        inputs.extend([b, b + 1, b + 2].map(|stones| instance(stones, [[1, 1], [b + 1, b]])));
    }
    inputs.extend([64, 65, 130].map(|stones| instance(stones, (1..=64).rev().map(|b| [b, b]))));
    inputs.push(instance(1, [[MOST_STONES, LARGEST_AMOUNT]]));
    inputs
        .extend([MOST_STONES - 1, MOST_STONES].map(|stones| instance(stones, [[MOST_STONES, 1]])));
    inputs
}

/// The last rule decides each of these, so that a program cannot drop it, or an amount of 64, unseen.
fn largest(style: u64, wins: bool, rng: &mut Rng) -> Instance {
    loop {
        // A few amounts make for long periods, and for losses that are not rare.
        let few = [rng.uniform(1..=32), rng.uniform(1..=63), rng.uniform(33..=63)];
        let rule = |_| match style {
            0 => [rng.uniform(1..=MOST_STONES), rng.uniform(1..=LARGEST_AMOUNT)],
            1 => [rng.uniform(1..=100), rng.choose(&few)],
            2 => [rng.uniform(MOST_STONES - 200..=MOST_STONES), rng.uniform(1..=LARGEST_AMOUNT)],
            3 => [rng.skewed(MOST_STONES), rng.uniform(33..=63)],
            _ => [rng.uniform(1..=MOST_STONES), rng.choose(&few)],
        };
        let mut rules: Vec<[u64; 2]> = (0..MOST_RULES).map(rule).collect();
        let last = rules.len() - 1;
        match style {
            0 => rules.sort_unstable(),
            2 => {}
            _ => rules[last][1] = LARGEST_AMOUNT,
        }
        let whole = instance(MOST_STONES, rules.clone());
        if has_verdict(&whole, wins)
            && has_verdict(&instance(MOST_STONES, rules[..last].to_vec()), !wins)
        {
            return whole;
        }
    }
}

fn random(scale: Scale, wins: bool, rng: &mut Rng) -> Instance {
    loop {
        let stones = rng.skewed(scale.of(MOST_STONES));
        let widest = scale.of(LARGEST_AMOUNT);
        let widest = if rng.flip() { widest } else { rng.skewed(widest) };
        let near = stones.saturating_sub(2 * widest).max(1)..=MOST_STONES.min(stones + 1);
        let thresholds = [1..=stones, 1..=2 * widest, near][rng.index(3)].clone();
        let count = rng.skewed(scale.of(MOST_RULES));
        let rules = (0..count).map(|_| [rng.uniform(thresholds.clone()), rng.uniform(1..=widest)]);
        let candidate = instance(stones, rules);
        if has_verdict(&candidate, wins) {
            return candidate;
        }
    }
}

fn has_verdict(instance: &Instance, wins: bool) -> bool {
    instance.threshold_outcome().is_ok_and(|outcome| (outcome == Outcome::Win) == wins)
}
