//! The problems, and their names.

use std::fmt;
use std::io::Read;
use std::num::NonZeroU64;
use std::str::FromStr;

use sprague_core::wording::quoted;

use crate::statement::Statement;
use crate::{Budget, Error, Game, Result};

/// The modulus in the statement of `nim-count`.
pub(super) const MODULUS: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

/// `nim-count` asks about many games at once, so the catalogue has no rules with its input.
const NIM_COUNT_INPUT: &str = "position heap; read n in 1..200; read parts[n] heap in 1..200";

/// A contest problem. It displays as its name, and parses from that or an alias, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Take `b` stones from a heap of at least `a`. See [`threshold`](crate::threshold).
    Threshold,
    /// Count the Nim openings that cannot win. See [`nim_count`](crate::nim_count).
    NimCount,
    /// Discard one heap of a pair and split the other. See [`split_pairs`](crate::split_pairs).
    SplitPairs,
    /// Take up to twice as many coins as were taken last. See [`coin_row`](crate::coin_row).
    CoinRow,
}

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::Threshold, Self::NimCount, Self::SplitPairs, Self::CoinRow];

    /// Its name, such as `coin-row`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Threshold => "threshold",
            Self::NimCount => "nim-count",
            Self::SplitPairs => "split-pairs",
            Self::CoinRow => "coin-row",
        }
    }

    /// Its other names. The first is that of its contest, or its number on Luogu.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Threshold => &["csp2019"],
            Self::NimCount => &["P5675", "P5765"],
            Self::SplitPairs => &["P2148"],
            Self::CoinRow => &["P2964"],
        }
    }

    /// What it is about, in a line.
    pub fn description(self) -> &'static str {
        match self {
            Self::Threshold => "Take b stones from a heap of at least a",
            Self::NimCount => "Count the Nim openings that cannot win",
            Self::SplitPairs => "Discard one heap of a pair and split the other, \"E&D\"",
            Self::CoinRow => "Take up to twice as many coins as were taken last",
        }
    }

    /// The format of its input, in words.
    pub fn input_format(self) -> &'static str {
        match self {
            Self::Threshold => "`n m` (rules and stones), then n pairs `a b`",
            Self::NimCount => "`n`, then n heap sizes",
            Self::SplitPairs => "`T`, then for each of T cases an even `n` and n heap sizes",
            Self::CoinRow => "`n`, then n coin values",
        }
    }

    /// Checks an input strictly against the contest's own layout and limits, as
    /// [`Statement::validate`] does.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the budget runs out.
    pub fn validate(self, input: impl Read, name: &str, budget: &Budget) -> Result<Option<String>> {
        let game = match self {
            Self::NimCount => Game::parse(NIM_COUNT_INPUT)?,
            _ => Game::named(self.name())?,
        };
        Statement::of(&game)?.with_budget(budget.clone()).validate(input, name)
    }

    fn is_called(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
            || self.aliases().iter().any(|alias| alias.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|problem| problem.is_called(name)).ok_or_else(|| {
            let name = quoted(name);
            Error::input(format!("{name} is not threshold, nim-count, split-pairs or coin-row"))
        })
    }
}
