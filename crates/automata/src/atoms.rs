//! The automata that formulas are built from.

use sprague_core::{Meter, Result};

use crate::dfa::too_large;
use crate::{Dfa, Linear, Numeration, Var};

const PHI: f64 = 1.618_033_988_749_895;

impl Dfa {
    /// `form = 0`, or with `or_more`, `form ≥ 0`.
    pub(crate) fn linear(
        numeration: Numeration,
        form: &Linear,
        or_more: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let (tracks, factors): (Vec<Var>, Vec<i128>) =
            form.terms.iter().map(|(&var, &factor)| (var, factor)).unzip();
        let column = |digits: &[u8]| {
            digits
                .iter()
                .zip(&factors)
                .map(|(&digit, factor)| i128::from(digit) * factor)
                .sum::<i128>()
        };
        if numeration != Numeration::Zeckendorf {
            // The state is the carry. An inequality ignores the digits that it leaves behind.
            let base = numeration.base() as i128;
            let step = |carry: &Option<i128>, _, digits: &[u8]| {
                Ok(carry
                    .map(|carry| carry + column(digits))
                    .filter(|sum| or_more || sum % base == 0)
                    .map(|sum| sum.div_euclid(base)))
            };
            let accepts = |carry: &Option<i128>| {
                carry.is_some_and(|carry| carry == 0 || or_more && carry > 0)
            };
            return Self::build(numeration, tracks, Some(form.constant), step, accepts, meter);
        }
        if or_more {
            let exact = form.plus(-1, &Linear::var(Var::MAX)).ok_or_else(too_large)?;
            return Self::linear(numeration, &exact, false, meter)?.without(Var::MAX, meter);
        }
        // Weigh place i by φ^(i+2) = F(i+2)φ + F(i+1). The equation holds when the columns add up to
        // t - constant × φ for some integer t. A state is what may still be owed, as pairs p + qφ in units
        // of the present place. The conjugate of a sum of columns is bounded, which leaves few of them.
        let widest: i128 = factors.iter().map(|factor| factor.abs()).sum();
        (widest <= 64 && form.constant.abs() < 1 << 44).then_some(()).ok_or_else(too_large)?;
        let bound = widest as f64 * PHI * PHI + 1.0;
        let is_near = |&(p, q): &(i128, i128)| (p as f64 - q as f64 / PHI).abs() <= bound;
        let over_phi = |(p, q): (i128, i128)| (q - p, p);
        let (centre, spread) = ((-form.constant as f64 / PHI) as i128, bound as i128 + 2);
        let start: Vec<_> = (centre - spread..=centre + spread)
            .map(|t| over_phi(over_phi((t, -form.constant))))
            .filter(is_near)
            .collect();
        let step = |state: &(Vec<(i128, i128)>, usize), letter: usize, digits: &[u8]| {
            let owed = state
                .0
                .iter()
                .filter(|_| state.1 & letter == 0)
                .map(|&(p, q)| over_phi((p - column(digits), q)));
            let mut owed: Vec<_> = owed.filter(is_near).collect();
            owed.sort_unstable();
            let before = if owed.is_empty() { 0 } else { letter };
            Ok((owed, before))
        };
        Self::build(numeration, tracks, (start, 0), step, |(owed, _)| owed.contains(&(0, 0)), meter)
    }

    /// In binary, number 2 is `operation` of numbers 0 and 1, bit by bit. It must keep zeros zero.
    pub fn bitwise(operation: fn(u8, u8) -> u8, meter: &Meter) -> Result<Self> {
        let step = |&fits: &bool, _, digits: &[u8]| {
            Ok(fits && digits[2] == operation(digits[0], digits[1]))
        };
        Self::build(Numeration::Binary, vec![0, 1, 2], true, step, |&fits| fits, meter)
    }

    /// Number 1 is the weight of the lowest place that number 0 uses, or both are zero.
    pub fn lowest_place(numeration: Numeration, meter: &Meter) -> Result<Self> {
        let step = |passed: &Option<bool>, _, digits: &[u8]| {
            Ok(passed
                .filter(|&passed| digits[1] == u8::from(!passed && digits[0] != 0))
                .map(|passed| passed || digits[0] != 0))
        };
        Self::build(numeration, vec![0, 1], Some(false), step, Option::is_some, meter)?
            .well_formed(false, meter)
    }
}
