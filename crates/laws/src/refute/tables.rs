//! Comparing a claim with ever larger tables, in search of the smallest position at which it is wrong.

use std::sync::Arc;

use sprague_core::{Meter, Result, Work};
use sprague_prover::Claim;
use sprague_rules::{Game, Position};

use super::{Check, Counterexample};
use crate::sample::{AFFORDABLE, Sample};

/// The work of computing a claim at one position, apart from the evaluator's.
const ROW_WORK: Work = 200;

/// How far a claim has been compared with tables.
pub(super) struct TableCheck {
    game: Arc<Game>,
    claim: Claim,
    sample: Option<Sample>,
    agreed: u64,
    has_met_cycle: bool,
    /// Whether a table has failed, so that no larger one is worth trying.
    has_failed: bool,
    counterexample: Option<Counterexample>,
}

impl TableCheck {
    pub(super) fn new(game: &Arc<Game>, claim: Claim) -> Self {
        Self {
            game: game.clone(),
            claim,
            sample: None,
            agreed: 0,
            has_met_cycle: false,
            has_failed: false,
            counterexample: None,
        }
    }

    fn is_settled(&self, enough: u64) -> bool {
        let Some(counterexample) = &self.counterexample else { return self.agreed >= enough };
        // Otherwise a position with a smaller sum could lie outside the cube.
        let key = counterexample.at.key().unwrap_or_default();
        key.iter().map(|number| number.unsigned_abs()).sum::<u64>() < self.side().unwrap_or(0) / 2
    }

    /// How many rows agree before the first that does not, and that one.
    fn compare(&self, sample: &Sample, meter: &Meter) -> Result<(u64, Option<Counterexample>)> {
        let mut read_claim = self.claim.reader(meter);
        for (agreed, row) in (0..).zip(sample.rows()) {
            meter.spend(ROW_WORK)?;
            let at = Position::of_numbers(row.key.iter().copied());
            let claimed = read_claim(&at)?;
            if claimed != sample.without_draws(row.value).into() {
                return Ok((
                    agreed,
                    Some(Counterexample { at, claimed, actual: row.value.into() }),
                ));
            }
        }
        Ok((sample.len() as u64, None))
    }
}

impl Check for TableCheck {
    fn agreed(&self) -> u64 {
        self.agreed
    }

    fn side(&self) -> Option<u64> {
        self.sample.as_ref().map(|sample| sample.side)
    }

    fn has_met_cycle(&self) -> bool {
        self.has_met_cycle
    }

    fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    fn extend(&mut self, enough: u64, meter: &Meter) -> Result<()> {
        while !self.has_failed
            && !self.is_settled(enough)
            && self.sample.as_ref().is_none_or(|last| last.next_work() <= AFFORDABLE)
            && let Some(side) = Sample::next_side(&self.game, self.sample.as_ref())
        {
            let sample =
                Sample::take(&self.game, self.claim.quantity(), side, self.sample.as_ref(), meter)
                    .inspect_err(|error| self.has_failed = error.stops_one_method())?;
            if sample.quantity != self.claim.quantity() {
                self.has_met_cycle = true;
                break;
            }
            (self.agreed, self.counterexample) = self.compare(&sample, meter)?;
            self.sample = Some(sample);
        }
        Ok(())
    }
}
