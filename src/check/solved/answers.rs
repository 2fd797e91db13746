//! The right answer for one position at a time, within an allowance of work.

use num_bigint::BigInt;
use sprague_core::{Meter, Work};
use sprague_engine::{Move, Query, Solution};
use sprague_rules::Position;

use crate::{Analysis, Error, Evidence, Outcome, Quantity, Result};

/// This many winning moves are looked at for one that stays within the ranges.
const MOVES_LISTED: usize = 8;

#[derive(Clone)]
pub(super) struct Answer {
    pub(super) outcome: Outcome,
    /// The Grundy value or the mover's total, if it is wanted and play cannot repeat.
    pub(super) value: Option<BigInt>,
    pub(super) evidence: Evidence,
    /// The work that finding it took.
    pub(super) work: Work,
}

pub(super) struct Answers<'a> {
    pub(super) analysis: &'a mut Analysis,
    /// What the program is to print.
    pub(super) quantity: Quantity,
    pub(super) meter: &'a Meter,
}

impl Answers<'_> {
    pub(super) fn of(&mut self, parts: &[Position]) -> Result<Answer> {
        let before = self.meter.spent();
        let needs_value = self.quantity != Quantity::Outcome;
        // A sum's outcome nearly always comes with its value, and asking for that would also count moves.
        let outcome_only = !needs_value || parts.len() > 1;
        let (mut solution, mut evidence) = self.solve(parts, outcome_only, 0)?;
        if needs_value && outcome_only && self.lacks_value(&solution) {
            (solution, evidence) = self.solve(parts, false, 0)?;
        }
        if needs_value && self.lacks_value(&solution) {
            return Err(Error::out_of_reach(
                "only its outcome could be found, so check who wins, with --win and --loss",
            ));
        }
        let (outcome, value) = (solution.verdict.outcome(), self.value(&solution));
        Ok(Answer { outcome, value, evidence, work: self.meter.spent() - before })
    }

    /// The first winning moves, each of which leaves a loss.
    pub(super) fn winning_moves(&mut self, parts: &[Position]) -> Result<Vec<Move<Position>>> {
        Ok(self.solve(parts, true, MOVES_LISTED)?.0.moves)
    }

    fn solve(
        &mut self,
        parts: &[Position],
        outcome_only: bool,
        listed: usize,
    ) -> Result<(Solution<Position>, Evidence)> {
        let query = Query { outcome_only, listed, lengths: false };
        self.meter.aside(|| self.analysis.solve_sum(parts, query))
    }

    fn value(&self, solution: &Solution<Position>) -> Option<BigInt> {
        match self.quantity {
            Quantity::Grundy => solution.grundy().map(BigInt::from),
            Quantity::Score => solution.verdict.score().map(|score| score.first().into()),
            _ => None,
        }
    }

    /// Whether the position has a value that the solution does not give.
    fn lacks_value(&self, solution: &Solution<Position>) -> bool {
        let has_none = self.quantity == Quantity::Grundy && solution.can_repeat();
        self.value(solution).is_none() && !has_none
    }
}
