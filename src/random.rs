//! Random choices for test inputs. They use no floating point, so a seed means the same everywhere.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use oorandom::Rand64;

pub(crate) struct Dice(Rand64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    pub(crate) fn roll(&mut self, range: RangeInclusive<u64>) -> u64 {
        self.0.rand_range(*range.start()..range.end() + 1)
    }

    pub(crate) fn flip(&mut self) -> bool {
        self.roll(0..=1) == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.roll(0..=len as u64 - 1) as usize
    }

    /// From 1 to `most`: as often with any number of bits as with any other, or else evenly.
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        let shift = if self.flip() { self.roll(0..=most.ilog2().into()) } else { 0 };
        self.roll(1..=most >> shift)
    }

    /// Below a `bound` of any size, all but evenly.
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
