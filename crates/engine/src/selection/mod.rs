//! The positions that a user's ranges select: numbers, lists and texts, alone or in sums, under a condition.
//!
//! | Module | Job |
//! |---|---|
//! | `parse` | Reads the ranges. |
//! | `sequences` | Counts and numbers lists, bags and texts. |
//! | `places` | Numbers all that is selected, so that a table can hold it. |
//! | `filter` | Leaves out what is outside the game or fails the condition. |
//! | `tabulate` | Fills the table. |

mod filter;
mod parse;
mod places;
mod sequences;
mod tabulate;

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use sprague_core::{Error, Result};
use sprague_rules::ir::Shape;
use sprague_rules::{Formula, Game, Variable};

use crate::region::{Axis, Region};
pub use filter::Filter;
pub use places::{Places, nth_place};
pub use sequences::{Items, Sequences};

/// The values that one variable takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A range of numbers, one value, or the default.
    Axis(Axis),
    /// Many lists, bags or texts.
    Sequences(Sequences),
}

/// How many parts a sum has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartCounts {
    /// The counts, from 1 up.
    pub counts: RangeInclusive<usize>,
    /// Whether each multiset of parts comes once.
    pub is_unordered: bool,
}

/// The positions, or the sums, that some ranges select.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The values of each variable.
    pub domains: Vec<Domain>,
    /// How many of the first variables are params. All the parts of a sum have the same values of those.
    pub params: usize,
    /// The sizes of the sums. With `None`, a position is one part.
    pub parts: Option<PartCounts>,
    /// The text of the condition that positions must meet.
    pub condition: Option<String>,
}

impl Domain {
    /// Whether it is a range of any kind, and not one value or the default.
    pub fn is_range(&self) -> bool {
        matches!(self, Self::Axis(Axis::Range(..)) | Self::Sequences(_))
    }

    fn fits(&self, variable: &Variable) -> bool {
        match self {
            Self::Axis(Axis::Range(..)) => variable.shape == Shape::Number,
            Self::Axis(Axis::Fixed(field)) => variable.can_hold(field),
            Self::Axis(Axis::Default) => variable.default.is_some(),
            Self::Sequences(sequences) => match sequences.items {
                Items::Letters(_) => variable.shape == Shape::Text,
                Items::Numbers(..) if sequences.is_unordered => variable.shape == Shape::Bag,
                Items::Numbers(..) => variable.shape == Shape::List,
            },
        }
    }
}

impl Selection {
    /// The most items of a list or a text, and the most parts of a sum. Contests stay well below it.
    pub const MOST_ITEMS: usize = 10_000_000;

    /// Fails unless it fits the game. It may have been read for another.
    pub fn check_fits(&self, game: &Game) -> Result<()> {
        let fits = |(index, (domain, variable)): (usize, (&Domain, &Variable))| {
            domain.fits(variable) && variable.is_param == (index < self.params)
        };
        if self.domains.len() != game.variables.len()
            || !self.domains.iter().zip(&game.variables).enumerate().all(fits)
        {
            return Err(Error::input(format!(
                "the ranges are for another game; this one has `{}`",
                game.names(",")
            )));
        }
        if let Some(why) = game.why_one_part()
            && self.most_parts() > 1
        {
            return Err(Error::input(format!("{why}, so it has no sums")));
        }
        Ok(())
    }

    /// The most parts that a position has.
    pub fn most_parts(&self) -> usize {
        self.parts.as_ref().map_or(1, |parts| *parts.counts.end())
    }

    /// Each number that has a range, with its first and last value.
    pub fn number_ranges(&self) -> impl Iterator<Item = (usize, &BigInt, &BigInt)> {
        self.domains.iter().enumerate().filter_map(|(variable, domain)| match domain {
            Domain::Axis(Axis::Range(first, last)) => Some((variable, first, last)),
            _ => None,
        })
    }

    /// The box that each part is in, unless a list or a text has a range.
    pub fn box_of_parts(&self) -> Option<Region> {
        let axis = |domain: &Domain| match domain {
            Domain::Axis(axis) => Some(axis.clone()),
            Domain::Sequences(_) => None,
        };
        self.domains.iter().map(axis).collect::<Option<_>>().map(Region)
    }

    /// The same, unless the positions are sums. The condition may still leave out some of the box.
    pub fn as_box(&self) -> Option<Region> {
        if self.parts.is_some() { None } else { self.box_of_parts() }
    }

    /// Checks the condition. Among sums it is about each part if it can be, and else about the whole.
    pub fn checked_condition(&self, game: &Game) -> Result<Option<Formula>> {
        let Some(text) = &self.condition else { return Ok(None) };
        let of_part = match Formula::of_part(game, text).and_then(Formula::numeric) {
            Ok(formula) => return Ok(Some(formula)),
            Err(error) if self.parts.is_none() => return Err(error.within("--where")),
            Err(error) => error,
        };
        match Formula::of_sum(game, text).and_then(Formula::numeric) {
            Ok(formula) => Ok(Some(formula)),
            Err(of_sum) if of_sum == of_part => Err(of_part.within("--where")),
            Err(of_sum) => Err(Error::input(format!(
                "--where, read as about each part: {of_part}\n\
                 and read as about the lists of all the parts' values: {of_sum}"
            ))),
        }
    }
}
