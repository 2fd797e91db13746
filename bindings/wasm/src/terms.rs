//! The library's small types, as TypeScript sees them.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A text that is only shown is cut at this many characters, since a page lays out long ones slowly.
const LONGEST_SHOWN: usize = 12_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Win,
    Loss,
    Draw,
}

impl From<sprague::Outcome> for Outcome {
    fn from(outcome: sprague::Outcome) -> Self {
        match outcome {
            sprague::Outcome::Win => Self::Win,
            sprague::Outcome::Loss => Self::Loss,
            sprague::Outcome::Draw => Self::Draw,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Evidence {
    Computed,
    Proved,
    Conjectured,
}

impl From<sprague::Evidence> for Evidence {
    fn from(evidence: sprague::Evidence) -> Self {
        match evidence {
            sprague::Evidence::Computed => Self::Computed,
            sprague::Evidence::Proved => Self::Proved,
            _ => Self::Conjectured,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    Grundy,
    Outcome,
    Score,
    Genus,
}

impl From<sprague::Quantity> for Quantity {
    fn from(quantity: sprague::Quantity) -> Self {
        match quantity {
            sprague::Quantity::Grundy => Self::Grundy,
            sprague::Quantity::Score => Self::Score,
            sprague::Quantity::Genus => Self::Genus,
            _ => Self::Outcome,
        }
    }
}

impl From<Quantity> for sprague::Quantity {
    fn from(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Grundy => Self::Grundy,
            Quantity::Outcome => Self::Outcome,
            Quantity::Score => Self::Score,
            Quantity::Genus => Self::Genus,
        }
    }
}

/// The totals of the player to move and of the other.
#[derive(Serialize, Tsify)]
pub struct Score {
    first: String,
    second: String,
}

impl From<sprague::Score> for Score {
    fn from(score: sprague::Score) -> Self {
        Self { first: score.first().to_string(), second: score.second().to_string() }
    }
}

/// The text of `value`, with an ellipsis in place of what is too long to show.
pub fn shown(value: impl Display) -> String {
    cut(value.to_string(), LONGEST_SHOWN)
}

/// The text, with an ellipsis in place of all but its first `longest` characters.
pub fn cut(text: String, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// What was typed in a field, unless that is nothing.
pub fn filled(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}
