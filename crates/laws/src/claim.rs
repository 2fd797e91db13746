//! Settling a formula: against tables first, and then for every position.

use num_bigint::{BigInt, BigUint};
use sprague_automata::{Formula, Numeration};
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{Quantity, kind_of_table};
use sprague_rules::ir::Expr;
use sprague_rules::{Evaluator, Game, Position, Value};

use crate::prover::{Model, Proof, Prover, Relation, Ruling};
use crate::sample::{Sample, rankings};

/// A claim is compared with this many positions before the prover is tried, and with more if it fails.
const FIRST_CHECK: usize = 200;

/// What came of a claim.
#[derive(Debug)]
pub struct Finding {
    /// Whether it is true.
    pub result: Settled,
    /// The positions at which it agreed with a table.
    pub checked: u64,
    /// The side of the cube that they fill.
    pub side: u64,
}

/// Whether a claim is true.
#[derive(Debug)]
pub enum Settled {
    /// It holds at every position.
    Proved(Proof),
    /// It is wrong at a position. For outcomes the numbers are 0 to lose, 1 to win and 2 to draw.
    Refuted {
        /// The position.
        at: Position,
        /// What the claim says there.
        claimed: BigInt,
        /// The truth.
        actual: BigInt,
    },
    /// Neither was shown, for this reason.
    Unproved(Error),
}

/// A formula, with the game that it was checked as a part of.
pub(crate) struct Claim {
    pub(crate) game: Game,
    pub(crate) expr: Expr,
    of: Quantity,
}

impl Claim {
    pub(crate) fn new(game: &Game, text: &str, of: Quantity) -> Result<Self> {
        game.with_formula(text).map(|(game, expr)| Self { game, expr, of })
    }

    /// What it says at a position, as a sample would have it.
    fn at(&self, position: &[BigInt], evaluator: &mut Evaluator) -> Result<BigInt> {
        let small: Option<Vec<Value>> =
            position.iter().map(|number| i64::try_from(number).ok().map(Value::Number)).collect();
        let plain = small.map(|values| {
            evaluator.stand_at(values);
            evaluator.value(&self.expr)
        });
        let value = match plain {
            Some(Ok(value)) => value.number().into(),
            failed => self.game.exact(&self.expr, position).ok_or_else(|| match failed {
                Some(Err(fault)) => fault.at(
                    &self.game.source,
                    &self.game.describe(&Position::of_numbers(position.to_vec())),
                ),
                _ => Error::new(
                    ErrorKind::OutOfReach,
                    "the claim is wrong at a position past 64 bits, where it cannot be computed",
                ),
            })?,
        };
        Ok(if self.of == Quantity::Outcome {
            u8::from(value == BigInt::ZERO).into()
        } else {
            value
        })
    }

    /// How many rows agree before the first that does not, and that one.
    fn compare(&self, sample: &Sample, meter: &Meter) -> Result<(u64, Option<Settled>)> {
        let evaluator = &mut Evaluator::new(&self.game, meter);
        for ((key, value), agreed) in sample.rows.iter().zip(0..) {
            let claimed =
                self.at(&key.iter().map(|&number| number.into()).collect::<Vec<_>>(), evaluator)?;
            if claimed
                != (if self.of == Quantity::Outcome { (*value).min(1) } else { *value }).into()
            {
                return Ok((
                    agreed,
                    Some(Settled::Refuted {
                        at: Position::of_numbers(key.clone()),
                        claimed,
                        actual: (*value).into(),
                    }),
                ));
            }
        }
        Ok((sample.rows.len() as u64, None))
    }

    /// Tries each numeration. The error is that of the first, since binary can express the most.
    pub(crate) fn decide(&self, meter: &Meter) -> Result<Ruling> {
        if self.of == Quantity::Outcome && self.game.splits() {
            return self.decide_by_values(meter);
        }
        let mut errors = Vec::new();
        for numeration in Numeration::ALL {
            let ruling = Model::new(&self.game, numeration, meter).and_then(|model| {
                let relation = Relation::of_claim(
                    &self.game,
                    &self.expr,
                    self.of == Quantity::Outcome,
                    numeration,
                    meter,
                )?;
                Prover::new(model, rankings(&self.game, meter), meter)?.decide(&relation, meter)
            });
            match ruling {
                Err(error) => errors.push(error),
                ruling => return ruling,
            }
        }
        Err(errors.remove(0))
    }

