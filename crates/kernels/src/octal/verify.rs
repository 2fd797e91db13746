//! Confirming candidates: every smaller rare value needs one option that has it.
//!
//! A *witness* for a value is a small heap, with the value that the other heap of the split must then
//! have. One comparison tries it for a vector of heaps. The witnesses that need the most frequent values
//! come first, so a few hundred settle a whole vector.

use std::cmp::Reverse;

use super::Code;
use super::lanes::{self, LANES, Witness};
use super::rarity::Rarity;
use super::scan::{chunks, hits, pairs};
use crate::vector::Vectors;

const MOST_WITNESSES: usize = 1024;
/// Witnesses are chosen among the heaps below this, so that what they look at stays in the cache.
const SMALL: usize = 1 << 15;
/// The label of every value that is not among the 255 most frequent.
const UNLABELLED: u8 = u8::MAX;

#[derive(Debug)]
pub(super) struct Witnesses {
    /// A byte for each value, and that byte for each heap: twice as many fit a vector as values would.
    label_of: Vec<u8>,
    labels: Vec<u8>,
    by_value: Vec<Vec<Witness>>,
}

/// A heap, and a value below its candidate that no witness gave it.
pub(super) type Doubt = (usize, u16);

impl Witnesses {
    /// Witnesses that are valid for every heap after `values`.
    pub(super) fn choose(code: &Code, values: &[u16], bound: usize) -> Self {
        let mut counts = vec![0usize; bound];
        values[values.len() / 2..].iter().for_each(|&value| counts[usize::from(value)] += 1);
        let mut frequent: Vec<usize> = (0..bound).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| Reverse(counts[value]));
        frequent.truncate(UNLABELLED.into());
        let mut label_of = vec![UNLABELLED; bound];
        frequent.iter().zip(0..).for_each(|(&value, label)| label_of[value] = label);

        // Below half of what is split, so that the two heaps differ.
        let mut heaps_of = vec![Vec::new(); bound];
        (1..SMALL.min((values.len() - code.reach()) / 2))
            .for_each(|heap| heaps_of[usize::from(values[heap])].push(heap));
        let witnesses = |value: usize| {
            let distances = |other: usize| {
                let splits = heaps_of[value ^ other]
                    .iter()
                    .take(MOST_WITNESSES / 4)
                    .flat_map(|heap| code.splits.iter().map(move |split| heap + split.amount));
                code.shrinks.iter().copied().filter(move |_| other == value).chain(splits)
            };
            let all = frequent
                .iter()
                .flat_map(|&other| distances(other).map(move |distance| (distance as u32, other)));
            all.map(|(distance, other)| Witness { distance, label: label_of[other] })
                .take(MOST_WITNESSES)
                .collect()
        };
        let by_value = (0..bound).map(witnesses).collect();
        Self { label_of, labels: Vec::new(), by_value }
    }

    /// Brings the labels in line with `values`, which has only grown or only shrunk.
    pub(super) fn follow(&mut self, values: &[u16]) {
        // A vector's worth of padding, so that the last heaps are read like any others.
        let known = self.labels.len().saturating_sub(LANES).min(values.len());
        self.labels.truncate(known);
        let new = values[known..]
            .iter()
            .map(|&value| self.label_of.get(usize::from(value)).copied().unwrap_or(UNLABELLED));
        self.labels.extend(new.chain([UNLABELLED; LANES]));
    }

    /// What the witnesses leave open about `candidates`, the values of the heaps from `start` on.
    pub(super) fn doubts(
        &self,
        rarity: &Rarity,
        start: usize,
        candidates: &[u16],
        vectors: Vectors,
    ) -> Vec<Doubt> {
        // For each vector of heaps: which have each candidate, and for which a value is rare if it has an
        // even number of bits under the mask.
        let most = usize::from(candidates.iter().copied().max().unwrap_or(0));
        let count = candidates.len().div_ceil(LANES);
        let (mut equal, mut even) = (vec![0u64; (most + 1) * count], vec![0u64; count]);
        for (i, &candidate) in candidates.iter().enumerate() {
            equal[usize::from(candidate) * count + i / LANES] |= 1 << (i % LANES);
            even[i / LANES] |= u64::from(!rarity.is_common(0, start + i)) << (i % LANES);
        }
        // A value at a time, so that its witnesses and what they look at stay in the cache.
        let (mut above, mut doubts) = (vec![0u64; count], Vec::new());
        for value in (0..most).rev() {
            let witnesses = self.by_value.get(value).map_or(&[][..], Vec::as_slice);
            let flip = if (value as u16 & rarity.mask).count_ones().is_multiple_of(2) {
                0
            } else {
                u64::MAX
            };
            for (i, first) in (start..).step_by(LANES).take(count).enumerate() {
                above[i] |= equal[(value + 1) * count + i];
                let needed = above[i] & (even[i] ^ flip);
                let open = if needed == 0 {
                    0
                } else {
                    lanes::strike(vectors, &self.labels, first, witnesses, needed)
                };
                if open != 0 {
                    doubts.extend(
                        (0..LANES)
                            .filter(|lane| open >> lane & 1 == 1)
                            .map(|lane| (first + lane, value as u16)),
                    );
                }
            }
        }
        doubts
    }

    /// Searches all the options for each doubt, and keeps what it finds as witnesses for later heaps.
    /// Returns the first heap whose candidate is wrong.
    pub(super) fn settle(
        &mut self,
        code: &Code,
        values: &[u16],
        mut doubts: Vec<Doubt>,
        vectors: Vectors,
    ) -> Option<usize> {
        doubts.sort_unstable();
        doubts
            .into_iter()
            .find(|&(heap, value)| !self.is_option(code, values, heap, value, vectors))
            .map(|(heap, _)| heap)
    }

    fn is_option(
        &mut self,
        code: &Code,
        values: &[u16],
        heap: usize,
        value: u16,
        vectors: Vectors,
    ) -> bool {
        if self.by_value.len() <= usize::from(value) {
            self.by_value.resize(usize::from(value) + 1, Vec::new());
        }
        let witnesses = &mut self.by_value[usize::from(value)];
        let fresh = witnesses
            .iter()
            .take(64)
            .any(|witness| self.labels[heap - witness.distance as usize] == witness.label);
        if fresh || code.shrinks.iter().any(|amount| values[heap - amount] == value) {
            return true;
        }
        for split in &code.splits {
            let total = heap - split.amount;
            let found = chunks(1..split.smaller_up_to(heap) + 1)
                .find(|chunk| hits(vectors, values, total, chunk.clone(), [value])[0]);
            let Some(chunk) = found else { continue };
            let smaller = chunk.start
                + pairs(values, total, chunk).take_while(|&other| other != value).count();
            let label = self.labels[total - smaller];
            if let Some(distance) =
                u32::try_from(smaller + split.amount).ok().filter(|_| label != UNLABELLED)
            {
                witnesses.insert(0, Witness { distance, label });
                witnesses.truncate(2 * MOST_WITNESSES);
            }
            return true;
        }
        false
    }
}
