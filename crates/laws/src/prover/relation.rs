//! A law as an automaton, and what follows from it at once.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Result};
use sprague_rules::Game;
use sprague_rules::ir::{Comparison, Expr};

use super::expression::counts_bits;
use super::translate::{Translator, compare};
use super::{Case, fixed, rule_out, unproved};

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

/// A law as an automaton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// Its tracks are the position's variables, and then the value if there is one.
    pub dfa: Arc<Dfa>,
    /// What it says.
    pub coding: Coding,
}

impl Relation {
    /// The claim that `expr` is the Grundy value, or with `of_outcomes` that it holds where a position loses.
    pub(crate) fn of_claim(
        game: &Game,
        expr: &Expr,
        of_outcomes: bool,
        numeration: Numeration,
        meter: &Meter,
    ) -> Result<Self> {
        let (mut translator, count) =
            (Translator::new(game, numeration, meter), game.variables.len() as Var);
        let domain = translator.domain()?;
        translator.context.push(domain.clone());
        let mut attempt = |coding| {
            let formula = translator.closed(|this| match coding {
                Coding::Loses => this.condition(expr),
                Coding::Value => {
                    compare(Comparison::Equal, &this.number(expr)?, &Linear::var(count))
                }
                Coding::Power => {
                    compare(Comparison::Equal, &this.power(expr)?, &Linear::var(count))
                }
            });
            formula.map(|formula| (formula, coding))
        };
        let is_count = |expr: &Expr| counts_bits(&expr.kind);
        let (formula, coding) = attempt(match () {
            () if of_outcomes => Coding::Loses,
            () if yields(expr, game, &is_count) => Coding::Power,
            () => Coding::Value,
        })?;
        rule_out(&translator.failures, numeration, meter)?;
        let tracks =
            (0..count + Var::from(!of_outcomes)).map(|var| Formula::Natural(Linear::var(var)));
        let whole = Formula::All([domain, formula].into_iter().chain(tracks).collect());
        Ok(Self { dfa: whole.automaton(numeration, meter)?.into(), coding })
    }

    pub(super) fn at(&self, position: &[Var], value: Var) -> Formula {
        let value = (self.coding != Coding::Loses).then_some(value);
        Formula::Accepts(self.dfa.clone(), position.iter().copied().chain(value).collect())
    }

    fn zero(&self) -> Linear {
        Linear::of((self.coding == Coding::Power).into())
    }

    /// The Grundy value that a number on the value's track stands for.
    pub(crate) fn decode(&self, number: BigUint) -> BigUint {
        if self.coding == Coding::Power { number.bits().saturating_sub(1).into() } else { number }
    }

    /// The number on the value's track that stands for a Grundy value.
    pub(crate) fn encode(&self, value: BigUint) -> BigUint {
        match self.coding {
            Coding::Power => BigUint::from(1u8) << u64::try_from(value).unwrap_or(0),
            _ => value,
        }
    }

    /// The losing positions.
    pub(crate) fn losses(&self, meter: &Meter) -> Result<Self> {
        if self.coding == Coding::Loses {
            return Ok(self.clone());
        }
        Ok(Self {
            dfa: self.lost()?.automaton(self.dfa.numeration, meter)?.into(),
            coding: Coding::Loses,
        })
    }

    /// That the position's Grundy value is zero.
    pub(crate) fn lost(&self) -> Result<Formula> {
        let (&value, position) = self.dfa.tracks.split_last().unwrap_or((&0, &[]));
        Ok(Formula::Exists(
            vec![value],
            vec![
                self.at(position, value),
                compare(Comparison::Equal, &Linear::var(value), &self.zero())?,
            ],
        ))
    }

    /// A position's Grundy value; for outcomes, 0 if it loses and otherwise 1.
    pub(crate) fn value(&self, position: &[BigUint], meter: &Meter) -> Result<BigUint> {
        let found = self
            .dfa
            .solutions(&fixed(position), &[position.len() as Var], 1, meter)?
            .concat()
            .pop();
        Ok(found.map_or(1u8.into(), |number| self.decode(number)))
    }

    /// The formulas that say that a move leaves parts worth `value` in all, with their further variables.
    /// For outcomes they say that it leaves a loss.
    pub(crate) fn after(
        &self,
        case: &Case,
        value: Var,
        meter: &Meter,
    ) -> Result<(Vec<Var>, Vec<Formula>)> {
        let (mut fresh, mut all) = (case.fresh.clone(), case.context.clone());
        match &case.parts[..] {
            [part] => all.push(self.at(part, value)),
            [] if self.coding != Coding::Loses => {
                all.push(compare(Comparison::Equal, &Linear::var(value), &self.zero())?)
            }
            [first, others @ ..]
                if self.coding == Coding::Value && self.dfa.numeration == Numeration::Binary =>
            {
                let (xor, mut spare) =
                    (Arc::new(Dfa::bitwise(|a, b| a ^ b, meter)?), (1 << 30..).step_by(2));
                let mut total = value;
                for (part, own) in others.iter().zip(&mut spare) {
                    all.extend([
                        self.at(part, own),
                        Formula::Accepts(xor.clone(), vec![own, own + 1, total]),
                    ]);
                    fresh.extend([own, own + 1]);
                    total = own + 1;
                }
                all.push(self.at(first, total));
            }
            _ => {
                return Err(unproved(
                    "the prover can add parts only by their Grundy values, in binary",
                ));
            }
        }
        Ok((fresh, all))
    }
}

/// Whether the value of `expr` may be that of an expression that passes `test`.
fn yields(expr: &Expr, game: &Game, test: &dyn Fn(&Expr) -> bool) -> bool {
    use sprague_rules::ir::Kind;
    let inner = match &expr.kind {
        Kind::If(three) => three[1..].iter().collect(),
        Kind::Let(_, _, body) => vec![&**body],
        Kind::Arithmetic(_, operands) => operands.iter().collect(),
        Kind::Defined(id) => return test(&game.definitions[*id].expr),
        _ => Vec::new(),
    };
    test(expr) || inner.into_iter().any(|inner| yields(inner, game, test))
}
