//! Ways to write a natural number.

use std::fmt;

use num_bigint::BigUint;
use sprague_core::wording::joined;

use crate::{recurrence, zeckendorf};

/// The most coefficients that a recurrence has.
pub(crate) const LONGEST_RECURRENCE: usize = 3;
/// With more digits than this, two numbers together would have too many letters for an automaton.
const MOST_DIGITS: u8 = 128;
/// A numeration with no name of its own is known by this many of its weights.
const WEIGHTS_SHOWN: usize = 4;

/// A system of digits whose weights follow a linear recurrence, `u(n) = a·u(n-1) + b·u(n-2) + c·u(n-3)`.
///
/// One coefficient gives an ordinary base. `[1, 1]` gives Zeckendorf's weights 1, 2, 3, 5, …, and `[a, 1]`
/// gives the Ostrowski numeration of the continued fraction `[1; a, a, …]`. A weight that has too few
/// before it is one more than its shortened sum.
///
/// A number is written by taking the largest weight that fits, again and again. So a larger number has the
/// larger digit where the two first differ. The words that arise are *well formed*: each run of as many
/// digits as there are coefficients, read from its highest, is before the coefficients in the dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeration {
    /// Zeros fill the places that are not used.
    coefficients: [u8; LONGEST_RECURRENCE],
}

/// What the digits so far, read from the lowest, forbid in the next. Bit `i` is set if the latest of them,
/// from the highest down, are not before the coefficients from index `i` on. It starts at zero.
pub(crate) type Restriction = u8;

impl Numeration {
    /// Base 2.
    pub const BINARY: Self = Self { coefficients: [2, 0, 0] };
    /// Base 3.
    pub const TERNARY: Self = Self { coefficients: [3, 0, 0] };
    /// Sums of 1, 2, 3, 5, 8, … with no two neighbours.
    pub const ZECKENDORF: Self = Self { coefficients: [1, 1, 0] };
    /// Sums of 1, 2, 4, 7, 13, … with no three neighbours.
    pub const TRIBONACCI: Self = Self { coefficients: [1, 1, 1] };

    /// An ordinary base. `None` if it is below 2, or too large for automata.
    pub fn of_base(base: u64) -> Option<Self> {
        Self::of_recurrence(&[base.try_into().ok()?])
    }

    /// The least base of which `number` is a power, such as binary for 8. Its automata accept the same
    /// sets as those in base `number`, with fewer letters.
    pub fn of_root(number: u64) -> Option<Self> {
        let is_root = |&base: &u64| {
            number.checked_ilog(base).is_some_and(|places| places > 0 && base.pow(places) == number)
        };
        Self::of_base((2..MOST_DIGITS.into()).find(is_root)?)
    }

    /// The numeration with these coefficients. `None` unless they are positive and never rise. By Brauer's
    /// theorem the weights then grow as the powers of a Pisot number, so that automata can add.
    pub fn of_recurrence(coefficients: &[u8]) -> Option<Self> {
        let is_fit = (1..=LONGEST_RECURRENCE).contains(&coefficients.len())
            && coefficients != [1]
            && coefficients.iter().all(|each| (1..MOST_DIGITS).contains(each))
            && coefficients.is_sorted_by(|earlier, later| earlier >= later);
        if !is_fit {
            return None;
        }
        let mut padded = [0; LONGEST_RECURRENCE];
        padded[..coefficients.len()].copy_from_slice(coefficients);
        Some(Self { coefficients: padded })
    }

    /// The coefficients of its recurrence, with that of the latest weight first.
    pub fn coefficients(&self) -> &[u8] {
        let length = self.coefficients.iter().take_while(|&&each| each > 0).count();
        &self.coefficients[..length]
    }

    /// Whether its weights are the powers of a base, so that every word is well formed.
    pub fn is_positional(self) -> bool {
        self.coefficients[1] == 0
    }

    /// How many digits there are.
    pub fn base(self) -> usize {
        usize::from(self.coefficients[0]) + usize::from(!self.is_positional())
    }

    /// What a one is worth in each place.
    pub fn weights(self) -> impl Iterator<Item = BigUint> {
        let mut latest: Vec<BigUint> = Vec::new();
        std::iter::repeat_with(move || {
            let coefficients = self.coefficients();
            let sum: BigUint =
                latest.iter().zip(coefficients).map(|(weight, &each)| weight * each).sum();
            let weight = sum + u8::from(latest.len() < coefficients.len());
            latest.insert(0, weight.clone());
            latest.truncate(coefficients.len());
            weight
        })
    }

    /// The digits of a number from the least significant; none for zero.
    pub fn digits(self, number: &BigUint) -> Vec<u8> {
        match self {
            _ if *number == BigUint::ZERO => Vec::new(),
            _ if self.is_positional() => number.to_radix_le(self.base() as u32),
            Self::ZECKENDORF => zeckendorf::digits(number),
            _ => recurrence::digits(self, number),
        }
    }

    /// The number that has these digits.
    pub fn value(self, digits: &[u8]) -> BigUint {
        match self {
            _ if self.is_positional() => {
                BigUint::from_radix_le(digits, self.base() as u32).unwrap_or_default()
            }
            Self::ZECKENDORF => zeckendorf::value(digits),
            _ => recurrence::value(self, digits),
        }
    }

    /// The restriction after one more digit. `None` if the word is then not well formed.
    pub(crate) fn restriction_after(self, before: Restriction, digit: u8) -> Option<Restriction> {
        let coefficients = self.coefficients();
        let mut after = 0;
        for (index, &coefficient) in coefficients.iter().enumerate() {
            let rest_reaches = index + 1 == coefficients.len() || before >> (index + 1) & 1 == 1;
            if digit > coefficient || digit == coefficient && rest_reaches {
                after |= 1 << index;
            }
        }
        (after & 1 == 0).then_some(after)
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weights = || joined(self.weights().take(WEIGHTS_SHOWN), ", ");
        f.pad(&match self.coefficients() {
            [2] => "binary".into(),
            [3] => "ternary".into(),
            [base] => format!("base-{base}"),
            [1, 1] => "Zeckendorf".into(),
            [1, 1, 1] => "Tribonacci".into(),
            [_, 1] => format!("Ostrowski ({}, …)", weights()),
            _ => format!("linear-recurrence ({}, …)", weights()),
        })
    }
}
