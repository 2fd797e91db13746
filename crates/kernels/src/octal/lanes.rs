//! The inner loops, each in AVX2 and in a portable twin.

#![allow(unsafe_code)]

use crate::vector::Vectors;

/// The heaps that [`or_rows`] and [`strike`] work on at once.
pub(super) const ROW: usize = 128;
pub(super) const LANES: usize = 64;
/// Witnesses tried between two looks at whether any heap still needs one.
const BATCH: usize = 16;
/// The bytes that [`settle`] works on at once. It stops when so few of their bits are left that [`strike`] is
/// quicker, and counts them after each batch of witnesses.
pub(super) const SETTLED: usize = 256;
const FEW_OPEN: u32 = 4;
const SETTLING_BATCH: usize = 32;
/// The options that [`sift`] has in a word, the values in a group, and the groups in a [`Sieve`].
pub(super) const SIFTED: usize = u64::BITS as usize;
pub(super) const GROUP: usize = 16;
pub(super) const WINDOW: usize = 8;

/// The values that are searched for, all of which are in a window of consecutive groups.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    pub(super) first_group: usize,
    /// For each place in a group, a bit for each group of the window.
    pub(super) places: [u8; GROUP],
}

/// The other heap of a split is `distance` smaller than the heap that is split, and needs this label.
#[derive(Clone, Copy, Debug)]
pub(super) struct Witness {
    pub(super) distance: u32,
    pub(super) label: u8,
}

/// Calls the AVX2 function where the processor has it, and otherwise the portable one.
macro_rules! dispatch {
    ($vectors:expr, $function:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $vectors.has_avx2() {
            // SAFETY: the processor has AVX2, and can count bits.
            return unsafe { avx2::$function($($argument),*) };
        }
        let _ = $vectors;
        portable::$function($($argument),*)
    }};
}

/// The or of the rows of `bytes` that start at `offsets`.
#[inline]
pub(super) fn or_rows(vectors: Vectors, bytes: &[u8], offsets: &[u32]) -> [u8; ROW] {
    dispatch!(vectors, or_rows(bytes, offsets))
}

/// Of the heaps from `first` on whose bits are set in `open`: those that no witness settles.
#[inline]
pub(super) fn strike(
    vectors: Vectors,
    labels: &[u8],
    first: usize,
    witnesses: &[Witness],
    open: u64,
) -> u64 {
    dispatch!(vectors, strike(labels, first, witnesses, open))
}

/// Which of `targets` are the xor of an item of `smaller` and its mirror image in `larger`.
#[inline]
pub(super) fn hits<const N: usize>(
    vectors: Vectors,
    smaller: &[u16],
    larger: &[u16],
    targets: [u16; N],
) -> [bool; N] {
    dispatch!(vectors, hits(smaller, larger, targets))
}

/// Clears the bits of `open` that are in the rows of `bytes` that start at `offsets`, until few are left.
#[inline]
pub(super) fn settle(vectors: Vectors, bytes: &[u8], offsets: &[u32], open: &mut [u8; SETTLED]) {
    dispatch!(vectors, settle(bytes, offsets, open))
}

/// Sets a bit in `passed` for each option that passes the sieve. The options are the xors of `ones` and
/// `others`, each of which is the places of some values and then the low bytes of their groups.
#[inline]
pub(super) fn sift(
    vectors: Vectors,
    ones: [&[u8]; 2],
    others: [&[u8]; 2],
    sieve: &Sieve,
    passed: &mut [u64],
) {
    dispatch!(vectors, sift(ones, others, sieve, passed))
}

#[inline(always)]
fn count_ones(bytes: &[u8; SETTLED]) -> u32 {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word).count_ones()).sum()
}

mod portable {
    use super::*;

    pub(super) fn settle(bytes: &[u8], offsets: &[u32], open: &mut [u8; SETTLED]) {
        for batch in offsets.chunks(SETTLING_BATCH) {
            if count_ones(open) <= FEW_OPEN {
                break;
            }
            for &offset in batch {
                open.iter_mut()
                    .zip(&bytes[offset as usize..][..SETTLED])
                    .for_each(|(open, byte)| *open &= !byte);
            }
        }
    }

    pub(super) fn sift(ones: [&[u8]; 2], others: [&[u8]; 2], sieve: &Sieve, passed: &mut [u64]) {
        passed.fill(0);
        for offset in 0..ones[0].len() {
            let [place, group] = [0, 1].map(|digit| ones[digit][offset] ^ others[digit][offset]);
            let group = group.wrapping_sub(sieve.first_group as u8);
            if usize::from(group) < WINDOW && sieve.places[usize::from(place)] >> group & 1 == 1 {
                passed[offset / SIFTED] |= 1 << (offset % SIFTED);
            }
        }
    }

    pub(super) fn or_rows(bytes: &[u8], offsets: &[u32]) -> [u8; ROW] {
        let mut all = [0; ROW];
        for &offset in offsets {
            all.iter_mut()
                .zip(&bytes[offset as usize..][..ROW])
                .for_each(|(all, byte)| *all |= byte);
        }
        all
    }

    pub(super) fn strike(labels: &[u8], first: usize, witnesses: &[Witness], mut open: u64) -> u64 {
        for batch in witnesses.chunks(BATCH) {
            let mut settled = [false; LANES];
            for witness in batch {
                let labels = &labels[first - witness.distance as usize..][..LANES];
                settled
                    .iter_mut()
                    .zip(labels)
                    .for_each(|(settled, &label)| *settled |= label == witness.label);
            }
            open &= !(0..LANES).fold(0, |bits, lane| bits | u64::from(settled[lane]) << lane);
            if open == 0 {
                break;
            }
        }
        open
    }

