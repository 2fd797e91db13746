//! The state of a match between two moves, and how a match ends.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use sprague_engine::Verdict;
use sprague_rules::Position;

use crate::{Outcome, Score};

/// One side of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The person, whom the texts call "you".
    User,
    /// The perfect opponent, which the texts call "sprague".
    Computer,
}

impl Player {
    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::User => Self::Computer,
            Self::Computer => Self::User,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) parts: Arc<[Position]>,
    /// For each part, the place of its game among those of the match.
    pub(super) games: Arc<[usize]>,
    pub(super) mover: Player,
    /// What the player to move has gained so far, in a scoring game.
    pub(super) mover_total: i128,
    pub(super) other_total: i128,
}

impl Board {
    /// Whether the two have the same parts, of the same games.
    pub(super) fn has_parts_of(&self, other: &Self) -> bool {
        self.parts == other.parts && self.games == other.games
    }

    pub(super) fn total(&self, player: Player) -> i128 {
        if player == self.mover { self.mover_total } else { self.other_total }
    }

    /// The result of the match for the player to move, given the verdict of the parts.
    pub(super) fn outcome(&self, verdict: Verdict) -> Outcome {
        match verdict.score() {
            Some(rest) => self.final_outcome(rest),
            None => verdict.outcome(),
        }
    }

    /// The final totals of the player to move and of the other, if `rest` is still to be gained.
    pub(super) fn final_totals(&self, rest: Score) -> (i128, i128) {
        (self.mover_total + i128::from(rest.first()), self.other_total + i128::from(rest.second()))
    }

    /// The result of a scoring game for the player to move, if `rest` is still to be gained.
    pub(super) fn final_outcome(&self, rest: Score) -> Outcome {
        let (mover, other) = self.final_totals(rest);
        match mover.cmp(&other) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        }
    }
}

/// How a match has ended. It displays as the reason and the result, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOver {
    winner: Option<Player>,
    reason: String,
}

impl GameOver {
    /// `outcome` is that of `mover`, whose turn it would be.
    pub(super) fn new(mover: Player, outcome: Outcome, reason: String) -> Self {
        let winner = match outcome {
            Outcome::Win => Some(mover),
            Outcome::Loss => Some(mover.opponent()),
            Outcome::Draw => None,
        };
        Self { winner, reason }
    }

    /// Who has won, unless it is a draw.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }
}

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match self.winner {
            Some(Player::User) => "You win",
            Some(Player::Computer) => "You lose",
            None => "It is a draw",
        };
        write!(f, "{}. {result}.", self.reason)
    }
}
