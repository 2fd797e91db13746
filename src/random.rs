//! Random choices for test inputs. They use no floating point, so a seed means the same everywhere.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use oorandom::Rand64;

/// A seeded generator of random numbers.
pub(crate) struct Rng(Rand64);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    pub(crate) fn uniform(&mut self, range: RangeInclusive<u64>) -> u64 {
        self.0.rand_range(*range.start()..range.end() + 1)
    }

    pub(crate) fn flip(&mut self) -> bool {
        self.uniform(0..=1) == 1
    }

    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.uniform(0..=len as u64 - 1) as usize
    }

    /// Draws from 1 to `most`, and favours small numbers. Half of the draws are uniform, and in the
    /// others each number of bits is as likely as another.
    pub(crate) fn skewed(&mut self, most: u64) -> u64 {
        let shift = if self.flip() { self.uniform(0..=most.ilog2().into()) } else { 0 };
        self.uniform(1..=most >> shift)
    }

    /// Draws below a `bound` of any size. The spare word makes the remainder all but uniform.
    pub(crate) fn below(&mut self, bound: &BigUint) -> BigUint {
        let words = (0..bound.bits() / 32 + 2).map(|_| self.0.rand_u64() as u32);
        BigUint::new(words.collect()) % bound
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for len in (2..=items.len()).rev() {
            items.swap(len - 1, self.index(len));
        }
    }
}
