//! Perfect play.

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{Query, Solution};
use sprague_rules::{Field, Play, Position};

use super::board::Board;
use super::rulebook::Move;
use super::rulebooks::Rulebooks;
use crate::analysis::MixedSum;
use crate::{Error, ErrorKind, Evidence, MixedAnalysis, Outcome, Result};

/// This many moves that are equally good are compared, to find one that hurries or stalls.
const MOVES_COMPARED: usize = 40;

/// Solves the boards of one match.
#[derive(Debug)]
pub(super) struct Opponent {
    pub(super) analysis: MixedAnalysis,
    /// The evidence of the least sure answer so far.
    pub(super) evidence: Evidence,
    /// Once play is seen to be able to repeat, a winning move may go round for ever. From then on moves
    /// are chosen by their lengths, which fall at every turn.
    has_cycles: bool,
    /// The last position that was solved is kept, since a search may take seconds to do again.
    last_solved: Option<(Board, Solution<Position>)>,
}

impl Opponent {
    pub(super) fn new(analysis: MixedAnalysis) -> Self {
        Self { analysis, evidence: Evidence::Computed, has_cycles: false, last_solved: None }
    }

    /// Notes that play can repeat.
    pub(super) fn note_cycle(&mut self) {
        if !self.has_cycles {
            self.has_cycles = true;
            self.last_solved = None;
        }
    }

    /// Finds who wins, with some of the moves that keep it so.
    pub(super) fn solve(&mut self, board: &Board) -> Result<Solution<Position>> {
        if let Some((last_board, solution)) = &self.last_solved
            && last_board.has_parts_of(board)
        {
            return Ok(solution.clone());
        }
        let listed = if self.has_cycles { usize::MAX } else { MOVES_COMPARED };
        let query = Query { outcome_only: true, listed, lengths: self.has_cycles };
        let solution = self.ask(board, query)?;
        if solution.length.is_some() && !self.has_cycles {
            self.note_cycle();
            return self.solve(board);
        }
        // If the search for moves was cut short before it found one, the next step searches again.
        if !solution.moves.is_empty() || solution.move_count.is_some() {
            self.last_solved = Some((board.clone(), solution.clone()));
        }
        Ok(solution)
    }

    /// Finds each part's Grundy value, where the game has them.
    pub(super) fn solve_values(&mut self, board: &Board) -> Result<Solution<Position>> {
        self.ask(board, Query { outcome_only: false, listed: 0, lengths: false })
    }

    fn ask(&mut self, board: &Board, query: Query) -> Result<Solution<Position>> {
        let (solution, evidence) = self
            .analysis
            .solve_sum(MixedSum { games: &board.games, parts: &board.parts }, query)?;
        if self.evidence == Evidence::Computed || evidence == Evidence::Conjectured {
            self.evidence = evidence;
        }
        Ok(solution)
    }
}

/// Picks a best move in a game that is not over. The winner hurries, and the loser stalls in hope of a
/// mistake.
pub(super) fn best_move(
    rulebooks: &Rulebooks,
    board: &Board,
    solution: Solution<Position>,
    meter: &Meter,
) -> Result<Move> {
    let ends_game =
        |made: &Move| matches!(rulebooks.result(&rulebooks.after(board, made), meter), Ok(Some(_)));
    // The true length of the rest of the game decides if it is known, and otherwise a guess does.
    let play_left = |made: &Move| {
        let growth = made.to.iter().map(size).sum::<BigInt>() - size(&board.parts[made.part]);
        (made.length, growth)
    };
    let outcome = solution.verdict.outcome();
    let mut moves = solution.moves.into_iter();
    let best = if rulebooks.play() == Play::Scoring {
        moves.next()
    } else if outcome == Outcome::Loss && moves.len() == 0 {
        let legal = rulebooks.moves(board, MOVES_COMPARED, meter)?.moves;
        // Of equal moves `max_by_key` takes the last, so this takes the first in the rules.
        legal.into_iter().rev().max_by_key(play_left)
    } else if outcome == Outcome::Loss {
        moves.max_by_key(play_left)
    } else if outcome == Outcome::Win && solution.length.is_none() {
        moves.min_by_key(|made| (!ends_game(made), play_left(made)))
    } else {
        moves.min_by_key(play_left)
    };
    best.ok_or_else(|| no_move_found(meter))
}

/// Says why a position whose winner is known has no move to play.
fn no_move_found(meter: &Meter) -> Error {
    let message = "the winner is known, but no move was found";
    match meter.check() {
        Err(error) if error.kind() == ErrorKind::TimeLimit => {
            Error::new(ErrorKind::TimeLimit, format!("{message} in time"))
        }
        Err(error) => error.within(message),
        Ok(()) => Error::out_of_reach(message),
    }
}

/// A guess at how long a part can last.
fn size(part: &Position) -> BigInt {
    let size = |field: &Field| match field {
        Field::Number(number) => number.magnitude().clone().into(),
        Field::List(items) | Field::Tuples(_, items) => {
            items.iter().map(|item| BigInt::from(item.unsigned_abs()) + 1).sum()
        }
        Field::Text(text) => BigInt::from(text.len()),
    };
    part.0.iter().map(size).sum()
}
