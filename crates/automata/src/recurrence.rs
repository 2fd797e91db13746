//! The digits of numbers whose weights follow a recurrence.
//!
//! A long number is cut in halves, since going a digit at a time takes a long addition for each. A word
//! is then taken as a polynomial, in which `x^i` stands for the weight of place `i`. The recurrence lowers
//! its degree, and multiplying by `x` moves the word up a place.

use num_bigint::BigUint;

use crate::Numeration;

/// A word or a number is short enough to go through a digit at a time, at this many digits or bits.
const SHORT: usize = 256;

/// The coefficients from the lowest. There are as many as the recurrence has.
type Polynomial = Vec<BigUint>;

/// The digits of a number from the least significant; none for zero.
pub(crate) fn digits(numeration: Numeration, number: &BigUint) -> Vec<u8> {
    let bits = number.bits() as usize;
    if bits <= SHORT {
        return short_digits(numeration, number);
    }
    // No weight is more than `base` times the last, so the low part has at most half of the bits.
    let places = bits / (2 * numeration.base().next_power_of_two().ilog2() as usize);
    let shift = power_of_x(numeration, places);
    let moved_up = |high: &[u8]| {
        worth(numeration, &product(numeration, &polynomial(numeration, high), &shift))
    };

    // Moving up multiplies by about the ratio of two weights that are far out and so many places apart.
    let far = power_of_x(numeration, 2 * places);
    let further = product(numeration, &far, &shift);
    let mut estimate = number * worth(numeration, &far) / worth(numeration, &further);
    // The estimate is off by only a little, so this leaves it below the truth in all but freak cases.
    let mut high = loop {
        estimate -= numeration.base();
        let high = digits(numeration, &estimate);
        if moved_up(&high) <= *number {
            break high;
        }
    };
    let mut taken = moved_up(&high);
    loop {
        let next = successor(numeration, &high);
        let next_taken = moved_up(&next);
        if next_taken > *number {
            break;
        }
        (high, taken) = (next, next_taken);
    }
    let mut all = digits(numeration, &(number - taken));
    all.resize(places, 0);
    all.extend(high);
    all
}

/// The number that has these digits.
pub(crate) fn value(numeration: Numeration, digits: &[u8]) -> BigUint {
    let length = digits.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
    worth(numeration, &polynomial(numeration, &digits[..length]))
}

fn short_digits(numeration: Numeration, number: &BigUint) -> Vec<u8> {
    let weights: Vec<BigUint> = numeration.weights().take_while(|each| each <= number).collect();
    let mut digits = vec![0; weights.len()];
    let mut rest = number.clone();
    for (digit, weight) in digits.iter_mut().zip(&weights).rev() {
        while rest >= *weight {
            rest -= weight;
            *digit += 1;
        }
    }
    digits
}

/// The next word that is well formed: the lowest digit that can rise does, and those below it become zeros.
fn successor(numeration: Numeration, word: &[u8]) -> Vec<u8> {
    let order = numeration.coefficients().len();
    let mut next = [word, &[0]].concat();
    for place in 0..next.len() {
        next[place] += 1;
        let mut nearby = next[place..].iter().take(order);
        if nearby
            .try_fold(0, |so_far, &digit| numeration.restriction_after(so_far, digit))
            .is_some()
        {
            break;
        }
        next[place] = 0;
    }
    if next.last() == Some(&0) {
        next.pop();
    }
    next
}

/// The number that a polynomial stands for.
fn worth(numeration: Numeration, polynomial: &Polynomial) -> BigUint {
    polynomial.iter().zip(numeration.weights()).map(|(times, weight)| times * weight).sum()
}

fn polynomial(numeration: Numeration, digits: &[u8]) -> Polynomial {
    if digits.len() <= SHORT {
        return reduced(numeration, digits.iter().map(|&digit| digit.into()).collect());
    }
    let (low, high) = digits.split_at(digits.len() / 2);
    let shift = power_of_x(numeration, low.len());
    let high = product(numeration, &polynomial(numeration, high), &shift);
    polynomial(numeration, low).into_iter().zip(high).map(|(low, high)| low + high).collect()
}

fn power_of_x(numeration: Numeration, exponent: usize) -> Polynomial {
    if exponent == 0 {
        return reduced(numeration, vec![1u8.into()]);
    }
    let half = power_of_x(numeration, exponent / 2);
    let mut power = product(numeration, &half, &half);
    if exponent % 2 == 1 {
        power.insert(0, BigUint::ZERO);
    }
    reduced(numeration, power)
}

fn product(numeration: Numeration, a: &Polynomial, b: &Polynomial) -> Polynomial {
    let mut terms = vec![BigUint::ZERO; a.len() + b.len()];
    for (i, a_term) in a.iter().enumerate() {
        for (j, b_term) in b.iter().enumerate() {
            terms[i + j] += a_term * b_term;
        }
    }
    reduced(numeration, terms)
}

/// Replaces each high power by the lower ones that the recurrence gives for it.
fn reduced(numeration: Numeration, mut terms: Vec<BigUint>) -> Polynomial {
    let coefficients = numeration.coefficients();
    while terms.len() > coefficients.len()
        && let Some(highest) = terms.pop()
    {
        for (lower, &coefficient) in terms.iter_mut().rev().zip(coefficients) {
            *lower += &highest * coefficient;
        }
    }
    terms.resize(coefficients.len(), BigUint::ZERO);
    terms
}
