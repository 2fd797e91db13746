//! Answers from the values of a code whose moves may leave three heaps or more.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use sprague_core::wording::counted;
use sprague_core::{Meter, Outcome, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Summary, Verdict};
use sprague_prover::{ArithmeticPeriod, CodeValues};
use sprague_rules::{Game, Position};

use super::far_moves;
use super::heaps::{heap_of, not_reached};
use super::interface::{Basis, MovesFound, Valuation, verdict};

/// Past this many moves from a heap, the rest are looked at only if no good one has been found.
const MOST_MOVES_VISITED: u64 = 1 << 26;
/// A heap of more bits than this has its moves found from the period.
const LISTED_HEAP_BITS: u64 = 14;
const MOVE_WORK: Work = 10;

/// The value of a heap that is covered.
fn value_of(heaps: &CodeValues, heap: &BigUint) -> Option<BigUint> {
    if let Some(&value) = heap.to_usize().and_then(|heap| heaps.values().get(heap)) {
        return Some(value.into());
    }
    let ArithmeticPeriod { preperiod, period, saltus } = heaps.proved()?.least;
    let (cycles, phase) = (heap - preperiod).div_rem(&period.into());
    Some(cycles * saltus + heaps.values()[preperiod + phase.to_usize()?])
}

impl Valuation for CodeValues {
    fn game(&self) -> &Arc<Game> {
        CodeValues::game(self)
    }

    fn quantity(&self) -> Quantity {
        Quantity::Grundy
    }

    fn basis(&self) -> Basis {
        self.proved().map_or(Basis::Computed, |proved| Basis::Proved(proved.theorem.clone()))
    }

    fn method(&self) -> String {
        let Some(proved) = self.proved() else {
            return format!(
                "a table of {} of a take-and-break game",
                counted(self.values().len(), "heap")
            );
        };
        let ArithmeticPeriod { preperiod, period, saltus } = proved.least;
        let saltus = if saltus > 0 { format!(" and saltus {saltus}") } else { String::new() };
        format!(
            "period {period}{saltus} from heap {preperiod} on, proved by {}",
            proved.theorem.argument()
        )
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        value_of(self, heap_of(position).magnitude()).ok_or_else(not_reached)
    }

    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let heap = heap_of(part).magnitude();
        if let Some(proved) = self.proved().filter(|_| heap.bits() > LISTED_HEAP_BITS) {
            return far_moves::find(self, proved.cycle, heap, target, listed, meter);
        }
        let heap = heap.to_u64().ok_or_else(not_reached)?;
        let values = (0..=heap).map(|heap| value_of(self, &heap.into())?.to_u64());
        let values: Vec<u64> = values.collect::<Option<_>>().ok_or_else(not_reached)?;
        let Some(target) = target.to_u64() else {
            return Ok(MovesFound { moves: Vec::new(), count: Some(0) });
        };
        // A move to a smaller value is sure to be there.
        let is_sure = target < values[heap as usize];
        let (mut moves, mut count, mut visited) = (Vec::new(), 0, 0);
        let walked = self.code().each_move(heap, &mut |parts| {
            if parts.iter().fold(0, |total, &part| total ^ values[part as usize]) == target {
                count += 1;
                if moves.len() < listed {
                    moves.push(parts.iter().map(|&part| Position::of_numbers([part])).collect());
                }
            }
            visited += 1;
            let spent = meter.spend(MOVE_WORK);
            let has_enough = visited > MOST_MOVES_VISITED && (count > 0 || !is_sure);
            if spent.is_err() || has_enough {
                ControlFlow::Break(spent)
            } else {
                ControlFlow::Continue(())
            }
        });
        let is_whole = walked.break_value().transpose()?.is_none();
        Ok(MovesFound { moves, count: is_whole.then_some(count) })
    }

    fn summary(&self, region: &Region, quantity: Quantity, _: &Meter) -> Result<Option<Summary>> {
        let ([Axis::Range(first, last)], Some(proved)) = (&region.0[..], self.proved()) else {
            return Ok(None);
        };
        let (first, Some(last)) = (first.to_biguint().unwrap_or_default(), last.to_biguint())
        else {
            return Ok(Some(Summary::default()));
        };
        let ArithmeticPeriod { preperiod, period, saltus } = proved.least;
        let (mut losses, mut largest) = (BigUint::ZERO, BigUint::ZERO);
        // Each heap of the first cycle stands for those that are whole periods after it.
        for (start, &value) in self.values()[..preperiod + period].iter().enumerate() {
            let mut top = BigUint::from(start);
            if start >= preperiod && last > top {
                top += (&last - start) / period * period;
            }
            if top < first || top > last {
                continue;
            }
            if value == 0 && saltus == 0 && start >= preperiod {
                losses += (&top - first.clone().max(start.into())) / period + 1u8;
            } else if value == 0 && first <= start.into() {
                losses += 1u8;
            }
            largest = largest.max(value_of(self, &top).ok_or_else(not_reached)?);
        }
        let last_value = value_of(self, &last).ok_or_else(not_reached)?;
        let last_outcome = if last_value == BigUint::ZERO { Outcome::Loss } else { Outcome::Win };
        let is_of_values = quantity == Quantity::Grundy;
        Ok(Some(Summary {
            wins: (last + 1u8 - first - &losses).into(),
            losses: losses.into(),
            draws: BigInt::ZERO,
            largest: is_of_values.then(|| largest.into()),
            last: Some(if is_of_values {
                verdict(&last_value, quantity)
            } else {
                Verdict::Outcome(last_outcome)
            }),
        }))
    }
}
