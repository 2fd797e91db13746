//! Proofs that every position of a game is tame.
//!
//! A position's *misère value* is 1 if it has no move, and otherwise the mex of its options' misère values.
//! It is *firm* if that is its Grundy value, and *fickle* if one of the two is 0 and the other 1. It is *tame*
//! if it is one of those, and so is all that play can reach. Conway's theorem is that a sum of tame positions
//! is tame, and is fickle just when they all are.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Formula, Linear, Var};
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_rules::ir::Comparison;
use sprague_rules::{Game, Position};

use crate::relation::Relation;
use crate::sentences::{Model, MoveFormula, compare, differ};
use crate::shape::{Family, Interval, Shape};
use crate::theorem::Theorem;

const FERGUSON: &str = "Ferguson's theorem on subtraction games";
const INDUCTION: &str = "induction on play, decided by automata";

/// The proof that a game is tame, with the positions that are fickle.
#[derive(Clone, Debug)]
pub struct Tameness {
    /// A position of value 0 or 1 is fickle, unless it has a number above this.
    fickle_bound: Option<u32>,
    theorem: Theorem,
}

impl Tameness {
    /// Ferguson's theorem. `None` unless each move takes a constant from any heap that has so many.
    ///
    /// A heap has the value 0 just when the heap that is larger by the least amount has 1. So every 0 with a
    /// move has one to a 1, and the two values simply change places under misère play.
    pub fn of_subtraction(shape: &Shape) -> Option<Self> {
        let Family::Subtraction(rules) = shape.family() else { return None };
        if rules.iter().any(|&(threshold, amount)| threshold > amount) {
            return None;
        }
        Self::new(shape.game(), None, FERGUSON)
    }

    /// The same theorem, for the amounts of an interval.
    pub fn of_interval(interval: &Interval) -> Option<Self> {
        Self::new(interval.theorem().game(), None, FERGUSON)
    }

    /// Decides whether a game is tame, with the fickle positions that `fickle_bound` says. `values` is the law
    /// of its Grundy values. That was proved by induction, so play ends and no rule fails.
    pub fn by_induction(
        values: &Theorem,
        fickle_bound: Option<u32>,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let (Some(law), Quantity::Grundy) = (values.relation(), values.quantity()) else {
            return Ok(None);
        };
        let model = Model::new(values.game(), law.dfa.numeration, meter)?;
        let claim = MisereValues { law, model: &model, fickle_bound, meter };
        if claim.fails_somewhere()?.is_satisfiable(model.numeration, meter)? {
            return Ok(None);
        }
        Ok(Self::new(values.game(), fickle_bound, INDUCTION))
    }

    fn new(game: &Game, fickle_bound: Option<u32>, argument: &str) -> Option<Self> {
        let misere = Arc::new(game.misere().ok()?);
        let theorem = Theorem::corollary(&misere, Quantity::Outcome, None, argument.into());
        Some(Self { fickle_bound, theorem })
    }

    /// The theorem that it is, which is about the game under misère play.
    pub fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    /// Whether a position that has this Grundy value is fickle.
    pub fn is_fickle(&self, position: &Position, grundy: &BigUint) -> bool {
        let is_within = |bound: u32| {
            position.0.iter().all(|field| field.number().is_some_and(|n| *n <= bound.into()))
        };
        grundy.bits() <= 1 && self.fickle_bound.is_none_or(is_within)
    }
}

/// The claim that each position's misère value is its Grundy value, xor 1 if it is said to be fickle.
struct MisereValues<'a> {
    law: &'a Relation,
    model: &'a Model,
    fickle_bound: Option<u32>,
    meter: &'a Meter,
}

impl MisereValues<'_> {
    /// Says that the claim at a position does not follow from the claim at its options. If it is right about 0
    /// and 1 it is right about the rest, since the options have the same larger values under both kinds of play.
    fn fails_somewhere(&self) -> Result<Formula> {
        let has_move = self.model.has_move().shared();
        let (to_zero, to_one) = (self.has_option(0)?.shared(), self.has_option(1)?.shared());
        let is_zero = Formula::All(vec![has_move.clone(), !to_zero.clone()]);
        let is_one = Formula::Any(vec![!has_move, Formula::All(vec![to_zero, !to_one])]);
        let differs =
            Formula::Any(vec![differ(self.says(0)?, is_zero), differ(self.says(1)?, is_one)]);
        Ok(Formula::All(vec![self.model.domain.clone(), differs]))
    }

    /// Says that the position is claimed to have the misère value 0, or 1.
    fn says(&self, misere_value: u8) -> Result<Formula> {
        let position = &self.model.position;
        let is_fickle = self.is_fickle(position)?.shared();
        Ok(Formula::Any(vec![
            Formula::All(vec![self.has_value(position, misere_value ^ 1)?, is_fickle.clone()]),
            Formula::All(vec![self.has_value(position, misere_value)?, !is_fickle]),
        ]))
    }

    /// Says that some move leaves parts whose sum has that misère value, by the claim and Conway's theorem.
    fn has_option(&self, misere_value: u8) -> Result<Formula> {
        let mut ways = Vec::new();
        for each in &self.model.moves {
            if each.range.is_some() {
                return Err(Error::out_of_reach("a range of heaps cannot be shown to be tame"));
            }
            let parts = each.parts.iter().map(|part| self.is_fickle(part));
            let is_fickle = Formula::All(parts.collect::<Result<_>>()?);
            ways.push(self.leaves(each, misere_value ^ 1, is_fickle.clone())?);
            ways.push(self.leaves(each, misere_value, !is_fickle)?);
        }
        Ok(Formula::Any(ways))
    }

    /// Says that a move leaves parts that have a Grundy value in all, and that meet a condition.
    fn leaves(&self, each: &MoveFormula, grundy: u8, condition: Formula) -> Result<Formula> {
        let total = self.value_variable() + 1;
        let (mut fresh, mut conditions) = self.law.after_move(each, total, None, self.meter)?;
        fresh.push(total);
        conditions.extend([self.stands_for(total, grundy)?, condition]);
        Ok(Formula::Exists(fresh, conditions))
    }

    fn is_fickle(&self, position: &[Var]) -> Result<Formula> {
        let is_low = Formula::Any(vec![self.has_value(position, 0)?, self.has_value(position, 1)?]);
        let mut conditions = vec![is_low];
        if let Some(bound) = self.fickle_bound {
            for &number in position {
                let (number, bound) = (Linear::var(number), Linear::of(bound.into()));
                conditions.push(compare(Comparison::AtMost, &number, &bound)?);
            }
        }
        Ok(Formula::All(conditions))
    }

    fn has_value(&self, position: &[Var], grundy: u8) -> Result<Formula> {
        let value = self.value_variable();
        Ok(Formula::Exists(
            vec![value],
            vec![self.law.at(position, value), self.stands_for(value, grundy)?],
        ))
    }

    fn stands_for(&self, variable: Var, grundy: u8) -> Result<Formula> {
        let number = i64::try_from(self.law.encode(&grundy.into())).expect("it is at most 2");
        compare(Comparison::Equal, &Linear::var(variable), &Linear::of(number))
    }

    /// The translator keeps this variable and the next free.
    fn value_variable(&self) -> Var {
        self.model.position.len() as Var
    }
}
