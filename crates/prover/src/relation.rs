//! A law as an automaton.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Quantity, Result};
use sprague_rules::ir::{Comparison, Expr, Kind};
use sprague_rules::{Arithmetic, Game};

use crate::running_xor::{RunningXor, cannot_add_parts};
use crate::sentences::{MoveFormula, Translator, compare, has_power, rule_out};

/// The variables for the values of a move's parts are numbered from here, far above any that rules need.
const FIRST_PART_VALUE: Var = 1 << 30;

/// What an automaton says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// It accepts the losing positions.
    Loses,
    /// It accepts a position followed by its Grundy value.
    Value,
    /// It accepts a position followed by two to the power of its Grundy value.
    Power,
}

/// A law as an automaton. Anyone can make one, so it is only as sure as whatever holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// Its tracks are the position's variables, and then the value if there is one.
    pub dfa: Arc<Dfa>,
    /// What it says.
    pub coding: Coding,
}

/// Gives the variables 0, 1, … these numbers.
pub fn assignment(numbers: &[BigUint]) -> Vec<(Var, BigUint)> {
    (0..).zip(numbers.iter().cloned()).collect()
}

impl Relation {
    /// The automaton of a formula for the Grundy value, or of a condition for a loss. It accepts
    /// nothing outside the game.
    pub fn of_formula(
        game: &Game,
        expr: &Expr,
        quantity: Quantity,
        numeration: Numeration,
        meter: &Meter,
    ) -> Result<Self> {
        let coding = if quantity == Quantity::Outcome {
            Coding::Loses
        } else if may_count_bits(expr, game) {
            Coding::Power
        } else {
            Coding::Value
        };
        let value = game.variables.len() as Var;
        let mut translator = Translator::new(game, numeration, meter);
        let domain = translator.domain()?;
        translator.assume(domain.clone());
        let says = translator.closed(|translator| match coding {
            Coding::Loses => translator.condition(expr),
            Coding::Value => {
                compare(Comparison::Equal, &translator.number(expr)?, &Linear::var(value))
            }
            Coding::Power => {
                compare(Comparison::Equal, &translator.power(expr)?, &Linear::var(value))
            }
        })?;
        rule_out(&translator.into_failures(), numeration, meter)?;

        // These hold always, and give the automaton a track for each variable, used or not.
        let tracks = if coding == Coding::Loses { value } else { value + 1 };
        let has_tracks = (0..tracks).map(|var| Formula::Natural(Linear::var(var)));
        let whole = Formula::All([domain, says].into_iter().chain(has_tracks).collect());
        Ok(Self { dfa: whole.automaton(numeration, meter)?.into(), coding })
    }

    /// Whether it gives Grundy values or only outcomes.
    pub fn quantity(&self) -> Quantity {
        if self.coding == Coding::Loses { Quantity::Outcome } else { Quantity::Grundy }
    }

    /// A position's Grundy value. For outcomes it is 0 for a loss and 1 for a win.
    ///
    /// A guessed automaton may have no value for a position, which is then taken to be 1.
    pub fn value(&self, position: &[BigUint]) -> BigUint {
        if self.coding == Coding::Loses {
            return u8::from(!self.dfa.accepts(position)).into();
        }
        self.dfa.last_number(position).map_or(1u8.into(), |number| self.decode(number))
    }

    /// The Grundy value that a number on the value's track stands for.
    pub(crate) fn decode(&self, number: BigUint) -> BigUint {
        if self.coding == Coding::Power { number.bits().saturating_sub(1).into() } else { number }
    }

    /// The number on the value's track that stands for a Grundy value.
    ///
    /// # Panics
    ///
    /// If that is a power of two that no memory could hold. A value that the law can give is never so large.
    pub fn encode(&self, value: &BigUint) -> BigUint {
        match self.coding {
            Coding::Power => BigUint::from(1u8) << u64::try_from(value).expect("it counts bits"),
            _ => value.clone(),
        }
    }

