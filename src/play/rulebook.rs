//! What the rules say of a board: its moves, what they leave, and whether the game is over.

use std::fmt;

use sprague_core::wording::quoted;
use sprague_core::{Meter, Work};
use sprague_engine as engine;
use sprague_laws::Referee;
use sprague_rules::ir::Ending;
use sprague_rules::{Evaluator, Field, Play, Position};

use super::board::{Board, GameOver, Player};
use crate::report::solution::describe_move;
use crate::{Game, Outcome, Result, Score};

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

/// A game's rules, as they apply to a whole sum.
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

    /// Lists at most `most` moves. It does not look at the ending conditions.
    pub(super) fn moves(
        &self,
        parts: &[Position],
        most: usize,
        meter: &Meter,
    ) -> Result<FirstMoves> {
        let mut moves = Vec::new();
        for (part, position) in parts.iter().enumerate() {
            let choices = self.referee.choices(position, most - moves.len(), meter)?;
            for (gain, to) in choices.moves {
                moves.push(Move { part, to, gain, length: None });
            }
            if !choices.whole {
                return Ok(FirstMoves { moves, is_complete: false });
            }
        }
        Ok(FirstMoves { moves, is_complete: true })
    }

    /// Lists the first moves in one of the `parts`, to compare a typed move with.
    pub(super) fn moves_of(
        &self,
        parts: &[Position],
        part: usize,
        meter: &Meter,
    ) -> Result<FirstMoves> {
        let mut first = self.moves(&parts[part..=part], MOVES_SEARCHED, meter)?;
        for each in &mut first.moves {
            each.part = part;
        }
        Ok(first)
    }

    /// The first ending condition, in the order of the rules, that holds at any part.
    pub(super) fn ending(&self, parts: &[Position], meter: &Meter) -> Result<Option<&Ending>> {
        let mut holding = Vec::new();
        for part in parts {
            holding.extend(self.referee.ending(part, meter)?);
        }
        Ok(holding.into_iter().min().map(|first| &self.game.0.endings[first]))
    }

    /// How the game has ended, if it has.
    pub(super) fn result(&self, board: &Board, meter: &Meter) -> Result<Option<GameOver>> {
        if let Some(ending) = self.ending(&board.parts, meter)? {
            let condition = quoted(self.game.0.source.at(ending.condition.span));
            let reason = format!("The ending condition {condition} holds");
            return Ok(Some(GameOver::new(board.mover, ending.outcome, reason)));
        }
        // A list of no moves is complete only if there are none.
        if !self.moves(&board.parts, 0, meter)?.is_complete {
            return Ok(None);
        }
        let stuck = match board.mover {
            Player::User => "You have no move",
            Player::Computer => "sprague has no move",
        };
        let (outcome, reason) = match self.game.0.play {
            Play::Scoring => match self.payoff(board, meter)? {
                0 => (board.final_outcome(Score::default()), "No move is left".into()),
                payoff => {
                    let (own, other) = board.final_totals(Score::new(payoff, 0));
                    let reason =
                        format!("{stuck}, and the payoff of {payoff} makes it {own} to {other}");
                    (board.final_outcome(Score::new(payoff, 0)), reason)
                }
            },
            Play::Misere => (Outcome::Win, format!("{stuck}, and play is misère")),
            _ => (Outcome::Loss, stuck.into()),
        };
        Ok(Some(GameOver::new(board.mover, outcome, reason)))
    }

    /// What the player to move collects for having no move.
    fn payoff(&self, board: &Board, meter: &Meter) -> Result<i64> {
        let (game, [part]) = (&self.game.0, &board.parts[..]) else { return Ok(0) };
        if game.payoff.is_none() {
            return Ok(0);
        }
        let payoff = Evaluator::new(game, meter).payoff_at(&part.key()?);
        payoff.map_err(|fault| fault.at(&game.source, &game.describe(part)))
    }

    /// The board that a legal move leaves.
    pub(super) fn after(&self, board: &Board, made: &Move) -> Board {
        let mut parts = board.parts.to_vec();
        let kept = made.to.iter().filter(|part| !self.is_leftover(part));
        parts.splice(made.part..=made.part, kept.cloned());
        Board {
            parts: parts.into(),
            mover: board.mover.opponent(),
            mover_total: board.other_total,
            other_total: board.mover_total + i128::from(made.gain),
        }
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
