//! An input that is held in memory: its text, and the right answer to it.

use std::fmt;
use std::num::NonZeroU64;

use sprague_core::wording::joined;
use sprague_kernels::split_pairs;

use super::problem::MODULUS;
use super::{Answer, Problem};
use crate::nim_count::lost_openings;
use crate::{Budget, Nimber, Outcome, Result, coin_row, threshold};

/// One input of a problem, within the contest's limits. Every number in it is at least 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub(super) problem: Problem,
    /// `threshold` has the stones and then the rules, `split-pairs` has a list for each case, and the
    /// others have one list.
    pub(super) lists: Vec<Vec<u64>>,
}

impl Instance {
    /// The output that the contest expects. That takes milliseconds, so it needs no budget.
    pub(crate) fn answer(&self) -> Result<String> {
        let first = &self.lists[0];
        let answers = match self.problem {
            Problem::Threshold => vec![Answer::Threshold(self.threshold_outcome()?)],
            Problem::NimCount => {
                vec![Answer::NimCount(lost_openings(first.iter().copied()).modulo(MODULUS).into())]
            }
            Problem::SplitPairs => {
                let outcomes = self.lists.iter().map(|heaps| pairs_value(heaps).outcome());
                outcomes.map(Answer::SplitPairs).collect()
            }
            Problem::CoinRow => {
                let coins: Vec<i64> = first.iter().map(|&coin| coin as i64).collect();
                vec![Answer::CoinRow(coin_row::score(&coins, &Budget::default())?.first())]
            }
        };
        Ok(joined(answers, "\n") + "\n")
    }

    pub(super) fn threshold_outcome(&self) -> Result<Outcome> {
        let rules: Vec<_> = pairs(&self.lists[1]).map(|[a, b]| (a, b)).collect();
        threshold::outcome(self.lists[0][0], &rules, &Budget::default())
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

/// The layout is that of the statement, since some programs read by lines.
impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Problem::NimCount => write_list(f, &self.lists[0], " "),
            Problem::CoinRow => write_list(f, &self.lists[0], "\n"),
            Problem::SplitPairs => {
                writeln!(f, "{}", self.lists.len())?;
                self.lists.iter().try_for_each(|heaps| write_list(f, heaps, " "))
            }
            Problem::Threshold => {
                writeln!(f, "{} {}", self.lists[1].len() / 2, self.lists[0][0])?;
                pairs(&self.lists[1]).try_for_each(|[a, b]| writeln!(f, "{a} {b}"))
            }
        }
    }
}

/// Writes a list's length on a line of its own, and then its items.
fn write_list(f: &mut fmt::Formatter<'_>, list: &[u64], separator: &str) -> fmt::Result {
    writeln!(f, "{}\n{}", list.len(), joined(list, separator))
}
