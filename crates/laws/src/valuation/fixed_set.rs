//! Answers from the sieve of a game with a fixed set of amounts.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use sprague_core::wording::counted;
use sprague_core::{Meter, Nimber, Quantity, Result};
use sprague_engine::{Axis, Region, Summary, Table, Verdict};
use sprague_kernels::fixed_set::Layers;
use sprague_rules::{Game, Position, Sum};

use super::heaps::{heap_of, not_reached};
use super::interface::{Basis, Valuation, table_by_position, verdict_by_parts};

/// The values of the heaps up to some size.
pub struct FixedSetValues {
    /// The game.
    pub game: Arc<Game>,
    /// What has been computed.
    pub quantity: Quantity,
    /// The finished sieve.
    pub layers: Layers,
}

impl FixedSetValues {
    fn verdict_at(&self, heap: u64, quantity: Quantity) -> Result<Verdict> {
        let value = Nimber::new(self.layers.get(heap).ok_or_else(not_reached)?.into());
        Ok(if quantity == Quantity::Grundy {
            Verdict::Grundy(value)
        } else {
            Verdict::Outcome(value.outcome())
        })
    }
}

/// The first and the last heap of a region, if it is a range of them.
fn ends(region: &Region) -> Option<(u64, u64)> {
    let [Axis::Range(first, last)] = &region.0[..] else { return None };
    first.to_u64().zip(last.to_u64())
}

impl Valuation for FixedSetValues {
    fn game(&self) -> &Arc<Game> {
        &self.game
    }

    fn quantity(&self) -> Quantity {
        self.quantity
    }

    fn basis(&self) -> Basis {
        Basis::Computed
    }

    fn method(&self) -> String {
        format!(
            "a sieve of {}, since the amounts are a fixed set",
            counted(self.layers.heaps(), "heap")
        )
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        let value = heap_of(position).to_u64().and_then(|heap| self.layers.get(heap));
        Ok(value.ok_or_else(not_reached)?.into())
    }

    fn verdict_of_sum(&self, sum: &Sum, meter: &Meter) -> Result<Verdict> {
        if self.quantity != Quantity::Grundy {
            return verdict_by_parts(self, sum, meter);
        }
        let total =
            sum.0.iter().try_fold(0, |total, &heap| Some(total ^ self.layers.get(heap as u64)?));
        Ok(Verdict::Grundy(Nimber::new(total.ok_or_else(not_reached)?.into())))
    }

    fn table(&self, region: &Region, quantity: Quantity, meter: &Meter) -> Result<Table> {
        let Some((first, last)) = ends(region) else {
            return table_by_position(self, region, quantity, meter);
        };
        let mut table = Table::blank(region, quantity, self.method(), meter)?;
        if self.layers.get(last).is_none() {
            return Err(not_reached());
        }
        meter.spend(last - first + 1)?;
        table.set_heaps(0, meter, |offset| {
            self.layers.get(first + offset).expect("the last heap was reached")
        })?;
        Ok(table)
    }

    fn summary(&self, region: &Region, quantity: Quantity, _: &Meter) -> Result<Option<Summary>> {
        let Some((first, last)) = ends(region) else { return Ok(None) };
        let last_verdict = self.verdict_at(last, quantity)?;
        let (losses, largest) = self.layers.census(first, last);
        Ok(Some(Summary {
            wins: (last - first + 1 - losses).into(),
            losses: losses.into(),
            draws: BigInt::ZERO,
            largest: (quantity == Quantity::Grundy).then(|| largest.into()),
            last: Some(last_verdict),
        }))
    }
}
