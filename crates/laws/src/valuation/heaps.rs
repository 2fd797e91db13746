//! Answers from the values of a heap game, which reach any heap once their period is proved.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use sprague_core::wording::counted;
use sprague_core::{Error, Meter, Nimber, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Summary, Table, Verdict};
use sprague_kernels::sequence::Period;
use sprague_prover::{Family, HeapValues, Theorem};
use sprague_rules::{Game, Position, Sum};

use super::census::Census;
use super::heap_moves::{self, FAR};
use super::interface::{
    Basis, LONGEST_SCAN, MovesFound, Valuation, moves_by_listing, table_by_position,
    verdict_by_parts,
};
use crate::form::Form;
use crate::guess::period::periodic_form;

/// The work of reading the value of one heap.
const HEAP_WORK: Work = 10;

/// The heap that a kernel must reach to know `heap`. For a huge one, that takes a period.
pub fn heap_goal(heap: &BigInt) -> u64 {
    match heap.max(&BigInt::ZERO).to_u64() {
        Some(heap) if heap < FAR => heap,
        _ => u64::MAX,
    }
}

/// The error that stopped a kernel, with what it has found so far.
pub fn with_findings(error: &Error, heaps: &HeapValues) -> Error {
    let (Quantity::Grundy, Some((value, heap))) = (heaps.quantity(), heaps.sequence().largest())
    else {
        return error.clone();
    };
    let mut message =
        format!("{error}; no period is proved, and the largest value is {value}, at heap {heap}");
    if let Some((_, rare)) = heaps.rare_heaps()
        && let Some(last) = rare.last()
    {
        message += &format!("; {} are rare, the last {last}", rare.len());
    }
    Error::new(error.kind(), message)
}

impl Valuation for HeapValues {
    fn game(&self) -> &Arc<Game> {
        self.shape().game()
    }

    fn quantity(&self) -> Quantity {
        HeapValues::quantity(self)
    }

    fn basis(&self) -> Basis {
        self.theorem().cloned().map_or(Basis::Computed, Basis::Proved)
    }

    fn method(&self) -> String {
        if let Some(theorem) = self.theorem()
            && let Some(Period { preperiod, period }) = theorem.period()
        {
            return format!(
                "period {period} from heap {preperiod} on, proved by {}",
                theorem.argument()
            );
        }
        let family = match self.shape().family() {
            Family::Octal(_) => "an octal",
            Family::Subtraction(_) => "a subtraction",
        };
        format!("a table of {} of {family} game", counted(self.sequence().computed(), "heap"))
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        let value = self.sequence().get(equivalent_heap(self, heap_of(position)));
        Ok(value.ok_or_else(not_reached)?.into())
    }

