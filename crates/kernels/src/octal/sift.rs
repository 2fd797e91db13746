//! Searching the options of a heap for many values at once, where the processor can look bytes up in a vector.
//!
//! A value is cut into its lowest four bits and the eight above them, which are its *place* and its *group*.
//! Each is a byte, and xor acts on the two apart. The missing values of a window of groups are then two small
//! tables, and looking an option up in both takes about a tenth of a cycle. An option that passes is checked.

use std::ops::Range;

use super::lanes::{self, GROUP, SIFTED, Sieve, WINDOW};
use crate::vector::Vectors;

/// The options between two moves of the window.
const CHUNK: usize = 16 * SIFTED;

/// The places and the groups of the values of the heaps.
#[derive(Debug, Default)]
pub(super) struct Digits {
    rising: [Vec<u8>; 2],
    /// The same for the smaller heaps of the splits, with the largest first. So both heaps of a split are read
    /// in the same direction.
    falling: [Vec<u8>; 2],
}

impl Digits {
    /// The memory for each heap.
    pub(super) const BYTES_A_HEAP: u64 = 6;

    /// Takes in the new `values`, and makes ready to split the heaps below `end`.
    pub(super) fn follow(&mut self, values: &[u16], end: usize) {
        let [places, groups] = &mut self.rising;
        let new = &values[places.len()..];
        places.extend(new.iter().map(|&value| (usize::from(value) % GROUP) as u8));
        groups.extend(new.iter().map(|&value| (usize::from(value) / GROUP) as u8));
        if self.falling[0].len() <= end / 2 {
            self.falling =
                self.rising.each_ref().map(|bytes| bytes.iter().rev().copied().collect());
        }
    }

    /// Marks values of the splits of each total whose smaller heaps are in its range, at least until the least
    /// unmarked value is none of them. Each range is a whole number of times [`SIFTED`] long.
    pub(super) fn search(
        &self,
        values: &[u16],
        splits: &[(usize, Range<usize>)],
        seen: &mut [bool],
        vectors: Vectors,
    ) {
        let round: usize = splits.iter().map(|(_, smaller)| smaller.len()).sum();
        let chunks = splits.iter().flat_map(|(total, smaller)| {
            smaller
                .clone()
                .step_by(CHUNK)
                .map(|start| (*total, start..smaller.end.min(start + CHUNK)))
        });
        let mut window = Window::new(seen, round);
        let mut searched = 0;
        for (total, smaller) in chunks.cycle() {
            if searched >= window.deadline() {
                break;
            }
            let larger = total + 1 - smaller.end..total + 1 - smaller.start;
            let from_the_end =
                self.falling[0].len() - smaller.end..self.falling[0].len() - smaller.start;
            let ones = self.rising.each_ref().map(|bytes| &bytes[larger.clone()]);
            let others = self.falling.each_ref().map(|bytes| &bytes[from_the_end.clone()]);
            let mut passed = [0; CHUNK / SIFTED];
            lanes::sift(vectors, ones, others, &window.sieve, &mut passed);
            searched += smaller.len();
            if passed.iter().fold(0, |all, word| all | word) == 0 {
                continue;
            }
            for offset in offsets(passed) {
                let heap = smaller.end - 1 - offset;
                seen[usize::from(values[heap] ^ values[total - heap])] = true;
            }
            window.follow(seen, searched + round);
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn offsets(mut words: [u64; CHUNK / SIFTED]) -> impl Iterator<Item = usize> {
    // Most words are empty, and a branch on each would often be guessed wrongly.
    let mut occupied =
        (0..words.len()).fold(0u32, |all, place| all | u32::from(words[place] != 0) << place);
    std::iter::from_fn(move || {
        let place = occupied.trailing_zeros() as usize;
        let word = words.get_mut(place)?;
        let offset = place * SIFTED + word.trailing_zeros() as usize;
        *word &= *word - 1;
        occupied ^= u32::from(*word == 0) << place;
        Some(offset)
    })
}

/// The groups that are searched for. The first of them has the least unmarked value.
struct Window {
    sieve: Sieve,
    /// For each group, the count of options at which it will have been searched for in them all.
    deadlines: [usize; WINDOW],
}

impl Window {
    fn new(seen: &[bool], deadline: usize) -> Self {
        let sieve = Sieve { first_group: 0, places: [0; GROUP] };
        let mut window = Self { sieve, deadlines: [deadline; WINDOW] };
        window.follow(seen, deadline);
        window
    }

    fn deadline(&self) -> usize {
        self.deadlines[self.sieve.first_group % WINDOW]
    }

    /// Drops the values that are marked, and then the groups that are empty. Those that come in get this deadline.
    #[inline(always)]
    fn follow(&mut self, seen: &[bool], deadline: usize) {
        let (Sieve { first_group, places }, groups) =
            (&mut self.sieve, seen.as_chunks::<GROUP>().0);
        while marks(&groups[*first_group]) == marks(&[true; GROUP]) {
            self.deadlines[*first_group % WINDOW] = deadline;
            *first_group += 1;
        }
        let mut marked = 0;
        for (bit, group) in groups[*first_group..][..WINDOW].iter().enumerate() {
            marked |= marks(group) << bit;
        }
        *places = (!marked).to_le_bytes();
    }
}

/// The marks of a group as one number, with a byte for each.
#[inline(always)]
fn marks(group: &[bool; GROUP]) -> u128 {
    u128::from_le_bytes(std::array::from_fn(|place| u8::from(group[place])))
}