    /// The automaton of the losing positions.
    pub fn losses(&self, meter: &Meter) -> Result<Self> {
        if self.coding == Coding::Loses {
            return Ok(self.clone());
        }
        let dfa = self.value_is_zero()?.automaton(self.dfa.numeration, meter)?;
        Ok(Self { dfa: dfa.into(), coding: Coding::Loses })
    }

    /// Says that it accepts its own variables: the position, and then the value if there is one.
    pub fn accepts_its_tracks(&self) -> Formula {
        Formula::of_automaton(self.dfa.clone())
    }

    /// Says that `position` has `value`. For outcomes it says that `position` loses.
    pub(crate) fn at(&self, position: &[Var], value: Var) -> Formula {
        let mut vars = position.to_vec();
        if self.coding != Coding::Loses {
            vars.push(value);
        }
        Formula::Accepts(self.dfa.clone(), vars)
    }

    /// Says that the position's Grundy value is zero.
    pub(crate) fn value_is_zero(&self) -> Result<Formula> {
        let value = self.dfa.tracks.len() as Var - 1;
        Ok(Formula::Exists(
            vec![value],
            vec![self.accepts_its_tracks(), self.stands_for_zero(value)?],
        ))
    }

    fn stands_for_zero(&self, value: Var) -> Result<Formula> {
        let zero = if self.coding == Coding::Power { 1 } else { 0 };
        compare(Comparison::Equal, &Linear::var(value), &Linear::of(zero))
    }

    /// The conditions for a move to leave parts worth `value` in all, after the variables that they
    /// add. For outcomes they are the conditions for it to leave a loss. A range of parts needs this law's
    /// `totals`.
    pub fn after_move(
        &self,
        made: &MoveFormula,
        value: Var,
        totals: Option<&RunningXor>,
        meter: &Meter,
    ) -> Result<(Vec<Var>, Vec<Formula>)> {
        let mut fresh = made.fresh.clone();
        let mut conditions = made.conditions.clone();
        if let Some([first, end]) = made.range {
            let totals = totals.ok_or_else(cannot_add_parts)?;
            let (below_first, below_end) = (FIRST_PART_VALUE, FIRST_PART_VALUE + 1);
            let xor = Dfa::bitwise(|a, b| a ^ b, meter)?.into();
            conditions.extend([
                totals.at(first, below_first),
                totals.at(end, below_end),
                Formula::Accepts(xor, vec![below_first, below_end, value]),
            ]);
            fresh.extend([below_first, below_end]);
            return Ok((fresh, conditions));
        }
        let can_xor = self.coding == Coding::Value && self.dfa.numeration == Numeration::BINARY;
        match &made.parts[..] {
            [part] => conditions.push(self.at(part, value)),
            [] if self.coding != Coding::Loses => conditions.push(self.stands_for_zero(value)?),
            [first, others @ ..] if can_xor => {
                let xor = Arc::new(Dfa::bitwise(|a, b| a ^ b, meter)?);
                // Each further part takes its own value out of the total, and leaves the rest.
                let mut total = value;
                for (part, own) in others.iter().zip((FIRST_PART_VALUE..).step_by(2)) {
                    let rest = own + 1;
                    conditions.push(self.at(part, own));
                    conditions.push(Formula::Accepts(xor.clone(), vec![own, rest, total]));
                    fresh.extend([own, rest]);
                    total = rest;
                }
                conditions.push(self.at(first, total));
            }
            _ => return Err(cannot_add_parts()),
        }
        Ok((fresh, conditions))
    }
}

/// Whether the value of `expr` may be a count of bits, which only [`Coding::Power`] can express.
fn may_count_bits(expr: &Expr, game: &Game) -> bool {
    match &expr.kind {
        kind if has_power(kind) => true,
        Kind::If(three) => three[1..].iter().any(|branch| may_count_bits(branch, game)),
        Kind::Let(_, _, body) => may_count_bits(body, game),
        Kind::Arithmetic(Arithmetic::Add | Arithmetic::Min | Arithmetic::Max, two) => {
            two.iter().any(|operand| may_count_bits(operand, game))
        }
        Kind::Defined(id) => has_power(&game.definitions[*id].expr.kind),
        _ => false,
    }
}
