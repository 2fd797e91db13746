//! Confirming candidates: every smaller rare value needs one option that has it.
//!
//! A *witness* for a value is a small heap, with the value that the other heap of the split must then
//! have. One comparison tries it for a vector of heaps. The witnesses that need the most frequent values
//! come first, so a few hundred settle a whole vector. In a long stretch, `strips` first settles nearly all.

use std::cmp::Reverse;

use super::Code;
use super::lanes::{self, LANES, SETTLED, Witness};
use super::rarity::Rarity;
use super::scan::{chunks, hits, pairs};
use super::strips::{LABELS, REACH, Rows, Strips};
use crate::vector::Vectors;

const MOST_WITNESSES: usize = 1024;
/// Witnesses are chosen among the heaps below this, so that what they look at stays in the cache.
const SMALL: usize = 1 << 15;
/// Fewer heaps than this are verified before the rows of their strips could be made.
const WORTH_ROWS: usize = 1 << 11;
/// The label of every value that is not among the 255 most frequent.
const UNLABELLED: u8 = u8::MAX;

#[derive(Debug)]
pub(super) struct Witnesses {
    /// A byte for each value, and that byte for each heap: twice as many fit a vector as values would.
    label_of: Vec<u8>,
    labels: Vec<u8>,
    by_value: Vec<Vec<Witness>>,
    /// The witnesses that are tried on strips first, and the greatest of their distances.
    for_strips: Vec<Vec<Witness>>,
    farthest: usize,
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
        let end = SMALL.min((values.len() - code.reach()) / 2);
        let among = |end: usize, labels: usize| {
            let mut heaps_of = vec![Vec::new(); bound];
            (1..end).for_each(|heap| heaps_of[usize::from(values[heap])].push(heap));
            let labelled = &frequent[..labels.min(frequent.len())];
            (0..bound).map(|value| witnesses_of(value, code, &heaps_of, labelled)).collect()
        };
        let near = end.min(REACH);
        let for_strips = among(near, LABELS);
        let by_value = among(end, frequent.len());
        Self { label_of, labels: Vec::new(), by_value, for_strips, farthest: near + code.reach() }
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
        let has_rows = candidates.len() >= WORTH_ROWS;
        let strips = Strips::new(start, candidates.len(), if has_rows { SETTLED } else { LANES });
        let rows = has_rows.then(|| Rows::new(&self.labels, strips, self.farthest));
        // For each candidate, the row of the heaps that have it.
        let most = usize::from(candidates.iter().copied().max().unwrap_or(0));
        let mut equal = vec![0u8; (most + 1) * strips.length];
        for (strip, candidates) in candidates.chunks(strips.length).enumerate() {
            for (place, &candidate) in candidates.iter().enumerate() {
                equal[usize::from(candidate) * strips.length + place] |= 1 << strip;
            }
        }
        let (mut above, mut open) = (vec![0u8; strips.length], vec![0u8; strips.length]);
        let mut doubts = Vec::new();
        // A value at a time, so that its witnesses and what they look at stay in the cache.
        for (value, equal) in equal.chunks(strips.length).skip(1).enumerate().rev() {
            above.iter_mut().zip(equal).for_each(|(above, equal)| *above |= equal);
            let is_rare = [start, start + 1].map(|heap| !rarity.is_common(value as u16, heap));
            if is_rare == [false; 2] {
                continue;
            }
            let rare = is_rare.map(|is_rare| if is_rare { u8::MAX } else { 0 });
            for (open, above) in open.as_chunks_mut().0.iter_mut().zip(above.as_chunks::<2>().0) {
                *open = [above[0] & rare[0], above[1] & rare[1]];
            }
            if let (Some(rows), Some(witnesses)) = (&rows, self.for_strips.get(value)) {
                rows.settle(witnesses, &mut open, vectors);
            }
            let witnesses = self.by_value.get(value).map_or(&[][..], Vec::as_slice);
            for (first, needed) in strips.vectors(&open) {
                let mut left = lanes::strike(vectors, &self.labels, first, witnesses, needed);
                while left != 0 {
                    doubts.push((first + left.trailing_zeros() as usize, value as u16));
                    left &= left - 1;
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

/// The best witnesses of a value. `heaps_of` has the small heaps of each value, and `labelled` the value of each
/// label, with the most frequent first.
fn witnesses_of(
    value: usize,
    code: &Code,
    heaps_of: &[Vec<usize>],
    labelled: &[usize],
) -> Vec<Witness> {
    let of_label = |(&other, label): (&usize, u8)| {
        let heaps = heaps_of[value ^ other].iter().take(MOST_WITNESSES / 4);
        let splits =
            heaps.flat_map(|heap| code.splits.iter().map(move |split| heap + split.amount));
        let shrinks = code.shrinks.iter().copied().filter(move |_| other == value);
        shrinks.chain(splits).map(move |distance| Witness { distance: distance as u32, label })
    };
    labelled.iter().zip(0..UNLABELLED).flat_map(of_label).take(MOST_WITNESSES).collect()
}
