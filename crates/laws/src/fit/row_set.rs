//! Sets of the examples that a formula is being fitted to.

use std::ops::{BitAnd, BitOr, Sub};

pub(super) const WORDS: usize = 12;
const WORD_BITS: usize = u64::BITS as usize;
/// A formula is fitted to at most this many examples at once, and then checked against the rest.
pub(super) const MOST_ROWS: usize = WORDS * WORD_BITS;

/// A set of rows, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RowSet(pub(super) [u64; WORDS]);

impl RowSet {
    /// The rows whose test is true, given the tests in order.
    #[inline]
    pub(super) fn of(tests: impl IntoIterator<Item = bool>) -> Self {
        let mut set = Self::default();
        for (row, holds) in tests.into_iter().enumerate() {
            set.0[row / WORD_BITS] |= u64::from(holds) << (row % WORD_BITS);
        }
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, row: usize) {
        self.0[row / WORD_BITS] |= 1 << (row % WORD_BITS);
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    #[inline]
    fn combined(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for RowSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, |a, b| a & b)
    }
}

impl BitOr for RowSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, |a, b| a | b)
    }
}

impl Sub for RowSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}
