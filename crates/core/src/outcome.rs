use std::cmp::Ordering;
use std::fmt;

/// The result of best play, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move can force a win: an N-position.
    Win,
    /// The other player can force a win: a P-position.
    Loss,
    /// Neither can.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        })
    }
}

/// What each player collects in a scoring game under best play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    first: i64,
    second: i64,
}

impl Score {
    /// The totals of the player about to move and of the other.
    pub const fn new(first: i64, second: i64) -> Self {
        Self { first, second }
    }

    /// The total of the player about to move.
    pub const fn first(self) -> i64 {
        self.first
    }

    /// The total of the other player.
    pub const fn second(self) -> i64 {
        self.second
    }

    /// The larger total wins; equal totals are a draw.
    pub fn outcome(self) -> Outcome {
        match self.first.cmp(&self.second) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        }
    }
}
