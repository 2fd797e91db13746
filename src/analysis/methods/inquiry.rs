//! A question about positions, as its methods see it.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_engine::{Job, Memo};
use sprague_laws::valuation::Valuation;
use sprague_rules::Position;

use super::sieve::SievePlan;
use crate::analysis::demand::{Demand, Fallback};
use crate::analysis::evidence::Evidence;
use crate::analysis::knowledge::Knowledge;
use crate::analysis::planner::{Situation, trial_allowance};

/// A Grundy value that takes more work than this, a quarter of a minute, is not worth waiting for
/// unless the user insists.
const LONG_WAIT: Work = 1 << 34;
/// One that takes more work than this, a quarter of an hour, counts as out of reach.
const ENDLESS_WAIT: Work = 1 << 40;
/// From this round on, which is about two seconds, uncertain methods get full turns if nothing surer is near.
const FIRST_FULL_TURN: Work = 1 << 31;
/// Up to a position of this many bits, computing is quicker than anything else.
const TINY_BITS: u64 = 10;

/// What a method finds.
pub(in crate::analysis) enum Found<T> {
    /// The engine has computed the answer itself.
    Computed(T),
    /// The answer can be read from this.
    Valuation(Arc<dyn Valuation>),
}

impl<T> Found<T> {
    pub(in crate::analysis) fn evidence(&self) -> Evidence {
        match self {
            Self::Computed(_) => Evidence::Computed,
            Self::Valuation(valuation) => Evidence::of(&valuation.basis()),
        }
    }
}

/// The positions that a law must be about.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Asked<'a> {
    /// They are the parts of a sum, or some that stand for many positions. A region has none.
    pub(in crate::analysis) parts: &'a [Position],
    /// Whether parts are to be added.
    pub(in crate::analysis) is_sum: bool,
}

/// A question whose answer is a `T`, with what its methods share.
pub(in crate::analysis) struct Inquiry<'a, T> {
    /// The question for the engine, or why the engine cannot take it.
    pub(in crate::analysis) job: Result<Job<'a, T>>,
    pub(in crate::analysis) memo: &'a mut Memo,
    /// As in [`Asked`].
    pub(in crate::analysis) parts: &'a [Position],
    pub(in crate::analysis) is_sum: bool,
    /// If sums arise under misère play, the parts whose classes would answer. Those of a region are its corner.
    pub(in crate::analysis) misere_parts: &'a [Position],
    /// What is wanted of the positions, and what will do instead. `None` if no law could give it.
    pub(in crate::analysis) wanted: Option<(Quantity, Fallback)>,
    /// The question for kernels and for laws from tables, unless none could answer it.
    pub(in crate::analysis) demand: Option<Demand>,
    pub(in crate::analysis) knowledge: &'a mut Knowledge,
    pub(in crate::analysis) trusts_conjectures: bool,
    /// Why the search for a law has ended with none, if a reason is known.
    pub(in crate::analysis) why_no_law: Option<Error>,
    /// What a conjecture says that would answer, if one has been found and is not trusted.
    pub(in crate::analysis) conjecture: Option<String>,
    /// The sieve that would answer, if the amounts are a fixed set.
    pub(in crate::analysis) sieve: Option<SievePlan>,
    pub(in crate::analysis) meter: Meter,
}

impl<T> Situation for Inquiry<'_, T> {
    type Answer = Found<T>;
}

impl<T> Inquiry<'_, T> {
    /// The demand, unless its positions are so small that no law is worth a look.
    pub(super) fn large_demand(&self) -> Option<&Demand> {
        self.demand.as_ref().filter(|demand| demand.corner.bits() > TINY_BITS)
    }

    /// The work of the cheaper of the engine's table and the sieve.
    fn table_cost(&self) -> Option<Work> {
        let of_engine = self.job.as_ref().ok().and_then(Job::table_cost);
        of_engine.into_iter().chain(self.sieve.map(|plan| plan.cost)).min()
    }

    /// Whether a table will have the answer without a long wait.
    pub(super) fn has_table_in_reach(&self) -> bool {
        self.table_cost().is_some_and(|cost| cost <= LONG_WAIT)
    }

    /// Whether a table would give the Grundy values soon enough that outcomes will not do instead.
    pub(super) fn has_values_in_reach(&self) -> bool {
        let (Some(cost), Some(demand)) = (self.table_cost(), &self.demand) else { return false };
        cost <= patience(demand)
    }

    /// The allowance of a search or a law, neither of which is sure to finish. They are trials while a
    /// table is in reach, and also at first, so that a quick one is not kept waiting by a slow one.
    pub(super) fn uncertain_allowance(&self, round: Work) -> Work {
        let table_cost = self.table_cost().unwrap_or(Work::MAX);
        if table_cost <= LONG_WAIT {
            trial_allowance(round.min(table_cost))
        } else if round < FIRST_FULL_TURN {
            trial_allowance(round)
        } else {
            round.min(trial_allowance(table_cost))
        }
    }
}

/// The most work that Grundy values are worth, before outcomes will do.
pub(super) fn patience(demand: &Demand) -> Work {
    match demand.fallback {
        Fallback::IfValueIsSlow => LONG_WAIT,
        Fallback::IfValueIsOutOfReach => ENDLESS_WAIT,
        Fallback::Never => Work::MAX,
    }
}
