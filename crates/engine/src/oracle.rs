//! What every solver offers, and how it says that another is needed.

use sprague_core::{Error, Result};
use sprague_rules::Play;

use crate::dense::{Cells, Grid};
use crate::fold::{Goal, Verdict};
use crate::graph::Graph;

/// What kind of verdicts a job needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Task {
    pub(crate) goal: Goal,
    /// Whether a position can be several parts or none.
    pub(crate) sums: bool,
}

impl Task {
    pub(crate) fn new(play: Play, has_grundy_values: bool, sums: bool, outcome_only: bool) -> Self {
        let goal = match play {
            Play::Scoring => Goal::Score,
            _ if has_grundy_values && (sums || !outcome_only) => Goal::Grundy,
            _ => Goal::Outcome,
        };
        Self { goal, sums }
    }

    /// Whether a sum must be solved as one position, since its parts have no values to add.
    pub(crate) fn needs_whole_sums(self) -> bool {
        self.sums && self.goal != Goal::Grundy
    }
}

/// Refuses a cycle through `position` in a scoring game, whose totals would never be final.
pub(crate) fn check_cycle_is_allowed(task: Task, position: &str) -> Result<()> {
    if task.goal == Goal::Score {
        let remedy = "make every move use something up";
        return Err(Error::input(format!(
            "play can come back to {position}, but a scoring game must end; {remedy}"
        )));
    }
    Ok(())
}

/// Why a solver stopped without a verdict.
#[derive(Debug)]
pub(crate) enum Stop {
    Failed(Error),
    /// Play can come back to the position that is described.
    Cycle(String),
    /// Grundy values were wanted, but play reaches an ending condition.
    Ended,
    /// Play leaves the dense table, for the position with this key.
    Escaped(Vec<i64>),
    /// A short search outgrew its allowance.
    Abandoned,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Attempt<T> = std::result::Result<T, Stop>;

/// Answers for positions on demand, and remembers them.
pub(crate) trait Oracle {
    /// The kind of verdict that it gives.
    fn goal(&self) -> Goal;

    /// The verdict of a sum. Only a solver of whole sums is given more or less than one part.
    fn verdict(&mut self, graph: &mut dyn Graph, parts: &[&[i64]]) -> Attempt<Verdict>;

    /// In a game with cycles, the moves left from a sum that has its verdict and is no draw.
    fn length(&mut self, _graph: &mut dyn Graph, _parts: &[&[i64]]) -> Attempt<Option<u64>> {
        Ok(None)
    }

    /// How the verdicts were reached, for people.
    fn method(&self) -> String;

    /// The table behind the verdicts, if there is one.
    fn as_dense(&mut self) -> Option<&mut dyn Dense> {
        None
    }
}

/// An oracle's dense table, which a table of results can take over.
pub(crate) trait Dense {
    fn grid(&self) -> &Grid;
    /// Whether every position in the box has its verdict.
    fn is_complete(&self) -> bool;
    /// Hands over the cells, and leaves the oracle empty.
    fn take_cells(&mut self) -> Result<Cells>;
}
