//! What the rules say of a whole board, whose parts may be of different games: its moves, what they leave,
//! and whether the game is over.

use sprague_core::Meter;
use sprague_core::wording::quoted;
use sprague_rules::{Evaluator, Game, Play};

use super::board::{Board, GameOver, Player};
use super::rulebook::{FirstMoves, Move, Rulebook};
use crate::{Outcome, Result, Score};

/// Where endings of different games hold at once, the first of these counts.
const ENDINGS: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];

/// The rulebook of each game of a match. There is at least one, and they all end in the same way.
#[derive(Debug)]
pub(super) struct Rulebooks(pub(super) Vec<Rulebook>);

impl Rulebooks {
    pub(super) fn of(&self, board: &Board, part: usize) -> &Rulebook {
        &self.0[board.games[part]]
    }

    pub(super) fn play(&self) -> Play {
        self.0[0].game.0.play
    }

    /// Lists at most `most` moves. It does not look at the ending conditions.
    pub(super) fn moves(&self, board: &Board, most: usize, meter: &Meter) -> Result<FirstMoves> {
        let mut moves = Vec::new();
        for part in 0..board.parts.len() {
            let first =
                self.of(board, part).first_moves(&board.parts, part, most - moves.len(), meter)?;
            moves.extend(first.moves);
            if !first.is_complete {
                return Ok(FirstMoves { moves, is_complete: false });
            }
        }
        Ok(FirstMoves { moves, is_complete: true })
    }

    /// The game and the place in it of the ending condition that decides the board, if one holds at any part.
    /// In one game that is the first in the order of the rules.
    pub(super) fn ending(&self, board: &Board, meter: &Meter) -> Result<Option<(&Game, usize)>> {
        let mut holding: Vec<(&Game, usize)> = Vec::new();
        for (part, position) in board.parts.iter().enumerate() {
            let Rulebook { game, referee, .. } = self.of(board, part);
            holding.extend(referee.ending(position, meter)?.map(|place| (&*game.0, place)));
        }
        let is_of_one_game = board.games.iter().all(|&game| game == board.games[0]);
        let rank = |&(game, place): &(&Game, usize)| {
            let outcome = game.endings[place].outcome;
            if is_of_one_game {
                Some(place)
            } else {
                ENDINGS.iter().position(|&other| other == outcome)
            }
        };
        Ok(holding.into_iter().min_by_key(rank))
    }

    /// How the game has ended, if it has.
    pub(super) fn result(&self, board: &Board, meter: &Meter) -> Result<Option<GameOver>> {
        if let Some((game, place)) = self.ending(board, meter)? {
            let ending = &game.endings[place];
            let condition = quoted(game.source.at(ending.condition.span));
            let reason = format!("The ending condition {condition} holds");
            return Ok(Some(GameOver::new(board.mover, ending.outcome, reason)));
        }
        // A list of no moves is complete only if there are none.
        if !self.moves(board, 0, meter)?.is_complete {
            return Ok(None);
        }
        let stuck = match board.mover {
            Player::User => "You have no move",
            Player::Computer => "sprague has no move",
        };
        let (outcome, reason) = match self.play() {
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
        let [part] = &board.parts[..] else { return Ok(0) };
        let game = &self.of(board, 0).game.0;
        if game.payoff.is_none() {
            return Ok(0);
        }
        let payoff = Evaluator::new(game, meter).payoff_at(&part.key()?);
        payoff.map_err(|fault| fault.at(&game.source, &game.describe(part)))
    }

    /// The board that a legal move leaves.
    pub(super) fn after(&self, board: &Board, made: &Move) -> Board {
        let (mut parts, mut games) = (board.parts.to_vec(), board.games.to_vec());
        let kept = made.to.iter().filter(|part| !self.of(board, made.part).is_leftover(part));
        games.splice(made.part..=made.part, kept.clone().map(|_| board.games[made.part]));
        parts.splice(made.part..=made.part, kept.cloned());
        Board {
            parts: parts.into(),
            games: games.into(),
            mover: board.mover.opponent(),
            mover_total: board.other_total,
            other_total: board.mover_total + i128::from(made.gain),
        }
    }
}
