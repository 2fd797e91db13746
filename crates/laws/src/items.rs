//! The law of a list whose items are independent games, from the law of one item.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Quantity, Result};
use sprague_prover::Independence;
use sprague_rules::{Field, Game, Position};

use crate::form::{Form, LawKind, Pattern, words_of};
use crate::guess::formula::Formula;
use crate::law::Law;
use crate::survey::Survey;

/// A game of one list, if its rules show that the items are independent.
pub fn independence(game: &Arc<Game>, meter: &Meter) -> Result<Option<Independence>> {
    if game.is_numeric() {
        return Ok(None);
    }
    Independence::of(game, &Survey::of(game).item_name, meter)
}

/// The position of the item's game for each item of a list, in their order.
pub fn items_of<'a>(
    independence: &Independence,
    whole: &'a Position,
) -> impl Iterator<Item = Position> + use<'a> {
    let list = independence.list();
    let items = if let Field::List(items) = &whole.0[list] { &items[..] } else { &[] };
    items.iter().map(move |&item| {
        let field = |(index, own): (usize, &Field)| {
            if index == list { Field::Number(item.into()) } else { own.clone() }
        };
        Position(whole.0.iter().enumerate().map(field).collect())
    })
}

impl Law {
    /// The law of a list that follows from this law of the Grundy values of one of its items.
    ///
    /// `None` if nothing was found, or only for some items.
    pub fn over_items(
        &self,
        independence: &Independence,
        quantity: Quantity,
    ) -> Result<Option<Self>> {
        let (Some(simplest), None) = (self.forms.first(), self.domain.text()) else {
            return Ok(None);
        };
        let game = independence.game();
        let list = &game.variables[independence.list()].name;
        let item = &self.game.variables[independence.list()].name;
        let mut law = Self::none(game, quantity, self.stop_reason.clone());
        if let (Some(text), false) = (self.expression(), game.hides_a_builtin) {
            let xor = if text == *item {
                format!("xor({list})")
            } else {
                format!("xor([{text} for {item} in {list}])")
            };
            let text = if quantity == Quantity::Outcome { xor + " == 0" } else { xor };
            law.forms.push(Arc::new(Formula::new(game, text, quantity)?));
        }
        if law.forms.is_empty() {
            let of_item = simplest.clone();
            law.forms.push(Arc::new(OverItems {
                independence: independence.clone(),
                quantity,
                of_item,
            }));
        }
        let status = if self.theorem.is_some() { "proved" } else { "not proved" };
        law.words
            .push(format!("each item {item} of {list} is a game of its own, as the rules show"));
        if simplest.formula().is_none() && self.formula().is_some() {
            law.words.push(format!("the value of one item has {} ({status})", simplest.name()));
        }
        law.words.extend(
            words_of(&self.forms, status).iter().map(|words| format!("for one item, {words}")),
        );
        law.theorem =
            self.theorem.as_ref().map(|own| independence.conclude(own, quantity)).transpose()?;
        law.checked = self.checked;
        Ok(Some(law))
    }
}

/// The xor of a law of one item that is no formula.
#[derive(Debug)]
struct OverItems {
    independence: Independence,
    quantity: Quantity,
    of_item: Arc<dyn Form>,
}

impl Form for OverItems {
    fn kind(&self) -> LawKind {
        self.of_item.kind()
    }

    fn sentence(&self) -> String {
        let whole = match self.quantity {
            Quantity::Grundy => "The value is the xor of the values of the items",
            _ => "The player to move loses when the values of the items xor to 0",
        };
        format!("{whole}. For one item: {}", self.of_item.sentence())
    }

    fn pattern(&self) -> Option<Pattern> {
        self.of_item.pattern()
    }

    fn name(&self) -> String {
        format!("the xor over the items of {}", self.of_item.name())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        let mut total = BigUint::ZERO;
        for item in items_of(&self.independence, position) {
            total ^= self.of_item.value(&item, meter)?;
        }
        Ok(if self.quantity == Quantity::Outcome { total.min(1u8.into()) } else { total })
    }
}
