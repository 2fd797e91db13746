//! All the lists, bags or texts of some items and lengths. They are numbered by length, and then in
//! dictionary order, so that a table can keep their verdicts in an array.

use std::fmt;
use std::ops::RangeInclusive;

use sprague_rules::{Field, in_quotes};

/// What a sequence is made of. An item's *offset* is its place among these, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Items {
    /// Every number from the first to the last.
    Numbers(i64, i64),
    /// These different letters, in the order in which they were given.
    Letters(Vec<char>),
}

/// Every sequence of some items that has one of some lengths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequences {
    /// What each item may be.
    pub items: Items,
    /// How many items there may be.
    pub lengths: RangeInclusive<usize>,
    /// Whether only the sorted sequences count, so that each multiset comes once.
    pub is_unordered: bool,
}

impl Items {
    /// The offset of the last item.
    pub fn last_offset(&self) -> u64 {
        match self {
            Self::Numbers(first, last) => last.abs_diff(*first),
            Self::Letters(letters) => letters.len() as u64 - 1,
        }
    }

    /// The list or the text whose items have these offsets.
    pub fn field(&self, offsets: impl IntoIterator<Item = u64>) -> Field {
        let offsets = offsets.into_iter();
        match self {
            Self::Numbers(first, _) => {
                Field::List(offsets.map(|offset| first.wrapping_add_unsigned(offset)).collect())
            }
            Self::Letters(letters) => {
                Field::Text(offsets.map(|offset| letters[offset as usize]).collect())
            }
        }
    }

    /// The offsets of a list's or a text's items, if all of them are among these.
    pub fn offsets(&self, field: &Field) -> Option<Vec<u64>> {
        match (self, field) {
            (&Self::Numbers(first, last), Field::List(items)) => {
                let offset =
                    |item: &i64| (first..=last).contains(item).then(|| item.abs_diff(first));
                items.iter().map(offset).collect()
            }
            (Self::Letters(letters), Field::Text(text)) => {
                let offset = |c| Some(letters.iter().position(|&letter| letter == c)? as u64);
                text.chars().map(offset).collect()
            }
            _ => None,
        }
    }
}

impl Sequences {
    /// How many there are, or `u64::MAX` if there are at least that many.
    pub fn count(&self) -> u64 {
        let mut count = 0u64;
        for length in self.lengths.clone() {
            count = count.saturating_add(self.count_of_length(length));
            if count == u64::MAX {
                break;
            }
        }
        count
    }

    /// The same for one length.
    pub fn count_of_length(&self, length: usize) -> u64 {
        self.count_from(0, length)
    }

    /// How many sequences of one length have no offset below `least`.
    fn count_from(&self, least: u64, length: usize) -> u64 {
        let other_items = self.items.last_offset() - least;
        if self.is_unordered {
            arrangements(other_items, length as u64)
        } else {
            other_items.saturating_add(1).saturating_pow(length.try_into().unwrap_or(u32::MAX))
        }
    }

    /// The offsets of the sequence with this number, which must be below a [`count`](Self::count) that
    /// is exact.
    pub fn nth(&self, mut number: u64) -> Vec<u64> {
        let mut length = *self.lengths.start();
        while number >= self.count_of_length(length) {
            number -= self.count_of_length(length);
            length += 1;
        }
        self.nth_of_length(number, length)
    }

    /// The same among the sequences of one length, which need not be one of the `lengths`.
    pub fn nth_of_length(&self, mut number: u64, length: usize) -> Vec<u64> {
        let mut offsets = vec![0; length];
        if !self.is_unordered {
            let base = self.items.last_offset().saturating_add(1);
            for offset in offsets.iter_mut().rev() {
                (number, *offset) = (number / base, number % base);
            }
            return offsets;
        }
        // Each item is the largest that leaves at least the wanted sequence and those after it.
        let mut least = 0;
        let mut from_wanted_on = self.count_of_length(length) - number;
        for (place, offset) in offsets.iter_mut().enumerate() {
            let rest = length - place;
            let mut most = self.items.last_offset();
            while least < most {
                let middle = most - (most - least) / 2;
                if self.count_from(middle, rest) >= from_wanted_on {
                    least = middle;
                } else {
                    most = middle - 1;
                }
            }
            *offset = least;
            if least < self.items.last_offset() {
                from_wanted_on -= self.count_from(least + 1, rest);
            }
        }
        offsets
    }

    /// The number of a sequence among those of its length. `None` if it has to be sorted, and is not.
    pub fn number_in_length(&self, offsets: &[u64]) -> Option<u64> {
        if !self.is_unordered {
            let base = self.items.last_offset().saturating_add(1);
            return Some(offsets.iter().fold(0, |number, offset| number * base + offset));
        }
        if !offsets.is_sorted() {
            return None;
        }
        let (mut number, mut least) = (0, 0);
        for (place, &offset) in offsets.iter().enumerate() {
            let rest = offsets.len() - place;
            number += self.count_from(least, rest) - self.count_from(offset, rest);
            least = offset;
        }
        Some(number)
    }
}

/// The ways to put `a` things of one kind and `b` of another in a row, or `u64::MAX` if that is fewer.
fn arrangements(a: u64, b: u64) -> u64 {
    let mut count = 1u128;
    for step in 1..=u128::from(a.min(b)) {
        count = count.saturating_mul(u128::from(a.max(b)) + step) / step;
        if count >= u64::MAX.into() {
            return u64::MAX;
        }
    }
    count as u64
}

/// It displays as it is typed: `[0..5]*1..4`.
impl fmt::Display for Sequences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.items {
            Items::Numbers(first, last) => write!(f, "[{first}..{last}]")?,
            Items::Letters(letters) => write!(f, "{}", in_quotes(&String::from_iter(letters)))?,
        }
        let (shortest, longest) = (self.lengths.start(), self.lengths.end());
        if shortest == longest {
            write!(f, "*{longest}")
        } else {
            write!(f, "*{shortest}..{longest}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbering_is_that_of_a_plain_listing() {
        for (last, is_unordered) in (0..4).flat_map(|last| [(last, false), (last, true)]) {
            let mut level = vec![Vec::new()];
            let mut all = level.clone();
            for _ in 0..5 {
                let longer = |start: &Vec<u64>| {
                    (0..=last).map(|item| [&start[..], &[item]].concat()).collect::<Vec<_>>()
                };
                level = level.iter().flat_map(longer).collect();
                level.retain(|offsets| !is_unordered || offsets.is_sorted());
                all.extend(level.clone());
            }
            let items = Items::Numbers(7, 7 + last as i64);
            let sequences = Sequences { items, lengths: 0..=5, is_unordered };
            assert_eq!((0..sequences.count()).map(|n| sequences.nth(n)).collect::<Vec<_>>(), all);
            for (number, offsets) in (0..).zip(&level) {
                assert_eq!(sequences.number_in_length(offsets), Some(number));
            }
        }
    }

    #[test]
    fn a_huge_count_saturates() {
        for is_unordered in [false, true] {
            let items = Items::Numbers(i64::MIN, i64::MAX);
            assert_eq!(Sequences { items, lengths: 0..=1_000_000, is_unordered }.count(), u64::MAX);
        }
    }
}
