//! Answers from a law that is not proved, which the user has chosen to trust.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::wording::counted;
use sprague_core::{Meter, Quantity, Result};
use sprague_rules::{Game, Position};

use super::interface::{Basis, Valuation};
use crate::form::Form;

/// A guess of any kind, as a valuation.
pub struct Conjecture {
    game: Arc<Game>,
    quantity: Quantity,
    form: Arc<dyn Form>,
    /// How many positions it is known to fit.
    checked: u64,
}

impl Conjecture {
    pub(crate) fn new(
        game: &Arc<Game>,
        quantity: Quantity,
        form: Arc<dyn Form>,
        checked: u64,
    ) -> Self {
        Self { game: game.clone(), quantity, form, checked }
    }
}

impl Valuation for Conjecture {
    fn game(&self) -> &Arc<Game> {
        &self.game
    }

    fn quantity(&self) -> Quantity {
        self.quantity
    }

    fn basis(&self) -> Basis {
        Basis::Conjectured
    }

    fn method(&self) -> String {
        let checked =
            counted(self.checked, if self.game.variables.len() == 1 { "heap" } else { "position" });
        format!("a conjecture, not a proof: {}, checked for {checked}", self.form.name())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        self.form.value(position, meter)
    }
}
