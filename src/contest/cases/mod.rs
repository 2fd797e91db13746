//! Made-up inputs, all within the contest's own limits.

mod coin_row;
mod nim_count;
mod split_pairs;
#[cfg(test)]
mod tests;
mod threshold;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::{Input, Problem};
use crate::dice::Dice;

pub(super) use coin_row::FEWEST_COINS;

/// The inputs of one problem. Where the answer is a verdict, `wins` says which it is to be.
struct Maker {
    /// Every input up to some tiny size, the smallest first.
    small: fn() -> Vec<Input>,
    /// Short inputs at the places where programs slip.
    edges: fn(&mut Dice) -> Vec<Input>,
    /// The largest inputs come in this many styles.
    styles: u64,
    largest: fn(style: u64, wins: bool, &mut Dice) -> Input,
    random: fn(Scale, wins: bool, &mut Dice) -> Input,
}

/// How near a random input may come to the limits: a share of their bits, in per cent.
#[derive(Clone, Copy)]
struct Scale(u64);

impl Scale {
    const SMALL: Self = Self(0);

    /// The scale of input `index` of `count`, which rises to the limits and stays there for a third.
    fn rising(index: u64, count: u64) -> Self {
        Self((150 * (index + 1) / count).min(100))
    }

    /// `limit` at full scale, and at the least enough for a case that can be worked by hand.
    fn of(self, limit: u64) -> u64 {
        const LEAST: u64 = 8;
        let spare_bits = u64::from((limit / LEAST).max(1).ilog2());
        limit >> (spare_bits * (100 - self.0) / 100)
    }
}

impl Problem {
    fn maker(self) -> Maker {
        match self {
            Self::Threshold => threshold::MAKER,
            Self::NimCount => nim_count::MAKER,
            Self::SplitPairs => split_pairs::MAKER,
            Self::CoinRow => coin_row::MAKER,
        }
    }

    /// What a program is tried on: small inputs, edge cases, `count` random ones, and the largest.
    pub(crate) fn trials(self, seed: u64, count: u64) -> impl Iterator<Item = Input> {
        let (Maker { small, edges, styles, largest, random }, mut dice) =
            (self.maker(), Dice::new(seed));
        let fixed = small().into_iter().chain(edges(&mut dice));
        fixed.chain((0..count + 2 * styles).map(move |i| match i.checked_sub(count) {
            None => random(Scale::rising(i, count), i % 2 == 0, &mut dice),
            Some(i) => largest(i / 2, i % 2 == 0, &mut dice),
        }))
    }

    /// `count` inputs for a judge: a fifth small, a quarter of the largest, and random ones between.
    /// Wins and losses alternate.
    pub(crate) fn test_data(self, seed: u64, count: u64) -> impl Iterator<Item = Input> {
        const TRIES_FOR_A_NEW_ONE: usize = 20;
        let (Maker { styles, largest, random, .. }, mut dice) = (self.maker(), Dice::new(seed));
        let (small, large) = ((count + 2) / 5, count - (count + 2) / 4);
        let (mut seen, hasher) = (HashSet::new(), RandomState::new());
        (0..count).map(move |i| {
            let mut draw = |attempt: usize| match i % 2 == 0 {
                wins if i < small => random(Scale::SMALL, wins, &mut dice),
                wins if i < large => {
                    random(Scale::rising(i - small, large - small), wins, &mut dice)
                }
                wins => largest((i - large + attempt as u64) % styles, wins, &mut dice),
            };
            let is_new = |input: &Input| seen.insert(hasher.hash_one(input));
            (0..TRIES_FOR_A_NEW_ONE).map(&mut draw).find(is_new).unwrap_or_else(|| draw(0))
        })
    }
}

/// Every list of `len` numbers from 1 to `most`, by rising sum.
fn all_lists(len: u32, most: u64) -> Vec<Vec<u64>> {
    let list = |code: u64| (0..len).rev().map(|place| code / most.pow(place) % most + 1).collect();
    let mut lists: Vec<Vec<u64>> = (0..most.pow(len)).map(list).collect();
    lists.sort_by_key(|list| list.iter().sum::<u64>());
    lists
}
