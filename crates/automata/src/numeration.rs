//! Ways to write a natural number.

use std::fmt;

use num_bigint::BigUint;

/// A system of digits. In each, a larger number has the larger digit where the two first differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeration {
    /// Base 2.
    Binary,
    /// Base 3.
    Ternary,
    /// Sums of 1, 2, 3, 5, 8, … with no two neighbours.
    Zeckendorf,
}

impl Numeration {
    /// All of them, in the order in which they are worth trying.
    pub const ALL: [Self; 3] = [Self::Binary, Self::Zeckendorf, Self::Ternary];

    /// How many digits there are.
    pub fn base(self) -> usize {
        if self == Self::Ternary { 3 } else { 2 }
    }

    /// What a one is worth in each place.
    pub fn weights(self) -> impl Iterator<Item = BigUint> {
        let step = move |(last, before): &(BigUint, BigUint)| {
            Some((
                if self == Self::Zeckendorf { last + before } else { last * self.base() },
                last.clone(),
            ))
        };
        std::iter::successors(Some((1u8.into(), 1u8.into())), step).map(|(weight, _)| weight)
    }

    /// The digits of a number from the least significant; none for zero.
    pub fn digits(self, number: &BigUint) -> Vec<u8> {
        if self != Self::Zeckendorf && *number != BigUint::ZERO {
            return number.to_radix_le(self.base() as u32);
        }
        if let Ok(small) = u32::try_from(number) {
            return small_zeckendorf_digits(small.into());
        }
        let weights: Vec<BigUint> = self.weights().take_while(|weight| weight <= number).collect();
        let mut rest = number.clone();
        let mut digits = vec![0; weights.len()];
        for (digit, weight) in digits.iter_mut().zip(weights).rev() {
            while rest >= weight {
                rest -= &weight;
                *digit += 1;
            }
        }
        digits
    }

    /// The number that has these digits.
    pub fn value(self, digits: &[u8]) -> BigUint {
        if self != Self::Zeckendorf {
            return BigUint::from_radix_le(digits, self.base() as u32).unwrap_or_default();
        }
        digits.iter().zip(self.weights()).map(|(&digit, weight)| weight * digit).sum()
    }
}

/// Zeckendorf digits without big integers, for the many small numbers of a table.
fn small_zeckendorf_digits(mut rest: u64) -> Vec<u8> {
    let (mut weight, mut next_weight, mut places) = (1, 1, 0);
    while next_weight <= rest {
        (weight, next_weight, places) = (next_weight, weight + next_weight, places + 1);
    }
    let mut digits = vec![0; places];
    for digit in digits.iter_mut().rev() {
        if rest >= weight {
            rest -= weight;
            *digit = 1;
        }
        (weight, next_weight) = (next_weight - weight, weight);
    }
    digits
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Binary => "binary",
            Self::Ternary => "ternary",
            Self::Zeckendorf => "Zeckendorf",
        })
    }
}
