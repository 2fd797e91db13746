use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use crate::Outcome;

/// A Grundy value: the size of the Nim heap that a position is equivalent to.
///
/// Nimbers add as games do, by xor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a Nim heap of this size.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The value as a plain number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The result under normal play: zero loses and every other value wins.
    pub const fn outcome(self) -> Outcome {
        if self.0 == 0 { Outcome::Loss } else { Outcome::Win }
    }
}

impl Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "the nim-sum is xor")]
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self(0), Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
