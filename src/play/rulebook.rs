//! What the rules of one game say of its parts.

use std::fmt;

use sprague_core::{Meter, Work};
use sprague_engine as engine;
use sprague_laws::Referee;
use sprague_rules::{Evaluator, Field, Position};

use crate::report::solution::describe_move;
use crate::{Game, Result};

/// Play may never come to the part of all zeros, so a look at it is worth only about a second.
const EMPTY_PART_WORK: Work = 1_000_000_000;
/// This many of a part's moves are searched for one that is typed in part, or nearly right.
const MOVES_SEARCHED: usize = 200;

pub(super) type Move = engine::Move<Position>;

/// The first moves from some parts, in the order of the rules.
pub(super) struct FirstMoves {
    pub(super) moves: Vec<Move>,
    /// Whether there are no others.
    pub(super) is_complete: bool,
}

/// A game's rules, as they apply to its parts of a sum.
pub(super) struct Rulebook {
    pub(super) game: Game,
    pub(super) referee: Referee,
    /// The part of all zeros, if it is as good as nothing. People neither see nor type such leftovers.
    pub(super) empty_part: Option<Position>,
}

impl Rulebook {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            referee: Referee::new(game.0.clone()),
            empty_part: empty_part(game),
        }
    }

    /// Lists at most `most` moves in one of the `parts`. It does not look at the ending conditions.
    pub(super) fn first_moves(
        &self,
        parts: &[Position],
        part: usize,
        most: usize,
        meter: &Meter,
    ) -> Result<FirstMoves> {
        let choices = self.referee.choices(&parts[part], most, meter)?;
        let moves =
            choices.moves.into_iter().map(|(gain, to)| Move { part, to, gain, length: None });
        Ok(FirstMoves { moves: moves.collect(), is_complete: choices.whole })
    }

    /// Lists the first moves in one of the `parts`, to compare a typed move with.
    pub(super) fn moves_of(
        &self,
        parts: &[Position],
        part: usize,
        meter: &Meter,
    ) -> Result<FirstMoves> {
        self.first_moves(parts, part, MOVES_SEARCHED, meter)
    }

    /// Whether `part` is left off the board. Where parts never split, an empty one keeps its place.
    pub(super) fn is_leftover(&self, part: &Position) -> bool {
        self.game.0.splits() && self.empty_part.as_ref() == Some(part)
    }

    pub(super) fn describe(&self, parts: &[Position], made: &Move) -> String {
        describe_move(self.game.0.play, parts, made)
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rulebook").field("empty_part", &self.empty_part).finish_non_exhaustive()
    }
}

/// The part of all zeros, if it is a position that has no move and does not end the game.
fn empty_part(game: &Game) -> Option<Position> {
    let zeros = game.0.variables.iter().map(|variable| Field::empty(variable.shape));
    let part = Position(zeros.collect());
    // This look has a meter and a referee of its own, so that the match hears none of its warnings
    // and remembers none of its failures.
    let meter = Meter::default();
    let referee = Referee::new(game.0.clone());
    let is_empty = meter.attempt(EMPTY_PART_WORK, || {
        Ok(game.0.why_not_a_position(&part, &mut Evaluator::new(&game.0, &meter))?.is_none()
            && referee.ending(&part, &meter)?.is_none()
            && referee.choices(&part, 0, &meter)?.whole)
    });
    if is_empty == Ok(Some(true)) { Some(part) } else { None }
}
