use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;

/// An exact count of the form `factor × 2^exponent`. It displays in decimal, in full.
///
/// Ten million heaps give a count of three million digits, so it is only multiplied out on demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    factor: u128,
    exponent: u64,
}

impl Count {
    pub(super) fn new(factor: u128, exponent: u64) -> Self {
        match factor.trailing_zeros() {
            u128::BITS => Self { factor: 0, exponent: 0 },
            zeros => Self { factor: factor >> zeros, exponent: exponent + u64::from(zeros) },
        }
    }

    /// The odd part of the count, or zero.
    pub fn factor(self) -> u128 {
        self.factor
    }

    /// How many times two divides the count; zero if the count is zero.
    pub fn exponent(self) -> u64 {
        self.exponent
    }

    /// The remainder of the count on division by `modulus`.
    pub fn modulo(self, modulus: NonZeroU64) -> u64 {
        let modulus = u128::from(modulus.get());
        let (mut product, mut square, mut bits) = (self.factor % modulus, 2, self.exponent);
        while bits > 0 {
            if bits & 1 == 1 {
                product = product * square % modulus;
            }
            square = square * square % modulus;
            bits >>= 1;
        }
        product as u64
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (BigUint::from(self.factor) << self.exponent).fmt(f)
    }
}
