//! Positions as the rows of words that solvers use, which are called keys.

use sprague_core::Result;

use crate::ir::Shape;
use crate::position::too_large;
use crate::{Field, Game, Position, Value};

impl Position {
    /// The position as words; an error if a number does not fit in one.
    pub fn key(&self) -> Result<Vec<i64>> {
        let mut key = Vec::new();
        for field in &self.0 {
            field.value().ok_or_else(too_large)?.encode(&mut key);
        }
        Ok(key)
    }
}

impl Game {
    /// The position whose key this is.
    pub fn position_of(&self, key: &[i64]) -> Position {
        let fields = self
            .decode(key)
            .zip(&self.variables)
            .map(|(value, variable)| Field::new(&value, variable.shape));
        Position(fields.collect())
    }

    /// Whether the words are a whole key for these variables.
    pub fn is_key(&self, mut key: &[i64]) -> bool {
        let whole = self.variables.iter().all(|variable| {
            let first = key.split_off_first().filter(|&&first| variable.signed || first >= 0);
            first.is_some_and(|&len| match variable.shape {
                Shape::Number => true,
                Shape::Tuples { width, .. } if len % width as i64 != 0 => false,
                _ => key.split_off(..len as usize).is_some(),
            })
        });
        whole && key.is_empty()
    }

    pub(crate) fn decode(&self, mut key: &[i64]) -> impl Iterator<Item = Value> {
        self.variables.iter().map(move |variable| {
            let length = if variable.shape == Shape::Number { 0 } else { key[0] as usize };
            let (own, rest) = key.split_at(1 + length);
            key = rest;
            match variable.shape {
                Shape::Number => own[0].into(),
                Shape::Tuples { width, .. } => Value::of_tuples(&own[1..], width),
                _ => own[1..].iter().copied().collect(),
            }
        })
    }
}
