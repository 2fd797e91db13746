//! Short formulas in the rule language.

mod enumerate;
mod term;

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_prover::Claim;
use sprague_rules::{Game, Position};

use super::guesser::Guesser;
use crate::form::{Form, LawKind};
use crate::sample::Sample;
use term::Operations;

/// A formula must fit at least this many positions to mean anything.
const FEWEST_ROWS: usize = 32;

impl LawKind {
    /// A formula gives the value, or the condition for a loss.
    pub const FORMULA: Self = Self("formula");
}

/// A law that an expression states.
#[derive(Debug)]
pub(crate) struct Formula {
    text: String,
    claim: Claim,
}

impl Formula {
    pub(crate) fn new(game: &Arc<Game>, text: String, quantity: Quantity) -> Result<Self> {
        Ok(Self { claim: Claim::formula(game, &text, quantity)?, text })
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
        format!("the formula {}", self.text)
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

#[derive(Default)]
pub(super) struct FormulaGuesser {
    operations: Operations,
    /// Whether a whole search has found nothing. No larger sample can then have a short formula either.
    is_exhausted: bool,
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
        let Some(text) = enumerate::find(game, sample, self.operations, meter)? else {
            self.is_exhausted = true;
            return Ok(Vec::new());
        };
        // The rules may hide a function behind a name of their own, and the text then means nothing.
        match Formula::new(game, text, sample.quantity) {
            Ok(formula) => Ok(vec![Arc::new(formula)]),
            Err(_) => Ok(Vec::new()),
        }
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
