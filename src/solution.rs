use sprague_engine::{self as engine, Verdict};

use crate::{Evidence, Nimber, Outcome, Position, Score};

/// What is known of a position, for the player about to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) Verdict);

impl Value {
    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.0.outcome()
    }

    /// The Grundy value, if the game has them and this one was computed and fits in 64 bits.
    pub fn grundy(&self) -> Option<Nimber> {
        self.0.grundy()
    }

    /// Both players' totals, in a scoring game.
    pub fn score(&self) -> Option<Score> {
        self.0.score()
    }
}

/// Who wins a sum of parts, and how.
#[derive(Clone, Debug)]
pub struct Solution<P = Position> {
    value: Value,
    length: Option<u64>,
    moves: Vec<Move<P>>,
    move_count: Option<u64>,
    method: String,
    evidence: Evidence,
    warnings: Vec<String>,
}

impl<P> Solution<P> {
    pub(crate) fn new(
        solution: engine::Solution<P>,
        evidence: Evidence,
        warnings: Vec<String>,
    ) -> Self {
        let engine::Solution { verdict, length, moves, move_count, method, .. } = solution;
        Self {
            value: Value(verdict),
            length,
            moves: moves.into_iter().map(Move).collect(),
            move_count,
            method,
            evidence,
            warnings,
        }
    }

    /// The value of the whole sum.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// In a game with cycles, the moves left when the winner hurries and the loser stalls.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// The first winning moves, in the order of the rules: the drawing ones in a draw, and the best
    /// ones in a scoring game.
    pub fn moves(&self) -> &[Move<P>] {
        &self.moves
    }

    /// How many such moves there are in all, unless counting them was out of reach.
    pub fn move_count(&self) -> Option<u64> {
        self.move_count
    }

    /// How this was decided, for people. The wording may change.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// How sure the answer is.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// A move in a sum: one part is replaced by any number of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P = Position>(engine::Move<P>);

impl<P> Move<P> {
    /// Which part is replaced, counted from 0.
    pub fn part(&self) -> usize {
        self.0.part
    }

    /// What it is replaced by.
    pub fn to(&self) -> &[P] {
        &self.0.to
    }

    /// What the mover collects, in a scoring game.
    pub fn gain(&self) -> i64 {
        self.0.gain
    }
}
