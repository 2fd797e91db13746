//! Moves to a given value from a huge heap of a take-and-break game that has an arithmetic period.
//!
//! Each heap that a move leaves is a *start*, which is before the end of the first cycle, and some whole
//! periods. The starts are tried one by one. The saltus is a power of two, so they fix the low bits of the
//! value. What is left is to find numbers of periods that have a given sum and a given xor.

use std::collections::HashSet;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::CheckedSub;
use sprague_core::partitions::each_partition;
use sprague_core::{Meter, Result, Work};
use sprague_prover::{ArithmeticPeriod, CodeValues};
use sprague_rules::Position;

use super::interface::MovesFound;

/// The work of trying one choice of starts, and of each bit of a move that is then worked out.
const CHOICE_WORK: Work = 10;
const BIT_WORK: Work = 20;

/// Some of the moves from `heap` to heaps whose values xor to `target`, and one at least if there is any.
pub(super) fn find(
    heaps: &CodeValues,
    cycle: ArithmeticPeriod,
    heap: &BigUint,
    target: &BigUint,
    listed: usize,
    meter: &Meter,
) -> Result<MovesFound> {
    let mut search = Search {
        values: heaps.values(),
        cycle,
        target,
        listed,
        meter,
        moves: Vec::new(),
        seen: HashSet::new(),
    };
    for (amount, digit) in heaps.code().amounts(heaps.code().taking.len()) {
        for each in digit.0.iter().filter(|each| each.heaps > 0) {
            let Some(rest) = heap.checked_sub(&amount.into()) else { continue };
            if let ControlFlow::Break(stopped) = search.share_out(&rest, each.heaps) {
                stopped?;
                return Ok(MovesFound { moves: search.moves, count: None });
            }
        }
    }
    let count = search.moves.is_empty().then_some(0);
    Ok(MovesFound { moves: search.moves, count })
}

struct Search<'a> {
    values: &'a [u32],
    cycle: ArithmeticPeriod,
    target: &'a BigUint,
    listed: usize,
    meter: &'a Meter,
    moves: Vec<Vec<Position>>,
    seen: HashSet<Vec<BigUint>>,
}

impl Search<'_> {
    /// Finds good ways to share `rest` stones among `count` heaps, until one more is found than is to be listed.
    fn share_out(&mut self, rest: &BigUint, count: usize) -> ControlFlow<Result<()>> {
        let end = (self.cycle.preperiod + self.cycle.period) as u64;
        let least_total = u64::try_from(rest % self.cycle.period).expect("a remainder is small");
        for total in (least_total..end * count as u64).step_by(self.cycle.period) {
            let Some(in_periods) = rest.checked_sub(&total.into()) else { break };
            let periods = in_periods / self.cycle.period;
            each_partition(total, count, 0, &mut |starts| {
                if let Err(error) = self.meter.spend(CHOICE_WORK) {
                    return ControlFlow::Break(Err(error));
                }
                if starts[count - 1] < end {
                    self.try_starts(starts, &periods)
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        }
        ControlFlow::Continue(())
    }

    fn try_starts(&mut self, starts: &[u64], periods: &BigUint) -> ControlFlow<Result<()>> {
        // A start before the first cycle cannot grow.
        let first_growing = starts.partition_point(|&start| start < self.cycle.preperiod as u64);
        let Some(growth) = self.periods_of_each(starts, first_growing, periods) else {
            return ControlFlow::Continue(());
        };
        if let Err(error) = self.meter.spend(BIT_WORK * periods.bits()) {
            return ControlFlow::Break(Err(error));
        }
        let mut left: Vec<BigUint> = starts.iter().map(|&start| start.into()).collect();
        for (heap, periods) in left[first_growing..].iter_mut().zip(growth) {
            *heap += periods * self.cycle.period;
        }
        left.sort_unstable();
        if self.moves.len() == self.listed {
            return ControlFlow::Break(Ok(()));
        }
        if self.seen.insert(left.clone()) {
            self.moves.push(left.into_iter().map(|heap| Position::of_numbers([heap])).collect());
        }
        ControlFlow::Continue(())
    }

    /// How many periods to add to each start that can grow, for so many in all and the target value.
    fn periods_of_each(
        &self,
        starts: &[u64],
        first_growing: usize,
        periods: &BigUint,
    ) -> Option<Vec<BigUint>> {
        let value = |&start: &u64| self.values[start as usize];
        let of_starts = starts.iter().map(value).fold(0, |total, value| total ^ value);
        let (growing, saltus) = (&starts[first_growing..], self.cycle.saltus);
        if saltus == 0 {
            let mut growth = vec![BigUint::ZERO; growing.len()];
            *growth.last_mut().filter(|_| *self.target == of_starts.into())? = periods.clone();
            return Some(growth);
        }
        if self.target % saltus != (of_starts % saltus).into() {
            return None;
        }
        // A heap's value, divided by the saltus, is its periods and a head start of 0 or 1.
        let head_starts: Vec<bool> = growing.iter().map(|start| value(start) >= saltus).collect();
        let sum = periods + head_starts.iter().filter(|&&is_ahead| is_ahead).count();
        let quotients = with_sum_and_xor(&sum, &(self.target / saltus), &head_starts)?;
        Some(
            quotients
                .into_iter()
                .zip(head_starts)
                .map(|(own, is_ahead)| own - u8::from(is_ahead))
                .collect(),
        )
    }
}

/// At most three numbers with this sum and this xor, each of which is above 0 if it `must_be_positive`.
///
/// The sum is the xor and twice the carries. So how many of the numbers have each bit is fixed.
fn with_sum_and_xor(
    sum: &BigUint,
    xor: &BigUint,
    must_be_positive: &[bool],
) -> Option<Vec<BigUint>> {
    let carries = sum.checked_sub(xor).filter(|twice| !twice.bit(0))? / 2u8;
    let mut numbers = vec![BigUint::ZERO; must_be_positive.len()];
    let is_content = |numbers: &[BigUint], place: usize| {
        !must_be_positive[place] || numbers[place] != BigUint::ZERO
    };
    for bit in 0..sum.bits() {
        let holders = usize::from(xor.bit(bit)) + 2 * usize::from(carries.bit(bit));
        let mut places: Vec<usize> = (0..numbers.len()).collect();
        places.sort_by_key(|&place| is_content(&numbers, place));
        for &place in places.get(..holders)? {
            numbers[place].set_bit(bit, true);
        }
    }
    (0..numbers.len()).all(|place| is_content(&numbers, place)).then_some(numbers)
}
