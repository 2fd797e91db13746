//! Moves, as a match hands them out.

use std::fmt;
use std::sync::Arc;

use sprague_rules as rules;

use super::board::Player;
use super::drawing::{LONGEST_SHOWN, numbered_columns};
use super::rulebook::Move;
use crate::report::solution::describe_move;
use crate::{Game, Outcome, Position};

/// A move that the rules allow from one board. It displays as `part 2: 4 → 2`, which can be typed back.
#[derive(Clone, Debug)]
pub struct LegalMove {
    /// The game of the part that is replaced, and the parts for which it was found legal.
    pub(super) game: Game,
    pub(super) parts: Arc<[rules::Position]>,
    pub(super) made: Move,
}

impl LegalMove {
    /// Which part is replaced, counted from 0.
    pub fn part(&self) -> usize {
        self.made.part
    }

    /// The game that it is a move of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The part that is replaced.
    pub fn from(&self) -> Position {
        Position(self.parts[self.made.part].clone())
    }

    /// What it is replaced by.
    pub fn to(&self) -> Vec<Position> {
        self.made.to.iter().cloned().map(Position).collect()
    }

    /// What the mover collects, in a scoring game.
    pub fn gain(&self) -> i64 {
        self.made.gain
    }

    /// The line that tells of this move in the record of a match: `You play 5 → 3`.
    pub fn announcement(&self, player: Player) -> String {
        let who = match player {
            Player::User => "You play",
            Player::Computer => "sprague plays",
        };
        let made = Move { length: None, ..self.made.clone() };
        format!("{who} {}", describe_move(self.game.0.play, &self.parts, &made))
    }
}

impl fmt::Display for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&describe_move(self.game.0.play, &self.parts, &self.made))
    }
}

/// The moves from a board, or the first few of them.
#[derive(Clone, Debug)]
pub struct MoveList {
    pub(super) moves: Vec<LegalMove>,
    pub(super) is_complete: bool,
}

impl MoveList {
    /// The moves, in the order of the rules.
    pub fn moves(&self) -> &[LegalMove] {
        &self.moves
    }

    /// Whether there are no others. Only then can a move be typed as its number, counted from 1.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The moves with their numbers, or an example of one if there are too many.
    pub fn to_text(&self) -> String {
        let texts = self.moves.iter().map(LegalMove::to_string);
        if self.is_complete {
            return numbered_columns(texts);
        }
        let advice = match texts.map(|text| text.replace('→', "->")).min_by_key(String::len) {
            Some(example) if example.len() <= LONGEST_SHOWN => format!(", such as `{example}`"),
            _ => "; `help` says how".into(),
        };
        format!("There are too many moves to list. Type one{advice}.\n")
    }

    /// The moves that were shown with numbers.
    pub(super) fn numbered(&self) -> &[LegalMove] {
        if self.is_complete { &self.moves } else { &[] }
    }
}

/// A best move, with where it leads. It displays as a line for people.
#[derive(Clone, Debug)]
pub struct Hint {
    pub(super) outcome: Outcome,
    pub(super) best_move: LegalMove,
}

impl Hint {
    /// The result of best play for the player to move. In a scoring game, it counts the totals so far.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// A move that keeps that result. A winner's hurries, and a loser's stalls.
    pub fn best_move(&self) -> &LegalMove {
        &self.best_move
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = match self.outcome {
            Outcome::Win => "A winning move",
            Outcome::Draw => "No move wins. A drawing move",
            Outcome::Loss => "Every move loses against best play. One to try",
        };
        write!(f, "{lead}: {}", self.best_move)
    }
}
