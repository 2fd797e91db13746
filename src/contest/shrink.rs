//! Smaller inputs that are like a given one. They only drop items and lower numbers, and stop at the
//! contest's lower limits.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;

use super::cases::FEWEST_COINS;
use super::{Instance, Problem};

/// A number is tried at every value up to this, and at as many just below itself.
const NEAR: u64 = 8;
/// A long list is cut in only this many places. Otherwise a failure that needs the whole length would
/// use up all the runs.
const MOST_CUTS: usize = 16;
const LONG_LIST: usize = 4 * MOST_CUTS;

enum Edit {
    DropCases(Range<usize>),
    DropItems {
        list: usize,
        numbers: Range<usize>,
    },
    /// Lowers every number to at most this.
    Cap(u64),
    /// Takes one bit out of every number's distance from `origin`. What xors to zero still does.
    DropBit {
        bit: u32,
        origin: u64,
    },
    /// Lowers all the numbers that are equal together, since a failure may depend on that.
    Replace {
        old: u64,
        new: u64,
    },
    Set {
        list: usize,
        index: usize,
        new: u64,
    },
}

impl Instance {
    /// Smaller inputs, the boldest first, after the first `skip` of them.
    pub(crate) fn smaller(&self, skip: usize) -> impl Iterator<Item = Self> {
        self.drops().chain(self.lowerings()).skip(skip).map(|edit| self.edited(edit))
    }

    fn drops(&self) -> impl Iterator<Item = Edit> {
        let cases = if self.problem == Problem::SplitPairs { self.lists.len() } else { 1 };
        // An item is `width` numbers, and a list keeps at least `fewest` items.
        let (width, fewest) = match self.problem {
            Problem::Threshold | Problem::SplitPairs => (2, 1),
            Problem::NimCount => (1, 1),
            Problem::CoinRow => (1, FEWEST_COINS as usize),
        };
        let items = self.lists.iter().enumerate().flat_map(move |(list, numbers)| {
            stretches(numbers.len() / width, fewest).map(move |items| Edit::DropItems {
                list,
                numbers: items.start * width..items.end * width,
            })
        });
        stretches(cases, 1).map(Edit::DropCases).chain(items)
    }

    fn lowerings(&self) -> impl Iterator<Item = Edit> {
        let mut counts = BTreeMap::new();
        for &number in self.lists.iter().flatten() {
            *counts.entry(number).or_insert(0) += 1;
        }
        let largest = counts.keys().copied().next_back().unwrap_or(1);
        let caps = below(largest).map(Edit::Cap);

        // The value of a pair of heaps comes from the bits of their sizes less one.
        let origin = if self.problem == Problem::SplitPairs { 1 } else { 0 };
        let bits = if largest > 1 { (largest - origin).ilog2() + 1 } else { 0 };
        let dropped_bits = (0..bits).rev().map(move |bit| Edit::DropBit { bit, origin });

        let repeated = counts.into_iter().rev().filter(|&(_, count)| count > 1);
        let replacements =
            repeated.flat_map(|(old, _)| below(old).map(move |new| Edit::Replace { old, new }));

        let single_numbers = self.lists.iter().enumerate().flat_map(|(list, numbers)| {
            numbers.iter().enumerate().flat_map(move |(index, &old)| {
                below(old).map(move |new| Edit::Set { list, index, new })
            })
        });
        caps.chain(dropped_bits).chain(replacements).chain(single_numbers)
    }

    fn edited(&self, edit: Edit) -> Self {
        let mut lists = self.lists.clone();
        let numbers = lists.iter_mut().flatten();
        match edit {
            Edit::DropCases(cases) => drop(lists.drain(cases)),
            Edit::DropItems { list, numbers } => drop(lists[list].drain(numbers)),
            Edit::Cap(cap) => numbers.for_each(|number| *number = cap.min(*number)),
            Edit::DropBit { bit, origin } => numbers.for_each(|number| {
                *number = (without_bit(*number - origin, bit) + origin).max(1);
            }),
            Edit::Replace { old, new } => {
                numbers.filter(|number| **number == old).for_each(|number| *number = new);
            }
            Edit::Set { list, index, new } => lists[list][index] = new,
        }
        Self { problem: self.problem, lists }
    }
}

/// Removes one bit from a number, and moves the higher bits down.
fn without_bit(number: u64, bit: u32) -> u64 {
    let high = number >> bit >> 1;
    let low = number % (1 << bit);
    (high << bit) + low
}

/// Stretches of `len` items that leave at least `fewest`, from long to short.
pub(crate) fn stretches(len: usize, fewest: usize) -> impl Iterator<Item = Range<usize>> {
    let spare = len.saturating_sub(fewest);
    let sizes =
        successors(Some(spare), |&size| if size > 1 { Some(size.div_ceil(2)) } else { None });
    sizes.filter(|&size| size > 0).flat_map(move |size| {
        let cuts = len.div_ceil(size);
        let stride = if len > LONG_LIST { cuts.div_ceil(MOST_CUTS) } else { 1 };
        (0..cuts).step_by(stride).map(move |cut| {
            let start = (cut * size).min(len - size);
            start..start + size
        })
    })
}

/// Values below `number`, rising: the least few, a binary search, and the nearest few.
fn below(number: u64) -> impl Iterator<Item = u64> {
    let gaps = successors(Some(number / 2), |&gap| Some(gap / 2)).take_while(|&gap| gap > NEAR);
    let nearest = number.saturating_sub(NEAR).max(NEAR + 1)..number;
    (1..number.min(NEAR + 1)).chain(gaps.map(move |gap| number - gap)).chain(nearest)
}