    fn verdict_of_sum(&self, sum: &Sum, meter: &Meter) -> Result<Verdict> {
        if HeapValues::quantity(self) != Quantity::Grundy {
            return verdict_by_parts(self, sum, meter);
        }
        meter.spend(HEAP_WORK * sum.0.len() as Work)?;
        let mut total = 0;
        for &heap in &sum.0 {
            total ^= self.sequence().get(heap as u64).ok_or_else(not_reached)?;
        }
        Ok(Verdict::Grundy(Nimber::new(total.into())))
    }

    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let (shape, proved) = (self.shape(), self.theorem().and_then(Theorem::period));
        let value = target.to_u16();
        let is_good = |left: &[u64]| {
            Some(left.iter().fold(0, |total, &heap| total ^ value_at(self, heap))) == value
        };
        let found = heap_moves::find(shape, proved, heap_of(part), &is_good, listed, meter)?;
        heap_moves::in_order_of_rules(found, shape, part, || {
            moves_by_listing(self, part, target, listed, meter)
        })
    }

    fn table(&self, region: &Region, quantity: Quantity, meter: &Meter) -> Result<Table> {
        if region.0 == [Axis::Default] {
            return table_by_position(self, region, quantity, meter);
        }
        let mut table = Table::blank(region, quantity, self.method(), meter)?;
        let Some(heaps) = HeapRange::of(self, region) else { return Ok(table) };
        let start = equivalent_heap(self, &heaps.first);
        table.set_heaps(heaps.skipped, meter, |offset| {
            value_at(self, start + (offset - heaps.skipped))
        })?;
        Ok(table)
    }

    fn summary(&self, region: &Region, quantity: Quantity, _: &Meter) -> Result<Option<Summary>> {
        if region.0 == [Axis::Default] {
            return Ok(None);
        }
        let Some(HeapRange { first, last, .. }) = HeapRange::of(self, region) else {
            return Ok(Some(Summary::default()));
        };
        let count = &last - &first + 1u8;
        let start = equivalent_heap(self, &first);
        let end: BigInt = &count + start - 1u8;
        // Whole cycles are cut from the far end, so that what is left has 64 bits, and still has a whole cycle.
        let period = self.theorem().and_then(Theorem::period).map_or(1, |proved| proved.period);
        let cycles_cut = (&end - FAR - 3 * period).max(BigInt::ZERO) / period;
        let end = (end - &cycles_cut * period).to_u64().unwrap_or(FAR);

        let (zeros, largest) = self.sequence().census(start, end);
        let mut losses = BigInt::from(zeros);
        if cycles_cut > BigInt::ZERO {
            let (zeros_a_cycle, _) = self.sequence().census(FAR, FAR + period - 1);
            losses += cycles_cut * zeros_a_cycle;
        }
        Ok(Some(Summary {
            wins: count - &losses,
            losses,
            draws: BigInt::ZERO,
            largest: (quantity == Quantity::Grundy).then(|| largest.into()),
            last: Some(verdict_at(self, end, quantity)),
        }))
    }

    fn census(&self, region: &Region, meter: &Meter) -> Result<Option<Census>> {
        let quantity = HeapValues::quantity(self);
        match self.theorem().and_then(|theorem| periodic_form(theorem, quantity)?.expression()) {
            Some(text) => Census::of_formula(self.game(), &text, quantity, region, meter),
            None => Ok(None),
        }
    }

    fn next_loss(
        &self,
        region: &Region,
        position: &Position,
        _: usize,
        _: &Meter,
    ) -> Result<Option<BigInt>> {
        let Some(HeapRange { last, .. }) = HeapRange::of(self, region) else { return Ok(None) };
        let heap = heap_of(position);
        let start = equivalent_heap(self, heap);
        let most_steps = (last - heap).to_u64().unwrap_or(u64::MAX).min(LONGEST_SCAN);
        // The range may go on past the heaps that have been computed.
        let mut values =
            (0..=most_steps).map_while(|step| self.sequence().get(start.checked_add(step)?));
        Ok(values.position(|value| value == 0).map(|step| heap + step))
    }
}

pub(super) fn not_reached() -> Error {
    Error::out_of_reach("the table of heaps does not reach so far")
}

pub(super) fn heap_of(position: &Position) -> &BigInt {
    position.0[0].number().expect("a heap game's position is a number")
}

fn equivalent_heap(heaps: &HeapValues, heap: &BigInt) -> u64 {
    heap_moves::equivalent_heap(heaps.theorem().and_then(Theorem::period), heap)
}

/// The value of a heap that has been reached.
#[inline]
fn value_at(heaps: &HeapValues, heap: u64) -> u16 {
    heaps.sequence().get(heap).expect("the heap was reached")
}

fn verdict_at(heaps: &HeapValues, heap: u64, quantity: Quantity) -> Verdict {
    let value = Nimber::new(value_at(heaps, heap).into());
    if quantity == Quantity::Grundy {
        Verdict::Grundy(value)
    } else {
        Verdict::Outcome(value.outcome())
    }
}

/// The heaps of a region that are positions.
struct HeapRange {
    first: BigInt,
    last: BigInt,
    /// How many places of the region come before the first.
    skipped: u64,
}

impl HeapRange {
    /// `None` if there are no such heaps.
    fn of(heaps: &HeapValues, region: &Region) -> Option<Self> {
        let (start, last) = match &region.0[0] {
            Axis::Range(start, last) => (start.clone(), last.clone()),
            Axis::Fixed(field) => (field.number()?.clone(), field.number()?.clone()),
            Axis::Default => return None,
        };
        let first = start.clone().max(heaps.shape().least_heap().into());
        let skipped = (&first - start).to_u64().unwrap_or(u64::MAX);
        (first <= last).then_some(Self { first, last, skipped })
    }
}
