//! What is asked about a sum of parts, and what is answered.

use num_bigint::BigUint;
use sprague_core::Outcome;

use crate::fold::Verdict;

/// How much is wanted from a solver.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Whether the Grundy value may be left out, if that is quicker.
    pub outcome_only: bool,
    /// The most moves to list.
    pub listed: usize,
    /// Whether every move needs its length, which takes retrograde analysis. A lost position then
    /// lists its moves too.
    pub lengths: bool,
}

impl Query {
    /// Whether more is wanted than who wins.
    pub fn wants_moves(self) -> bool {
        self.listed > 0 || !self.outcome_only
    }
}

impl Default for Query {
    fn default() -> Self {
        Self { outcome_only: false, listed: 20, lengths: false }
    }
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P> {
    /// Which part it is made in, counted from 0.
    pub part: usize,
    /// What that part becomes.
    pub to: Vec<P>,
    /// What the mover collects.
    pub gain: i64,
    /// In a game with cycles, the moves left after this one, unless it is a draw.
    pub length: Option<u64>,
}

/// What is known of a sum of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<P> {
    /// The verdict of the whole.
    pub verdict: Verdict,
    /// Each part's Grundy value, where they add. If their xor passes 64 bits, the verdict is only a win.
    pub values: Vec<BigUint>,
    /// In a game with cycles, the moves left when the winner hurries and the loser stalls.
    pub length: Option<u64>,
    /// The first of the winning moves: the drawing ones in a draw, the best ones in a scoring game.
    pub moves: Vec<Move<P>>,
    /// How many such moves there are, if that is within reach.
    pub move_count: Option<u64>,
    /// How this was decided.
    pub method: String,
}

impl<P> Solution<P> {
    /// The Grundy value of the whole, of any size.
    pub fn grundy(&self) -> Option<BigUint> {
        let xor = self.values.iter().cloned().reduce(|xor, value| xor ^ value);
        xor.or_else(|| self.verdict.grundy().map(|value| value.get().into()))
    }

    /// Whether the solver met a cycle, as a length or a draw shows. Not for a scoring game.
    pub fn can_repeat(&self) -> bool {
        self.length.is_some() || self.verdict.outcome() == Outcome::Draw
    }

    /// The same, with each position converted.
    pub fn map<Q>(self, convert: impl Fn(P) -> Q) -> Solution<Q> {
        let Self { verdict, values, length, moves, move_count, method } = self;
        let moves = moves.into_iter().map(|Move { part, to, gain, length }| Move {
            part,
            to: to.into_iter().map(&convert).collect(),
            gain,
            length,
        });
        Solution { verdict, values, length, moves: moves.collect(), move_count, method }
    }
}
