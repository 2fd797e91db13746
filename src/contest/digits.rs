//! Decimal digits, eight at a time.

/// The bytes that [`leading_number`] looks at.
pub(super) const SPAN: usize = 24;

const EACH_BYTE: u64 = u64::MAX / 255;
const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The value and the length of the digits that start `bytes`, if there are some and they fit.
#[inline(always)]
pub(super) fn leading_number(bytes: &[u8; SPAN]) -> Option<(u64, usize)> {
    let words = bytes.as_chunks().0;
    let digits = |i: usize| u64::from_le_bytes(words[i]) ^ (EACH_BYTE * u64::from(b'0'));
    let length = run(digits(0));
    if length < 8 {
        return (length > 0).then(|| (prefix(digits(0), length), length));
    }
    let (high, length) = (value(digits(0)), run(digits(1)));
    if length < 8 {
        return Some((high * POWERS[length] + prefix(digits(1), length), 8 + length));
    }
    let (high, length) = (high * 100_000_000 + value(digits(1)), run(digits(2)));
    let high = high.checked_mul(*POWERS.get(length)?)?;
    Some((high.checked_add(prefix(digits(2), length))?, 16 + length))
}

/// How many bytes, from the lowest, are below 10.
#[inline(always)]
fn run(digits: u64) -> usize {
    let others = (digits.wrapping_add(EACH_BYTE * (128 - 10)) | digits) & (EACH_BYTE * 128);
    others.trailing_zeros() as usize / 8
}

/// The value of the first `length` digits, fewer than eight.
#[inline(always)]
fn prefix(digits: u64, length: usize) -> u64 {
    value(digits << 8 << (56 - 8 * length))
}

/// Neighbours merge into two digits, then four, then eight: one multiplication each.
#[inline(always)]
fn value(digits: u64) -> u64 {
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
