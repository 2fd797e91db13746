//! What the prover is asked to prove.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_automata::{Numeration, Var};
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_rules::ir::Expr;
use sprague_rules::{Evaluator, Game, Position};

use crate::numerations::numerations;
use crate::relation::{Coding, Relation};

/// A statement of the Grundy value or the outcome of every position of one game. It may be false.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) game: Arc<Game>,
    pub(crate) quantity: Quantity,
    pub(crate) statement: Statement,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// An expression, with the copy of the rules that it was checked as a part of.
    Formula(Arc<Game>, Expr),
    Automaton(Relation),
}

impl Claim {
    /// The claim that `text` is the Grundy value, or for outcomes that it holds exactly at the losses.
    pub fn formula(game: &Arc<Game>, text: &str, quantity: Quantity) -> Result<Self> {
        if game.quantity(Some(quantity))? == Quantity::Score {
            return Err(Error::input(
                "a claim is about Grundy values or outcomes, and not about scores",
            ));
        }
        let (rules, expr) = game.with_formula(text)?;
        Ok(Self { game: game.clone(), quantity, statement: Statement::Formula(rules.into(), expr) })
    }

    /// The claim that an automaton makes. It is refused unless it has the form that proofs assume.
    pub fn automaton(game: &Arc<Game>, relation: &Relation, meter: &Meter) -> Result<Self> {
        let quantity = game.quantity(Some(relation.quantity()))?;
        let dfa = &relation.dfa;
        let tracks = game.variables.len() as Var + Var::from(relation.coding != Coding::Loses);
        let is_sound = dfa.tracks.iter().copied().eq(0..tracks)
            && (relation.coding != Coding::Power || dfa.numeration == Numeration::BINARY)
            && dfa.ignores_padding()
            && dfa.well_formed(false, meter)? == **dfa;
        if !is_sound {
            return Err(Error::out_of_reach(
                "the automaton does not read this game's positions as numbers",
            ));
        }
        Ok(Self { game: game.clone(), quantity, statement: Statement::Automaton(relation.clone()) })
    }

    /// What it is about.
    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// The expression, if it is a formula.
    pub fn expr(&self) -> Option<&Expr> {
        match &self.statement {
            Statement::Formula(_, expr) => Some(expr),
            Statement::Automaton(_) => None,
        }
    }

    /// A function that gives the claimed Grundy value. For outcomes it gives 0 for a loss and 1 for a win.
    pub fn reader(&self, meter: &Meter) -> impl FnMut(&Position) -> Result<BigInt> + use<'_> {
        let mut evaluator = match &self.statement {
            Statement::Formula(rules, _) => Evaluator::new(rules, meter),
            Statement::Automaton(_) => Evaluator::new(&self.game, meter),
        };
        move |position| match &self.statement {
            Statement::Formula(rules, expr) => {
                let value = rules.number_at(expr, position, &mut evaluator)?;
                Ok(match self.quantity {
                    Quantity::Outcome => u8::from(value == BigInt::ZERO).into(),
                    _ => value,
                })
            }
            Statement::Automaton(relation) => {
                Ok(relation.value(&position.naturals().unwrap_or_default()).into())
            }
        }
    }

    /// The numerations in which it may be decided.
    pub(crate) fn numerations(&self, meter: &Meter) -> Result<Vec<Numeration>> {
        match &self.statement {
            Statement::Formula(rules, expr) => numerations(rules, Some(expr), meter),
            Statement::Automaton(relation) => Ok(vec![relation.dfa.numeration]),
        }
    }

    /// The claim as an automaton, in one of its [`numerations`](Self::numerations).
    pub(crate) fn relation(&self, numeration: Numeration, meter: &Meter) -> Result<Relation> {
        match &self.statement {
            Statement::Formula(rules, expr) => {
                Relation::of_formula(rules, expr, self.quantity, numeration, meter)
            }
            Statement::Automaton(relation) => Ok(relation.clone()),
        }
    }
}
