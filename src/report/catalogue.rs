//! `sprague games`: the catalogue.

use std::io::Write;

use clap::Args;
use serde_json::{Value, json};
use sprague::catalogue;
use sprague_rules::Game;

use super::Failure;
use super::output::{self, Output};
use super::rules::no_such_game;

#[derive(Args)]
#[command(after_help = "Examples:\n  sprague games\n  sprague games wythoff > my.game")]
pub(crate) struct Games {
    /// The game whose rules to print [default: list them all]
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Games {
    pub(crate) fn run(self, out: &mut Output) -> Result<(), Failure> {
        match (&self.name, self.json) {
            (Some(name), true) => output::json(out, &entry(name)?)?,
            (Some(name), false) => write!(out, "{}", rules(name)?)?,
            (None, true) => output::json(
                out,
                &json!({"games": catalogue::names().map(entry).collect::<Result<Vec<_>, _>>()?}),
            )?,
            (None, false) => {
                let width = catalogue::names().map(str::len).max().unwrap_or(0);
                for name in catalogue::names() {
                    let game = Game::parse(name, rules(name)?)?;
                    writeln!(
                        out,
                        "{name:width$}  {}",
                        game.description().next().unwrap_or_default()
                    )?;
                }
            }
        }
        Ok(())
    }
}

fn rules(name: &str) -> Result<&'static str, Failure> {
    Ok(catalogue::rules(name).ok_or_else(|| no_such_game(name))?)
}

fn entry(name: &str) -> Result<Value, Failure> {
    let game = Game::parse(name, rules(name)?)?;
    let variables: Vec<&str> =
        game.variables.iter().map(|variable| variable.name.as_str()).collect();
    let description = game.description().collect::<Vec<_>>().join("\n");
    Ok(
        json!({"name": name.to_lowercase(), "description": description, "variables": variables, "rules": rules(name)?}),
    )
}
