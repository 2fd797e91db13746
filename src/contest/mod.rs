//! The contest problems' inputs: reading them, and making them up.

mod cases;
mod digits;
mod encoding;
mod formats;
mod input;
mod numbers;
mod shrink;

use std::num::NonZeroU64;

use clap::ValueEnum;
use sprague_core::{Nimber, Outcome};

pub(crate) use encoding::{read_text, utf8};
pub(crate) use formats::{read_coins, read_heaps, read_pair_case, read_pair_cases, read_threshold};
pub(crate) use input::Input;
pub(crate) use numbers::{Numbers, unreadable};

/// The modulus in the statement of `nim-count`.
pub(crate) const MODULUS: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

/// What `threshold` prints.
pub(crate) fn win_or_loss(wins: bool) -> &'static str {
    if wins { "Win" } else { "Loss" }
}

/// What `split-pairs` prints for a case with this value.
pub(crate) fn yes_or_no(total: Nimber) -> &'static str {
    if total.outcome() == Outcome::Win { "YES" } else { "NO" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub(crate) enum Problem {
    /// Take b stones from a heap of at least a (also: csp2019)
    #[value(alias = "csp2019")]
    Threshold,
    /// Count the Nim openings that cannot win (also: P5675)
    #[value(aliases = ["P5675", "P5765"])]
    NimCount,
    /// Discard one heap of a pair and split the other, "E&D" (also: P2148)
    #[value(alias = "P2148")]
    SplitPairs,
    /// Take up to twice as many coins as were taken last (also: P2964)
    #[value(alias = "P2964")]
    CoinRow,
}

impl Problem {
    /// The input format, in words.
    pub(crate) fn format(self) -> &'static str {
        match self {
            Self::Threshold => "`n m` (rules and stones), then n pairs `a b`",
            Self::NimCount => "`n`, then n heap sizes",
            Self::SplitPairs => "`T`, then for each of T cases an even `n` and n heap sizes",
            Self::CoinRow => "`n`, then n coin values",
        }
    }
}
