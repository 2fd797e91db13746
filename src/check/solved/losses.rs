//! From a position to a losing one that is like it. Random positions nearly all win, and a program that
//! always says so would pass on them.

use num_bigint::{BigInt, BigUint};
use sprague_core::Work;

use super::choice::Choice;
use super::{Case, Solved};
use crate::random::Rng;
use crate::{Outcome, Result};

/// Each way to find a loss gets this much work, which is a few hundredths of a second, and then some times
/// the work of the position's own answer, up to a limit.
const LEAST_WORK: Work = 1 << 24;
const ANSWERS_WORTH: Work = 16;
const MOST_WORK: Work = 1 << 28;
/// This many single numbers are changed, in the hope that losses are common.
const NUDGES: usize = 8;

impl Solved<'_> {
    /// A loss that is like `case`, if one is found soon.
    pub(super) fn loss_like(&self, case: &Case, rng: &mut Rng) -> Result<Option<Case>> {
        let mut loss = self.nearest_loss(case)?;
        if loss.is_none() {
            let nudged = (0..NUDGES).filter_map(|_| self.nudged(&case.choice, rng));
            loss = self.briefly(case, || self.first_loss(nudged))?;
        }
        if loss.is_none() {
            loss = self.briefly(case, || self.first_loss(self.mirrored(&case.choice)))?;
        }
        Ok(loss)
    }

    /// The same by the ways that need no chance, and change one number or one part.
    pub(super) fn nearest_loss(&self, case: &Case) -> Result<Option<Case>> {
        let loss = self.briefly(case, || self.first_loss(self.with_xor_of_zero(&case.choice)))?;
        if loss.is_some() {
            return Ok(loss);
        }
        self.briefly(case, || self.first_loss(self.after_winning_moves(case)?))
    }

    /// Runs a search whose failure does no harm.
    fn briefly(
        &self,
        case: &Case,
        search: impl FnOnce() -> Result<Option<Case>>,
    ) -> Result<Option<Case>> {
        let allowance =
            (LEAST_WORK + case.answer.work.saturating_mul(ANSWERS_WORTH)).min(MOST_WORK);
        match self.meter.attempt(allowance, search) {
            Ok(found) => Ok(found.flatten()),
            Err(error) if error.is_about_budget() => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn first_loss(&self, choices: impl IntoIterator<Item = Choice>) -> Result<Option<Case>> {
        for choice in choices {
            if let Some(case) = self.case(choice)?
                && case.answer.outcome == Outcome::Loss
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn after_winning_moves(&self, case: &Case) -> Result<impl Iterator<Item = Choice>> {
        let moves = self.answers.borrow_mut().winning_moves(&case.parts)?;
        Ok(moves.into_iter().filter_map(|each| {
            let mut parts = case.parts.clone();
            parts.splice(each.part..=each.part, each.to);
            self.choices.locate(&parts)
        }))
    }

    /// The choice after a winning move of Nim on all its numbers, since so many games are Nim in disguise.
    fn with_xor_of_zero(&self, choice: &Choice) -> Option<Choice> {
        let mut choice = choice.clone();
        let mut items: Vec<_> =
            self.choices.offsets_mut(&mut choice).skip(self.choices.params.len()).collect();
        let numbers = items.iter().map(|(offset, bounds)| bounds.number(offset));
        let total = numbers.fold(BigInt::ZERO, |total, number| total ^ number);
        for (offset, bounds) in &mut items {
            if let Some(lower) = bounds.offset(&(bounds.number(offset) ^ &total))
                && lower < **offset
            {
                **offset = lower;
                return Some(choice);
            }
        }
        None
    }

    /// The choice with one offset changed: by one, in one bit, or to the least. The ends of a row often matter most.
    pub(super) fn nudged(&self, choice: &Choice, rng: &mut Rng) -> Option<Choice> {
        let (first, count) = (self.choices.params.len(), choice.offsets().count());
        if first == count {
            return None;
        }
        let anywhere = first + rng.index(count - first);
        let index = rng.choose(&[first, count - 1, anywhere, anywhere]);
        let mut choice = choice.clone();
        let (offset, bounds) = self.choices.offsets_mut(&mut choice).nth(index)?;
        let bit = rng.uniform(0..=bounds.last_offset.bits().max(1) - 1);
        let flipped = bounds.offset(&(bounds.number(offset) ^ (BigInt::from(1) << bit)));
        if let Some(flipped) = flipped
            && rng.flip()
        {
            *offset = flipped;
            return Some(choice);
        }
        match rng.uniform(1..=4) {
            1 => *offset = BigUint::ZERO,
            2 if *offset < bounds.last_offset => *offset += 1u8,
            _ if *offset > BigUint::ZERO => *offset -= 1u8,
            _ => *offset = bounds.last_offset.clone().min(1u8.into()),
        }
        Some(choice)
    }

    /// The choice with its parts in equal pairs, or else its items. The second player can often copy.
    fn mirrored(&self, choice: &Choice) -> Option<Choice> {
        let mut choice = choice.clone();
        if choice.parts.len() > 1 {
            pair_up(&mut choice.parts, *self.choices.part_counts.start());
        } else {
            for (items, bounds) in choice.parts.first_mut()?.iter_mut().zip(&self.choices.part) {
                pair_up(items, *bounds.lengths.start());
            }
        }
        Some(choice)
    }
}

/// Makes every second item a copy of the one before, and drops an odd one out unless it is needed.
fn pair_up<T: Clone>(items: &mut Vec<T>, fewest: usize) {
    if items.len() % 2 == 1 && items.len() > fewest {
        items.pop();
    }
    for pair in items.chunks_exact_mut(2) {
        pair[1] = pair[0].clone();
    }
}
