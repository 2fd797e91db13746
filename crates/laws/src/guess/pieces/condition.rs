//! The conditions that a piece is made of, and the choice of the next one.

use sprague_core::wording::joined;
use sprague_core::{Meter, Result, Work};
use sprague_rules::Game;

use super::Key;

/// With at most this many variables, a factor may be 2 as well as 1.
const MOST_VARIABLES_DOUBLED: usize = 3;
const LARGEST_MODULUS: i64 = 16;
/// A bound is at most this fraction of the table's side. A larger one would only describe the table's edge.
const BOUND_FRACTION: i64 = 4;
const LARGEST_BOUND: i64 = 32;
/// A condition's worth is lowered by this share for each unit of its intricacy, which settles near ties.
const COST_OF_INTRICACY: f64 = 0.005;
/// A condition is judged on at most this many of the losses, and as many of the other positions.
const MOST_JUDGED: usize = 1500;
/// The work of counting one position under one sum, and of weighing one value of a sum.
const COUNTING_WORK: Work = 6;
const WEIGHING_WORK: Work = 30;

/// The factor of each variable.
pub(super) type Sum = Vec<i64>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Equal(i64),
    AtLeast(i64),
    AtMost(i64),
    Remainder { modulus: i64, remainder: i64 },
}

/// A test of a sum of the variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Condition<'s> {
    sum: &'s [i64],
    test: Test,
}

/// The sums with small factors that have no common divisor, and whose first factor is positive.
pub(super) fn sums(variables: usize) -> Vec<Sum> {
    let largest = if variables <= MOST_VARIABLES_DOUBLED { 2 } else { 1 };
    let mut sums = vec![Vec::new()];
    for _ in 0..variables {
        let extend = |sum: &Sum| {
            let sum = sum.clone();
            (-largest..=largest).map(move |factor| [&sum[..], &[factor]].concat())
        };
        sums = sums.iter().flat_map(extend).collect();
    }
    sums.retain(|sum| {
        let starts_positive = sum.iter().find(|&&factor| factor != 0) > Some(&0);
        starts_positive && sum.iter().any(|factor| factor.abs() == 1)
    });
    sums
}

fn value(sum: &[i64], key: &Key) -> i64 {
    sum.iter().zip(key).map(|(factor, &number)| factor * i64::from(number)).sum()
}

impl Test {
    fn holds(self, value: i64) -> bool {
        match self {
            Self::Equal(bound) => value == bound,
            Self::AtLeast(bound) => value >= bound,
            Self::AtMost(bound) => value <= bound,
            Self::Remainder { modulus, remainder } => value.rem_euclid(modulus) == remainder,
        }
    }
}

/// How many of some positions give a sum each value.
struct Histogram {
    least: i64,
    /// Item `i` counts the values below `least + i`.
    below: Vec<u32>,
}

impl Histogram {
    fn new(sum: &[i64], keys: &[Key], side: i64) -> Self {
        let least = side * sum.iter().filter(|&&factor| factor < 0).sum::<i64>();
        let width = side * sum.iter().map(|factor| factor.abs()).sum::<i64>();
        let mut below = vec![0; width as usize + 2];
        for key in keys {
            below[(value(sum, key) - least) as usize + 1] += 1;
        }
        for index in 1..below.len() {
            below[index] += below[index - 1];
        }
        Self { least, below }
    }

    fn count_below(&self, bound: i64) -> u32 {
        self.below[(bound - self.least).clamp(0, self.below.len() as i64 - 1) as usize]
    }

    fn count(&self, test: Test) -> u32 {
        match test {
            Test::Equal(bound) => self.count_below(bound + 1) - self.count_below(bound),
            Test::AtLeast(bound) => self.below[self.below.len() - 1] - self.count_below(bound),
            Test::AtMost(bound) => self.count_below(bound + 1),
            Test::Remainder { modulus, remainder } => {
                let first = (remainder - self.least).rem_euclid(modulus) as usize;
                let places = (first..self.below.len() - 1).step_by(modulus as usize);
                places.map(|index| self.below[index + 1] - self.below[index]).sum()
            }
        }
    }
}

