//! The state of a game between two moves, and what the rules say of it.

use std::time::Duration;

use sprague_core::wording::quoted;
use sprague_core::{Meter, Outcome, Result, Score};
use sprague_engine::Move;
use sprague_laws::Referee;
use sprague_rules::ir::Shape;
use sprague_rules::{Evaluator, Field, Game, Play, Position};

#[derive(Clone)]
pub(super) struct Board {
    pub(super) parts: Vec<Position>,
    /// Whether the user is to move.
    pub(super) yours: bool,
    /// What the player to move has gained, and the other.
    pub(super) totals: [i128; 2],
}

/// A game with its referee.
pub(super) struct Umpire<'g> {
    pub(super) game: &'g Game,
    pub(super) referee: Referee,
    /// The part of all zeros, if it is as good as nothing. People neither see nor type such leftovers.
    pub(super) blank: Option<Position>,
}

impl<'g> Umpire<'g> {
    pub(super) fn new(game: &'g Game) -> Self {
        // Play may never come there, so what the rules do at zero is worth no wait and no warning.
        let meter = &Meter::default().within(Duration::from_secs(1));
        let zeros = game.variables.iter().map(|variable| match variable.shape {
            Shape::Number => Field::Number(0.into()),
            Shape::List | Shape::Bag => Field::List(Vec::new()),
            Shape::Text => Field::Text(String::new()),
        });
        let referee = Referee::new(game.clone().into());
        let blank = Some(Position(zeros.collect())).filter(|blank| {
            game.why_not_a_position(blank, &mut Evaluator::new(game, meter)) == Ok(None)
                && referee.ending(blank, meter) == Ok(None)
                && referee.choices(blank, 0, meter).is_ok_and(|choices| choices.whole)
        });
        Self { game, referee: Referee::new(game.clone().into()), blank }
    }

    /// At most `most` moves, and whether there are no others.
    pub(super) fn moves(
        &self,
        parts: &[Position],
        most: usize,
        meter: &Meter,
    ) -> Result<(Vec<Move<Position>>, bool)> {
        let mut moves = Vec::new();
        for (part, position) in parts.iter().enumerate() {
            let choices = self.referee.choices(position, most - moves.len(), meter)?;
            moves.extend(choices.moves.into_iter().map(|(gain, to)| Move {
                part,
                to,
                gain,
                length: None,
            }));
            if !choices.whole {
                return Ok((moves, false));
            }
        }
        Ok((moves, true))
    }

    /// If the game is over, the result for the player to move, and the reason.
    pub(super) fn result(&self, board: &Board, meter: &Meter) -> Result<Option<(Outcome, String)>> {
        let endings = board.parts.iter().map(|part| self.referee.ending(part, meter));
        if let Some(first) = endings.collect::<Result<Vec<_>>>()?.into_iter().flatten().min() {
            let ending = &self.game.endings[first];
            let condition = quoted(self.game.source.at(ending.condition.span));
            return Ok(Some((ending.outcome, format!("The ending condition {condition} holds"))));
        }
        if !self.moves(&board.parts, 0, meter)?.1 {
            return Ok(None);
        }
        let stuck = if board.yours { "You have no move" } else { "sprague has no move" };
        Ok(Some(match self.game.play {
            Play::Scoring => (board.outcome_with(Score::default()), "No move is left".into()),
            Play::Misere => (Outcome::Win, format!("{stuck}, and play is misère")),
            _ => (Outcome::Loss, stuck.into()),
        }))
    }

    pub(super) fn after(&self, board: &Board, made: &Move<Position>) -> Board {
        let (mut parts, [mover, other]) = (board.parts.clone(), board.totals);
        let is_kept = |part: &&Position| !self.game.splits() || Some(*part) != self.blank.as_ref();
        parts.splice(made.part..=made.part, made.to.iter().filter(is_kept).cloned());
        Board { parts, yours: !board.yours, totals: [other, mover + i128::from(made.gain)] }
    }
}

impl Board {
    /// The final totals, with what is still to be gained.
    pub(super) fn totals_with(&self, rest: Score) -> [i128; 2] {
        [self.totals[0] + i128::from(rest.first()), self.totals[1] + i128::from(rest.second())]
    }

    /// The result of a scoring game, for the player to move.
    pub(super) fn outcome_with(&self, rest: Score) -> Outcome {
        let [mover, other] = self.totals_with(rest);
        Score::new((mover - other).signum() as i64, 0).outcome()
    }
}
