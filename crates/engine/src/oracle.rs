//! What every solver offers, and how it says that another is needed.

use sprague_core::Error;

use crate::dense::Dense;
use crate::fold::Goal;
use crate::{Graph, Verdict};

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
    /// A trial search outgrew its allowance.
    Abandoned,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Attempt<T> = Result<T, Stop>;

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
