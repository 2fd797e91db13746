//! The laws of a heap game under misère play, from its quotient.

use sprague_core::{Quantity, Result, Step, Work};
use sprague_laws::{Aim, Law};

use super::searches::{Guess, Report};
use crate::analysis::planner::Method;

/// Where no move splits a heap, the outcomes of one heap have a law of their own. So the quotient gets only
/// this much work, which is about a second.
const UNSPLIT_WORK: Work = 1 << 30;

impl Report<'_> {
    /// The quotient, or if `wanted` says so only the outcomes of one heap. `None` if the game's law is found in
    /// some other way.
    ///
    /// A quotient is sought if moves split heaps, since even one heap then becomes a sum. It is also what
    /// researchers mean by the misère law of a code.
    pub(super) fn by_quotient(&mut self, wanted: Option<Quantity>) -> Result<Option<Law>> {
        let (game, meter) = (self.knowledge.game.clone(), self.meter);
        let is_asked_of_code = game.code.is_some() && wanted.is_none();
        if !game.splits() && !is_asked_of_code {
            return Ok(None);
        }
        // A limit that is reached here stops the other ways too, which report it.
        let Ok(Some(search)) = self.knowledge.quotient_search(meter) else { return Ok(None) };
        if !game.splits() {
            if search.options().shape().is_none() {
                return Ok(None);
            }
            let found = meter.attempt(UNSPLIT_WORK, || {
                Ok(self.knowledge.compute_quotient(u64::MAX, meter)?.quotient())
            });
            return Ok(found.ok().flatten().and_then(|quotient| Law::of_quotient(&quotient)));
        }

        let stopped = self.run_all(&[&WholeQuotient, &Guess(Quantity::Outcome, Aim::Report)])?;
        let Some(search) = &self.knowledge.misere.quotient else { return Ok(None) };
        let quotient = search.quotient();
        let proved = if wanted.is_none() {
            Law::of_quotient(&quotient)
        } else {
            Law::of_one_heap(&quotient)
        };
        if proved.is_some() {
            return Ok(proved);
        }
        let guessed = self.laws(stopped.as_ref())?.swap_remove(0);
        Ok(Some(guessed.with_quotient(&quotient).stopped_by(stopped)))
    }
}

struct WholeQuotient;

impl Method<Report<'_>> for WholeQuotient {
    fn first_round(&self, _: &Report) -> Option<Work> {
        Some(0)
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        report.knowledge.compute_quotient(u64::MAX, report.meter)?;
        Ok(Step::Done(()))
    }
}
