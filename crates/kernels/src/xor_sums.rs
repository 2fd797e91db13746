//! Counting sums of parts by their Grundy value, from how many single parts have each value.
//!
//! Values add by xor, so the Walsh–Hadamard transform turns a sum of `k` parts into a product. For each
//! character, let `F` be the parts counted with its signs, and `N` all the parts. Ordered sums then have the
//! count `F^k`. Multisets have `h(k)`, the coefficient of `t^k` in `Π 1 / (1 - sign·t)`, and differentiating that
//! gives `(k + 1)·h(k + 1) = F·h(k) + (N + k - 1)·h(k - 1)`. The mean over the characters counts the losses.
//!
//! # Complexity
//!
//! `O(V log V + D·k)` operations on big numbers, for values below `V` and `D` different signed counts.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::{Add, RangeInclusive, Sub};

use num_bigint::BigInt;
use sprague_core::{Meter, Result, Work};

/// A histogram has at most this many values, so that its transforms fit in 64 bits.
pub const MOST_VALUES: usize = 1 << 20;
/// The work of one operation on small numbers.
const STEP_WORK: Work = 50;

/// How many things there are of some kind, and the sum of their weights.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many there are.
    pub count: BigInt,
    /// The sum of their weights. That of a sum of parts is the sum of those of the parts.
    pub weight: BigInt,
}

/// Which sums are counted.
#[derive(Clone, Debug)]
pub struct Sums {
    /// How many parts they have, which is at least one.
    pub parts: RangeInclusive<usize>,
    /// Whether each multiset of parts counts once.
    pub is_unordered: bool,
}

/// What the sums have under one character: their count, and their weight as multiples of the signed weight of
/// the parts and of their plain weight.
#[derive(Default)]
struct Coefficients {
    count: BigInt,
    of_signed: BigInt,
    of_plain: BigInt,
}

impl Sums {
    /// The tallies of all the sums and of the losing ones. `histogram` has that of the parts of each value.
    pub fn tally(&self, histogram: &[Tally], meter: &Meter) -> Result<[Tally; 2]> {
        let size = histogram.len().next_power_of_two();
        meter.spend(2 * STEP_WORK * (size as Work) * Work::from(size.ilog2() + 1))?;
        let counts = transform::<BigInt>(histogram.iter().map(|tally| tally.count.clone()), size);
        let weights = transform::<BigInt>(histogram.iter().map(|tally| tally.weight.clone()), size);
        let (mut known, mut all, mut losses) = (HashMap::new(), None, Tally::default());
        for (signed_count, signed_weight) in counts.iter().zip(&weights) {
            let coefficients = match known.entry(signed_count) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(self.coefficients(signed_count, &counts[0], meter)?)
                }
            };
            meter.spend(STEP_WORK + coefficients.count.bits())?;
            let weight =
                &coefficients.of_signed * signed_weight + &coefficients.of_plain * &weights[0];
            losses.count += &coefficients.count;
            losses.weight += &weight;
            // The first character has no minus sign, so it counts every sum.
            all.get_or_insert_with(|| Tally { count: coefficients.count.clone(), weight });
        }
        Ok([
            all.unwrap_or_default(),
            Tally { count: losses.count / size, weight: losses.weight / size },
        ])
    }

    fn coefficients(&self, signed: &BigInt, plain: &BigInt, meter: &Meter) -> Result<Coefficients> {
        let mut total = Coefficients::default();
        // These are for one part fewer than the sums in hand, and for two fewer.
        let mut last = Coefficients { count: 1.into(), ..Coefficients::default() };
        let mut before = Coefficients::default();
        for parts in 1..=*self.parts.end() {
            meter.spend(4 * STEP_WORK + last.count.bits() / 8)?;
            let own = if self.is_unordered {
                Coefficients {
                    count: (signed * &last.count + (plain + parts - 2u8) * &before.count) / parts,
                    of_signed: &before.of_signed + &last.count,
                    of_plain: &before.of_plain + &before.count,
                }
            } else {
                Coefficients {
                    count: signed * &last.count,
                    of_signed: &last.count * parts,
                    of_plain: BigInt::ZERO,
                }
            };
            if self.parts.contains(&parts) {
                total.count += &own.count;
                total.of_signed += &own.of_signed;
                total.of_plain += &own.of_plain;
            }
            before = std::mem::replace(&mut last, own);
        }
        Ok(total)
    }

    /// The largest value of any of the sums. `None` if there are none.
    pub fn largest_value(&self, histogram: &[Tally], meter: &Meter) -> Result<Option<u64>> {
        let size = histogram.len().next_power_of_two();
        let parts = transform::<i64>(
            histogram.iter().map(|tally| i64::from(tally.count != BigInt::ZERO)),
            size,
        );
        // These say which values the sums of 0, 1, 2, … parts have.
        let mut reached: Vec<Vec<bool>> = vec![(0..size).map(|value| value == 0).collect()];
        // Two equal parts change nothing, so the values soon come back with every second part.
        while reached.len() <= *self.parts.end()
            && !matches!(&reached[..], [.., earlier, _, last] if earlier == last)
        {
            meter.spend(4 * (size as Work) * Work::from(size.ilog2() + 1))?;
            let last = transform::<i64>(
                reached[reached.len() - 1].iter().map(|&is_reached| i64::from(is_reached)),
                size,
            );
            let ways = transform::<i64>(last.into_iter().zip(&parts).map(|(a, b)| a * b), size);
            reached.push(ways.into_iter().map(|ways| ways != 0).collect());
        }
        let known = reached.len() - 1;
        let of_parts = |parts: usize| {
            &reached[if parts <= known { parts } else { known - (parts - known) % 2 }]
        };
        let largest = |parts| of_parts(parts).iter().rposition(|&is_reached| is_reached);
        Ok(self.parts.clone().rev().take(2).filter_map(largest).max().map(|value| value as u64))
    }
}

