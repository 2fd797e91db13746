//! The methods that compute values from the rules. They work for any game, if it is small enough.

use sprague_core::{Result, Step, Work};
use sprague_engine::{Job, Memo};

use super::inquiry::{Found, Inquiry};
use crate::analysis::planner::{Method, UNLIMITED};

/// A short search is given up after this much work, which is a few hundredths of a second.
const SHORT_SEARCH_WORK: Work = 1 << 25;

impl<'a, T> Inquiry<'a, T> {
    /// The first round of a method that may start at once, whenever the job passes `test`.
    fn ready_if(&self, test: impl Fn(&Job<'a, T>) -> bool) -> Option<Work> {
        self.job.as_ref().is_ok_and(test).then_some(0)
    }

    fn compute(
        &mut self,
        run: impl FnOnce(&mut Job<'a, T>, &mut Memo) -> Result<Step<T>>,
    ) -> Result<Step<Found<T>>> {
        match &mut self.job {
            Ok(job) => Ok(run(job, self.memo)?.map(Found::Computed)),
            Err(_) => Ok(Step::Inapplicable),
        }
    }
}

/// Settles a small question at once, with nothing compiled.
pub(super) struct ShortSearch;

impl<T> Method<Inquiry<'_, T>> for ShortSearch {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.ready_if(|_| true)
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let meter = inquiry.meter.clone();
        inquiry.compute(|job, _| {
            Ok(meter
                .attempt(SHORT_SEARCH_WORK, || job.by_short_search())?
                .unwrap_or(Step::Inapplicable))
        })
    }
}

/// Reads the table that an earlier question made, as each move of a match does.
pub(super) struct KeptTable;

impl<T> Method<Inquiry<'_, T>> for KeptTable {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.ready_if(|_| true)
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        inquiry.compute(Job::by_kept_table)
    }
}

/// Finds out what a table would cost.
pub(super) struct PlanTable;

impl<T> Method<Inquiry<'_, T>> for PlanTable {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.ready_if(Job::needs_table_plan)
    }

    fn allowance(&self, _: &Inquiry<T>, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        inquiry.compute(|job, _| job.plan_table().map(|()| Step::Inapplicable))
    }
}

/// Fills a dense table over a box of positions. The box grows until play stays inside.
pub(super) struct Table;

impl<T> Method<Inquiry<'_, T>> for Table {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.job.as_ref().ok()?.table_cost()
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, round: Work) -> Result<Step<Found<T>>> {
        inquiry.compute(|job, memo| {
            let mut step = job.by_table(memo)?;
            while matches!(step, Step::Unfinished)
                && job.table_cost().is_some_and(|cost| cost <= round)
            {
                step = job.by_table(memo)?;
            }
            Ok(step)
        })
    }
}

/// Visits only the positions that play can reach, or works back from the end if play can repeat.
pub(super) struct Search;

impl<T> Method<Inquiry<'_, T>> for Search {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        inquiry.ready_if(Job::is_worth_searching)
    }

    fn allowance(&self, inquiry: &Inquiry<T>, round: Work) -> Work {
        inquiry.uncertain_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        inquiry.compute(Job::by_search)
    }
}
