//! Made-up inputs, all within the contest's own limits.

mod coin_row;
mod generator;
mod nim_count;
mod split_pairs;
#[cfg(test)]
mod tests;
mod threshold;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use sprague_core::Meter;

use super::{Instance, Problem};
use crate::random::Rng;
use crate::{Budget, Result};
pub(super) use coin_row::FEWEST_COINS;
use generator::{Generator, Scale};

/// Small inputs are few, so after this many draws a repeated one is accepted.
const DRAWS_FOR_A_NEW_INPUT: u64 = 20;

/// An input, with the output that it must give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    input: String,
    answer: String,
}

impl TestCase {
    pub(crate) fn new(input: String, answer: String) -> Self {
        Self { input, answer }
    }

    /// The input, laid out as in the problem's statement.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The right output.
    pub fn answer(&self) -> &str {
        &self.answer
    }
}

impl Problem {
    /// Makes `count` tests: a fifth that are small, then random ones under rising bounds, and last a
    /// quarter at the contest's limits. In one release, a seed and a count give the same tests anywhere.
    ///
    /// An item is an error if the budget has run out.
    ///
    /// ```
    /// use sprague::Budget;
    /// use sprague::contest::Problem;
    ///
    /// let tests: Vec<_> = Problem::Threshold.test_data(7, 4, &Budget::default()).collect::<Result<_, _>>()?;
    /// assert_eq!([tests[0].answer(), tests[1].answer()], ["Win\n", "Loss\n"]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn test_data(
        self,
        seed: u64,
        count: u32,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<TestCase>> + use<> {
        let meter = Meter::start(budget);
        (0..).zip(self.test_inputs(seed, count.into())).map(move |(done, instance)| {
            meter.progress(done, Some(count.into()), "inputs")?;
            Ok(TestCase { input: instance.to_string(), answer: instance.answer()? })
        })
    }

    /// The inputs of [`test_data`](Self::test_data). Wins and losses alternate.
    fn test_inputs(self, seed: u64, count: u64) -> impl Iterator<Item = Instance> {
        let Generator { styles, largest, random, .. } = self.generator();
        let first_middling = (count + 2) / 5;
        let first_large = count - (count + 2) / 4;
        let mut rng = Rng::new(seed);
        let mut draw = move |index: u64, attempt: u64| {
            let wins = index.is_multiple_of(2);
            if index < first_middling {
                random(Scale::SMALL, wins, &mut rng)
            } else if index < first_large {
                let scale = Scale::rising(index - first_middling, first_large - first_middling);
                random(scale, wins, &mut rng)
            } else {
                largest((index - first_large + attempt) % styles, wins, &mut rng)
            }
        };
        let hasher = RandomState::new();
        let mut seen = HashSet::new();
        (0..count).map(move |index| {
            for attempt in 0..DRAWS_FOR_A_NEW_INPUT {
                let instance = draw(index, attempt);
                if seen.insert(hasher.hash_one(&instance)) {
                    return instance;
                }
            }
            draw(index, 0)
        })
    }

    /// What a program is tried on: small inputs, edge cases, `count` random ones, and the largest.
    pub(crate) fn check_inputs(self, seed: u64, count: u64) -> impl Iterator<Item = Instance> {
        let Generator { small, edges, styles, largest, random } = self.generator();
        let mut rng = Rng::new(seed);
        let fixed = small().into_iter().chain(edges(&mut rng));
        // The largest inputs are a win and a loss in each style.
        fixed.chain((0..count + 2 * styles).map(move |i| match i.checked_sub(count) {
            None => random(Scale::rising(i, count), i % 2 == 0, &mut rng),
            Some(i) => largest(i / 2, i % 2 == 0, &mut rng),
        }))
    }

    fn generator(self) -> Generator {
        match self {
            Self::Threshold => threshold::GENERATOR,
            Self::NimCount => nim_count::GENERATOR,
            Self::SplitPairs => split_pairs::GENERATOR,
            Self::CoinRow => coin_row::GENERATOR,
        }
    }
}