/// The Walsh–Hadamard transform of some numbers, after zeros have made them `size` many.
fn transform<T: Default>(numbers: impl Iterator<Item = T>, size: usize) -> Vec<T>
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    let mut numbers: Vec<T> = numbers.collect();
    numbers.resize_with(size, T::default);
    crate::walsh_hadamard::transform::<T>(&mut numbers);
    numbers
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn counts_weights_and_the_largest_value_are_those_of_listing(
            parts in vec((0..11usize, -9..9i64), 1..5),
            (fewest, more) in (1..5usize, 0..3usize),
            is_unordered: bool,
        ) {
            let mut histogram = vec![Tally::default(); 11];
            for &(value, weight) in &parts {
                histogram[value].count += 1;
                histogram[value].weight += weight;
            }
            // Each sum is its last part, its value and its weight.
            let (mut layer, mut listed) = (vec![(0, 0, 0)], Vec::new());
            for count in 1..=fewest + more {
                let next = |&(last, value, weight): &(usize, usize, i64)| {
                    let later = parts.iter().enumerate().skip(if is_unordered { last } else { 0 });
                    later.map(move |(place, part)| (place, value ^ part.0, weight + part.1))
                };
                layer = layer.iter().flat_map(next).collect();
                listed.extend(layer.iter().filter(|_| count >= fewest));
            }
            let tally = |only_losses: bool| {
                let kept = listed.iter().filter(|sum: &&(usize, usize, i64)| !only_losses || sum.1 == 0);
                Tally { count: kept.clone().count().into(), weight: kept.map(|sum| sum.2).sum::<i64>().into() }
            };
            let (sums, meter) = (Sums { parts: fewest..=fewest + more, is_unordered }, &Meter::default());
            prop_assert_eq!(sums.tally(&histogram, meter).unwrap(), [tally(false), tally(true)]);
            prop_assert_eq!(sums.largest_value(&histogram, meter).unwrap(), listed.iter().map(|sum| sum.1 as u64).max());
        }
    }
}
