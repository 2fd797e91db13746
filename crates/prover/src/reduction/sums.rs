//! The sums of a game of one heap, as a game of their own.

use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::{Leaves, Move, Shape};
use sprague_rules::{Game, Play};

use super::path::{Ran, Run, each_path, failure};
use super::rewriting::too_long;
use super::symbol::Symbol;

/// The game in which the heap's variable is a bag of heaps, and a move is made in any one of them.
///
/// Apart from free params, the position must be one natural number.
pub fn game_of_sums(game: &Game, meter: &Meter) -> Result<Game> {
    let names: Vec<&str> = game.variables.iter().map(|variable| variable.name.as_str()).collect();
    let params = game.variables.iter().filter(|variable| variable.is_param).count();
    let is_one_heap =
        matches!(&game.variables[params..], [heap] if heap.shape == Shape::Number && !heap.signed);
    if !is_one_heap || game.play == Play::Scoring || !game.endings.is_empty() {
        return Err(Error::input(
            "a law of sums needs parts that are one natural number each, with no scores or ending conditions",
        ));
    }
    let (bag, heap, place) = (names[params], unused("heap", &names), unused("place", &names));
    let symbols = names[..params]
        .iter()
        .chain([&heap.as_str()])
        .map(|&name| Symbol::Number(name.into()))
        .collect::<Vec<_>>();

    let mut text: String =
        names[..params].iter().map(|name| format!("param {name} = 1\n")).collect();
    // The moves have no need of the other params, but a formula may.
    for (name, value) in game.number_params(meter)? {
        text += &format!("param {name} = {value}\n");
    }
    text += &format!("position {bag}: bag");
    if let Some(condition) = &game.condition {
        let mut test = String::new();
        for path in each_path(game, &symbols, &[], meter, |run| run.value(condition))? {
            let value = path.result.as_ref().map_or(failure(&heap), Symbol::text);
            test += &format!("{value} if {} else ", path.test());
        }
        text += &format!(" where all([({test}0) for {heap} in {bag}])");
    }
    text += if game.play == Play::Misere { "\nplay misere\n" } else { "\n" };
    for rule in &game.moves {
        for path in each_path(game, &symbols, &[], meter, |run| heaps_left(rule, params, run))? {
            let left = path.result.unwrap_or_else(|| format!("[{}]", failure(&heap)));
            let clauses = path.clauses.join(" ");
            text += &format!(
                "move remove_at({bag}, {place}) + {left} for ({place}, {heap}) in enumerate({bag}) {clauses}\n"
            );
        }
    }
    Game::parse("the rules of a sum", &text).map_err(too_long)?.with_free_params(&names[..params])
}

fn unused(name: &str, taken: &[&str]) -> String {
    let mut name = name.to_owned();
    while taken.contains(&name.as_str()) {
        name.push('_');
    }
    name
}

/// The list of the heaps that a rule leaves on this path, as a text.
fn heaps_left(rule: &Move, params: usize, run: &mut Run) -> Ran<String> {
    run.enter(&rule.clauses)?;
    let parts = match &rule.leaves {
        Leaves::Parts(parts) => parts.iter().map(|part| run.value(part)).collect::<Ran<_>>()?,
        Leaves::Each(list) => match run.value(list)? {
            Symbol::Items(parts) => parts,
            sequence => return Ok(format!("({})", sequence.text())),
        },
    };
    let heap = |part: Symbol| match part {
        Symbol::Items(numbers) => numbers[params].text(),
        number => number.text(),
    };
    Ok(format!("[{}]", joined(parts.into_iter().map(heap), ", ")))
}
