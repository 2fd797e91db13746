//! Smaller inputs that are like a given one. They only drop items and lower numbers, and stop at the
//! contest's lower limits.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;

use super::cases::FEWEST_COINS;
use super::{Input, Problem};

/// A number is tried at every value up to this, and at as many just below itself.
const NEAR: u64 = 8;

enum Edit {
    DropCases(Range<usize>),
    DropItems {
        list: usize,
        numbers: Range<usize>,
    },
    /// Lowers every number to at most this.
    Cap(u64),
    /// Takes one bit out of every number less `from`, which keeps what xors to zero.
    DropBit {
        bit: u32,
        from: u64,
    },
    /// Lowers all the numbers that are equal together, since a fault may depend on that.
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

impl Input {
    /// Smaller inputs, the boldest first, after the first `skip` of them.
    pub(crate) fn smaller(&self, skip: usize) -> impl Iterator<Item = Self> {
        self.drops().chain(self.lowerings()).skip(skip).map(|edit| self.edited(edit))
    }

    fn drops(&self) -> impl Iterator<Item = Edit> {
        let cases = if self.problem == Problem::SplitPairs { self.lists.len() } else { 1 };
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
        self.lists.iter().flatten().for_each(|&number| *counts.entry(number).or_insert(0) += 1);
        let largest = counts.keys().copied().next_back().unwrap_or(1);
        let from = u64::from(self.problem == Problem::SplitPairs);
        let bits =
            (0..u64::BITS - (largest - from).leading_zeros()).rev().filter(move |_| largest > 1);
        let repeated = counts.into_iter().rev().filter(|&(_, count)| count > 1);
        let each = self.lists.iter().enumerate().flat_map(|(list, numbers)| {
            numbers.iter().enumerate().flat_map(move |(index, &old)| {
                below(old).map(move |new| Edit::Set { list, index, new })
            })
        });
        below(largest)
            .map(Edit::Cap)
            .chain(bits.map(move |bit| Edit::DropBit { bit, from }))
            .chain(
                repeated.flat_map(|(old, _)| below(old).map(move |new| Edit::Replace { old, new })),
            )
            .chain(each)
    }

    fn edited(&self, edit: Edit) -> Self {
        let mut lists = self.lists.clone();
        let numbers = lists.iter_mut().flatten();
        match edit {
            Edit::DropCases(cases) => drop(lists.drain(cases)),
            Edit::DropItems { list, numbers } => drop(lists[list].drain(numbers)),
            Edit::Cap(cap) => numbers.for_each(|number| *number = cap.min(*number)),
            Edit::DropBit { bit, from } => numbers.for_each(|number| {
                let (high, low) = ((*number - from) >> bit >> 1, (*number - from) % (1 << bit));
                *number = ((high << bit) + low + from).max(1);
            }),
            Edit::Replace { old, new } => {
                numbers.filter(|number| **number == old).for_each(|number| *number = new);
            }
            Edit::Set { list, index, new } => lists[list][index] = new,
        }
        Self { problem: self.problem, lists }
    }
}

/// Stretches of `len` items that leave at least `fewest`, from long to short. A long list is cut in only
/// a few places, so that a fault that needs its length does not take all the time to find that out.
fn stretches(len: usize, fewest: usize) -> impl Iterator<Item = Range<usize>> {
    const MOST_CUTS: usize = 16;
    let spare = len.saturating_sub(fewest);
    let sizes = successors(Some(spare), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(|&size| size > 0).flat_map(move |size| {
        let cuts = len.div_ceil(size);
        let skipped = if len > 4 * MOST_CUTS { cuts.div_ceil(MOST_CUTS) } else { 1 };
        (0..cuts).step_by(skipped).map(move |cut| {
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
