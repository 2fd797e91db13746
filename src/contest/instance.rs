//! An input that is held in memory: its text, and the right answer to it.

use std::fmt;
use std::num::NonZeroU64;

use sprague::nim_count::lost_openings;
use sprague_core::wording::joined;
use sprague_core::{Meter, Nimber, Result};
use sprague_kernels::{coin_row, split_pairs, threshold};

use super::{MODULUS, Problem, win_or_loss, yes_or_no};

/// One problem's input. Every number in it is at least 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Input {
    pub(super) problem: Problem,
    /// For `threshold` the stones and then the rules, for `split-pairs` a list a case, else one list.
    pub(super) lists: Vec<Vec<u64>>,
}

impl Input {
    /// What the judge expects. Within the contest's limits that takes milliseconds, so it has no budget.
    pub(crate) fn answer(&self) -> Result<String> {
        let first = &self.lists[0];
        Ok(match self.problem {
            Problem::Threshold => {
                format!("{}\n", win_or_loss(self.threshold_wins()?))
            }
            Problem::NimCount => {
                format!("{}\n", lost_openings(first.iter().copied()).modulo(MODULUS))
            }
            Problem::SplitPairs => {
                joined(self.lists.iter().map(|heaps| yes_or_no(pairs_value(heaps))), "\n") + "\n"
            }
            Problem::CoinRow => {
                let coins: Vec<i64> = first.iter().map(|&coin| coin as i64).collect();
                format!("{}\n", coin_row::score(&coins, &Meter::default())?.first())
            }
        })
    }

    pub(super) fn threshold_wins(&self) -> Result<bool> {
        let rules: Vec<_> = pairs(&self.lists[1]).map(|[a, b]| (a, b)).collect();
        Ok(!threshold::winning_amounts(self.lists[0][0], &rules, &Meter::default())?.is_empty())
    }
}

fn pairs(numbers: &[u64]) -> impl Iterator<Item = [u64; 2]> {
    numbers.as_chunks().0.iter().copied()
}

/// The Grundy value of one case of `split-pairs`.
pub(super) fn pairs_value(heaps: &[u64]) -> Nimber {
    let heap = |size| NonZeroU64::new(size).unwrap_or(NonZeroU64::MIN);
    pairs(heaps).map(|pair| split_pairs::grundy(pair.map(heap))).sum()
}

/// Laid out as in the statement, since some programs read by lines.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counted = |head: &str, list: &[u64], separator| {
            writeln!(f, "{head}{}\n{}", list.len(), joined(list, separator))
        };
        match self.problem {
            Problem::NimCount => counted("", &self.lists[0], " "),
            Problem::CoinRow => counted("", &self.lists[0], "\n"),
            Problem::SplitPairs => {
                counted(&format!("{}\n", self.lists.len()), &self.lists[0], " ")?;
                self.lists[1..].iter().try_for_each(|heaps| counted("", heaps, " "))
            }
            Problem::Threshold => {
                writeln!(f, "{} {}", self.lists[1].len() / 2, self.lists[0][0])?;
                pairs(&self.lists[1]).try_for_each(|[a, b]| writeln!(f, "{a} {b}"))
            }
        }
    }
}
