//! The ways to read a table as digits that are worth trying for a game.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sprague_automata::{Formula, MOST_LETTERS, Numeration};
use sprague_core::{Meter, Quantity, Result};
use sprague_prover::{Coding, Model, express, numerations};
use sprague_rules::Game;

use crate::sample::Sample;

/// The recurrences `[a, b]` are tried up to this `a`, and those of the form `[a, 1]` a little further.
const LARGEST_COEFFICIENT: u8 = 5;
const LARGEST_OSTROWSKI_COEFFICIENT: u8 = 9;
/// The many recurrences are tried only on so many losses. Fewer fit them by chance, and their known laws
/// are all of rare losses.
const LOSSES_FOR_RECURRENCES: RangeInclusive<usize> = 10..=1 << 14;
/// A smaller table has too few of their places.
const LEAST_SIDE_FOR_RECURRENCES: u64 = 64;
/// At most this many bases are taken from the factors in the rules, which are sought in this many formulas.
const MOST_BASES: usize = 4;
const MOST_FORMULAS: usize = 10_000;

/// The numerations for one game.
pub(super) struct Readings {
    /// Binary, Zeckendorf, ternary, and the bases that the rules suggest.
    usual: Vec<Numeration>,
    /// The other recurrences, if a law in them could be proved.
    recurrences: Vec<Numeration>,
}

impl Readings {
    pub(super) fn of(game: &Game, meter: &Meter) -> Result<Self> {
        let mut usual = vec![Numeration::BINARY, Numeration::ZECKENDORF, Numeration::TERNARY];
        let mut suggested = numerations(game, None, meter)?;
        let mut recurrences = Vec::new();
        match express(game, meter) {
            Ok(model) => {
                let factors = factors(&model);
                // Where a player chooses a divisor, two moves can always be made to divide by the
                // least times the largest.
                let least = factors.iter().find(|&&factor| factor > 1);
                let round = least.zip(factors.last()).and_then(|(a, b)| a.checked_mul(*b));
                let bases = round.into_iter().chain(factors).filter_map(Numeration::of_root);
                suggested.extend(bases.filter(|base| !usual.contains(base)).take(MOST_BASES));
                // Rules that Tribonacci digits can express are plain arithmetic, which any digits can.
                if game.variables.len() > 1
                    && Model::new(game, Numeration::TRIBONACCI, meter).is_ok()
                {
                    recurrences = all_recurrences();
                }
            }
            Err(error) if error.is_about_budget() => return Err(error),
            Err(_) => {}
        }
        meter.check_all()?;
        // A proof reads the digits of a position beside those of an option.
        let can_be_proved = |numeration: &Numeration| {
            let letters = numeration.base().checked_pow(2 * game.variables.len() as u32);
            letters.is_some_and(|letters| letters <= MOST_LETTERS)
        };
        for numeration in suggested.into_iter().filter(can_be_proved) {
            if !usual.contains(&numeration) {
                usual.push(numeration);
            }
        }
        recurrences.retain(can_be_proved);
        Ok(Self { usual, recurrences })
    }

    /// Those for one sample, in the order in which they are worth trying.
    pub(super) fn for_sample(&self, sample: &Sample) -> Vec<(Numeration, Coding)> {
        let with = |coding| move |&numeration: &Numeration| (numeration, coding);
        if sample.quantity == Quantity::Grundy {
            let mut readings: Vec<_> = self.usual.iter().map(with(Coding::Value)).collect();
            readings.insert(1, (Numeration::BINARY, Coding::Power));
            return readings;
        }
        let mut readings: Vec<_> = self.usual.iter().map(with(Coding::Loses)).collect();
        if LOSSES_FOR_RECURRENCES.contains(&sample.losses())
            && sample.side >= LEAST_SIDE_FOR_RECURRENCES
        {
            readings.extend(self.recurrences.iter().map(with(Coding::Loses)));
        }
        readings
    }
}

/// Tribonacci, and the recurrences of two terms other than Zeckendorf's, from the fewest digits up.
fn all_recurrences() -> Vec<Numeration> {
    let mut recurrences = vec![Numeration::TRIBONACCI];
    for first in 2..=LARGEST_OSTROWSKI_COEFFICIENT {
        let largest_second = if first <= LARGEST_COEFFICIENT { first } else { 1 };
        let seconds = 1..=largest_second;
        recurrences
            .extend(seconds.filter_map(|second| Numeration::of_recurrence(&[first, second])));
    }
    recurrences
}

/// The sizes of the factors by which the moves multiply or divide.
fn factors(model: &Model) -> BTreeSet<u64> {
    let mut formulas: Vec<&Formula> =
        model.moves.iter().flat_map(|each| &each.conditions).collect();
    let mut factors = BTreeSet::new();
    for _ in 0..MOST_FORMULAS {
        match formulas.pop() {
            Some(Formula::Zero(form) | Formula::Natural(form)) => {
                factors.extend(form.terms.values().map(|factor| factor.unsigned_abs() as u64));
            }
            Some(Formula::All(all) | Formula::Any(all) | Formula::Exists(_, all)) => {
                formulas.extend(all);
            }
            Some(Formula::Not(inner)) => formulas.push(inner),
            Some(Formula::Shared(shared)) => formulas.push(shared.formula()),
            Some(Formula::Accepts(..)) => {}
            None => break,
        }
    }
    factors
}
