//! The law of a list whose items are independent games, from the law of one item.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Quantity, Result};
use sprague_prover::Independence;
use sprague_rules::{Field, Game, Position};

use crate::emit::{Returns, Signature, Writer};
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
            let of_item = self.clone();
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
    /// It has at least one form.
    of_item: Law,
}

impl OverItems {
    fn item_form(&self) -> &dyn Form {
        &*self.of_item.forms[0]
    }
}

impl Form for OverItems {
    fn kind(&self) -> LawKind {
        self.item_form().kind()
    }

    fn sentence(&self) -> String {
        let whole = match self.quantity {
            Quantity::Grundy => "The value is the xor of the values of the items",
            _ => "The player to move loses when the values of the items xor to 0",
        };
        format!("{whole}. For one item: {}", self.item_form().sentence())
    }

    fn pattern(&self) -> Option<Pattern> {
        self.item_form().pattern()
    }

    fn name(&self) -> String {
        format!("the xor over the items of {}", self.item_form().name())
    }

    fn emit(&self, _: &Law, writer: &mut Writer) -> Result<()> {
        let (list, variables) = (self.independence.list(), &self.of_item.game.variables);
        let comment = "The Grundy value of one item.";
        let signature = Signature {
            name: "grundy_of_item",
            comment,
            variables,
            result: Returns::Number,
            takes_all: true,
        };
        let of_item =
            writer.function(&signature, |writer| self.item_form().emit(&self.of_item, writer))?;
        let items = writer.variable(list);
        let total = writer.xor_over(&items, &variables[list].name, |writer, item| {
            writer.call(&of_item, |writer, index| {
                Ok(if index == list { item.clone() } else { writer.variable(index) })
            })
        })?;
        writer.give_value(total);
        Ok(())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        let mut total = BigUint::ZERO;
        for item in items_of(&self.independence, position) {
            total ^= self.of_item.value(&item, meter)?;
        }
        Ok(if self.quantity == Quantity::Outcome { total.min(1u8.into()) } else { total })
    }
}
