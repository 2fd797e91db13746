//! Noticing that the window repeats, while looking at it only once in 64 heaps.
//!
//! A landmark remembers 64 consecutive windows. Whatever the period, one of them comes back at the
//! end of a word. Hashes only pick the candidates: a repeat is always compared bit for bit.

use super::tape::{Tape, word_at};

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) struct Landmark {
    surroundings: Vec<u64>,
    /// The hash of the window 0, 1, … 63 heaps before the landmark.
    hashes: [u64; 64],
    /// A bit for the top 12 bits of each of `hashes`.
    filter: [u64; 64],
    /// The hash of the current window, and the weight in it of a word that has just left.
    rolling: u64,
    departed_weight: u64,
    /// Heaps passed since the landmark.
    passed: u64,
}

impl Landmark {
    /// The last word on `tape` must have been decided by the amounts that are allowed now.
    pub(super) fn new(tape: &Tape) -> Self {
        let surroundings = tape.surroundings().to_vec();
        let hashes: [u64; 64] =
            std::array::from_fn(|back| window(&surroundings, back).fold(0, roll));
        let mut filter = [0; 64];
        for hash in hashes {
            let (word, bit) = filter_slot(hash);
            filter[word] |= bit;
        }
        let departed_weight = BASE.wrapping_pow(tape.width() as u32);
        Self { surroundings, hashes, filter, rolling: hashes[0], departed_weight, passed: 0 }
    }

    /// Follows one word onto the tape. Returns a period if the new window was seen at the landmark.
    #[inline]
    pub(super) fn follow(&mut self, entered: u64, departed: u64, tape: &Tape) -> Option<u64> {
        let departed = roll(0, departed).wrapping_mul(self.departed_weight);
        self.rolling = roll(self.rolling, entered).wrapping_sub(departed);
        self.passed += 64;
        let (word, bit) = filter_slot(self.rolling);
        if self.filter[word] & bit == 0 {
            return None;
        }
        let mut candidates = (0..64).filter(|&back| self.hashes[back] == self.rolling);
        let repeats =
            |&back: &usize| window(&self.surroundings, back).eq(tape.window().iter().copied());
        candidates.find(repeats).map(|back| self.passed + back as u64)
    }
}

/// The window as it stood `back` heaps earlier.
fn window(surroundings: &[u64], back: usize) -> impl Iterator<Item = u64> {
    (1..surroundings.len() - 1).map(move |i| word_at(surroundings, 64 * i - back))
}

fn roll(hash: u64, word: u64) -> u64 {
    hash.wrapping_add(word ^ word >> 32).wrapping_mul(BASE)
}

fn filter_slot(hash: u64) -> (usize, u64) {
    ((hash >> 58) as usize, 1 << (hash >> 52 & 63))
}
