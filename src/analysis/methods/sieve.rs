//! The method for a heap whose moves take a fixed set of amounts, such as the squares.

use std::sync::Arc;

use num_traits::ToPrimitive;
use sprague_core::{Error, Meter, Quantity, Result, Step, Work};
use sprague_engine::Amounts;
use sprague_kernels::fixed_set::{Layers, MOST_HEAPS};
use sprague_kernels::subtraction::Values;
use sprague_laws::valuation::FixedSetValues;
use sprague_rules::{Game, Play};

use super::inquiry::{Found, Inquiry};
use crate::analysis::planner::Method;

/// The amounts are counted up to these two heaps, and taken to go on growing by the same power of the heap.
const PROBES: [i64; 2] = [1 << 6, 1 << 10];
/// The work of listing one amount, and the most that the probes may take.
const AMOUNT_WORK: Work = 400;
const PROBING_WORK: Work = 1 << 26;
/// The estimate of the amounts is a fixed-point number, with this many bits after the point.
const FRACTION_BITS: u32 = 8;
/// The number of layers is only a guess, so a turn has the work of this many rounds.
const ROUNDS_A_TURN: Work = 4;
/// A table of so few heaps is made in a moment by any method.
const FEWEST_HEAPS: u64 = 1 << 12;

/// What is known of a game's amounts.
#[derive(Default)]
pub(in crate::analysis) struct FixedSet {
    /// The rules as amounts, once that has been looked into.
    amounts: Option<Option<Amounts>>,
    /// A sieve that has run out of work and can go on, and the last one that has finished.
    unfinished: Option<(Values, Layers)>,
    finished: Option<Arc<FixedSetValues>>,
}

/// The sieve that a question would need.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct SievePlan {
    last: u64,
    kind: Values,
    /// These two are estimates.
    pub(super) amounts: u64,
    pub(super) cost: Work,
}

impl FixedSet {
    fn plan(
        &mut self,
        game: &Game,
        last: u64,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<SievePlan>> {
        let Some(amounts) = self.amounts.get_or_insert_with(|| Amounts::of(game)) else {
            return Ok(None);
        };
        let kind = match (game.play, quantity) {
            (Play::Misere, _) => Values::MisereOutcomes,
            (_, Quantity::Outcome) => Values::Outcomes,
            _ => Values::Grundy,
        };
        // Questions that grow a little each time must not start a sieve each.
        let is_outgrown = self.finished.as_ref().is_some_and(|kept| kept.layers.heaps() <= last);
        let last = if is_outgrown { last.next_power_of_two().min(MOST_HEAPS - 1) } else { last };
        let count = |last: i64| Ok(amounts.up_to(game, last, meter)?.map(|all| all.len() as u64));
        let estimate = || -> Result<Option<u64>> {
            if amounts.are_finite {
                return count(last as i64);
            }
            let (Some(few), Some(mut many)) = (count(PROBES[0])?, count(PROBES[1])?) else {
                return Ok(None);
            };
            // Each doubling of the heap is taken to have a fourth root of the growth between the probes.
            let growth = ((many.max(1) << (4 * FRACTION_BITS)) / few.max(1)).isqrt().isqrt();
            many <<= FRACTION_BITS;
            for _ in PROBES[1].ilog2()..last.ilog2() {
                many = many.saturating_mul(growth) >> FRACTION_BITS;
            }
            Ok(Some((many >> FRACTION_BITS).min(last)))
        };
        let amounts = match meter.attempt(PROBING_WORK, estimate) {
            Err(error) if error.is_about_budget() => return Err(error),
            amounts => amounts.ok().flatten().flatten(),
        };
        let cost =
            |amounts| Layers::cost(last, amounts, kind).saturating_add(AMOUNT_WORK * amounts);
        Ok(amounts.map(|amounts| SievePlan { last, kind, amounts, cost: cost(amounts) }))
    }

    /// Runs the sieve. If it runs out of work, the next call goes on. `None` if the amounts are not fixed after all.
    fn sieve(
        &mut self,
        game: &Arc<Game>,
        plan: SievePlan,
        meter: &Meter,
    ) -> Result<Option<Arc<FixedSetValues>>> {
        let SievePlan { last, kind, .. } = plan;
        let quantity = if kind == Values::Grundy { Quantity::Grundy } else { Quantity::Outcome };
        if let Some(kept) = self.kept(last, quantity) {
            return Ok(Some(kept.clone()));
        }
        self.finished = None;
        let unfinished =
            self.unfinished.take().filter(|(own, layers)| *own == kind && last < layers.heaps());
        let mut layers = match (unfinished, &self.amounts) {
            (Some((_, layers)), _) => layers,
            (None, Some(Some(amounts)))
                if let Some(all) = amounts.up_to(game, last as i64, meter)? =>
            {
                Layers::new(&all, last, kind, meter)?
            }
            _ => return Ok(None),
        };
        if let Err(error) = layers.finish() {
            self.unfinished = error.is_about_budget().then_some((kind, layers));
            return Err(error);
        }
        self.finished = Some(Arc::new(FixedSetValues { game: game.clone(), quantity, layers }));
        Ok(self.finished.clone())
    }

    fn kept(&self, last: u64, quantity: Quantity) -> Option<&Arc<FixedSetValues>> {
        let has_quantity = |values: &FixedSetValues| {
            values.quantity == quantity || values.quantity == Quantity::Grundy
        };
        self.finished.as_ref().filter(|values| has_quantity(values) && last < values.layers.heaps())
    }
}

impl<T> Inquiry<'_, T> {
    /// Finds out whether the sieve applies, and what it would cost.
    pub(super) fn plan_sieve(&mut self) -> Result<()> {
        let Some(demand) = &self.demand else { return Ok(()) };
        let last = demand.corner.0[0].number().and_then(|heap| heap.to_u64());
        let Some(last) = last.filter(|last| (FEWEST_HEAPS..MOST_HEAPS).contains(last)) else {
            return Ok(());
        };
        let (game, fixed_set) = (&self.knowledge.game, &mut self.knowledge.fixed_set);
        self.sieve = fixed_set.plan(game, last, demand.quantity, &self.meter)?;
        if let Some(plan) =
            self.sieve.as_mut().filter(|_| fixed_set.kept(last, demand.quantity).is_some())
        {
            plan.cost = 0;
        }
        Ok(())
    }
}

pub(super) struct Sieve;

impl<T> Method<Inquiry<'_, T>> for Sieve {
    fn first_round(&self, inquiry: &Inquiry<T>) -> Option<Work> {
        // A table that keeps running totals along its lines may be quicker still.
        let table_cost = inquiry.job.as_ref().ok().and_then(|job| job.table_cost());
        inquiry
            .sieve
            .map(|plan| plan.cost)
            .filter(|&cost| table_cost.is_none_or(|table| cost < table))
    }

    fn allowance(&self, _: &Inquiry<T>, round: Work) -> Work {
        round.saturating_mul(ROUNDS_A_TURN)
    }

    fn advance(&self, inquiry: &mut Inquiry<T>, _: Work) -> Result<Step<Found<T>>> {
        let Some(plan) = inquiry.sieve else { return Ok(Step::Inapplicable) };
        let values =
            inquiry.knowledge.fixed_set.sieve(&inquiry.knowledge.game, plan, &inquiry.meter);
        if !values.as_ref().is_err_and(Error::is_about_budget) {
            // The other methods must not go on counting on a sieve that has failed.
            inquiry.sieve = None;
        }
        Ok(values?.map_or(Step::Inapplicable, |values| Step::Done(Found::Valuation(values))))
    }
}
