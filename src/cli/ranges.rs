//! The RANGE arguments, with the options that change what they cover.

use clap::Args;
use sprague::{Game, Ranges};

use super::messages::warn_all;

#[derive(Args)]
pub(crate) struct RangeArguments {
    /// For each variable without a default: `n=0..100`, `y=5`, lists as in 'a=[0..5]*1..4', or texts as in
    /// 's="RB"*1..8'. Names may be left out. A param may have a range too
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,
    /// Sums of this many parts, such as 3 or 1..4, each from the ranges
    #[arg(long, value_name = "COUNT")]
    parts: Option<String>,
    /// Count each multiset of parts once
    #[arg(long, requires = "parts")]
    unordered: bool,
    /// Only the positions that meet this condition; play may still pass through the others
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl RangeArguments {
    /// Reads the ranges, and gives their warnings.
    pub(crate) fn read(&self, game: &Game) -> sprague::Result<Ranges> {
        let mut ranges = Ranges::parse(game, &self.ranges)?;
        ranges = match &self.parts {
            Some(counts) if self.unordered => ranges.with_unordered_parts(counts)?,
            Some(counts) => ranges.with_parts(counts)?,
            None => ranges,
        };
        if let Some(condition) = &self.condition {
            ranges = ranges.with_condition(condition)?;
        }
        warn_all(ranges.warnings());
        Ok(ranges)
    }

    /// Whether none of the arguments was given.
    pub(crate) fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.parts.is_none() && self.condition.is_none()
    }
}