impl<'s> Condition<'s> {
    /// The condition that holds at `seed` and best tells the `losses` from the `others`, by Quinlan's
    /// information gain. Both lists are in a random order. `None` if none leaves out any of the others.
    pub(super) fn best(
        sums: &'s [Sum],
        seed: &Key,
        [losses, others]: [&[Key]; 2],
        side: i64,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let judged_losses = &losses[..losses.len().min(MOST_JUDGED)];
        let judged_others = &others[..others.len().min(MOST_JUDGED)];
        let loss_scale = losses.len() as f64 / judged_losses.len() as f64;
        let other_scale = others.len() as f64 / judged_others.len() as f64;
        let purity = |losses: f64, others: f64| (losses / (losses + others)).ln();
        let purity_before = purity(losses.len() as f64, others.len() as f64);
        let mut best = None;
        let mut best_worth = f64::NEG_INFINITY;
        for sum in sums {
            let counted = (judged_losses.len() + judged_others.len()) as Work;
            meter.spend(COUNTING_WORK * counted + WEIGHING_WORK * side as Work)?;
            let histograms =
                [judged_losses, judged_others].map(|keys| Histogram::new(sum, keys, side));
            for test in tests_that_hold(value(sum, seed), side) {
                let [kept_losses, kept_others] =
                    histograms.each_ref().map(|histogram| histogram.count(test));
                if kept_others as usize == judged_others.len() {
                    continue;
                }
                // The seed is kept, even if it is not among those that are judged.
                let kept_losses = (f64::from(kept_losses) * loss_scale).max(1.0);
                let kept_others = f64::from(kept_others) * other_scale;
                let gain = kept_losses * (purity(kept_losses, kept_others) - purity_before);
                let condition = Self { sum, test };
                let worth = gain - gain.abs() * COST_OF_INTRICACY * condition.intricacy() as f64;
                if worth > best_worth {
                    (best, best_worth) = (Some(condition), worth);
                }
            }
        }
        Ok(best)
    }

    pub(super) fn holds(&self, key: &Key) -> bool {
        self.test.holds(value(self.sum, key))
    }

    /// The sizes of its factors and its constant, added up.
    pub(super) fn intricacy(&self) -> i64 {
        let constant = match self.test {
            Test::Equal(bound) => bound.abs(),
            Test::AtLeast(bound) | Test::AtMost(bound) => bound.abs() + 1,
            Test::Remainder { modulus, .. } => modulus,
        };
        constant + self.sum.iter().map(|factor| factor.abs()).sum::<i64>()
    }

    /// The condition in the rule language, with nothing negative on either side of a comparison.
    pub(super) fn text(&self, game: &Game) -> String {
        let side = |sign: i64, constant: i64| {
            let mut terms = Vec::new();
            for (&factor, variable) in self.sum.iter().zip(&game.variables) {
                match sign * factor {
                    1 => terms.push(variable.name.clone()),
                    size @ 2.. => terms.push(format!("{size}*{}", variable.name)),
                    _ => {}
                }
            }
            if constant > 0 || terms.is_empty() {
                terms.push(constant.max(0).to_string());
            }
            terms
        };
        let (operator, bound) = match self.test {
            Test::Equal(bound) => ("==", bound),
            Test::AtLeast(1) if self.sum.iter().any(|&factor| factor < 0) => (">", 0),
            Test::AtMost(-1) => ("<", 0),
            Test::AtLeast(bound) => (">=", bound),
            Test::AtMost(bound) => ("<=", bound),
            Test::Remainder { modulus, remainder } => {
                let mut text = joined(side(1, 0), " + ");
                if self.sum.iter().any(|&factor| factor < 0) {
                    text += &format!(" - {}", joined(side(-1, 0), " - "));
                }
                let text = if text.contains(' ') { format!("({text})") } else { text };
                return format!("{text} % {modulus} == {remainder}");
            }
        };
        format!("{} {operator} {}", joined(side(1, -bound), " + "), joined(side(-1, bound), " + "))
    }
}

/// The tests with small constants that a value passes.
fn tests_that_hold(value: i64, side: i64) -> impl Iterator<Item = Test> {
    let largest = (side / BOUND_FRACTION).min(LARGEST_BOUND);
    let bounds = (-largest..=largest)
        .flat_map(|bound| [Test::Equal(bound), Test::AtLeast(bound), Test::AtMost(bound)]);
    let remainders = (2..=LARGEST_MODULUS.min(side / 2))
        .map(move |modulus| Test::Remainder { modulus, remainder: value.rem_euclid(modulus) });
    bounds.filter(move |test| test.holds(value)).chain(remainders)
}
