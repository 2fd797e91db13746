//! The three inner loops, each in AVX2 and in a portable twin.

#![allow(unsafe_code)]

use crate::vector::Vectors;

/// The heaps that [`or_rows`] and [`strike`] work on at once.
pub(super) const ROW: usize = 128;
pub(super) const LANES: usize = 64;
/// Witnesses tried between two looks at whether any heap still needs one.
const BATCH: usize = 16;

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
            // SAFETY: the processor has AVX2.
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

mod portable {
    use super::{BATCH, LANES, ROW, Witness};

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

    use super::{BATCH, LANES, ROW, Witness};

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
