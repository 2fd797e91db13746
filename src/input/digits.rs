//! The fast path for clean input: it finds numbers 64 bytes at a time, and reads 16 digits at once.

use bytemuck::cast;
use wide::{i16x8, u8x16, u16x8, u64x2};

/// The bytes that are classified at once: one for each bit of a word.
const BLOCK: usize = 64;
/// The bytes before the end of a number that are looked at.
const LOOK_BACK: usize = 32;

/// Sixteen bytes from index `n` keep the last `n` digits.
const KEEP: [u8; 32] = *[[0; 16], [0x0F; 16]].as_flattened().as_array().unwrap();

/// Reads digits between ASCII white space from `bytes[at..]` until `batch` is nearly full or anything
/// else is near. Each number gets its value and the offset of its end. Returns how many were read.
#[inline(never)]
pub(super) fn scan(bytes: &[u8], mut at: usize, batch: &mut [(u64, usize)]) -> usize {
    let mut count = 0;
    // The lanes are laid out for little-endian processors; others take the plain path.
    while cfg!(target_endian = "little")
        && at >= LOOK_BACK
        && count + BLOCK / 2 <= batch.len()
        && let Some(window) = bytes[at - LOOK_BACK..].first_chunk::<{ LOOK_BACK + BLOCK }>()
    {
        let (digits, spaces) = classify(&window[LOOK_BACK..]);
        // This has the bits up to the first byte that is neither a digit nor a space.
        let clean = (digits | spaces).wrapping_add(1) ^ (digits | spaces);
        let mut starts = digits & !(digits << 1);
        let mut ends = digits << 1 & spaces & clean;
        if ends == 0 {
            break;
        }
        let mut end = 0;
        while ends != 0 {
            end = ends.trailing_zeros() as usize;
            let length = end - starts.trailing_zeros() as usize;
            let Some(number) = number(&window[end..][..LOOK_BACK], length) else { return count };
            batch[count] = (number, at + end);
            count += 1;
            starts &= starts - 1;
            ends &= ends - 1;
        }
        at += end;
    }
    count
}

/// A bit for each byte of a block that is a digit, and one for each that is white space.
#[inline(always)]
fn classify(block: &[u8]) -> (u64, u64) {
    let (mut digits, mut spaces) = (0, 0);
    for (i, &chunk) in block.as_chunks::<16>().0.iter().enumerate() {
        let bytes = u8x16::from_array(chunk);
        let all = u8x16::splat;
        let within = |low, high| bytes.max(all(low)).min(all(high)).simd_eq(bytes);
        let blank = within(b'\t', b'\r') | bytes.simd_eq(all(b' '));
        digits |= u64::from(within(b'0', b'9').to_bitmask()) << (16 * i);
        spaces |= u64::from(blank.to_bitmask()) << (16 * i);
    }
    (digits, spaces)
}

/// The value of the last `length` of 32 bytes, if it fits.
#[inline(always)]
fn number(bytes: &[u8], length: usize) -> Option<u64> {
    let halves = bytes.as_chunks::<16>().0;
    if length <= 16 {
        return Some(sixteen_digits(halves[1], length));
    }
    if length > LOOK_BACK {
        return None;
    }
    let high = sixteen_digits(halves[0], length - 16);
    high.checked_mul(10u64.pow(16))?.checked_add(sixteen_digits(halves[1], 16))
}

/// The value of the last `length` of 16 bytes. Neighbours merge into two digits, then four, then eight.
#[inline(always)]
fn sixteen_digits(bytes: [u8; 16], length: usize) -> u64 {
    let ones = u8x16::from_array(bytes) & u8x16::from_array(KEEP[length..].as_chunks().0[0]);
    let twos: u16x8 = (cast::<_, u16x8>(ones) * u16x8::splat(10 << 8 | 1)) >> 8;
    let fours = cast::<_, i16x8>(twos).dot(i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]));
    let eights =
        cast::<_, u64x2>(fours).to_array().map(|pair| pair.wrapping_mul(10_000 << 32 | 1) >> 32);
    eights[0] * 100_000_000 + eights[1]
}
