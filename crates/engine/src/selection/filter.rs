//! Which of a selection's places hold positions.

use std::slice;

use num_bigint::BigInt;
use sprague_core::{Meter, Result};
use sprague_rules::{Evaluator, Formula, Game, Position};

/// Keeps the parts and the sums that are in the game and meet a condition.
pub struct Filter<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    condition: Option<(&'a Formula, Evaluator<'a>)>,
}

impl<'a> Filter<'a> {
    /// A filter with a selection's [checked condition](super::Selection::checked_condition).
    pub fn new(game: &'a Game, condition: Option<&'a Formula>, meter: &Meter) -> Self {
        let condition = condition.map(|formula| (formula, formula.evaluator(meter)));
        Self { game, evaluator: Evaluator::new(game, meter), condition }
    }

    /// Whether a sum is kept.
    pub fn keeps(&mut self, parts: &[Position]) -> Result<bool> {
        for part in parts {
            if !self.keeps_part(part)? {
                return Ok(false);
            }
        }
        self.keeps_whole(parts)
    }

    /// Whether a part is in the game, and meets a condition that is about each part.
    pub fn keeps_part(&mut self, part: &Position) -> Result<bool> {
        if self.game.why_not_a_position(part, &mut self.evaluator)?.is_some() {
            return Ok(false);
        }
        self.meets(slice::from_ref(part), false)
    }

    /// Whether a sum meets a condition that is about the whole of it.
    pub fn keeps_whole(&mut self, parts: &[Position]) -> Result<bool> {
        self.meets(parts, true)
    }

    fn meets(&mut self, parts: &[Position], is_whole_sum: bool) -> Result<bool> {
        match &mut self.condition {
            Some((formula, evaluator)) if formula.is_about_sum() == is_whole_sum => {
                match formula.number(parts, evaluator) {
                    Ok(truth) => Ok(truth != BigInt::ZERO),
                    Err(error) if error.is_about_budget() => Err(error),
                    Err(error) => Err(error.within("--where")),
                }
            }
            _ => Ok(true),
        }
    }
}
