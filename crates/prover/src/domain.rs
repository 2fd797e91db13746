//! Which positions a game has. Every claim about one that has none would be true.

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Result, Work};
use sprague_rules::ir::Comparison;
use sprague_rules::{Diagnostic, Game};

use crate::sentences::{Translator, compare, rule_out};

/// The question is left open after this much work, which is about a tenth of a second.
const MOST_WORK: Work = 1 << 27;

/// Refuses a game whose `where` can be shown to hold nowhere.
pub fn check_has_positions(game: &Game, meter: &Meter) -> Result<()> {
    let Some(condition) = &game.condition else { return Ok(()) };
    match meter.attempt(MOST_WORK, || has_no_positions(game, meter)) {
        Ok(Some(true)) => {
            let cause = "this never holds, so the game has no positions";
            let mut diagnostic = Diagnostic::new(condition.span, cause);
            if game.is_natural() {
                diagnostic =
                    diagnostic.help("a variable is never negative unless it is declared `int`");
            }
            Err(Error::input(game.source.render(&diagnostic)))
        }
        // A limit that was reached here stops the next step too, which reports it.
        _ => Ok(()),
    }
}

fn has_no_positions(game: &Game, meter: &Meter) -> Result<bool> {
    let mut translator = Translator::new(game, Numeration::BINARY, meter);
    translator.allow_negative_variables()?;
    let domain = translator.domain()?;
    rule_out(&translator.into_failures(), Numeration::BINARY, meter)?;
    Ok(domain.automaton(Numeration::BINARY, meter)?.is_empty())
}

/// For each variable, the least number that `where` keeps it below, if one can be found.
pub fn upper_bounds(game: &Game, meter: &Meter) -> Result<Vec<Option<u64>>> {
    let unknown = vec![None; game.variables.len()];
    if game.condition.is_none() || !game.is_natural() {
        return Ok(unknown);
    }
    match meter.attempt(MOST_WORK, || find_upper_bounds(game, meter)) {
        Err(error) if error.is_about_budget() => Err(error),
        found => Ok(found.ok().flatten().unwrap_or(unknown)),
    }
}

fn find_upper_bounds(game: &Game, meter: &Meter) -> Result<Vec<Option<u64>>> {
    let mut translator = Translator::new(game, Numeration::BINARY, meter);
    let domain = translator.domain()?.shared();
    rule_out(&translator.into_failures(), Numeration::BINARY, meter)?;
    let bound = game.variables.len() as Var;
    let mut bounds = Vec::new();
    for var in 0..bound {
        let reaches = compare(Comparison::AtLeast, &Linear::var(var), &Linear::var(bound))?;
        let is_bound = !Formula::Exists((0..bound).collect(), vec![domain.clone(), reaches]);
        let dfa = is_bound.automaton(Numeration::BINARY, meter)?;
        let least = dfa.solutions(&[], &[bound], 1, meter)?.concat().pop();
        bounds.push(least.and_then(|least| least.try_into().ok()));
    }
    Ok(bounds)
}
