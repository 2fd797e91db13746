//! Counting the numbers that an automaton accepts, and adding up their powers.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_integer::binomial;
use sprague_core::{Meter, Result, Work};

use crate::dfa::{Dfa, alphabet};

/// The work of adding to one count.
const COUNTING_WORK: Work = 40;

impl Dfa {
    /// How many tuples are accepted whose numbers are each at most their bound, in the order of the tracks.
    pub fn count_up_to(&self, bounds: &[BigUint], meter: &Meter) -> Result<BigUint> {
        self.sum_up_to(bounds, &[], meter)
    }

    /// The sum over the same tuples of the product of their first numbers, each to the power of its exponent.
    pub fn sum_up_to(
        &self,
        bounds: &[BigUint],
        exponents: &[u32],
        meter: &Meter,
    ) -> Result<BigUint> {
        let bounds: Vec<Vec<u8>> =
            bounds.iter().map(|bound| self.numeration.digits(bound)).collect();
        let letters = alphabet(self.numeration, self.tracks.len())?;
        let mut start =
            vec![BigUint::ZERO; exponents.iter().map(|&exponent| exponent as usize + 1).product()];
        let size = start.len();
        start[0] = 1u8.into();
        // By state, and by the set of numbers whose digits so far are above their bound's.
        let mut moments = HashMap::from_iter([((0, 0usize), start)]);
        let places = bounds.iter().map(Vec::len).max().unwrap_or(0);
        for (at, weight) in self.numeration.weights().take(places).enumerate() {
            let additions = moments.len() as Work * letters.len() as Work * (size as Work).pow(2);
            meter.spend(COUNTING_WORK * additions)?;
            for ((state, above), own) in std::mem::take(&mut moments) {
                let ways = letters.iter().zip(self.row(state));
                for (digits, &to) in ways.filter(|&(_, &to)| !self.is_dead(to as usize)) {
                    let is_above = |track: usize| {
                        let order = digits[track].cmp(bounds[track].get(at).unwrap_or(&0));
                        order.is_gt() || order.is_eq() && above >> track & 1 == 1
                    };
                    let above =
                        (0..digits.len()).map(|track| usize::from(is_above(track)) << track).sum();
                    let totals = moments
                        .entry((to as usize, above))
                        .or_insert_with(|| vec![BigUint::ZERO; size]);
                    let shifted = (size > 1).then(|| shifted(&own, exponents, digits, &weight));
                    totals
                        .iter_mut()
                        .zip(shifted.as_ref().unwrap_or(&own))
                        .for_each(|(total, more)| *total += more);
                }
            }
        }
        let accepted = moments
            .into_iter()
            .filter(|&((state, above), _)| above == 0 && self.is_accepting(state));
        Ok(accepted.filter_map(|(_, mut own)| own.pop()).sum())
    }
}

/// The moments of some tuples after each has gained these digits in a place of this weight. There is a
/// moment for each choice of exponents up to the given ones, and the first exponent changes fastest.
fn shifted(
    moments: &[BigUint],
    exponents: &[u32],
    digits: &[u8],
    weight: &BigUint,
) -> Vec<BigUint> {
    let (mut moments, mut stride) = (moments.to_vec(), 1);
    for (&most, &digit) in exponents.iter().zip(digits) {
        let gain = weight * digit;
        // By the binomial theorem, each moment takes from those with lower exponents.
        for place in (0..moments.len()).rev().filter(|_| digit > 0) {
            let exponent = (place / stride) as u32 % (most + 1);
            for drop in 1..=exponent {
                let more = &moments[place - drop as usize * stride]
                    * gain.pow(drop)
                    * binomial(exponent, drop);
                moments[place] += more;
            }
        }
        stride *= most as usize + 1;
    }
    moments
}
