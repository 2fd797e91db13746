//! Zeckendorf digits, whose places are worth 1, 2, 3, 5, 8, …
//!
//! A long number is cut in halves, since going a digit at a time takes a long addition for each.
//! `F(i)` is a Fibonacci number, from `F(0) = 0` and `F(1) = 1`, so place `i` is worth `F(i + 2)`.

use std::sync::LazyLock;

use num_bigint::BigUint;

use crate::Numeration;

/// The value of this many digits fits in 64 bits, even if all are ones.
const PLACES_IN_A_WORD: usize = 88;
/// Up to this many bits, taking away one weight after another is quicker than cutting in halves.
const MOST_BITS_BY_TABLE: u64 = 1024;

/// The weights that have at most that many bits.
static WEIGHTS: LazyLock<Vec<BigUint>> = LazyLock::new(|| {
    let weights = Numeration::ZECKENDORF.weights();
    weights.take_while(|weight| weight.bits() <= MOST_BITS_BY_TABLE).collect()
});

/// The digits of a number from the least significant; none for zero.
pub(crate) fn digits(number: &BigUint) -> Vec<u8> {
    // Below 2^63, the weight after the last still fits in 64 bits.
    if let Ok(small) = i64::try_from(number) {
        return short_digits(small.unsigned_abs());
    }
    if number.bits() <= MOST_BITS_BY_TABLE {
        return digits_by_table(number);
    }
    // A bit takes 1.44 places, so the low part has a little more than half of them.
    let places = (number.bits() * 3 / 4) as usize;
    let (small, large) = fibonacci_pair(places);
    let moved_up = |high: &BigUint| high * &large + moved_down(high) * &small;

    // Moving up multiplies by about φ^places, which is about this Lucas number.
    let mut high = number / (&large * 2u8 - &small);
    while moved_up(&high) > *number {
        high -= 1u8;
    }
    while moved_up(&(&high + 1u8)) <= *number {
        high += 1u8;
    }
    let mut all = digits(&(number - moved_up(&high)));
    all.resize(places, 0);
    all.extend(digits(&high));
    all
}

/// The number that has these digits.
pub(crate) fn value(digits: &[u8]) -> BigUint {
    let length = digits.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
    values(&digits[..length]).0
}

/// The value of the digits, and their value if each were one place lower.
fn values(digits: &[u8]) -> (BigUint, BigUint) {
    if digits.len() <= PLACES_IN_A_WORD {
        let (mut value, mut lower) = (0, 0);
        for &digit in digits.iter().rev() {
            (value, lower) = (value + lower + u64::from(digit), value + u64::from(digit));
        }
        return (value.into(), lower.into());
    }
    let (low, high) = digits.split_at(digits.len() / 2);
    let ((low_value, low_lower), (value, lower)) = (values(low), values(high));
    // F(i + m) = F(i) F(m + 1) + F(i - 1) F(m).
    let (small, large) = fibonacci_pair(low.len());
    (
        low_value + &value * &large + &lower * &small,
        low_lower + value * &small + lower * (large - small),
    )
}

/// The value of a number's digits if each were one place lower, which is `(number + 1) / φ` rounded down.
fn moved_down(number: &BigUint) -> BigUint {
    let next = number + 1u8;
    ((&next * &next * 5u8).sqrt() - next) / 2u8
}

/// `F(index)` and `F(index + 1)`, by doubling the index.
fn fibonacci_pair(index: usize) -> (BigUint, BigUint) {
    if index == 0 {
        return (BigUint::ZERO, 1u8.into());
    }
    let (a, b) = fibonacci_pair(index / 2);
    let (even, odd) = (&a * (&b * 2u8 - &a), &a * &a + &b * &b);
    if index.is_multiple_of(2) { (even, odd) } else { (odd.clone(), even + odd) }
}

fn digits_by_table(number: &BigUint) -> Vec<u8> {
    let weights = &WEIGHTS[..WEIGHTS.partition_point(|weight| weight <= number)];
    let mut digits = vec![0; weights.len()];
    let mut rest = number.clone();
    for (digit, weight) in digits.iter_mut().zip(weights).rev() {
        if rest >= *weight {
            rest -= weight;
            *digit = 1;
        }
    }
    digits
}

/// The digits without big integers, which also serves the many small numbers of a table.
fn short_digits(mut rest: u64) -> Vec<u8> {
    let (mut weight, mut next_weight, mut places) = (1, 1, 0);
    while next_weight <= rest {
        (weight, next_weight, places) = (next_weight, weight + next_weight, places + 1);
    }
    let mut digits = vec![0; places];
    for digit in digits.iter_mut().rev() {
        if rest >= weight {
            rest -= weight;
            *digit = 1;
        }
        (weight, next_weight) = (next_weight - weight, weight);
    }
    digits
}
