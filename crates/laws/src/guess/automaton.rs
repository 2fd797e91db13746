//! Automata over digits, as laws and as guesses.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_prover::{Claim, Coding, Relation};
use sprague_rules::{Game, Position};

use super::guesser::Guesser;
use super::readings::Readings;
use super::state_merging::learn;
use crate::form::{Form, LawKind, READING_WORK};
use crate::sample::{LOSS, Sample, USUAL_LENGTH};

/// No value in a table takes more places than this.
const LONGEST_VALUE: usize = 64;
/// The work of running an automaton on one row of a sample, whose digits are known.
const RUN_WORK: Work = 30;
/// The work of writing one small number in digits.
const DIGITS_WORK: Work = 100;
/// The work of finding one position's value, whose digits the run must guess.
const VALUE_WORK: Work = 2000;

impl LawKind {
    /// A finite automaton reads the digits of a position.
    pub const AUTOMATON: Self = Self("automaton");
}

/// A law that an automaton states.
#[derive(Debug)]
pub(crate) struct Automaton(pub(crate) Relation);

impl Form for Automaton {
    fn kind(&self) -> LawKind {
        LawKind::AUTOMATON
    }

    fn sentence(&self) -> String {
        let dfa = &self.0.dfa;
        format!(
            "An automaton of {} states over {} digits; --dot FILE draws it.",
            dfa.states(),
            dfa.numeration
        )
    }

    fn name(&self) -> String {
        format!(
            "an automaton of {} states over {} digits",
            self.0.dfa.states(),
            self.0.dfa.numeration
        )
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        Ok(self.0.value(&position.naturals().unwrap_or_default()))
    }

    fn reading_work(&self) -> Work {
        if self.0.coding == Coding::Loses { READING_WORK } else { VALUE_WORK }
    }

    fn claim(&self, game: &Arc<Game>, _: Quantity, meter: &Meter) -> Result<Claim> {
        Claim::automaton(game, &self.0, meter)
    }

    fn fits(&self, sample: &Sample, meter: &Meter) -> Result<bool> {
        if !accepts_the_rows(&self.0, sample, meter)? {
            return Ok(false);
        }
        if self.0.coding == Coding::Loses {
            return Ok(true);
        }
        // It must also accept no other value. One that is longer than any in a table is left to the prover.
        let numeration = self.0.dfa.numeration;
        let places =
            numeration.digits(&sample.side.into()).len() + self.0.dfa.states().min(LONGEST_VALUE);
        let lasts = (0..sample.variables() as usize).map(|each| (sample.length(each) - 1).into());
        let bounds: Vec<BigUint> = lasts.chain(numeration.weights().nth(places)).collect();
        Ok(self.0.dfa.count_up_to(&bounds, meter)? == sample.len().into())
    }

    fn relation(&self) -> Option<&Relation> {
        Some(&self.0)
    }
}

/// Whether an automaton accepts each row with its value. For outcomes, it must accept only the losses.
fn accepts_the_rows(relation: &Relation, sample: &Sample, meter: &Meter) -> Result<bool> {
    let (dfa, numeration) = (&relation.dfa, relation.dfa.numeration);
    // The many small numbers of a table with several variables are written in digits only once.
    let mut known: Vec<Vec<u8>> = Vec::new();
    if sample.variables() > 1 {
        meter.spend(DIGITS_WORK * sample.side)?;
        known.extend((0..sample.side).map(|number| numeration.digits(&number.into())));
    }
    let mut letters = Vec::new();
    for row in sample.rows() {
        letters.clear();
        let mut weight = 1;
        let mut add_track = |digits: &[u8]| {
            letters.resize(letters.len().max(digits.len()), 0);
            for (letter, &digit) in letters.iter_mut().zip(digits) {
                *letter += weight * usize::from(digit);
            }
            weight *= numeration.base();
        };
        let mut work = RUN_WORK;
        for &number in row.key {
            if let Some(digits) = known.get(number as usize) {
                add_track(digits);
            } else {
                add_track(&numeration.digits(&number.unsigned_abs().into()));
                work += DIGITS_WORK;
            }
        }
        if relation.coding != Coding::Loses {
            add_track(&numeration.digits(&relation.encode(&row.value.into())));
            work += DIGITS_WORK;
        }
        meter.spend(work)?;
        let end = letters.iter().fold(0, |state, &letter| dfa.row(state)[letter] as usize);
        if dfa.is_accepting(end) != (relation.coding != Coding::Loses || row.value == LOSS) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Learns an automaton in each numeration that may suit the game.
#[derive(Default)]
pub(super) struct AutomatonGuesser {
    readings: Option<Readings>,
}

impl Guesser for AutomatonGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        if sample.side > USUAL_LENGTH || sample.len() == 0 {
            return Ok(Vec::new());
        }
        let readings = match &mut self.readings {
            Some(readings) => readings,
            unknown => unknown.insert(Readings::of(game, meter)?),
        };
        let mut offers: Vec<Arc<dyn Form>> = Vec::new();
        for (numeration, coding) in readings.for_sample(sample) {
            if let Some(automaton) = learn(sample, numeration, coding, meter)?.map(Automaton)
                && automaton.fits(sample, meter)?
            {
                offers.push(Arc::new(automaton));
            }
        }
        Ok(offers)
    }

    fn needs_every_sample(&self) -> bool {
        true
    }

    fn is_hasty(&self) -> bool {
        true
    }
}
