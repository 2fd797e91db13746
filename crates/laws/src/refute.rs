//! Comparing a claim with ever larger tables, in search of the smallest position at which it is wrong.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_core::{Error, Meter, Result, Work};
use sprague_prover::{Claim, Theorem};
use sprague_rules::{Game, Position};

use crate::sample::{AFFORDABLE, Sample};

/// The work of computing a claim at one position, apart from the evaluator's.
const ROW_WORK: Work = 200;

/// A position at which a claim is wrong. An outcome is 0 for a loss, 1 for a win and 2 for a draw.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The position.
    pub at: Position,
    /// What the claim says there.
    pub claimed: BigInt,
    /// The truth.
    pub actual: BigInt,
}

/// Whether a claim is true.
#[derive(Clone, Debug)]
pub enum Settlement {
    /// It holds at every position.
    Proved(Theorem),
    /// It is wrong at a position.
    Refuted(Counterexample),
    /// Neither was shown, for this reason.
    Unproved(Error),
}

/// How far a claim has been compared with tables.
pub struct TableCheck {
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
    /// Stands before the first table.
    pub fn new(game: &Arc<Game>, claim: &Claim) -> Self {
        Self {
            game: game.clone(),
            claim: claim.clone(),
            sample: None,
            agreed: 0,
            has_met_cycle: false,
            has_failed: false,
            counterexample: None,
        }
    }

    /// The positions at which the claim agrees with the last table, up to any counterexample.
    pub fn agreed(&self) -> u64 {
        self.agreed
    }

    /// The side of the last table.
    pub fn side(&self) -> u64 {
        self.sample.as_ref().map_or(0, |sample| sample.side)
    }

    /// Whether the claim is about Grundy values, and a table has shown that play can repeat.
    pub fn has_met_cycle(&self) -> bool {
        self.has_met_cycle
    }

    /// The smallest counterexample in the tables so far.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// Goes on until the claim has held at `enough` positions, its smallest counterexample is known, or
    /// the next table would be too large.
    pub fn extend(&mut self, enough: u64, meter: &Meter) -> Result<()> {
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

    fn is_settled(&self, enough: u64) -> bool {
        let Some(counterexample) = &self.counterexample else { return self.agreed >= enough };
        // Otherwise a position with a smaller sum could lie outside the cube.
        let key = counterexample.at.key().unwrap_or_default();
        key.iter().map(|number| number.unsigned_abs()).sum::<u64>() < self.side() / 2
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
