//! The automata of operations on digits.

use sprague_core::{Meter, Result};

use crate::{Dfa, Numeration};

impl Dfa {
    /// In binary, number 2 is `operation` of numbers 0 and 1, bit by bit. It must keep zeros zero.
    pub fn bitwise(operation: fn(u8, u8) -> u8, meter: &Meter) -> Result<Self> {
        let step = |&fits: &bool, _, digits: &[u8]| {
            Ok(fits && digits[2] == operation(digits[0], digits[1]))
        };
        Self::build(Numeration::BINARY, vec![0, 1, 2], true, step, |&fits| fits, meter)
    }

    /// Number 1 is the weight of the lowest place that number 0 uses, or both are zero.
    pub fn lowest_place(numeration: Numeration, meter: &Meter) -> Result<Self> {
        let step = |passed: &Option<bool>, _, digits: &[u8]| {
            Ok(passed
                .filter(|&passed| digits[1] == u8::from(!passed && digits[0] != 0))
                .map(|passed| passed || digits[0] != 0))
        };
        Self::build(numeration, vec![0, 1], Some(false), step, Option::is_some, meter)?
            .well_formed(false, meter)
    }

    /// In binary, number 1 is the highest bit of number 0, or both are zero.
    pub fn highest_bit(meter: &Meter) -> Result<Self> {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Seen {
            Zeros,
            LowerBits,
            HighestBit,
            Mismatch,
        }
        let step = |&seen: &Seen, _, digits: &[u8]| {
            Ok(match (seen, digits) {
                (_, [0, 0]) => seen,
                (Seen::Zeros | Seen::LowerBits, [1, 0]) => Seen::LowerBits,
                (Seen::Zeros | Seen::LowerBits, [1, 1]) => Seen::HighestBit,
                _ => Seen::Mismatch,
            })
        };
        let accepts = |seen: &Seen| matches!(seen, Seen::Zeros | Seen::HighestBit);
        Self::build(Numeration::BINARY, vec![0, 1], Seen::Zeros, step, accepts, meter)
    }

    /// Number 0 is the weight of a place whose index is a multiple of `stride`, which must be positive.
    pub fn weight_of_place(numeration: Numeration, stride: u32, meter: &Meter) -> Result<Self> {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Seen {
            /// Their count is taken modulo the stride.
            Zeros(u32),
            TheOne,
            Mismatch,
        }
        let step = |&seen: &Seen, _, digits: &[u8]| {
            Ok(match (seen, digits[0]) {
                (Seen::Zeros(count), 0) => Seen::Zeros((count + 1) % stride),
                (Seen::Zeros(0), 1) | (Seen::TheOne, 0) => Seen::TheOne,
                _ => Seen::Mismatch,
            })
        };
        Self::build(numeration, vec![0], Seen::Zeros(0), step, |&seen| seen == Seen::TheOne, meter)
    }
}
