//! Verdicts at scattered positions of a region of any size.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Error, Meter, Outcome, Quantity, Result};
use sprague_engine::{Region, Table, Verdict};
use sprague_laws::valuation::{LONGEST_SCAN, verdict};
use sprague_rules::{Game, Position};

use super::evidence::Evidence;
use super::methods::Found;

/// The verdicts of a region, from its table or from a law.
pub(crate) struct Lookup {
    pub(super) game: Arc<Game>,
    pub(super) region: Region,
    pub(super) source: Found<Table>,
}

impl Lookup {
    pub(crate) fn evidence(&self) -> Evidence {
        self.source.evidence()
    }

    /// Whether some position of the region is known to be a draw.
    pub(crate) fn has_draws(&self) -> bool {
        matches!(&self.source, Found::Computed(table) if table.summary().draws != BigInt::ZERO)
    }

    /// The outcome of a position of the region, and its Grundy value or its mover's total if it has one.
    pub(crate) fn at(
        &self,
        position: &Position,
        meter: &Meter,
    ) -> Result<(Outcome, Option<BigInt>)> {
        match &self.source {
            Found::Valuation(law) => {
                let value = law.value(position, meter)?;
                let outcome = verdict(&value, law.quantity()).outcome();
                Ok((outcome, (law.quantity() == Quantity::Grundy).then(|| value.into())))
            }
            Found::Computed(table) => match table.get(&self.place(position)) {
                Some(Verdict::Grundy(value)) => Ok((value.outcome(), Some(value.get().into()))),
                Some(Verdict::Score(score)) => Ok((score.outcome(), Some(score.first().into()))),
                Some(Verdict::Outcome(outcome)) => Ok((outcome, None)),
                None => Err(Error::input(format!(
                    "{} is outside the game",
                    self.game.describe(position)
                ))),
            },
        }
    }

    /// The least value of `variable`, from its own to the end of its range, at which `position` loses.
    /// Variables with defaults follow it. `None` if none is found soon.
    pub(crate) fn next_loss(
        &self,
        position: &Position,
        variable: usize,
        meter: &Meter,
    ) -> Option<BigInt> {
        let table = match &self.source {
            Found::Valuation(law) => {
                return law.next_loss(&self.region, position, variable, meter).ok()?;
            }
            Found::Computed(table) => table,
        };
        let axis = self.region.ranges().position(|(other, ..)| other == variable)?;
        let mut place = self.place(position);
        let start = place[axis];
        for step in 0..(table.lengths[axis] - start).min(LONGEST_SCAN + 1) {
            place[axis] = start + step;
            if table.get(&place).map(Verdict::outcome) == Some(Outcome::Loss) {
                return Some(position.0[variable].number()? + step);
            }
        }
        None
    }

    fn place(&self, position: &Position) -> Vec<u64> {
        self.region.offsets(position).filter_map(|offset| offset.to_u64()).collect()
    }
}
