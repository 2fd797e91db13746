//! Having a formula proved in a domain, for each short length of a list, or for each small param.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_prover::{Cases, Decision, Reduction, Theorem, by_induction, by_remainder};
use sprague_rules::ir::Shape;
use sprague_rules::{Game, Position};

use crate::domain::{Assumption, Domain};
use crate::ranking::find_ranking;
use crate::search::{Aim, LawSearch};

/// Of endlessly many cases, this many layers are enough to show that the law is no accident.
const MOST_LAYERS: i64 = 10;
/// Fewer than this say too little to be worth a line.
const FEWEST_LAYERS: i64 = 2;

/// The claim that a formula gives a quantity throughout a domain.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// The game.
    pub game: &'a Arc<Game>,
    /// The value, or the condition for a loss.
    pub formula: &'a str,
    /// Which of the two it is.
    pub quantity: Quantity,
    /// Where it is claimed.
    pub domain: &'a Domain,
}

/// How far a [`Goal`] has been proved.
#[derive(Clone, Debug)]
pub enum Progress {
    /// It holds throughout its domain.
    Proved(Theorem),
    /// It holds in the theorem's domain, which is a part of its own.
    PartlyProved(Theorem),
    /// It is wrong at this position, which has this true value.
    Refuted(Position, BigUint),
    /// Nothing was shown, for this reason.
    Unproved(Error),
}

impl Goal<'_> {
    /// Proves as much as `work` is enough for.
    pub fn prove(self, work: Work, meter: &Meter) -> Result<Progress> {
        let game = self.game;
        let fixed: Vec<usize> =
            (0..game.variables.len()).filter(|&each| game.never_changes(each)).collect();
        if game.is_numeric() {
            if let Some(theorem) = self.prove_by_remainder(work, meter)? {
                return Ok(Progress::Proved(theorem));
            }
            // A law that is linear in the params can be proved for them all at once.
            let share = if fixed.is_empty() { work } else { work / 2 };
            let whole = self.prove_cases(&[], share, meter)?;
            if fixed.is_empty() || !matches!(whole, Progress::Unproved(_)) {
                return Ok(whole);
            }
        }
        let progress = self.prove_cases(&fixed, work, meter)?;
        if !matches!(progress, Progress::Unproved(_)) {
            return Ok(progress);
        }
        // The very first case is often one that the rules were not meant for.
        let domain = &self.without_empty_cases(&fixed)?;
        Ok(match (Goal { domain, ..self }).prove_cases(&fixed, work / 2, meter)? {
            Progress::Proved(theorem) => Progress::PartlyProved(theorem),
            Progress::Unproved(_) => progress,
            other => other,
        })
    }

    /// The proof for all params at once of a law that divides the heap by them, if it has one.
    pub(crate) fn prove_by_remainder(self, work: Work, meter: &Meter) -> Result<Option<Theorem>> {
        let Self { game, formula, quantity, domain } = self;
        let prove = || {
            by_remainder(
                game,
                formula,
                quantity,
                domain.text(),
                |game| find_ranking(game, meter),
                meter,
            )
        };
        match meter.attempt(work, prove) {
            Err(error) if error.is_about_budget() => Err(error),
            proved => Ok(proved.ok().flatten().flatten()),
        }
    }

    /// The domain, less the empty list and the params that are 0.
    fn without_empty_cases(self, fixed: &[usize]) -> Result<Domain> {
        let mut assumptions = Vec::new();
        for (index, variable) in self.game.variables.iter().enumerate() {
            if variable.shape != Shape::Number {
                assumptions.push(Assumption::stated(format!("len({}) >= 1", variable.name)));
            } else if fixed.contains(&index) {
                assumptions.push(Assumption::stated(format!("{} >= 1", variable.name)));
            }
        }
        self.domain.narrowed(self.game, assumptions)
    }

    fn prove_cases(self, fixed: &[usize], work: Work, meter: &Meter) -> Result<Progress> {
        let mut progress =
            Progress::Unproved(Error::out_of_reach("the prover's automata grow too large"));
        let prove_layers = || {
            let mut cases =
                Cases::new(self.game, self.formula, self.quantity, self.domain.text(), fixed)?;
            while !cases.is_complete() && (cases.is_finite() || cases.layers() < MOST_LAYERS) {
                let settle = |reduction: &Reduction| settle(reduction, self.quantity, work, meter);
                match cases.advance(settle, meter)? {
                    Decision::Proved(theorem) if cases.is_complete() => {
                        progress = Progress::Proved(theorem)
                    }
                    Decision::Proved(_) if cases.layers() < FEWEST_LAYERS => {}
                    Decision::Proved(theorem) => progress = Progress::PartlyProved(theorem),
                    Decision::Refuted { at, actual } => {
                        progress = Progress::Refuted(at, actual);
                        break;
                    }
                }
            }
            Ok(())
        };
        match meter.attempt(work, prove_layers) {
            Err(error) if error.is_about_budget() => Err(error),
            Err(error) if matches!(progress, Progress::Unproved(_)) => {
                Ok(Progress::Unproved(error))
            }
            _ => Ok(progress),
        }
    }
}

/// Decides the claim about a case's own positions. If play can leave those, it proves the law of all the
/// positions of the same lengths instead, which may be the claim itself or must be guessed.
fn settle(
    reduction: &Reduction,
    quantity: Quantity,
    work: Work,
    meter: &Meter,
) -> Result<Decision> {
    let by_induction_in = |game: &Arc<Game>| {
        by_induction(&reduction.claim(game)?, &find_ranking(game, meter)?, meter)
    };
    let (closed, open) = (reduction.closed_game(), reduction.open_game());
    let obstacle = match by_induction_in(closed) {
        Err(error) if !error.is_about_budget() => error,
        decided => return decided,
    };
    // Where moves leave several parts, outcomes follow only from a law of the Grundy values.
    let needed = if open.splits() { Quantity::Grundy } else { quantity };
    if Arc::ptr_eq(closed, open) && needed == quantity {
        return Err(obstacle);
    }
    match by_induction_in(open) {
        Err(error) if error.is_about_budget() => return Err(error),
        Ok(Decision::Proved(law)) => return Ok(Decision::Proved(law)),
        _ => {}
    }
    let mut search = LawSearch::new(open, needed);
    search.advance(Aim::Theorem, work, meter)?;
    let law = search.theorem().cloned().map(Decision::Proved);
    law.ok_or_else(|| {
        search.obstacle().unwrap_or_else(|| {
            Error::out_of_reach("play can leave the domain, and no law was proved outside it")
        })
    })
}
