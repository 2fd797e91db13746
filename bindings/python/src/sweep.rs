//! The laws of a batch of games.
//!
//! A small game takes less time than handing the interpreter's lock to another thread does, so a whole
//! batch is done without it.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sprague::{Analysis, ErrorKind, Law, Laws, Quantity, Status};

use crate::budget::{Budget, without_panic};
use crate::failure::{Result, stop_name};
use crate::recipe::Recipe;
use crate::terms::read_quantity;
use crate::texts::with_keywords;

/// The JSON of a game's law unless it has failed, its status, why its search stopped with a message, and
/// its seconds.
type Answer = (Option<String>, String, Option<&'static str>, Option<String>, f64);

/// Finds the laws of as many games as can be done soon. It also says whether the next one has proved slow.
///
/// No answer waits long for another. Only the first game has the whole time limit. Each later one has
/// `trial_seconds`, and is left undone if that is not enough. No game starts after twice that time.
#[pyfunction]
pub(crate) fn find_laws(
    py: Python<'_>,
    recipes: Vec<Recipe>,
    of: Option<&str>,
    trial_seconds: f64,
    budget: &Budget,
) -> Result<(Vec<Answer>, bool)> {
    let (quantity, trial) = (read_quantity(of)?, Duration::from_secs_f64(trial_seconds));
    let has_trials = budget.time_limit.is_none_or(|limit| limit > trial);
    let (searches, met_slow_game) = budget.run(py, |whole| {
        let (batch_start, short) = (Instant::now(), whole.clone().with_time_limit(trial));
        let mut searches = Vec::new();
        for recipe in &recipes {
            let is_trial = has_trials && !searches.is_empty();
            let start = Instant::now();
            let found = search(recipe, quantity, if is_trial { &short } else { whole });
            let time = start.elapsed();
            // A search may pass over a step that ran out of time, so only the clock shows that none did.
            if is_trial && time >= trial {
                return Ok((searches, true));
            }
            searches.push((found, time.as_secs_f64()));
            if batch_start.elapsed() >= 2 * trial {
                break;
            }
        }
        Ok((searches, false))
    })?;
    let answer = |(found, seconds): (Result<Found>, f64)| match found {
        Ok(Found { json, status, stop }) => {
            let (cause, reason) = stop.unzip();
            (Some(json), status, cause, reason, seconds)
        }
        Err(failure) => (None, "error".into(), Some("error"), Some(failure.message(py)), seconds),
    };
    Ok((searches.into_iter().map(answer).collect(), met_slow_game))
}

/// All that is kept of a law, which may itself hold gigabytes of values.
struct Found {
    json: String,
    status: String,
    stop: Option<(&'static str, String)>,
}

fn search(recipe: &Recipe, quantity: Option<Quantity>, budget: &sprague::Budget) -> Result<Found> {
    without_panic(|| {
        let mut analysis = Analysis::new(&recipe.build(None)?).with_budget(budget.clone());
        let laws = analysis.laws(quantity)?;
        let describe = |reason: &sprague::Error| {
            (stop_name(reason.kind()), with_keywords(&reason.to_string()))
        };
        Ok(Found {
            json: laws.best().to_json(),
            status: laws.best().status().to_string(),
            stop: stop_reason(&laws).map(describe),
        })
    })
}

/// The best law may be that of the outcomes only because a limit has stopped the search for the other.
fn stop_reason(laws: &Laws) -> Option<&sprague::Error> {
    if laws.best().is_of_grundy_values() && laws.best().status() == Status::Proved {
        return None;
    }
    let mut reasons = laws.iter().filter_map(Law::stop_reason);
    reasons.find(|reason| reason.kind() != ErrorKind::OutOfReach).or(laws.best().stop_reason())
}
