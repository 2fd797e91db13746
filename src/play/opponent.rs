//! Perfect play.

use num_bigint::BigInt;
use sprague_core::{Error, ErrorKind, Meter, Outcome, Result};
use sprague_engine::{Move, Query, Solution};
use sprague_laws::Solver;
use sprague_rules::{Field, Play, Position};

use super::board::{Board, Umpire};

/// How many moves that are equally good are compared, for one that hurries or stalls.
const COMPARED: usize = 40;

pub(super) struct Opponent<'g> {
    pub(super) solver: Solver<'g>,
    /// Once play is seen to be able to repeat, a winning move may go round for ever. From then on moves
    /// are chosen by their lengths, which fall at every turn.
    has_cycles: bool,
    /// The last position that was solved, since a table may take seconds to make again.
    last: Option<(Vec<Position>, Solution<Position>)>,
}

impl<'g> Opponent<'g> {
    pub(super) fn new(umpire: &Umpire<'g>) -> Self {
        Self { solver: Solver::new(umpire.game), has_cycles: false, last: None }
    }

    /// Notes whether `board` repeats one that came before it.
    pub(super) fn observe(&mut self, board: &Board, earlier: &[Board]) {
        if !self.has_cycles && earlier.iter().any(|other| other.parts == board.parts) {
            (self.has_cycles, self.last) = (true, None);
        }
    }

    /// Who wins, with some of the moves that keep it so.
    pub(super) fn solve(
        &mut self,
        parts: &[Position],
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        if let Some((_, solution)) = self.last.as_ref().filter(|(last, _)| last == parts) {
            return Ok(solution.clone());
        }
        let listed = if self.has_cycles { usize::MAX } else { COMPARED };
        let query = Query { outcome_only: true, listed, lengths: self.has_cycles };
        let solution = self.solver.solve(parts, query, meter)?;
        if solution.length.is_some() && !std::mem::replace(&mut self.has_cycles, true) {
            return self.solve(parts, meter);
        }
        self.last = Some((parts.to_vec(), solution.clone()));
        Ok(solution)
    }
}

/// A best move of a game that is not over. The winner hurries, and the loser stalls in hope of a slip.
pub(super) fn best_move(
    umpire: &Umpire,
    board: &Board,
    solution: Solution<Position>,
    meter: &Meter,
) -> Result<Move<Position>> {
    let parts = &board.parts;
    let goes_on = |each: &Move<Position>| {
        !matches!(umpire.result(&umpire.after(board, each), meter), Ok(Some(_)))
    };
    let rest = |each: &Move<Position>| {
        (each.length, each.to.iter().map(size).sum::<BigInt>() - size(&parts[each.part]))
    };
    let best = match solution.verdict.outcome() {
        _ if umpire.game.play == Play::Scoring => solution.moves.into_iter().next(),
        Outcome::Loss if solution.moves.is_empty() => {
            umpire.moves(parts, COMPARED, meter)?.0.into_iter().rev().max_by_key(rest)
        }
        Outcome::Loss => solution.moves.into_iter().max_by_key(rest),
        Outcome::Win if solution.length.is_none() => {
            solution.moves.into_iter().min_by_key(|each| (goes_on(each), rest(each)))
        }
        _ => solution.moves.into_iter().min_by_key(rest),
    };
    best.ok_or_else(|| {
        Error::new(ErrorKind::TimeLimit, "the winner is known, but no move was found in time")
    })
}

/// A guess at how long a part can last.
fn size(part: &Position) -> BigInt {
    let size = |field: &Field| match field {
        Field::Number(number) => number.magnitude().clone().into(),
        Field::List(items) => items.iter().map(|item| BigInt::from(item.unsigned_abs()) + 1).sum(),
        Field::Text(text) => BigInt::from(text.len()),
    };
    part.0.iter().map(size).sum()
}
