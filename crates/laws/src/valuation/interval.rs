//! Answers from the theorem on taking any amount from an interval.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Quantity, Result};
use sprague_engine::{Axis, Region, Summary, Verdict};
use sprague_prover::Interval;
use sprague_rules::{Game, Position};

use super::heaps::heap_of;
use super::interface::{Basis, MovesFound, Valuation, verdict};
use crate::form::Pattern;
use crate::guess::formula::Formula;
use crate::guess::period::Periodic;
use crate::law::Law;

impl Law {
    /// The law of a game that takes from an interval.
    pub fn of_interval(interval: &Interval, quantity: Quantity, meter: &Meter) -> Result<Self> {
        let (game, theorem) = (interval.game(), interval.theorem());
        let is_outcome = quantity == Quantity::Outcome;
        let value = |heap: u64| {
            interval.value(&heap.into()).min(if is_outcome { 1 } else { u32::MAX.into() }) as u32
        };
        let pattern = Pattern { preperiod: 0, period: interval.period(), saltus: 0 };
        let mut law = Self::none(game, quantity, None);
        law.forms.push(Arc::new(Periodic::new(&game.variables[0].name, quantity, pattern, value)));
        law.forms.push(Arc::new(Formula::new(game, interval.formula(quantity), quantity)?));
        law.theorem = Some(if is_outcome { theorem.of_outcomes(meter)? } else { theorem.clone() });
        let (least, most) = interval.amounts().into_inner();
        let largest = (least + most - 1) / least;
        law.largest_value = (!is_outcome).then_some((largest, largest * least));
        Ok(law)
    }
}

/// How many of the heaps below `end` have a value.
fn count_below(interval: &Interval, end: &BigInt, value: u64) -> BigInt {
    let (remainders, (cycles, rest)) =
        (interval.remainders_of(value), end.div_rem(&interval.period().into()));
    let in_last_cycle =
        rest.to_u64().unwrap_or(0).clamp(remainders.start, remainders.end) - remainders.start;
    cycles * (remainders.end - remainders.start) + in_last_cycle
}

impl Valuation for Interval {
    fn game(&self) -> &Arc<Game> {
        self.theorem().game()
    }

    fn quantity(&self) -> Quantity {
        self.theorem().quantity()
    }

    fn basis(&self) -> Basis {
        Basis::Proved(self.theorem().clone())
    }

    fn method(&self) -> String {
        let kind = if self.quantity() == Quantity::Grundy { "the formula" } else { "a loss when" };
        format!("{kind} {}, proved by {}", self.formula(self.quantity()), self.theorem().argument())
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        Ok(Interval::value(self, heap_of(position).magnitude()).into())
    }

    /// The options are fewer than a period, so those of one value are a stretch in each of at most two cycles.
    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let (heap, (least, most)) = (heap_of(part), self.amounts().into_inner());
        let remainders = self.remainders_of(target.to_u64().unwrap_or(u64::MAX));
        let own_cycle = heap - heap % self.period();
        let mut stretches = Vec::new();
        for cycle in [own_cycle.clone(), own_cycle - self.period()]
            .into_iter()
            .filter(|cycle| *cycle >= BigInt::ZERO)
        {
            let first = (&cycle + remainders.start).max(heap - most);
            let last = (cycle + remainders.end - 1u8).min(heap - least);
            if first <= last {
                let amount = |left: BigInt| (heap - left).to_u64().expect("a move takes it");
                stretches.push(amount(last)..amount(first) + 1);
            }
        }
        let (mut moves, mut claim) = (Vec::new(), meter.claim("the moves"));
        for amount in self.in_order(&stretches, listed, meter)? {
            claim.push(&mut moves, vec![Position::of_numbers([heap - amount])])?;
        }
        let count = stretches.iter().map(|stretch| stretch.end - stretch.start).sum();
        Ok(MovesFound { moves, count: Some(count) })
    }

    fn summary(&self, region: &Region, quantity: Quantity, _: &Meter) -> Result<Option<Summary>> {
        let [Axis::Range(first, last)] = &region.0[..] else { return Ok(None) };
        let (first, end) = (first.max(&BigInt::ZERO), last + 1u8);
        if *first >= end {
            return Ok(Some(Summary::default()));
        }
        let losses = count_below(self, &end, 0) - count_below(self, first, 0);
        // The values rise through each cycle.
        let own_cycle = last - last % self.period();
        let peak = if own_cycle > *first { own_cycle - 1u8 } else { last.clone() };
        let largest =
            (quantity == Quantity::Grundy).then(|| Interval::value(self, peak.magnitude()).into());
        let last = verdict(&Interval::value(self, last.magnitude()).into(), self.quantity());
        let last =
            if quantity == Quantity::Grundy { last } else { Verdict::Outcome(last.outcome()) };
        Ok(Some(Summary {
            wins: end - first - &losses,
            losses,
            draws: BigInt::ZERO,
            largest,
            last: Some(last),
        }))
    }

    fn next_loss(
        &self,
        region: &Region,
        position: &Position,
        _: usize,
        _: &Meter,
    ) -> Result<Option<BigInt>> {
        let ([Axis::Range(_, last)], heap, losing) =
            (&region.0[..], heap_of(position), self.remainders_of(0))
        else {
            return Ok(None);
        };
        let remainder = (heap % self.period()).to_u64().unwrap_or(0);
        let wait = if losing.contains(&remainder) {
            0
        } else {
            (losing.start + self.period() - remainder) % self.period()
        };
        Ok(Some(heap + wait).filter(|loss| loss <= last))
    }
}
