//! Answers for a game with variables that never change. Each value of those is a game of its own, a
//! *slice*, and may have a law though the whole has none.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_engine::{Region, Summary};
use sprague_rules::{FixedValues, Game, Narrowed, Position};

use super::interface::{Basis, MovesFound, Valuation};

/// A valuation of each slice that a question needs.
pub struct Slices {
    game: Arc<Game>,
    quantity: Quantity,
    /// They are kept by [`Game::fixed_values`]. There is at least one.
    slices: BTreeMap<FixedValues, (Narrowed, Arc<dyn Valuation>)>,
}

impl Slices {
    /// Puts together the valuations of some slices of `game`, each under its fixed values.
    pub fn new(
        game: &Arc<Game>,
        slices: BTreeMap<FixedValues, (Narrowed, Arc<dyn Valuation>)>,
    ) -> Self {
        assert!(!slices.is_empty());
        let has_values =
            slices.values().all(|(_, valuation)| valuation.quantity() == Quantity::Grundy);
        let quantity = if has_values { Quantity::Grundy } else { Quantity::Outcome };
        Self { game: game.clone(), quantity, slices }
    }

    fn valuations(&self) -> impl Iterator<Item = &dyn Valuation> {
        self.slices.values().map(|(_, valuation)| &**valuation)
    }

    /// The slice that a position is in, and the position within it.
    fn locate(&self, position: &Position) -> Result<(&Narrowed, &dyn Valuation, Position)> {
        let missing =
            || Error::out_of_reach(format!("no law is known at {}", self.game.describe(position)));
        let fixed = self.game.fixed_values(position).ok_or_else(missing)?;
        let (narrowed, valuation) = self.slices.get(&fixed).ok_or_else(missing)?;
        Ok((narrowed, &**valuation, narrowed.narrow(position).ok_or_else(missing)?))
    }
}

impl Valuation for Slices {
    fn game(&self) -> &Arc<Game> {
        &self.game
    }

    fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// The whole is conjectured if any slice is. Otherwise it is proved if any slice needed a theorem.
    fn basis(&self) -> Basis {
        let reliance = |basis: &Basis| match basis {
            Basis::Computed => 0,
            Basis::Proved(_) => 1,
            Basis::Conjectured => 2,
        };
        self.valuations().map(Valuation::basis).max_by_key(reliance).unwrap_or(Basis::Computed)
    }

    fn method(&self) -> String {
        let is_conjectured =
            |valuation: &&dyn Valuation| matches!(valuation.basis(), Basis::Conjectured);
        let example = self.valuations().find(is_conjectured).or(self.valuations().last());
        let example = example.map(Valuation::method).unwrap_or_default();
        match self.slices.len() {
            1 => example,
            count => format!(
                "a law or table for each of {count} values of what never changes, such as {example}"
            ),
        }
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        let (_, valuation, position) = self.locate(position)?;
        let value = valuation.value(&position, meter)?;
        let must_be_outcome =
            valuation.quantity() == Quantity::Grundy && self.quantity == Quantity::Outcome;
        Ok(if must_be_outcome { value.min(1u8.into()) } else { value })
    }

    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let (narrowed, valuation, part) = self.locate(part)?;
        let mut found = valuation.moves_to(&part, target, listed, meter)?;
        for part in found.moves.iter_mut().flatten() {
            *part = narrowed.widen(part.clone());
        }
        Ok(found)
    }

    fn summary(
        &self,
        region: &Region,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<Summary>> {
        let mut whole = Summary::default();
        let mut largest_values = Vec::new();
        for (narrowed, valuation) in self.slices.values() {
            let within = Region(narrowed.drop_fixed(region.0.clone()));
            let Some(summary) = valuation.summary(&within, quantity, meter)? else {
                return Ok(None);
            };
            if summary != Summary::default() {
                whole.wins += summary.wins;
                whole.losses += summary.losses;
                whole.draws += summary.draws;
                largest_values.push(summary.largest);
                // Every slice ends at the same corner, so the last of them has the region's last position.
                whole.last = summary.last;
            }
        }
        let all_known: Option<Vec<BigInt>> = largest_values.into_iter().collect();
        whole.largest = all_known.into_iter().flatten().max();
        Ok(Some(whole))
    }

    fn next_loss(
        &self,
        region: &Region,
        position: &Position,
        variable: usize,
        meter: &Meter,
    ) -> Result<Option<BigInt>> {
        let (narrowed, valuation, within) = self.locate(position)?;
        let free_variables = narrowed.drop_fixed((0..position.0.len()).collect());
        let Some(variable) = free_variables.iter().position(|&free| free == variable) else {
            return Ok(None);
        };
        valuation.next_loss(
            &Region(narrowed.drop_fixed(region.0.clone())),
            &within,
            variable,
            meter,
        )
    }
}
