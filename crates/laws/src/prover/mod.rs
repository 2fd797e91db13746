//! The trusted part: from the rules and a claimed law to sentences, which automata decide.
//!
//! If play ends, and at every position the claim follows from the claims at its options, then the claim is
//! true everywhere, by induction. Whatever guessed the claim, or the ranking that shows that play ends,
//! needs no trust.

mod model;
mod translate;

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::Game;
use sprague_rules::ir::{Comparison, Expr};

pub(crate) use model::{Case, Model};
use translate::{Translator, compare, counts_bits, scaled};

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

/// The sentences of a proof, none of which can be satisfied.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The law that is proved.
    pub relation: Relation,
    pub(crate) impossible: Vec<(String, Formula)>,
}

/// What the prover makes of a claim.
pub(crate) enum Ruling {
    Proved(Proof),
    /// A position at which the claim is wrong, with its true value: for outcomes, 0 if it loses.
    Refuted(Vec<BigUint>, BigUint),
}

fn unproved(why: &str) -> Error {
    Error::new(ErrorKind::OutOfReach, why)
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
        for (why, failure) in &translator.failures {
            failure
                .automaton(numeration, meter)?
                .is_empty()
                .then_some(())
                .ok_or_else(|| unproved(why))?;
        }
        let tracks =
            (0..count + Var::from(!of_outcomes)).map(|var| Formula::Natural(Linear::var(var)));
        let whole = Formula::All([domain, formula].into_iter().chain(tracks).collect());
        Ok(Self { dfa: whole.automaton(numeration, meter)?.into(), coding })
    }

    fn at(&self, position: &[Var], value: Var) -> Formula {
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
        let fixed: Vec<(Var, BigUint)> = (0..).zip(position.iter().cloned()).collect();
        let found = self.dfa.solutions(&fixed, &[position.len() as Var], 1, meter)?.concat().pop();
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

/// A game that is known to end, and whose rules never fail.
pub(crate) struct Prover {
    model: Model,
    /// The weights of a sum that is never negative, and is smaller at each part that a move leaves.
    weights: Vec<u8>,
    impossible: Vec<(String, Formula)>,
}

fn rank(weights: &[u8], position: &[Var]) -> Result<Linear> {
    weights.iter().zip(position).try_fold(Linear::default(), |sum, (&weight, &var)| {
        scaled(&sum, weight.into(), &Linear::var(var))
    })
}

impl Prover {
    /// Tries each of `rankings`, a weight for each variable, until one shows that play ends.
    pub(crate) fn new(
        model: Model,
        rankings: impl IntoIterator<Item = Vec<u8>>,
        meter: &Meter,
    ) -> Result<Self> {
        let is_impossible = |formula: &Formula| {
            Ok::<_, Error>(formula.automaton(model.numeration, meter)?.is_empty())
        };
        for (why, failure) in &model.failures {
            is_impossible(failure)?.then_some(()).ok_or_else(|| unproved(why))?;
        }
        for weights in rankings {
            let mut rises = Vec::new();
            for (case, part) in
                model.moves.iter().flat_map(|case| case.parts.iter().map(move |part| (case, part)))
            {
                let no_lower = compare(
                    Comparison::AtLeast,
                    &rank(&weights, part)?,
                    &rank(&weights, &model.position)?,
                )?;
                rises.push(Formula::Exists(
                    [case.fresh.clone(), model.position.clone()].concat(),
                    [case.context.clone(), vec![no_lower]].concat(),
                ));
            }
            let rises = Formula::Any(rises);
            if is_impossible(&rises)? {
                let impossible = [
                    model.failures.clone(),
                    vec![(
                        format!("a move fails to lower the sum with weights {weights:?}"),
                        rises,
                    )],
                ]
                .concat();
                return Ok(Self { model, weights, impossible });
            }
        }
        Err(unproved(
            "the prover found no weighted sum of the variables that every move lowers, so play may not end",
        ))
    }

    pub(crate) fn decide(&self, claim: &Relation, meter: &Meter) -> Result<Ruling> {
        let Model { numeration, position, domain, .. } = &self.model;
        let (value, other) = (position.len() as Var, position.len() as Var + 1);
        let automaton = |formula: &Formula| formula.automaton(*numeration, meter);
        let options = self.model.moves.iter().map(|case| {
            claim.after(case, other, meter).map(|(fresh, all)| Formula::Exists(fresh, all))
        });
        let options = Formula::Any(options.collect::<Result<_>>()?);
        // Decided once; the certificate has it written out.
        let decided = Arc::new(automaton(&options)?);
        let decided = Formula::Accepts(decided.clone(), decided.tracks.clone());

        let follows = |options: &Formula| -> Result<Formula> {
            if claim.coding == Coding::Loses {
                let moves = self
                    .model
                    .moves
                    .iter()
                    .map(|case| Formula::Exists(case.fresh.clone(), case.context.clone()));
                let may_lose = if self.model.misere {
                    Formula::Any(moves.collect())
                } else {
                    self.model.goes_on.clone()
                };
                return Ok(Formula::Any(vec![
                    self.model.ends_lost.clone(),
                    Formula::All(vec![may_lose, !options.clone()]),
                ]));
            }
            // The mex: the value is missing, and no smaller one is.
            let missing = Formula::All(vec![self.is_value(claim, other, meter)?, !options.clone()]);
            let some_missing = |comparison| {
                Ok::<_, Error>(Formula::Exists(
                    vec![other],
                    vec![
                        missing.clone(),
                        compare(comparison, &Linear::var(other), &Linear::var(value))?,
                    ],
                ))
            };
            Ok(Formula::All(vec![
                some_missing(Comparison::Equal)?,
                !some_missing(Comparison::Less)?,
            ]))
        };
        let wrong = |options: &Formula| -> Result<Formula> {
            let (claimed, follows) = (claim.at(position, value), follows(options)?);
            let differ = Formula::Any(vec![
                Formula::All(vec![claimed.clone(), !follows.clone()]),
                Formula::All(vec![!claimed, follows]),
            ]);
            Ok(Formula::Exists(vec![value], vec![domain.clone(), differ]))
        };
        let wrong_at = Arc::new(automaton(&wrong(&decided)?)?);
        if wrong_at.is_empty() {
            let last = (
                "the law at a position does not follow from the law at its options".into(),
                wrong(&options)?,
            );
            return Ok(Ruling::Proved(Proof {
                relation: claim.clone(),
                impossible: [self.impossible.clone(), vec![last]].concat(),
            }));
        }

        // All that play reaches from the lowest such position is right, so its options give its true value.
        let ranked = Formula::All(vec![
            Formula::Accepts(wrong_at.clone(), wrong_at.tracks.clone()),
            compare(Comparison::Equal, &rank(&self.weights, position)?, &Linear::var(other))?,
        ]);
        let lowest = automaton(&ranked)?
            .solutions(&[], &[&[other], &position[..]].concat(), 1, meter)?
            .concat()
            .split_off(1);
        let fixed: Vec<(Var, BigUint)> = position.iter().copied().zip(lowest.clone()).collect();
        let truth =
            automaton(&follows(&decided)?)?.solutions(&fixed, &[value], 1, meter)?.concat().pop();
        Ok(Ruling::Refuted(lowest, truth.map_or(1u8.into(), |number| claim.decode(number))))
    }

    fn is_value(&self, claim: &Relation, var: Var, meter: &Meter) -> Result<Formula> {
        let positive = !Formula::Zero(Linear::var(var));
        Ok(match claim.coding {
            Coding::Power => {
                (self.model.numeration == Numeration::Binary)
                    .then_some(())
                    .ok_or_else(|| unproved("a count of bits needs binary digits"))?;
                Formula::All(vec![
                    positive,
                    Formula::Accepts(
                        Dfa::lowest_place(Numeration::Binary, meter)?.into(),
                        vec![var, var],
                    ),
                ])
            }
            _ => Formula::All(Vec::new()),
        })
    }
}

impl Proof {
    /// The proof as a file for MONA, an independent checker.
    pub fn certificate(&self, meter: &Meter) -> Result<String> {
        sprague_automata::mona(self.relation.dfa.numeration, &self.impossible, meter)
    }
}

impl std::fmt::Display for Proof {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dfa = &self.relation.dfa;
        write!(
            f,
            "induction on play, which ends, decided by automata over {} digits; the law's has {} states",
            dfa.numeration,
            dfa.states()
        )
    }
}
