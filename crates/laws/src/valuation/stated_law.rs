//! Answers from the statement of a law: a conjecture, or a formula that is proved in some domain.

use std::borrow::Cow;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::wording::counted;
use sprague_core::{Meter, Quantity, Result};
use sprague_engine::{Region, Summary, Verdict};
use sprague_prover::{Relation, Theorem};
use sprague_rules::{Game, Position};

use super::census::Census;
use super::interface::{Basis, Valuation};
use super::translation::Translation;
use crate::domain::Domain;
use crate::form::Form;
use crate::law::Law;

/// A law of any kind, as a valuation.
pub struct StatedLaw {
    game: Arc<Game>,
    quantity: Quantity,
    form: Arc<dyn Form>,
    /// Any statement of it in the rule language, and as an automaton.
    expression: Option<String>,
    relation: Option<Relation>,
    domain: Domain,
    theorem: Option<Theorem>,
    translation: Translation,
    /// How many positions it is known to fit.
    checked: u64,
}

impl StatedLaw {
    /// The valuation of `game` by a law of its translation. `None` if no law was found.
    pub fn new(law: &Law, game: &Arc<Game>, translation: Translation) -> Option<Self> {
        Some(Self {
            game: game.clone(),
            quantity: law.quantity,
            form: law.forms.first()?.clone(),
            expression: law.expression(),
            relation: law.relation().cloned(),
            domain: law.domain.clone(),
            theorem: law.theorem.clone(),
            translation,
            checked: law.checked,
        })
    }

    /// What it says, for people.
    fn statement(&self) -> String {
        match self.domain.text() {
            Some(domain) => format!("{}, given that {domain}", self.form.name()),
            None => self.form.name(),
        }
    }

    /// The position as the law takes it. It is an error if that is outside the law's domain.
    fn in_domain<'p>(&self, position: &'p Position, meter: &Meter) -> Result<Cow<'p, Position>> {
        let whole = self.translation.with_params(&self.game, position);
        self.domain.check_contains(&whole, meter)?;
        Ok(whole)
    }
}

impl Valuation for StatedLaw {
    fn game(&self) -> &Arc<Game> {
        &self.game
    }

    fn quantity(&self) -> Quantity {
        self.quantity
    }

    fn basis(&self) -> Basis {
        self.theorem.clone().map_or(Basis::Conjectured, Basis::Proved)
    }

    fn method(&self) -> String {
        if let Some(theorem) = &self.theorem {
            return format!("{}, proved by {}", self.statement(), theorem.argument());
        }
        let is_one_heap = self.game.variables.len() == 1 && self.game.is_numeric();
        let is_own = self.translation == Translation::default();
        let noun = if is_one_heap && is_own { "heap" } else { "position" };
        let checked = counted(self.checked, noun);
        format!("a conjecture, not a proof: {}, checked for {checked}", self.statement())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        self.form.value(&*self.in_domain(position, meter)?, meter)
    }

    fn verdict(&self, position: &Position, meter: &Meter) -> Result<Verdict> {
        self.form.verdict(&*self.in_domain(position, meter)?, self.quantity, meter)
    }

    fn summary(
        &self,
        region: &Region,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<Summary>> {
        match self.census(region, meter) {
            Err(error) if error.stops_one_method() => Ok(None),
            census => census?.map(|census| census.summary(quantity, meter)).transpose(),
        }
    }

    fn census(&self, region: &Region, meter: &Meter) -> Result<Option<Census>> {
        // An automaton of the losses would take a draw for a win.
        let is_plain = self.game.is_natural()
            && self.translation == Translation::default()
            && !self.form.has_draws();
        let mut census = None;
        if let Some(text) =
            self.expression.as_ref().filter(|_| is_plain && self.quantity != Quantity::Score)
        {
            census = Census::of_formula(&self.game, text, self.quantity, region, meter)?;
        }
        if let (None, Some(relation), true) = (&census, &self.relation, is_plain) {
            census = Census::of(&self.game, relation, region, meter)?;
        }
        match (census, self.domain.condition()) {
            (Some(all), Some((rules, domain)))
                if all.meeting(rules, domain, meter)?.count(meter)? != all.count(meter)? =>
            {
                Ok(None)
            }
            (census, _) => Ok(census),
        }
    }

    fn is_of_sums(&self) -> bool {
        self.translation.is_of_sums
    }

    fn can_list_moves(&self) -> bool {
        self.game.is_natural()
            && self.translation == Translation::default()
            && self.domain.text().is_none()
            && self.quantity != Quantity::Score
    }
}
