//! The trusted part: from the rules and a claimed law to sentences, which automata decide.
//!
//! If play ends, and at every position the claim follows from the claims at its options, then the claim is
//! true everywhere, by induction. Whatever guessed the claim, or the ranking that shows that play ends,
//! needs no trust.

mod expression;
mod model;
mod relation;
mod translate;

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::ir::Comparison;

pub(crate) use model::{Case, Model};
pub use relation::{Coding, Relation};
use translate::{compare, scaled};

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

/// Shows that no expression can fail. Until then its formula says nothing of where it does.
pub(crate) fn rule_out(
    failures: &[(String, Formula)],
    numeration: Numeration,
    meter: &Meter,
) -> Result<()> {
    failures.iter().try_for_each(|(why, failure)| {
        failure.automaton(numeration, meter)?.is_empty().then_some(()).ok_or_else(|| unproved(why))
    })
}

/// A position's numbers, as the values of the variables 0, 1, ….
pub(crate) fn fixed(position: &[BigUint]) -> Vec<(Var, BigUint)> {
    (0..).zip(position.iter().cloned()).collect()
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
        rule_out(&model.failures, model.numeration, meter)?;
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
            if rises.automaton(model.numeration, meter)?.is_empty() {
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
                    self.model.ends_lost(),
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
            // Nothing was shown of what the claim says outside the game, so that is dropped.
            let inside = automaton(&Formula::All(vec![domain.clone(), claim.at(position, value)]))?;
            return Ok(Ruling::Proved(Proof {
                relation: Relation { dfa: inside.into(), coding: claim.coding },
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
        let truth = automaton(&follows(&decided)?)?
            .solutions(&fixed(&lowest), &[value], 1, meter)?
            .concat()
            .pop();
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
            "induction on play, which ends, decided by automata over {} digits; the law's automaton has {} states",
            dfa.numeration,
            dfa.states()
        )
    }
}
