//! The positions at which a guess is likeliest to break. They are the same on every run.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::RangeInclusive;

use oorandom::Rand64;
use sprague_rules::Game;

use crate::form::Pattern;

/// No probe is larger, so that the rules have some room before they overflow.
const FARTHEST: i64 = 1 << 61;
/// From one size of probe to the next there is growth by a fifth, so no long run is stepped over.
const GROWTH_DIVISOR: i64 = 5;
/// This many of the largest constants are probed, and fewer of them in pairs.
const CONSTANTS_PROBED: usize = 32;
const CONSTANTS_PAIRED: usize = 6;
/// Powers are taken of these, and of this many of the smallest constants.
const USUAL_BASES: [i64; 3] = [2, 3, 10];
const CONSTANT_BASES: usize = 8;
/// A constant is probed at these distances, and any other landmark at the fewer.
const AROUND_A_CONSTANT: RangeInclusive<i64> = -4..=16;
const AROUND_A_LANDMARK: RangeInclusive<i64> = -1..=2;
/// This many neighbouring positions are probed past the largest constant.
const NEIGHBOURS: i64 = 3;

pub(super) struct Probes {
    variables: usize,
    /// The side of the table.
    side: i64,
    random: Rand64,
}

impl Probes {
    pub(super) fn new(game: &Game, side: u64) -> Self {
        Self { variables: game.variables.len(), side: side as i64, random: Rand64::new(1) }
    }

    /// Positions of every size, and around every landmark, in no order.
    pub(super) fn scattered(
        &mut self,
        constants: &[i64],
        pattern: Option<Pattern>,
    ) -> Vec<Vec<i64>> {
        let largest = |count: usize| &constants[constants.len().saturating_sub(count)..];
        let mut landmarks = powers(constants, pattern);
        landmarks.extend(combinations(largest(CONSTANTS_PAIRED)));
        let grow = |&size: &i64| size.checked_add(size / GROWTH_DIVISOR + 1);
        for size in successors(Some(self.side), grow) {
            landmarks.push(size.saturating_add(self.below(size / GROWTH_DIVISOR)));
        }
        let mut numbers = around(&landmarks, AROUND_A_LANDMARK);
        numbers.extend(around(largest(CONSTANTS_PROBED), AROUND_A_CONSTANT));

        let mut keys = Vec::new();
        for &number in numbers.range(self.side..=FARTHEST) {
            for variable in 0..self.variables {
                // Each goes to a random place, since there may be time for only the first of them.
                keys.push(self.position(variable, number));
                let (last, place) = (keys.len() - 1, self.below(keys.len() as i64));
                keys.swap(last, place as usize);
            }
        }
        keys
    }

    /// Positions that lead away from the table, each twice as far as the last.
    pub(super) fn ladder(&mut self) -> Vec<Vec<i64>> {
        let mut keys = Vec::new();
        for rung in 0..(FARTHEST / self.side).ilog2() {
            for variable in 0..self.variables {
                let number = (self.side << rung) + self.below(self.side);
                keys.push(self.position(variable, number));
            }
        }
        keys
    }

    /// A few positions at which each variable in turn is well past a constant, and the others are small.
    pub(super) fn past(&mut self, constant: i64) -> Vec<Vec<i64>> {
        let far = constant.saturating_mul(2).min(i64::MAX - NEIGHBOURS);
        let mut keys = Vec::new();
        for variable in 0..self.variables {
            for number in far..far + NEIGHBOURS {
                let mut key: Vec<i64> =
                    (0..self.variables).map(|_| self.any_size(self.side)).collect();
                key[variable] = number;
                keys.push(key);
            }
        }
        keys
    }

    /// A position with `number` in one variable. Each of the others is small, or near it, or of any size.
    fn position(&mut self, variable: usize, number: i64) -> Vec<i64> {
        let mut key = vec![0; self.variables];
        for other in &mut key {
            *other = match self.below(4) {
                0 | 1 => self.any_size(self.side),
                2 => number - self.any_size(self.side),
                _ => self.any_size(number),
            };
        }
        key[variable] = number;
        key
    }

    fn below(&mut self, bound: i64) -> i64 {
        self.random.rand_range(0..bound.max(1) as u64) as i64
    }

    /// A number below `bound`, which is as likely to have few digits as many.
    fn any_size(&mut self, bound: i64) -> i64 {
        self.below(bound) >> self.below(bound.ilog2().into())
    }
}

fn around(centres: &[i64], distances: RangeInclusive<i64>) -> BTreeSet<i64> {
    let near =
        |centre: i64| distances.clone().filter_map(move |distance| centre.checked_add(distance));
    centres.iter().copied().flat_map(near).collect()
}

/// The powers of small numbers, and a period's multiples by them. Patterns in digits break there.
fn powers(constants: &[i64], pattern: Option<Pattern>) -> Vec<i64> {
    let own_bases = constants.iter().copied().filter(|&base| base > 1).take(CONSTANT_BASES);
    let period = pattern.map_or(1, |pattern| pattern.period as i64);
    let mut powers = Vec::new();
    for base in own_bases.chain(USUAL_BASES) {
        for first in [1, period] {
            powers.extend(successors(Some(first), |power: &i64| power.checked_mul(base)));
        }
    }
    powers
}

/// The numbers at which a simple equation between constants can hold.
fn combinations(constants: &[i64]) -> Vec<i64> {
    let mut numbers = Vec::new();
    for &a in constants {
        numbers.push(a.isqrt());
        for &b in constants {
            let results = [a.checked_add(b), a.checked_sub(b), a.checked_mul(b), a.checked_div(b)];
            numbers.extend(results.into_iter().flatten());
        }
    }
    numbers
}
