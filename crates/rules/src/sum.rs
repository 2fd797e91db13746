//! A sum of parts as one row of words, since a million [`Position`]s would take too long to make.

use sprague_core::Result;

use crate::ir::Shape;
use crate::{Game, Position};

/// The keys of the parts of a sum, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum(pub Vec<i64>);

impl Sum {
    /// The sum of these parts. It is an error if a number does not fit in a word.
    pub fn of(parts: &[Position]) -> Result<Self> {
        Ok(Self(parts.iter().map(Position::key).collect::<Result<Vec<_>>>()?.concat()))
    }

    /// The key of each part.
    pub fn keys<'s>(&'s self, game: &'s Game) -> impl Iterator<Item = &'s [i64]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let mut length = 0;
            for variable in &game.variables {
                let first = *rest.get(length)?;
                length += if variable.shape == Shape::Number { 1 } else { 1 + first as usize };
            }
            rest.split_off(..length)
        })
    }

    /// How many parts it has.
    pub fn part_count(&self, game: &Game) -> usize {
        if game.is_numeric() {
            self.0.len() / game.variables.len()
        } else {
            self.keys(game).count()
        }
    }

    /// The parts.
    pub fn positions(&self, game: &Game) -> Vec<Position> {
        self.keys(game).map(|key| game.position_of(key)).collect()
    }
}
