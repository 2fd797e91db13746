//! A list of moves, with none twice.

use std::collections::HashSet;

use sprague_rules::Position;

use crate::move_automata::sorted;

/// The first moves from a part, in the order of the rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Choices {
    /// Each one's gain, and the parts that it leaves.
    pub moves: Vec<(i64, Vec<Position>)>,
    /// Whether there are no others.
    pub whole: bool,
}

/// Collects different moves, up to a number.
pub(super) struct Collector {
    moves: Vec<(i64, Vec<Position>)>,
    seen: HashSet<(i64, Vec<Position>)>,
    most: usize,
}

impl Collector {
    pub(super) fn new(most: usize) -> Self {
        Self { moves: Vec::new(), seen: HashSet::new(), most }
    }

    /// Adds a move. Returns false once there is one too many.
    pub(super) fn add(&mut self, gain: i64, to: Vec<Position>) -> bool {
        if self.seen.insert((gain, sorted(&to))) && self.moves.len() < self.most {
            self.moves.push((gain, to));
        }
        self.seen.len() <= self.most
    }

    pub(super) fn finish(self) -> Choices {
        Choices { moves: self.moves, whole: self.seen.len() <= self.most }
    }
}
