//! Dropping the assumptions that a law does not need.

use sprague_core::Result;

use super::trial::{FIRST_EXAMPLES_WORK, Setup, Tested, Trial, fits};
use super::{GUESSERS, Guess};
use crate::domain::{Assumption, AssumptionKind, Domain};
use crate::fit::Cost;

/// A law may cost this much more, to do without one assumption.
const COST_OF_AN_ASSUMPTION: Cost = 6;
/// The positions that break an assumption are mostly small, so a first look at them takes little work.
const FIRST_LOOK_DIVISOR: u64 = 4;

/// Replaces a law that has passed its tests by one in a wider domain that has too, if there is one.
pub(super) fn widen(setup: Setup, found: &mut (Trial, Guess)) -> Result<()> {
    let mut assumptions = found.0.domain.assumptions().to_vec();
    let mut widest: Option<(Trial, Guess)> = None;
    // The later assumptions are the stronger ones.
    for place in (0..assumptions.len()).rev() {
        let kind = assumptions[place].kind;
        let is_implied = matches!(kind, AssumptionKind::Length(_))
            && assumptions[place + 1..].iter().any(|later| later.kind == kind);
        if kind == AssumptionKind::Stated || is_implied {
            continue;
        }
        let fewer = [&assumptions[..place], &assumptions[place + 1..]].concat();
        if let Some(wider) = try_without(setup, fewer.clone(), widest.as_ref().unwrap_or(found))? {
            (assumptions, widest) = (fewer, Some(wider));
        }
    }
    if let Some((mut trial, guess)) = widest
        && passes(trial.test(setup, &guess).map(|tested| tested == Tested::Passed))?
    {
        *found = (trial, guess);
    }
    Ok(())
}

/// A guess that fits the examples in a wider domain: the same one, or one that costs little more.
fn try_without(
    setup: Setup,
    assumptions: Vec<Assumption>,
    (narrow, guess): &(Trial, Guess),
) -> Result<Option<(Trial, Guess)>> {
    let mut trial = Trial::new(Domain::new(setup.game, assumptions)?, setup.meter);
    if !passes(trial.draw(setup, FIRST_EXAMPLES_WORK / FIRST_LOOK_DIVISOR).map(|()| true))? {
        return Ok(None);
    }
    let still_fits =
        fits(setup.subject(&trial.domain), &*guess.form, trial.examples.all(), setup.meter)?;
    for example in narrow.examples.all() {
        trial.examples.insert(&example.key, example.verdict)?;
    }
    if still_fits {
        return Ok(Some((trial, guess.clone())));
    }
    let longer = trial.run(setup, GUESSERS[0], guess.cost + COST_OF_AN_ASSUMPTION)?;
    Ok(longer.map(|longer| (trial, longer)))
}

/// Where the rules fail in a wider domain, that is only a reason to keep the narrow one.
fn passes(test: Result<bool>) -> Result<bool> {
    match test {
        Err(error) if !error.is_about_budget() => Ok(false),
        test => test,
    }
}
