//! Each heap's candidate: the least common value that no option has.
//!
//! Common values come only from splits with a rare heap, so this takes a step for each rare heap. Most of
//! those steps are made for a block of heaps at once. A heap's value is kept as one bit in one of several
//! byte *planes*; xor with a rare value then only picks another plane and shuffles the bits of a byte. So
//! the options that one rare heap gives a block, for eight values, are one run of bytes to or together.

use super::rarity::Rarity;
use super::{Code, lanes};
use crate::vector::Vectors;

/// The planes grow with the values, and past this many a scan is as quick.
pub(super) const MOST_VALUES: usize = 2048;
const BLOCK: usize = lanes::ROW;
/// The planes reach this far back. Rare heaps beyond it, or within a block, are marked one at a time.
const WINDOW: usize = 1 << 15;

/// Appends candidates up to `end`. Stops early at a heap whose candidate would reach `bound`.
pub(super) fn extend(
    code: &Code,
    rarity: &Rarity,
    values: &mut Vec<u16>,
    end: usize,
    bound: usize,
    vectors: Vectors,
) {
    if values.len() < end {
        vectors.run(
            #[inline(always)]
            || run(code, rarity, values, end, bound, vectors),
        );
    }
}

/// For the heaps from `base` on, a row of bytes for every eight indices of common values.
struct Planes {
    bytes: Vec<u8>,
    stride: usize,
    base: usize,
}

impl Planes {
    #[inline(always)]
    fn enter(&mut self, rarity: &Rarity, heap: usize, value: u16) {
        if rarity.is_common(value, heap) {
            let index = rarity.index(value);
            self.bytes[index / 8 * self.stride + heap - self.base] = 1 << (index % 8);
        }
    }

    /// The common values that the splits of a block of totals reach, for one plane.
    /// `offsets` says where to read for each rare heap, grouped by the low bits of its index.
    #[inline(always)]
    fn reached(
        &self,
        first_total: usize,
        offsets: &[Vec<u32>; 8],
        vectors: Vectors,
    ) -> [u8; BLOCK] {
        let bytes = &self.bytes[first_total - self.base..];
        let mut all = [0; BLOCK];
        for (shuffle, offsets) in
            offsets.iter().enumerate().filter(|(_, offsets)| !offsets.is_empty())
        {
            let mut group = lanes::or_rows(vectors, bytes, offsets);
            for (distance, low) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
                if shuffle & distance != 0 {
                    group.iter_mut().for_each(|byte| {
                        *byte = (*byte & low) << distance | *byte >> distance & low
                    });
                }
            }
            all.iter_mut().zip(group).for_each(|(all, byte)| *all |= byte);
        }
        all
    }
}

#[inline(always)]
fn run(
    code: &Code,
    rarity: &Rarity,
    values: &mut Vec<u16>,
    end: usize,
    bound: usize,
    vectors: Vectors,
) {
    let amounts = || code.splits.iter().map(|split| split.amount);
    let (least, most) = (amounts().min().unwrap_or(0), amounts().max().unwrap_or(0));
    let (start, first_total) = (values.len(), values.len() - most);
    let in_planes = BLOCK..WINDOW.min(first_total);
    let rare = rarity.heaps.iter().map(|&heap| (heap, values[heap]));
    let (far, near): (Vec<_>, Vec<_>) = rare.partition(|(heap, _)| in_planes.contains(heap));

    // Rows start `back` heaps before the first total, so a split with rare heap `r` is `back - r` in.
    let (back, count) = (far.last().map_or(0, |&(heap, _)| heap), (bound / 16).max(1));
    let stride = (back + end - first_total + BLOCK).next_multiple_of(128) + 64;
    let mut planes = Planes { bytes: vec![0; count * stride], stride, base: first_total - back };
    (planes.base..start).for_each(|heap| planes.enter(rarity, heap, values[heap]));
    let offsets: Vec<[Vec<u32>; 8]> = (0..planes_worth_reading(rarity, values, count))
        .map(|plane| {
            let mut groups: [Vec<u32>; 8] = Default::default();
            for &(heap, value) in &far {
                let index = rarity.index(value);
                groups[index % 8].push(((plane ^ (index / 8)) * stride + back - heap) as u32);
            }
            groups
        })
        .collect();
    let common: [Vec<u16>; 2] = [0, 1].map(|parity| {
        (0..(bound / 2).max(1)).map(|index| rarity.common_value(index, parity)).collect()
    });

    // For each of the last few totals: bits by index from the planes, and stamps by value from the rest.
    let (slots, words) = ((most - least + 1).next_power_of_two(), count.div_ceil(8));
    let (mut bits, mut stamps) = (vec![0u8; slots * 8 * words], vec![0u32; slots * bound.max(2)]);
    let mut reached = vec![[0; BLOCK]; offsets.len()];
    let mut usable = 0;
    for total in first_total..end - least {
        let (lane, slot, stamp) =
            ((total - first_total) % BLOCK, total & (slots - 1), (total - first_total + 1) as u32);
        if lane == 0 {
            for (reached, offsets) in reached.iter_mut().zip(&offsets) {
                *reached = planes.reached(total - back, offsets, vectors);
            }
        }
        bits[slot * 8 * words..]
            .iter_mut()
            .zip(&reached)
            .for_each(|(byte, plane)| *byte = plane[lane]);
        usable += near[usable..].iter().take_while(|&&(heap, _)| heap < total).count();
        let (marks, before) =
            (&mut stamps[slot * bound.max(2)..][..bound.max(2)], &values[..total]);
        for &(heap, value) in &near[..usable] {
            marks[usize::from(value ^ before[total - heap])] = stamp;
        }

        let heap = total + least;
        if heap < start {
            continue;
        }
        let totals = || amounts().map(|amount| heap - amount);
        let is_option = |index: usize, value: u16| {
            totals().any(|total| {
                stamps[(total & (slots - 1)) * bound.max(2) + usize::from(value)]
                    == (total - first_total + 1) as u32
            }) || code.shrinks.iter().any(|amount| values[heap - amount] == value)
                || index / 8 >= offsets.len()
                    && totals().any(|total| {
                        far.iter().any(|&(rare, other)| values[total - rare] ^ other == value)
                    })
        };
        let mut candidate = None;
        'search: for word in 0..words {
            let reached = |total: usize| {
                u64::from_le_bytes(bits.as_chunks().0[(total & (slots - 1)) * words + word])
            };
            let mut open = !totals().fold(0, |all, total| all | reached(total));
            while open != 0 {
                let index = 64 * word + open.trailing_zeros() as usize;
                candidate = common[heap % 2]
                    .get(index)
                    .copied()
                    .filter(|&value| usize::from(value) < bound);
                if candidate.is_none_or(|value| !is_option(index, value)) {
                    break 'search;
                }
                (candidate, open) = (None, open & (open - 1));
            }
        }
        let Some(value) = candidate else { return };
        values.push(value);
        planes.enter(rarity, heap, value);
    }
}

/// The planes that nearly all recent heaps stay within. The few others search the rare heaps one by one.
fn planes_worth_reading(rarity: &Rarity, values: &[u16], count: usize) -> usize {
    let recent = &values[values.len().saturating_sub(2048)..];
    let mut heaps = vec![0; count];
    recent.iter().for_each(|&value| heaps[rarity.index(value) / 8] += 1);
    let mut beyond = 0;
    1 + heaps
        .iter()
        .rposition(|heaps| {
            beyond += heaps;
            beyond * 256 > recent.len()
        })
        .unwrap_or(0)
}
