use std::fmt;

use crate::{Integer, Outcome};

/// The right answer to one case. It displays as the line that the contest expects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// The first player's outcome, which displays as `Win` or `Loss`.
    Threshold(Outcome),
    /// The number of lost openings.
    NimCount(Integer),
    /// The first player's outcome, which displays as `YES` or `NO`.
    SplitPairs(Outcome),
    /// The first player's total.
    CoinRow(i64),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Threshold(Outcome::Win) => f.pad("Win"),
            Self::Threshold(_) => f.pad("Loss"),
            Self::NimCount(count) => count.fmt(f),
            Self::SplitPairs(Outcome::Win) => f.pad("YES"),
            Self::SplitPairs(_) => f.pad("NO"),
            Self::CoinRow(total) => total.fmt(f),
        }
    }
}
