//! A formula for the large positions of a game of numbers, with the few small ones that break it listed.

use std::collections::BTreeMap;

use sprague_core::Result;
use sprague_core::wording::joined;
use sprague_rules::Game;

use super::phrase::{Binding, Cost, Phrase};
use super::terms::number_phrase;
use super::{Example, Fitted, Fitter, Target, mistakes};

/// A position is small if its numbers are at most this, and at most this fraction of the largest that
/// examples have. So the formula holds unbroken far beyond its exceptions.
const LARGEST_EXCEPTION: i64 = 64;
const SMALL_FRACTION: i64 = 4;
const MOST_EXCEPTIONS: usize = 16;
/// What a list of exceptions costs, apart from its numbers, which cost 1 each.
const LIST_COST: Cost = 5;

pub(super) fn fit(fitter: &Fitter, examples: &[Example]) -> Result<Option<Fitted>> {
    let Fitter { game, target, most_cost, meter, .. } = *fitter;
    let size = |key: &[i64]| key.iter().map(|number| number.saturating_abs()).max().unwrap_or(0);
    let largest = examples.iter().map(|&(key, _)| size(key)).max().unwrap_or(0);
    let small = LARGEST_EXCEPTION.min(largest / SMALL_FRACTION);
    let large: Vec<Example> =
        examples.iter().copied().filter(|&(key, _)| size(key) > small).collect();
    if large.len() < examples.len() / SMALL_FRACTION as usize {
        return Ok(None);
    }
    let fitter = Fitter { most_cost: most_cost.saturating_sub(LIST_COST), ..*fitter };
    let Some(Fitted { mut phrase, mut cost }) = fitter.fit_exactly(&large)? else {
        return Ok(None);
    };
    let exceptions = mistakes(game, &phrase.text, target, examples, meter)?;
    if exceptions.len() > MOST_EXCEPTIONS {
        return Ok(None);
    }
    let mut by_value: BTreeMap<i64, Vec<&[i64]>> = BTreeMap::new();
    for (key, value) in exceptions {
        by_value.entry(value).or_default().push(key);
    }
    // Each list is tested before the formula is, since that may have no value at an exception.
    for (value, keys) in by_value {
        cost += LIST_COST + (keys.len() * game.variables.len()) as Cost;
        phrase = match (target, value != 0, phrase.text.as_str()) {
            (Target::Number, ..) => among(game, &keys, true).choose(&number_phrase(value), &phrase),
            (Target::Truth, true, "false") => among(game, &keys, true),
            (Target::Truth, false, "true") => among(game, &keys, false),
            (Target::Truth, true, _) => among(game, &keys, true).or(&phrase),
            (Target::Truth, false, _) => among(game, &keys, false).and(&phrase),
        };
    }
    Ok((cost <= most_cost).then_some(Fitted { phrase, cost }))
}

/// Says that the position is one of `keys`, or that it is not.
fn among(game: &Game, keys: &[&[i64]], is_among: bool) -> Phrase {
    let bracketed =
        |items: String| if game.variables.len() == 1 { items } else { format!("({items})") };
    let position = bracketed(game.names(", "));
    let listed = joined(keys.iter().map(|key| bracketed(joined(*key, ", "))), ", ");
    let text = match (keys.len(), is_among) {
        (1, true) => format!("{position} == {listed}"),
        (1, false) => format!("{position} != {listed}"),
        (_, true) => format!("{position} in [{listed}]"),
        (_, false) => format!("{position} not in [{listed}]"),
    };
    Phrase::plain(text, Binding::Comparison)
}
