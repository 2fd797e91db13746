//! Proving by induction what a theorem on periods has proved, since only induction has a certificate.

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_prover::{Claim, Decision, Theorem, by_induction};

use crate::form::Form;
use crate::guess::period::periodic_form;
use crate::ranking::find_ranking;

/// A proof by induction of `formula`, which `theorem` proves. It is that theorem itself, if that is one.
pub fn prove_again_by_induction(
    theorem: &Theorem,
    formula: Option<&str>,
    quantity: Quantity,
    meter: &Meter,
) -> Result<Theorem> {
    if theorem.relation().is_some() {
        return Ok(theorem.clone());
    }
    if theorem.domain().is_some() || !theorem.game().is_natural() {
        return Err(no_proof("a law over lists, or within a domain, is proved in other ways"));
    }
    let game = theorem.game();
    let claim = Claim::formula(game, formula.ok_or_else(too_long)?, quantity)?;
    if quantity == Quantity::Outcome && game.splits() {
        // Where moves leave several parts, outcomes follow only from a law of the Grundy values.
        return proved(values_by_induction(theorem, meter)?.decide(&claim, meter)?);
    }
    proved(by_induction(&claim, &find_ranking(game, meter)?, meter)?)
}

/// A proof by induction of the period of the Grundy values that `theorem` rests on.
pub fn values_by_induction(theorem: &Theorem, meter: &Meter) -> Result<Theorem> {
    let formula = periodic_form(theorem, Quantity::Grundy).and_then(|form| form.expression());
    prove_again_by_induction(theorem, formula.as_deref(), Quantity::Grundy, meter)
}

fn too_long() -> Error {
    no_proof("the period is too long to write out")
}

fn proved(decision: Decision) -> Result<Theorem> {
    match decision {
        Decision::Proved(theorem) => Ok(theorem),
        Decision::Refuted { .. } => {
            Err(no_proof("the prover disagrees with the theorem, which is a fault in sprague"))
        }
    }
}

fn no_proof(why: &str) -> Error {
    Error::out_of_reach(format!("there is no proof by automata: {why}"))
}