    /// Where moves leave several parts, outcomes follow only from a law of the Grundy values.
    fn decide_by_values(&self, meter: &Meter) -> Result<Ruling> {
        let values = crate::find_laws(&self.game, Some(Quantity::Grundy), &meter.share(0.7))
            .and_then(|laws| laws.best().automaton_proof(&self.game, meter));
        let mut proof = values.map_err(|error| {
            Error::new(
                ErrorKind::OutOfReach,
                format!("moves leave several parts, so the Grundy values are needed, and {error}"),
            )
        })?;
        let numeration = proof.relation.dfa.numeration;
        let (truth, claim) = (
            proof.relation.losses(meter)?,
            Relation::of_claim(&self.game, &self.expr, true, numeration, meter)?,
        );
        let position = truth.dfa.tracks.clone();
        let [is, said] = [&truth, &claim]
            .map(|relation| Formula::Accepts(relation.dfa.clone(), position.clone()));
        let differ = |is: Formula| {
            Formula::Any(vec![
                Formula::All(vec![is.clone(), !said.clone()]),
                Formula::All(vec![!is, said.clone()]),
            ])
        };
        let Some(at) =
            differ(is).automaton(numeration, meter)?.solutions(&[], &position, 1, meter)?.pop()
        else {
            proof.impossible.push((
                "the claimed losses are not the positions of value 0".into(),
                differ(proof.relation.lost()?),
            ));
            return Ok(Ruling::Proved(proof));
        };
        let value = truth.value(&at, meter)?;
        Ok(Ruling::Refuted(at, value))
    }
}

/// Settles the claim that `text` is the Grundy value, or for outcomes that it holds exactly at the losses.
pub fn prove(game: &Game, text: &str, of: Quantity, meter: &Meter) -> Result<Finding> {
    let claim = Claim::new(game, text, kind_of_table(game, Some(of))?)?;
    let (mut checked, mut covered, mut refuted, mut unproved) = (0, 0, None, None);
    let mut sides = Sample::sides(game).peekable();
    loop {
        let table = sides.next().map(|side| Sample::take(game, of, side, &meter.share(0.3)));
        let more = matches!(table, Some(Ok(_))) && sides.peek().is_some();
        match table {
            Some(Ok(sample)) if sample.of != of => {
                let result = Settled::Unproved(Error::new(
                    ErrorKind::OutOfReach,
                    "play can repeat, so the game has no Grundy values",
                ));
                return Ok(Finding { result, checked, side: covered });
            }
            Some(Ok(sample)) => {
                (checked, refuted) = claim.compare(&sample, meter)?;
                covered = sample.side;
                // A position with a smaller sum may lie outside the cube.
                let beyond = |(key, _): &(Vec<i64>, u64)| {
                    key.iter().map(|number| number.unsigned_abs()).sum::<u64>() >= covered / 2
                };
                if more
                    && sample
                        .rows
                        .get(checked as usize)
                        .map_or(sample.rows.len() < FIRST_CHECK, beyond)
                {
                    continue;
                }
            }
            Some(Err(error)) if error.kind() == ErrorKind::Input => return Err(error),
            _ => {}
        }
        let result = refuted.take().or(unproved.take()).unwrap_or_else(|| {
            match claim.decide(&meter.share(0.7)) {
                Ok(Ruling::Proved(proof)) => Settled::Proved(proof),
                Ok(Ruling::Refuted(at, actual)) => refutation(&claim, at, actual, meter),
                Err(error) => Settled::Unproved(error),
            }
        });
        match result {
            Settled::Unproved(_) if more => unproved = Some(result),
            result => return Ok(Finding { result, checked, side: covered }),
        }
    }
}

fn refutation(claim: &Claim, at: Vec<BigUint>, actual: BigUint, meter: &Meter) -> Settled {
    let at: Vec<BigInt> = at.into_iter().map(BigInt::from).collect();
    match claim.at(&at, &mut Evaluator::new(&claim.game, meter)) {
        Ok(claimed) => {
            Settled::Refuted { at: Position::of_numbers(at), claimed, actual: actual.into() }
        }
        Err(error) => Settled::Unproved(error),
    }
}
