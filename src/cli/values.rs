//! The values of arguments that several commands take.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use sprague::{Integer, Quantity};

/// The values of `--of`.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum QuantityName {
    /// Grundy values
    Grundy,
    /// Only who wins
    Outcome,
}

/// The values of `--of`, for a command that computes positions.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ComputedName {
    /// Grundy values
    Grundy,
    /// Only who wins
    Outcome,
    /// Conway's genus, under misère play
    Genus,
}

impl From<ComputedName> for Quantity {
    fn from(name: ComputedName) -> Self {
        match name {
            ComputedName::Grundy => Self::Grundy,
            ComputedName::Outcome => Self::Outcome,
            ComputedName::Genus => Self::Genus,
        }
    }
}

impl From<QuantityName> for Quantity {
    fn from(name: QuantityName) -> Self {
        match name {
            QuantityName::Grundy => Self::Grundy,
            QuantityName::Outcome => Self::Outcome,
        }
    }
}

/// Reads an option's whole number as a position's is read, so that `1e6` and `10^6` will do.
pub(crate) fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Clone + PartialOrd + TryFrom<Integer> + std::fmt::Display,
{
    move |text| {
        let integer = text.parse::<Integer>().map_err(|error| error.to_string())?;
        match T::try_from(integer) {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(format!("expected {} to {}", range.start(), range.end())),
        }
    }
}

/// Reads the value of `--threads`.
pub(crate) fn threads(text: &str) -> Result<NonZeroUsize, String> {
    NonZeroUsize::new(number(0..=usize::MAX)(text)?).ok_or_else(|| "expected at least 1".into())
}
