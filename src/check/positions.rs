//! A box of a game's positions as cases: which to try, and what is smaller.

use std::collections::HashSet;
use std::iter::successors;

use num_bigint::{BigInt, BigUint};
use sprague_core::Meter;
use sprague_engine::{Filter, Region};
use sprague_rules::{Evaluator, Formula, Game, Position};

use super::target::Target;
use super::template::Template;
use super::words::OutcomeWords;
use crate::Result;
use crate::analysis::Lookup;
use crate::random::Rng;

/// A range with at most this many positions is always tried whole, since that takes only seconds.
pub(super) const ALWAYS_WHOLE: u32 = 5000;
/// This many of the smallest positions of a larger range are tried.
pub(super) const SMALLEST: usize = 200;
/// Places outside the game are passed over, but only this many for each case that is wanted.
pub(super) const PLACES_A_CASE: usize = 100;
/// The corners double with each range, so only those of the first few ranges are tried.
const MOST_CORNER_AXES: usize = 6;

/// An offset along each range.
type Place = Vec<BigUint>;

pub(super) struct Positions<'a> {
    pub(super) game: &'a Game,
    pub(super) region: &'a Region,
    pub(super) condition: Option<&'a Formula>,
    pub(super) lookup: Lookup,
    pub(super) template: &'a Template,
    /// Without words for the outcomes, a position's value is expected.
    pub(super) words: Option<&'a OutcomeWords>,
    pub(super) meter: &'a Meter,
}

impl Positions<'_> {
    /// Whether [`cases`](Self::cases) has every position.
    pub(super) fn is_tried_whole(&self, count: u32) -> bool {
        let places: BigUint = self.last_place().iter().map(|end| end + 1u8).product();
        places <= count.max(ALWAYS_WHOLE).into()
    }

    /// The smallest positions, the corners, and `count` random ones, all by rising sum. It also says how
    /// many of the random ones could not be drawn.
    pub(super) fn cases(&self, seed: u64, count: u32) -> Result<(Vec<Position>, u32)> {
        let filter = &mut Filter::new(self.game, self.condition, self.meter);
        let last = self.last_place();
        let ends = last.iter().map(|end| end.try_into().unwrap_or(u64::MAX)).collect();
        let rising =
            by_rising_sum(ends).map(|place| place.into_iter().map(BigUint::from).collect());
        if self.is_tried_whole(count) {
            return Ok((self.first_kept(rising, usize::MAX, filter)?, 0));
        }
        let mut cases = self.first_kept(rising.take(SMALLEST * PLACES_A_CASE), SMALLEST, filter)?;
        cases.extend(self.first_kept(corners(&last), usize::MAX, filter)?);
        let mut seen = HashSet::new();
        cases.retain(|position| seen.insert(position.clone()));

        let mut rng = Rng::new(seed);
        let mut missing = count;
        for _ in 0..u64::from(count) * PLACES_A_CASE as u64 {
            if missing == 0 || self.meter.check().is_err() {
                break;
            }
            if let Some(position) = self.random(&last, &mut rng)
                && filter.keeps_part(&position)?
                && seen.insert(position.clone())
            {
                cases.push(position);
                missing -= 1;
            }
        }
        cases.sort_by_cached_key(|position| self.region.offsets(position).sum::<BigUint>());
        Ok((cases, missing))
    }

    /// The first positions at these places that are in the game and meet the condition.
    fn first_kept(
        &self,
        places: impl Iterator<Item = Place>,
        most: usize,
        filter: &mut Filter,
    ) -> Result<Vec<Position>> {
        let mut kept = Vec::new();
        for position in places.filter_map(|place| self.at(&place)) {
            if kept.len() == most {
                break;
            }
            if filter.keeps_part(&position)? {
                kept.push(position);
            }
        }
        Ok(kept)
    }

    /// Draws a position. Losses are often rare, so half are moved on to the next loss, and a quarter to
    /// just beside it.
    fn random(&self, last: &Place, rng: &mut Rng) -> Option<Position> {
        // Half of the draws keep only some of the bits of each range, so that middling sizes come up.
        let percent_kept = if rng.flip() { 100 } else { rng.uniform(1..=100) };
        let offset = |end: &BigUint| {
            let dropped_bits = end.bits() * (100 - percent_kept) / 100;
            rng.below(&((end >> dropped_bits) + 1u8))
        };
        let place: Place = last.iter().map(offset).collect();
        let axis = rng.index(last.len());
        let eighth = rng.uniform(1..=8);
        if eighth <= 2 {
            return self.at(&place);
        }
        let mut loss = self.next_loss(&place, axis)?;
        match eighth {
            3 if loss[axis] > BigUint::ZERO => loss[axis] -= 1u8,
            4 if loss[axis] < last[axis] => loss[axis] += 1u8,
            _ => {}
        }
        self.at(&loss)
    }

    /// The first losing place from `place` on, along one axis.
    fn next_loss(&self, place: &Place, axis: usize) -> Option<Place> {
        let (variable, first, _) = self.region.ranges().nth(axis)?;
        let loss = self.lookup.next_loss(&self.at(place)?, variable, self.meter)?;
        let mut place = place.clone();
        place[axis] = (loss - first).to_biguint()?;
        Some(place)
    }

    fn last_place(&self) -> Place {
        self.region.ranges().map(|(_, first, last)| (last - first).magnitude().clone()).collect()
    }

    /// The position at a place, unless that is outside the game.
    fn at(&self, place: &Place) -> Option<Position> {
        let evaluator = &mut Evaluator::new(self.game, self.meter);
        let offsets = place.iter().cloned().map(BigInt::from);
        let position = self.region.position_at(offsets, self.game, evaluator).ok()?;
        match self.game.why_not_a_position(&position, evaluator) {
            Ok(None) => Some(position),
            _ => None,
        }
    }

    /// The position that a step leads to, if it is kept and its offsets have a smaller sum.
    fn after(&self, place: &Place, step: Step) -> Option<Position> {
        let mut lowered = place.clone();
        for (axis, offset) in lowered.iter_mut().enumerate() {
            if step.only_axis.is_none_or(|only| only == axis) {
                *offset -= &*offset >> step.shift;
            }
        }
        if let Some(axis) = step.loss_axis {
            lowered = self.next_loss(&lowered, axis)?;
        }
        if lowered.iter().sum::<BigUint>() >= place.iter().sum() {
            return None;
        }
        let position = self.at(&lowered)?;
        let is_kept =
            Filter::new(self.game, self.condition, self.meter).keeps_part(&position).ok()?;
        is_kept.then_some(position)
    }
}

