//! The questions about positions. Each states a job for the engine and a demand on laws, lets the planner
//! choose between them, and reads its answer from what that finds.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Nimber, Quantity, Result};
use sprague_engine::{Job, Memo, Query, Region, SlipFinder, Solution};
use sprague_laws::valuation::{self, Valuation};
use sprague_rules::{Evaluator, Game, Position};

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
        self.solve_beside(parts, None, query, fallback)
    }

    /// The same, where the sum may also have parts of other games, whose Grundy value is `beside`. The verdict is
    /// that of the whole, but only the moves in `parts` count.
    pub(super) fn solve_beside(
        &mut self,
        parts: &[Position],
        beside: Option<&BigUint>,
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
        if let Some(solved) = self.solve_by_items(parts, beside, query, fallback)? {
            return Ok(solved);
        }
        self.solve_whole(parts, beside, query, fallback)
    }

    /// The same, without taking any list apart.
    pub(super) fn solve_whole(
        &mut self,
        parts: &[Position],
        beside: Option<&BigUint>,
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
        let asked = Asked { parts, is_sum: parts.len() > 1 || beside.is_some() };
        let demand = wanted
            .and_then(|(quantity, fallback)| Demand::of_parts(&game, asked, quantity, fallback));
        // No value that the engine computes has 64 bits, so all that do are alike to it.
        let nimber = beside.map(|value| Nimber::new(value.try_into().unwrap_or(u64::MAX)));
        let job = Job::solve_beside(&game, parts, nimber, query, &self.meter);
        let found = self.find_for(job, demand, asked, wanted)?;
        let evidence = found.evidence();
        let solution = match (found, beside) {
            (Found::Computed(solution), _) => solution,
            (Found::Valuation(law), None) => valuation::solve(&*law, parts, query, &self.meter)?,
            (Found::Valuation(law), Some(beside)) => {
                valuation::solve_beside(&*law, parts, beside, query, &self.meter)?
            }
        };
        Ok((solution, evidence))
    }

    /// Finds the values of the positions of a region, if they have one, or those of sums of them.
    pub(super) fn find<T>(
        &mut self,
        job: Result<Job<T>>,
        demand: Option<Demand>,
        region: Option<&Region>,
        has_sums: bool,
    ) -> Result<Found<T>> {
        let wanted = demand.as_ref().map(|demand| (demand.quantity, demand.fallback));
        let game = &self.knowledge.game;
        let mut corner = Vec::new();
        if let Some(region) =
            region.filter(|_| has_misere_sums(game, has_sums) && game.is_natural())
        {
            let last_offsets = region.ranges().map(|(_, first, last)| last - first);
            corner.push(region.position_at(
                last_offsets,
                game,
                &mut Evaluator::new(game, &self.meter),
            )?);
        }
        self.inquire(job, demand, Asked { parts: &[], is_sum: false }, &corner, wanted)
    }

    pub(super) fn find_for<T>(
        &mut self,
        job: Result<Job<T>>,
        demand: Option<Demand>,
        asked: Asked,
        wanted: Option<(Quantity, Fallback)>,
    ) -> Result<Found<T>> {
        let needs_classes = wanted.is_some() && has_misere_sums(&self.knowledge.game, asked.is_sum);
        self.inquire(job, demand, asked, if needs_classes { asked.parts } else { &[] }, wanted)
    }

    fn inquire<T>(
        &mut self,
        job: Result<Job<T>>,
        demand: Option<Demand>,
        Asked { parts, is_sum }: Asked,
        misere_parts: &[Position],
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
            misere_parts,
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

/// Whether the last move alone decides, under misère play, and there are sums: asked about, or left by moves.
fn has_misere_sums(game: &Game, is_sum: bool) -> bool {
    game.is_impartial_misere() && (is_sum || game.splits())
}
