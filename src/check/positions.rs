//! A game's positions as cases: which to try, and what is smaller.

use std::collections::HashSet;
use std::iter::successors;

use num_bigint::{BigInt, BigUint};
use sprague_core::{Meter, Outcome, Result};
use sprague_engine::Region;
use sprague_laws::Lookup;
use sprague_rules::{Evaluator, Game, Position};

use super::hunt::Subject;
use super::template::Template;
use crate::dice::Dice;

/// A range with at most this many positions is always tried whole.
const ALWAYS_WHOLE: u64 = 5000;
/// How many of the smallest positions of a larger range are tried.
const SMALLEST: usize = 200;
/// Places outside the game are passed over, but only this many for each case that is wanted.
const PLACES_A_CASE: usize = 100;

/// An offset along each range.
type Place = Vec<BigUint>;

pub(super) struct Positions<'a> {
    pub(super) game: &'a Game,
    pub(super) region: &'a Region,
    pub(super) lookup: Lookup<'a>,
    pub(super) template: Template,
    /// What stands for a win, a loss and a draw. Without them, a position's value is expected.
    pub(super) words: Option<[String; 3]>,
    pub(super) meter: &'a Meter,
}

impl Positions<'_> {
    /// Whether [`cases`](Self::cases) has every position.
    pub(super) fn is_whole(&self, count: u64) -> bool {
        let places: BigUint = self.ends().iter().map(|end| end + 1u8).product();
        places <= count.max(ALWAYS_WHOLE).into()
    }

    /// The smallest positions, the corners, and `count` random ones, all by rising sum.
    pub(super) fn cases(&self, seed: u64, count: u64) -> Vec<Position> {
        let ends = self.ends();
        let rising =
            by_rising_sum(ends.iter().map(|end| end.try_into().unwrap_or(u64::MAX)).collect());
        let rising = rising.map(|place| place.into_iter().map(BigUint::from).collect());
        if self.is_whole(count) {
            return rising.filter_map(|place| self.at(&place)).collect();
        }
        let smallest = rising.take(SMALLEST * PLACES_A_CASE).filter_map(|place| self.at(&place));
        let corner = |code: usize| {
            let side = |(i, end): (usize, &BigUint)| {
                if code >> i & 1 == 0 { end.clone() } else { BigUint::ZERO }
            };
            self.at(&ends.iter().enumerate().map(side).collect())
        };
        let corners = (0..1 << ends.len().min(6)).filter_map(corner);
        let (mut dice, mut seen) = (Dice::new(seed), HashSet::new());
        let mut cases: Vec<_> = smallest.take(SMALLEST).chain(corners).collect();
        cases.retain(|position| seen.insert(position.clone()));
        let draws = (0..count as usize * PLACES_A_CASE).take_while(|_| self.meter.check().is_ok());
        let random = draws.filter_map(|_| self.random(&ends, &mut dice));
        cases.extend(random.filter(|position| seen.insert(position.clone())).take(count as usize));
        cases.sort_by_cached_key(|position| self.region.offsets(position).sum::<BigUint>());
        cases
    }

    /// Losses are often rare, so half are moved on to the next loss, and a quarter to just beside it.
    fn random(&self, ends: &Place, dice: &mut Dice) -> Option<Position> {
        let kept_bits = if dice.flip() { 100 } else { dice.roll(1..=100) };
        let offset =
            |end: &BigUint| dice.below(&((end >> (end.bits() * (100 - kept_bits) / 100)) + 1u8));
        let place: Place = ends.iter().map(offset).collect();
        let (axis, luck) = (dice.index(ends.len()), dice.roll(1..=8));
        if luck <= 2 {
            return self.at(&place);
        }
        let mut loss = self.next_loss(&place, axis)?;
        match luck {
            3 if loss[axis] > BigUint::ZERO => loss[axis] -= 1u8,
            4 if loss[axis] < ends[axis] => loss[axis] += 1u8,
            _ => {}
        }
        self.at(&loss)
    }

    fn next_loss(&self, place: &Place, axis: usize) -> Option<Place> {
        let (variable, first, _) = self.region.ranges().nth(axis)?;
        let loss = self.lookup.next_loss(&self.at(place)?, variable, self.meter)?;
        let mut place = place.clone();
        place[axis] = (loss - first).to_biguint()?;
        Some(place)
    }

    fn ends(&self) -> Place {
        self.region.ranges().map(|(_, first, last)| (last - first).into_parts().1).collect()
    }

    /// The position at a place, unless that is outside the game.
    fn at(&self, place: &Place) -> Option<Position> {
        let evaluator = &mut Evaluator::new(self.game, self.meter);
        let offsets = place.iter().cloned().map(BigInt::from);
        let position = self.region.position_at(offsets, self.game, evaluator).ok()?;
        matches!(self.game.why_not_a_position(&position, evaluator), Ok(None)).then_some(position)
    }
}

impl Subject for Positions<'_> {
    type Case = Position;

    fn input(&self, position: &Position) -> Result<String> {
        self.template.fill(position, self.meter)
    }

    fn expected(&self, position: &Position) -> Result<String> {
        let answer = match (&self.words, self.lookup.at(position, self.meter)?) {
            (Some([win, ..]), (Outcome::Win, _)) => win.clone(),
            (Some([_, loss, _]), (Outcome::Loss, _)) => loss.clone(),
            (Some([.., draw]), _) => draw.clone(),
            (None, (_, Some(value))) => value.to_string(),
            (None, (outcome, None)) => outcome.to_string(),
        };
        Ok(answer + "\n")
    }

    /// Lowers all the offsets, or one. Each is also moved on to the next loss, which lowering would miss.
    fn smaller(&self, position: &Position, skip: usize) -> impl Iterator<Item = Option<Position>> {
        let place: Place = self.region.offsets(position).collect();
        let (axes, sum) = (place.len(), place.iter().sum::<BigUint>());
        let longest = place.iter().map(BigUint::bits).max().unwrap_or(0);
        let changes =
            (0..=axes).rev().flat_map(move |only| (0..longest).map(move |shift| (only, shift)));
        let changes =
            changes.flat_map(move |change| (0..=axes).rev().map(move |then| (change, then)));
        changes.skip(skip).map(move |((only, shift), then)| {
            let lower = |(i, offset): (usize, &BigUint)| {
                if only == axes || only == i { offset - (offset >> shift) } else { offset.clone() }
            };
            let lowered: Place = place.iter().enumerate().map(lower).collect();
            let lowered = if then == axes { lowered } else { self.next_loss(&lowered, then)? };
            self.at(&lowered).filter(|_| lowered.iter().sum::<BigUint>() < sum)
        })
    }
}

/// Every list of offsets up to `ends`, by rising sum and then in dictionary order.
fn by_rising_sum(ends: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    successors(Some(vec![0; ends.len()]), move |place| {
        // Raise the last offset that has some of the sum after it, or else start on the next sum.
        let after = |i: usize| place[i..].iter().sum::<u64>();
        let raised = (0..place.len()).rfind(|&i| place[i] < ends[i] && after(i + 1) > 0);
        let mut next = place.clone();
        let (start, mut left) = raised.map_or((0, after(0) + 1), |i| (i + 1, after(i + 1) - 1));
        raised.inspect(|&i| next[i] += 1);
        for (offset, &end) in next.iter_mut().zip(&ends).skip(start).rev() {
            *offset = left.min(end);
            left -= *offset;
        }
        (left == 0).then_some(next)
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
