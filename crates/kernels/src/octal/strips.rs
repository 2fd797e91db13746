//! Trying a witness on thousands of heaps at once, with a bit for each.
//!
//! The heaps are cut into eight *strips* of equal length, and each strip has one bit of a row of bytes. There is
//! such a row for each frequent value, which says which heaps have it. A step back along all the strips is then
//! a step back along the row, so a witness is a run of bytes to or into what is settled.

use super::lanes::{self, LANES, SETTLED, Witness};
use crate::vector::Vectors;

pub(super) const STRIPS: usize = u8::BITS as usize;
/// Only this many labels have rows, and their witnesses are chosen among the first so many heaps. So the rows stay in
/// the cache.
pub(super) const LABELS: usize = 64;
pub(super) const REACH: usize = 1 << 13;

/// Some consecutive heaps, cut into strips.
#[derive(Clone, Copy)]
pub(super) struct Strips {
    pub(super) start: usize,
    /// The length of a strip. It is even, so the heaps of one byte have the same parity.
    pub(super) length: usize,
}

impl Strips {
    /// The strips of `count` heaps, each of which is a whole number of times `unit` long.
    pub(super) fn new(start: usize, count: usize, unit: usize) -> Self {
        Self { start, length: count.div_ceil(STRIPS).next_multiple_of(unit) }
    }

    /// Each vector of heaps that has a bit in the row: its first heap, and its bits.
    pub(super) fn vectors(self, row: &[u8]) -> impl Iterator<Item = (usize, u64)> {
        let columns = (self.start..).step_by(LANES).zip(row.as_chunks::<LANES>().0);
        columns.flat_map(move |(first, bytes)| {
            let strips = bytes.iter().fold(0, |all, byte| all | byte);
            let occupied = (0..STRIPS).filter(move |strip| strips >> strip & 1 == 1);
            occupied.map(move |strip| {
                (first + strip * self.length, crate::vector::bits_of(bytes, strip))
            })
        })
    }
}

/// The rows of the labels, from as far back as a witness looks.
pub(super) struct Rows {
    bytes: Vec<u8>,
    stride: usize,
    farthest: usize,
}

impl Rows {
    /// The witnesses have distances of at most `farthest`.
    pub(super) fn new(labels: &[u8], strips: Strips, farthest: usize) -> Self {
        let stride = farthest + strips.length;
        let mut bytes = vec![0; (LABELS + 1) * stride];
        for strip in 0..STRIPS {
            let first = strips.start + strip * strips.length - farthest;
            for (place, &label) in labels.iter().skip(first).take(stride).enumerate() {
                // The last row takes the labels that have none.
                bytes[usize::from(label).min(LABELS) * stride + place] |= 1 << strip;
            }
        }
        Self { bytes, stride, farthest }
    }

    /// Clears the bits of nearly all the heaps in `open` that the witnesses settle.
    pub(super) fn settle(&self, witnesses: &[Witness], open: &mut [u8], vectors: Vectors) {
        let offset = |witness: &Witness| {
            (usize::from(witness.label) * self.stride + self.farthest) as u32 - witness.distance
        };
        let offsets: Vec<u32> = witnesses.iter().map(offset).collect();
        for (place, open) in (0..).step_by(SETTLED).zip(open.as_chunks_mut().0) {
            lanes::settle(vectors, &self.bytes[place..], &offsets, open);
        }
    }
}