/// One way to make a place smaller.
#[derive(Clone, Copy)]
struct Step {
    /// The one offset that is lowered, or `None` for all of them.
    only_axis: Option<usize>,
    /// An offset loses one part in `2^shift`.
    shift: u64,
    /// The axis along which the place then moves on to the next loss, which lowering alone would miss.
    loss_axis: Option<usize>,
}

impl Target for Positions<'_> {
    type Case = Position;

    fn input(&self, position: &Position) -> Result<String> {
        self.template.fill(std::slice::from_ref(position), self.meter)
    }

    fn expected(&self, position: &Position) -> Result<String> {
        let (outcome, value) = self.lookup.at(position, self.meter)?;
        Ok(match (self.words, value) {
            (Some(words), _) => format!("{}\n", words.of(outcome)),
            (None, Some(value)) => format!("{value}\n"),
            (None, None) => format!("{outcome}\n"),
        })
    }

    fn smaller(&self, position: &Position, skip: usize) -> impl Iterator<Item = Option<Position>> {
        let place: Place = self.region.offsets(position).collect();
        let bits = place.iter().map(BigUint::bits).max().unwrap_or(0);
        let axes: Vec<_> = [None].into_iter().chain((0..place.len()).rev().map(Some)).collect();
        let mut steps = Vec::new();
        for &only_axis in &axes {
            for shift in 0..bits {
                steps.extend(axes.iter().map(|&loss_axis| Step { only_axis, shift, loss_axis }));
            }
        }
        steps.into_iter().skip(skip).map(move |step| self.after(&place, step))
    }
}

/// The places at which each offset is zero or as large as it can be.
fn corners(last: &Place) -> impl Iterator<Item = Place> {
    let axes = last.len().min(MOST_CORNER_AXES);
    (0..1u32 << axes).map(move |zeroed| {
        let mut corner = last.clone();
        for axis in (0..axes).filter(|axis| zeroed >> axis & 1 == 1) {
            corner[axis] = BigUint::ZERO;
        }
        corner
    })
}

/// Every list of offsets up to `ends`, by rising sum and then in dictionary order.
fn by_rising_sum(ends: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    successors(Some(vec![0; ends.len()]), move |place| {
        let sum_from = |axis: usize| place[axis..].iter().sum::<u64>();
        let mut next = place.clone();
        // The last offset that can take one from those after it does so. Failing that, the sum rises.
        let raised = (0..place.len()).rfind(|&i| place[i] < ends[i] && sum_from(i + 1) > 0);
        let (start, mut rest) = match raised {
            Some(axis) => {
                next[axis] += 1;
                (axis + 1, sum_from(axis + 1) - 1)
            }
            None => (0, sum_from(0) + 1),
        };
        // The rest of the sum goes as far to the right as it can.
        for axis in (start..next.len()).rev() {
            next[axis] = rest.min(ends[axis]);
            rest -= next[axis];
        }
        if rest == 0 { Some(next) } else { None }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_come_once_each_by_rising_sum() {
        let mut all: Vec<_> = (0..4 * 3).map(|code| vec![code / 3, 0, code % 3]).collect();
        all.sort_by_key(|place| place.iter().sum::<u64>());
        assert_eq!(by_rising_sum(vec![3, 0, 2]).collect::<Vec<_>>(), all);
        assert_eq!(by_rising_sum(Vec::new()).count(), 1);
    }
}
