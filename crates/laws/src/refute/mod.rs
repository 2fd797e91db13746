//! Looking for a position at which a user's claim is wrong.

mod examples;
mod tables;

use num_bigint::BigInt;
use sprague_core::{Error, Meter, Result};
use sprague_prover::{Claim, Theorem};
use sprague_rules::Position;

use crate::cases::Goal;
use examples::ExampleCheck;
use tables::TableCheck;

/// How far a claim has been compared with what can be computed.
pub trait Check {
    /// Goes on until the claim has held at `enough` positions, it has failed, or no more can be computed.
    fn extend(&mut self, enough: u64, meter: &Meter) -> Result<()>;

    /// The positions at which the claim is right, up to any counterexample.
    fn agreed(&self) -> u64;

    /// The smallest counterexample so far.
    fn counterexample(&self) -> Option<&Counterexample>;

    /// The side of the last table, if the positions are those of tables.
    fn side(&self) -> Option<u64> {
        None
    }

    /// Whether the claim is about Grundy values, and it has been seen that play can repeat.
    fn has_met_cycle(&self) -> bool;
}

/// The check that suits a claim. It stands before its first position.
pub fn check_of(goal: Goal, meter: &Meter) -> Result<Box<dyn Check>> {
    let claim = Claim::formula(goal.game, goal.formula, goal.quantity)?;
    // With a param of 0, play can often repeat. That spoils a table, but only some of the examples.
    let has_unknowns = goal.game.variables.iter().any(|variable| variable.is_param);
    Ok(if goal.game.is_natural() && goal.domain.text().is_none() && !has_unknowns {
        Box::new(TableCheck::new(goal.game, claim))
    } else {
        Box::new(ExampleCheck::new(goal, claim, meter)?)
    })
}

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
    /// It holds at every position that it is about.
    Proved(Theorem),
    /// It holds at each of the finitely many positions that it is about, which were all computed.
    Computed,
    /// It is wrong at a position.
    Refuted(Counterexample),
    /// Neither was shown, for this reason.
    Unproved(Error),
}
