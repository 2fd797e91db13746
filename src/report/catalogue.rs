//! The catalogue of games.

use serde_json::{Value, json};
use sprague_core::wording::joined;

use crate::{Game, Result, catalogue};

/// A line for each game of the catalogue, with its name and what it is.
pub fn catalogue_text() -> String {
    let width = catalogue::names().map(str::len).max().unwrap_or(0);
    let line = |name| {
        let game = built_in(name);
        let summary = game.description().next().unwrap_or_default();
        format!("{name:width$}  {summary}\n")
    };
    catalogue::names().map(line).collect()
}

/// A JSON object whose `games` are as [`catalogue_entry_json`] gives them.
pub fn catalogue_json() -> String {
    let games: Vec<Value> = catalogue::names().map(entry).collect();
    json!({"games": games}).to_string()
}

/// A JSON object with one game's `name`, `description`, `variables` and `rules`.
///
/// # Errors
///
/// If the catalogue has no game of that name.
pub fn catalogue_entry_json(name: &str) -> Result<String> {
    catalogue::find(name)?;
    Ok(entry(name).to_string())
}

fn built_in(name: &str) -> Game {
    Game::named(name).expect("every game of the catalogue has sound rules")
}

fn entry(name: &str) -> Value {
    let game = built_in(name);
    json!({
        "name": name.to_lowercase(),
        "description": joined(game.description(), "\n"),
        "variables": game.variables().collect::<Vec<_>>(),
        "rules": catalogue::rules(name),
    })
}
