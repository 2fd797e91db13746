//! The questions about positions. Each states a job for the engine and a demand on laws, lets the planner
//! choose between them, and reads its answer from what that finds.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_engine::{Job, Memo, Query, SlipFinder, Solution};
use sprague_laws::valuation::{self, Valuation};
use sprague_rules::{Game, Position};

use super::demand::{Demand, Fallback};
use super::evidence::Evidence;
use super::items::ItemGame;
use super::knowledge::Knowledge;
use super::methods::{self, Asked, Found, Inquiry};
use super::start::StartLaws;

/// What every question about one game draws on.
pub(crate) struct Context {
    pub(super) knowledge: Knowledge,
    /// The game of one item, if a list's items are independent, once that has been looked into.
    pub(super) items: Option<Option<Box<ItemGame>>>,
    pub(super) memo: Memo,
    /// The valuations that have answered for many sums, with the latest first.
    pub(super) valuations: Vec<Arc<dyn Valuation>>,
    pub(super) start_laws: StartLaws,
    pub(super) slips: SlipFinder,
    pub(super) trusts_conjectures: bool,
    pub(super) meter: Meter,
}

impl Context {
    pub(super) fn new(game: &Arc<Game>, meter: Meter) -> Self {
        Self {
            knowledge: Knowledge::new(game),
            items: None,
            memo: Memo::default(),
            valuations: Vec::new(),
            start_laws: StartLaws::default(),
            slips: SlipFinder::default(),
            trusts_conjectures: false,
            meter,
        }
    }

    /// The same, for a caller with many games and one meter.
    pub(crate) fn trusting(game: &Arc<Game>, trusts_conjectures: bool, meter: &Meter) -> Self {
        Self { trusts_conjectures, ..Self::new(game, meter.clone()) }
    }

    /// Solves a sum. `fallback` applies unless only the outcome is wanted anyway.
    pub(super) fn solve(
        &mut self,
        parts: &[Position],
        query: Query,
        fallback: Fallback,
    ) -> Result<(Solution<Position>, Evidence)> {
        let game = self.knowledge.game.clone();
        if let Some(why) = game.why_one_part()
            && parts.len() != 1
        {
            return Err(Error::input(format!("{why}, so give one position")));
        }
        self.slips.look_from_sum(&game, parts, &self.meter);
        if let Some(solved) = self.solve_by_items(parts, query, fallback)? {
            return Ok(solved);
        }
        self.solve_whole(parts, query, fallback)
    }

    /// The same, without taking any list apart.
    pub(super) fn solve_whole(
        &mut self,
        parts: &[Position],
        query: Query,
        fallback: Fallback,
    ) -> Result<(Solution<Position>, Evidence)> {
        let game = self.knowledge.game.clone();
        let wanted = if query.lengths || parts.is_empty() {
            // No law says how long play lasts.
            None
        } else if query.outcome_only || !game.has_grundy_values() {
            Some((Quantity::Outcome, Fallback::Never))
        } else {
            Some((Quantity::Grundy, fallback))
        };
        let asked = Asked { parts, is_sum: parts.len() > 1 };
        let demand = wanted
            .and_then(|(quantity, fallback)| Demand::of_parts(&game, asked, quantity, fallback));
        let job = Job::solve(&game, parts, query, &self.meter);
        let found = self.find_for(job, demand, asked, wanted)?;
        let evidence = found.evidence();
        match found {
            Found::Computed(solution) => Ok((solution, evidence)),
            Found::Valuation(law) => {
                Ok((valuation::solve(&*law, parts, query, &self.meter)?, evidence))
            }
        }
    }

    pub(super) fn find<T>(
        &mut self,
        job: Result<Job<T>>,
        demand: Option<Demand>,
    ) -> Result<Found<T>> {
        let wanted = demand.as_ref().map(|demand| (demand.quantity, demand.fallback));
        self.find_for(job, demand, Asked { parts: &[], is_sum: false }, wanted)
    }

    pub(super) fn find_for<T>(
        &mut self,
        job: Result<Job<T>>,
        demand: Option<Demand>,
        Asked { parts, is_sum }: Asked,
        wanted: Option<(Quantity, Fallback)>,
    ) -> Result<Found<T>> {
        if let Err(error) = &job
            && !error.stops_one_method()
        {
            return Err(error.clone());
        }
        methods::find(Inquiry {
            job,
            memo: &mut self.memo,
            parts,
            is_sum,
            wanted,
            demand,
            knowledge: &mut self.knowledge,
            trusts_conjectures: self.trusts_conjectures,
            why_no_law: None,
            conjecture: None,
            sieve: None,
            meter: self.meter.clone(),
        })
    }
}
