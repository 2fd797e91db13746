//! Formulas in the rule language, for a value or for the condition under which a position loses.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_prover::Claim;
use sprague_rules::{Game, Position};

use super::guesser::Guesser;
use crate::fit::{Cost, Effort, Fitter, Operations, Phrase, Target, Vocabulary};
use crate::form::{Form, LawKind};
use crate::sample::Sample;
use crate::survey::Survey;

/// A formula must fit at least this many positions to mean anything.
const FEWEST_ROWS: usize = 32;
/// A dearer formula would say little more than its table does.
pub(crate) const DEAREST_GUESS: Cost = 48;

impl LawKind {
    /// A formula gives the value, or the condition for a loss.
    pub const FORMULA: Self = Self("formula");
}

/// A law that an expression states.
#[derive(Debug)]
pub(crate) struct Formula {
    text: String,
    /// What the text means, if words are clearer than it is.
    words: Option<String>,
    claim: Claim,
}

impl Formula {
    pub(crate) fn new(game: &Arc<Game>, text: String, quantity: Quantity) -> Result<Self> {
        Ok(Self { claim: Claim::formula(game, &text, quantity)?, text, words: None })
    }

    pub(crate) fn of_phrase(game: &Arc<Game>, phrase: Phrase, quantity: Quantity) -> Result<Self> {
        let words = (!phrase.is_plain()).then_some(phrase.words);
        Ok(Self { words, ..Self::new(game, phrase.text, quantity)? })
    }
}

impl Form for Formula {
    fn kind(&self) -> LawKind {
        LawKind::FORMULA
    }

    fn sentence(&self) -> String {
        match self.claim.quantity() {
            Quantity::Grundy => format!("The value is {}", self.text),
            _ => format!("The player to move loses when {}", self.text),
        }
    }

    fn name(&self) -> String {
        match self.claim.quantity() {
            Quantity::Grundy => format!("the formula {}", self.text),
            _ => format!("a loss when {}", self.text),
        }
    }

    fn words(&self) -> Option<String> {
        let words = self.words.as_ref()?;
        Some(match self.claim.quantity() {
            Quantity::Grundy => format!("the value is {words}"),
            _ => format!("a position loses when {words}"),
        })
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        match self.claim.reader(meter)(position) {
            Ok(value) => value
                .to_biguint()
                .ok_or_else(|| Error::out_of_reach("the formula is negative here")),
            Err(error) if error.is_about_budget() => Err(error),
            Err(error) => {
                Err(Error::out_of_reach(format!("the formula has no value here: {error}")))
            }
        }
    }

    fn formula(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn claim(&self, _: &Arc<Game>, _: Quantity, _: &Meter) -> Result<Claim> {
        Ok(self.claim.clone())
    }
}

/// What a formula for this quantity must give.
pub(crate) fn target_of(quantity: Quantity) -> Target {
    if quantity == Quantity::Outcome { Target::Truth } else { Target::Number }
}

pub(super) struct FormulaGuesser {
    is_thorough: bool,
    operations: Operations,
    /// Whether a whole search has found nothing. No larger sample can then have a short formula either.
    is_exhausted: bool,
}

impl FormulaGuesser {
    pub(super) const QUICK: Self =
        Self { is_thorough: false, operations: Operations::All, is_exhausted: false };
    pub(super) const THOROUGH: Self = Self { is_thorough: true, ..Self::QUICK };
}

impl Guesser for FormulaGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        if self.is_exhausted || !says_enough(sample) {
            return Ok(Vec::new());
        }
        let target = target_of(sample.quantity);
        let wanted =
            |value: u32| if target == Target::Truth { (value == 0).into() } else { value.into() };
        let mut memory = meter.claim("the examples for a formula");
        let mut examples = Vec::new();
        memory.reserve(&mut examples, sample.len())?;
        examples.extend(sample.rows().map(|row| (row.key, wanted(row.value))));
        let vocabulary = &Vocabulary::new(game, &Survey::of(game), &[], self.operations, meter)?;
        let fitter = Fitter {
            game,
            vocabulary,
            target,
            effort: if self.is_thorough { Effort::THOROUGH } else { Effort::QUICK },
            most_cost: DEAREST_GUESS,
            largest_exception: Some(i64::MAX),
            meter,
        };
        let Some(found) = fitter.fit(&examples)? else {
            self.is_exhausted = true;
            return Ok(Vec::new());
        };
        Ok(vec![Arc::new(Formula::of_phrase(game, found.phrase, sample.quantity)?)])
    }

    fn is_last_resort(&self) -> bool {
        self.is_thorough
    }

    /// The shortest formula may be one that the prover cannot express.
    fn try_again(&mut self) -> bool {
        let has_another = self.operations == Operations::All;
        self.operations = Operations::Provable;
        has_another
    }
}

/// Whether a formula that fits this sample would say something.
fn says_enough(sample: &Sample) -> bool {
    let losses = sample.rows().filter(|row| row.value == 0).count();
    let others = sample.len() - losses;
    let has_both = losses > 0 && others > 0;
    has_both && sample.len() >= FEWEST_ROWS
        || sample.quantity == Quantity::Grundy && others >= FEWEST_ROWS
}