    pub(super) fn hits<const N: usize>(
        smaller: &[u16],
        larger: &[u16],
        targets: [u16; N],
    ) -> [bool; N] {
        targets.map(|target| {
            smaller
                .iter()
                .zip(larger.iter().rev())
                .fold(false, |hit, (a, b)| hit | (a ^ b == target))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice, pod_read_unaligned};

    use super::*;

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn settle(bytes: &[u8], offsets: &[u32], open: &mut [u8; SETTLED]) {
        for batch in offsets.chunks(SETTLING_BATCH) {
            if count_ones(open) <= FEW_OPEN {
                break;
            }
            let mut left: [__m256i; SETTLED / 32] = cast(*open);
            for &offset in batch {
                let row = bytes[offset as usize..][..SETTLED].as_chunks::<32>().0;
                for i in 0..SETTLED / 32 {
                    left[i] = _mm256_andnot_si256(cast(row[i]), left[i]);
                }
            }
            *open = cast(left);
        }
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn sift(ones: [&[u8]; 2], others: [&[u8]; 2], sieve: &Sieve, passed: &mut [u64]) {
        /// Adding this sets the highest bit of a group that is 16 or more past the first, and looking that up gives 0.
        const PAST_THE_TABLE: i8 = 0x70;
        const BIT_OF_GROUP: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let first_group = _mm256_set1_epi8(sieve.first_group as i8);
        let bit_of_group = _mm256_broadcastsi128_si256(cast(BIT_OF_GROUP));
        let groups_of_place = _mm256_broadcastsi128_si256(cast(sieve.places));
        let places = ones[0].as_chunks::<SIFTED>().0.iter().zip(others[0].as_chunks::<SIFTED>().0);
        let groups = ones[1].as_chunks::<SIFTED>().0.iter().zip(others[1].as_chunks::<SIFTED>().0);
        for (passed, (places, groups)) in passed.iter_mut().zip(places.zip(groups)) {
            let mut stopped = [0; SIFTED / 32];
            for (i, stopped) in stopped.iter_mut().enumerate() {
                let xor = |(a, b): (&[u8; SIFTED], &[u8; SIFTED])| {
                    _mm256_xor_si256(cast(a.as_chunks::<32>().0[i]), cast(b.as_chunks::<32>().0[i]))
                };
                let group = _mm256_sub_epi8(xor(groups), first_group);
                let group = _mm256_adds_epu8(group, _mm256_set1_epi8(PAST_THE_TABLE));
                let both = _mm256_and_si256(
                    _mm256_shuffle_epi8(groups_of_place, xor(places)),
                    _mm256_shuffle_epi8(bit_of_group, group),
                );
                *stopped = _mm256_movemask_epi8(_mm256_cmpeq_epi8(both, _mm256_setzero_si256()));
            }
            *passed = !cast::<_, u64>(stopped);
        }
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn or_rows(bytes: &[u8], offsets: &[u32]) -> [u8; ROW] {
        let mut all = [_mm256_setzero_si256(); ROW / 32];
        for &offset in offsets {
            let row: [__m256i; ROW / 32] = pod_read_unaligned(&bytes[offset as usize..][..ROW]);
            for i in 0..ROW / 32 {
                all[i] = _mm256_or_si256(all[i], row[i]);
            }
        }
        cast(all)
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn strike(labels: &[u8], first: usize, witnesses: &[Witness], mut open: u64) -> u64 {
        // With the rows counted once, each takes one check of its bounds.
        let (mut settled, rows) =
            ([_mm256_setzero_si256(); LANES / 32], labels.array_windows::<LANES>());
        for batch in witnesses.chunks(BATCH) {
            for witness in batch {
                let row = rows
                    .clone()
                    .nth(first.wrapping_sub(witness.distance as usize))
                    .expect("a witness is smaller than the heap");
                let row: [__m256i; LANES / 32] = pod_read_unaligned(row);
                let label = _mm256_set1_epi8(witness.label as i8);
                for i in 0..LANES / 32 {
                    settled[i] = _mm256_or_si256(settled[i], _mm256_cmpeq_epi8(row[i], label));
                }
            }
            open &= !cast::<_, u64>([
                _mm256_movemask_epi8(settled[0]),
                _mm256_movemask_epi8(settled[1]),
            ]);
            if open == 0 {
                break;
            }
        }
        open
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn hits<const N: usize>(
        smaller: &[u16],
        larger: &[u16],
        targets: [u16; N],
    ) -> [bool; N] {
        let ((smaller, small_rest), (large_rest, larger)) =
            (smaller.as_chunks::<16>(), larger.as_rchunks::<16>());
        let reverse = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1,
        ));
        let mut found = [_mm256_setzero_si256(); N];
        for (a, b) in smaller.iter().zip(larger.iter().rev()) {
            let (a, b): (__m256i, __m256i) =
                (pod_read_unaligned(cast_slice(a)), pod_read_unaligned(cast_slice(b)));
            let values = _mm256_xor_si256(
                a,
                _mm256_permute4x64_epi64::<0x4E>(_mm256_shuffle_epi8(b, reverse)),
            );
            for i in 0..N {
                found[i] = _mm256_or_si256(
                    found[i],
                    _mm256_cmpeq_epi16(values, _mm256_set1_epi16(targets[i] as i16)),
                );
            }
        }
        let mut hits = if small_rest.is_empty() {
            [false; N]
        } else {
            super::portable::hits(small_rest, large_rest, targets)
        };
        for i in 0..N {
            hits[i] |= _mm256_movemask_epi8(found[i]) != 0;
        }
        hits
    }
}
