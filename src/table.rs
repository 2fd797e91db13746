use sprague_engine as engine;

use crate::{Evidence, Game, Position, Value};

/// The values of a game over ranges of its variables.
#[derive(Debug)]
pub struct Table {
    pub(crate) game: Game,
    pub(crate) table: engine::Table,
    pub(crate) evidence: Evidence,
    pub(crate) warnings: Vec<String>,
}

impl Table {
    /// Every position in the ranges with its value. The last variable runs fastest.
    pub fn rows(&self) -> impl Iterator<Item = (Position, Value)> {
        self.table
            .rows(&self.game.0, |_| true)
            .map(|(position, verdict)| (Position(position), Value(verdict)))
    }

    /// The value at an offset from the start of each range, in the order of the variables.
    /// `None` if that is outside the table or outside the game.
    pub fn get(&self, offsets: &[u64]) -> Option<Value> {
        let lengths = &self.table.lengths;
        let inside = offsets.len() == lengths.len()
            && offsets.iter().zip(lengths).all(|(offset, length)| offset < length);
        inside.then(|| self.table.get(offsets))?.map(Value)
    }

    /// How it was computed, for people. The wording may change.
    pub fn method(&self) -> &str {
        &self.table.method
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The values that each variable of a [`Game`] takes in a table.
#[derive(Clone, Debug)]
pub struct Ranges(pub(crate) engine::Region);

/// A table in a few numbers.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) counts: engine::Summary,
    pub(crate) quantity: crate::Quantity,
    pub(crate) method: String,
    pub(crate) evidence: Evidence,
}
