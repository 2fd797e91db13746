//! How a table is to be shown.

use std::num::NonZeroU64;

use num_bigint::BigInt;
use sprague_core::wording::joined;
use sprague_engine::Verdict;
use sprague_rules::{Field, Position};

use crate::{Error, Outcome, Ranges, Result, Table};

/// The forms in which a table can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableFormat {
    /// A grid or a list, for people.
    Text,
    /// A header, and then a line for each position.
    Csv,
    /// One object on one line.
    Json,
    /// `n value` lines, as the OEIS has them. With losses only, the lines number the losing
    /// positions from 1.
    BFile,
}

impl TableFormat {
    /// Says, before a table is computed, whether this format can hold it.
    ///
    /// # Errors
    ///
    /// If this is a b-file, and the ranges are anything but one range of numbers.
    pub fn check(self, ranges: &Ranges) -> Result<()> {
        if self != Self::BFile {
            return Ok(());
        }
        let Some(region) = ranges.selection.as_box() else {
            return Err(Error::input(
                "a b-file is indexed by one number, so it cannot hold lists, texts or sums; \
                 write the table as CSV",
            ));
        };
        if region.ranges().count() != 1 {
            return Err(Error::input(
                "a b-file has one variable; give one range, and fix the others as in `y=5`",
            ));
        }
        Ok(())
    }
}

/// The format of a table, and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableStyle {
    pub(super) format: TableFormat,
    pub(super) losses_only: bool,
    pub(super) base: u32,
    pub(super) wrap: u64,
    pub(super) has_colour: bool,
}

impl TableStyle {
    /// Shows every position, in base ten, with ten values in a row of text and no colour.
    pub fn new(format: TableFormat) -> Self {
        Self { format, losses_only: false, base: 10, wrap: 10, has_colour: false }
    }

    /// Says whether to list only the losing positions.
    #[must_use]
    pub fn with_losses_only(self, losses_only: bool) -> Self {
        Self { losses_only, ..self }
    }

    /// Writes positions in this base, in text and CSV.
    ///
    /// # Errors
    ///
    /// If the base is not from 2 to 36.
    pub fn with_base(self, base: u32) -> Result<Self> {
        if !(2..=36).contains(&base) {
            return Err(Error::input(format!("a base is from 2 to 36, not {base}")));
        }
        Ok(Self { base, ..self })
    }

    /// Puts this many values in a row of text, where there is one range.
    #[must_use]
    pub fn with_wrap(self, wrap: NonZeroU64) -> Self {
        Self { wrap: wrap.get(), ..self }
    }

    /// Says whether text marks losses and draws with a terminal's colour codes.
    #[must_use]
    pub fn with_colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }
}

/// A table with its style.
pub(super) struct View<'a> {
    pub(super) table: &'a Table,
    pub(super) style: TableStyle,
}

impl View<'_> {
    /// The rows that are shown, each as its parts.
    pub(super) fn rows(&self) -> impl Iterator<Item = (Vec<Position>, Verdict)> {
        let is_shown =
            |verdict: Verdict| !self.style.losses_only || verdict.outcome() == Outcome::Loss;
        self.table.rows_where(is_shown)
    }

    /// Whether the rows are sums of parts.
    pub(super) fn has_sums(&self) -> bool {
        self.table.places.sums().is_some()
    }

    /// Writes a number in the chosen base.
    pub(super) fn digits(&self, number: &BigInt) -> String {
        number.to_str_radix(self.style.base)
    }

    /// Writes a variable's value, with its numbers in the chosen base.
    pub(super) fn field(&self, field: &Field) -> String {
        match field {
            Field::Number(number) => self.digits(number),
            Field::List(items) => {
                format!("[{}]", joined(items.iter().map(|&item| self.digits(&item.into())), ","))
            }
            Field::Text(_) | Field::Tuples(..) => field.to_string(),
        }
    }
}
