//! The kernels of subtraction games and octal games, which stop as soon as they have proved a period.

use std::sync::Arc;

use sprague_core::{ErrorKind, Meter, Quantity, Result, Step, Work};
use sprague_laws::valuation::{BitWindow, Valuation, heap_goal, with_findings};
use sprague_prover::{Family, Shape};

use super::inquiry::{Found, Inquiry, patience};
use crate::analysis::demand::{Demand, Fallback};
use crate::analysis::knowledge::Knowledge;
use crate::analysis::planner::{Method, UNLIMITED, trial_allowance};

/// Most subtraction games prove their period within this much work.
const BRIEF_WORK: Work = 1 << 26;
/// If the outcome will do, the values are given up after this much work, which is a few seconds.
const PERIOD_WORK: Work = 1 << 32;
/// A kernel's outcome takes 16 bits and the engine's takes 2. So the engine takes over past this many heaps.
const MOST_OUTCOMES: u64 = 1 << 26;
/// The engine has no table for a heap this large.
const LARGEST_TABLE: u64 = 1 << 37;
/// With this many amounts, the kernel is only a trial beside the sieve, in turns of at least this much work.
const MANY_AMOUNTS: u64 = 16;
const LEAST_TURN: Work = 1 << 22;

/// Gives the kernel a moment, before a law in a large param is sought.
pub(super) struct BriefKernel;

impl<T> Method<Inquiry<'_, T>> for BriefKernel {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        (inquiry.demand.is_some() && inquiry.has_large_param()).then_some(0)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, round: Work) -> Result<Step<Found<T>>> {
        Kernel.advance(inquiry, round)
    }
}

pub(super) struct Kernel;

impl<T> Method<Inquiry<'_, T>> for Kernel {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.demand.is_some().then_some(0)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        // Many amounts seldom have a short period, and the sieve is far quicker for each heap.
        match inquiry.sieve {
            Some(sieve) if sieve.amounts >= MANY_AMOUNTS && !inquiry.knowledge.has_checkpoint() => {
                trial_allowance(round.min(sieve.cost)).max(LEAST_TURN)
            }
            _ => UNLIMITED,
        }
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let Some(demand) = &inquiry.demand else { return Ok(Step::Inapplicable) };
        match valuation(inquiry.knowledge, demand, &inquiry.meter) {
            Err(error) if error.stops_one_method() => {
                // The engine would need more time and more memory than the kernel, for the same heaps.
                inquiry.job = Err(error.clone());
                Ok(Step::GaveUp(error))
            }
            step => Ok(step?.map(Found::Valuation)),
        }
    }
}

/// The values of the heaps up to the demand's corner, if the game has a kernel.
pub(in crate::analysis) fn valuation(
    knowledge: &mut Knowledge,
    demand: &Demand,
    meter: &Meter,
) -> Result<Step<Arc<dyn Valuation>>> {
    if let Some(interval) = knowledge.wide_interval(meter)? {
        return Ok(Step::Done(interval));
    }
    let (Some(shape), Some(heap)) = (knowledge.shape(meter)?, demand.corner.0[0].number()) else {
        return Ok(Step::Inapplicable);
    };
    let mut run = Run { knowledge, shape, goal: heap_goal(heap), demand, meter };
    if let Some(kept) = run.kept(Quantity::Grundy).or_else(|| run.kept(demand.quantity)) {
        return Ok(Step::Done(kept));
    }
    match run.shape.family() {
        Family::Subtraction(_) if demand.quantity == Quantity::Outcome => run.outcomes(),
        Family::Subtraction(_) if demand.fallback != Fallback::Never => run.values_or_outcomes(),
        _ => run.compute(demand.quantity).map(Step::Done),
    }
}

/// A kernel, on its way to one heap.
struct Run<'a> {
    knowledge: &'a mut Knowledge,
    shape: Arc<Shape>,
    goal: u64,
    demand: &'a Demand,
    meter: &'a Meter,
}

impl Run<'_> {
    fn kept(&self, quantity: Quantity) -> Option<Arc<dyn Valuation>> {
        let heaps = self.knowledge.heaps(quantity)?;
        let covers_goal = heaps.sequence().get(self.goal).is_some();
        if covers_goal { Some(heaps.clone()) } else { None }
    }

    fn compute(&mut self, quantity: Quantity) -> Result<Arc<dyn Valuation>> {
        let error = match self.knowledge.compute_heaps(&self.shape, quantity, self.goal, self.meter)
        {
            Ok(heaps) => return Ok(heaps),
            Err(error) if error.kind() == ErrorKind::OutOfWork => return Err(error),
            Err(error) => error,
        };
        let quantity = self.shape.quantity(quantity);
        let error = self
            .knowledge
            .heaps(quantity)
            .map_or(error.clone(), |heaps| with_findings(&error, heaps));
        if error.stops_one_method() {
            self.knowledge.forget_heaps(quantity);
        }
        Err(error)
    }

    fn try_to_compute(
        &mut self,
        quantity: Quantity,
        allowance: Work,
    ) -> Result<Step<Arc<dyn Valuation>>> {
        self.meter.step(allowance, || self.compute(quantity).map(Step::Done))
    }

    /// The outcomes of a subtraction game may repeat long before its values do.
    fn values_or_outcomes(&mut self) -> Result<Step<Arc<dyn Valuation>>> {
        if let Step::Done(values) = self.try_to_compute(Quantity::Grundy, BRIEF_WORK)? {
            return Ok(Step::Done(values));
        }
        let cost = self
            .knowledge
            .heaps(Quantity::Grundy)
            .and_then(|heaps| heaps.subtraction_cost(self.goal));
        let is_in_reach = cost.is_some_and(|cost| cost <= patience(self.demand));
        if is_in_reach && !self.demand.is_one_position() {
            return self.compute(Quantity::Grundy).map(Step::Done);
        }
        // The outcome is found first, so that it is there if the time runs out on the values.
        let outcomes = self.outcomes()?;
        match self
            .try_to_compute(Quantity::Grundy, if is_in_reach { Work::MAX } else { PERIOD_WORK })
        {
            Ok(Step::Done(values)) => Ok(Step::Done(values)),
            Err(error) if error.kind() != ErrorKind::TimeLimit => Err(error),
            _ => Ok(outcomes),
        }
    }

    fn outcomes(&mut self) -> Result<Step<Arc<dyn Valuation>>> {
        if self.demand.is_one_position()
            && let Some(window) = BitWindow::new(&self.shape, self.goal, self.meter)?
        {
            return Ok(Step::Done(Arc::new(window)));
        }
        loop {
            if let Some(outcomes) =
                self.meter.attempt(BRIEF_WORK, || self.compute(Quantity::Outcome))?
            {
                return Ok(Step::Done(outcomes));
            }
            let computed = self
                .knowledge
                .heaps(Quantity::Outcome)
                .map_or(0, |heaps| heaps.sequence().computed());
            // The engine's work could not be saved.
            if computed >= MOST_OUTCOMES
                && self.goal < LARGEST_TABLE
                && !self.knowledge.has_checkpoint()
            {
                self.knowledge.forget_heaps(Quantity::Outcome);
                return Ok(Step::Inapplicable);
            }
        }
    }
}
