//! What a program is meant to solve.

use crate::Result;
use crate::contest::{Instance, Problem};

/// A problem or a game: what its inputs look like, and their answers.
pub(super) trait Target {
    type Case;

    /// If making a case can change later ones, they are made this many at a time. Otherwise the result
    /// would depend on how far the threads had run ahead of a failure.
    const BATCH: Option<usize> = None;

    fn input(&self, case: &Self::Case) -> Result<String>;

    fn expected(&self, case: &Self::Case) -> Result<String>;

    /// Tries each way to make `case` smaller, the boldest first, after the first `skip` of them. A way
    /// that leads to no valid case gives `None`, so that the others keep their places in the list.
    fn smaller(&self, case: &Self::Case, skip: usize) -> impl Iterator<Item = Option<Self::Case>>;
}

impl Target for Problem {
    type Case = Instance;

    fn input(&self, instance: &Instance) -> Result<String> {
        Ok(instance.to_string())
    }

    fn expected(&self, instance: &Instance) -> Result<String> {
        instance.answer()
    }

    fn smaller(&self, instance: &Instance, skip: usize) -> impl Iterator<Item = Option<Instance>> {
        instance.smaller(skip).map(Some)
    }
}
