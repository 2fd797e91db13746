//! The options that say which positions a law or a claim is about.

use clap::Args;
use sprague::Game;

#[derive(Args)]
pub(crate) struct Scope {
    /// Treat this number param as an unknown, which the law may mention
    #[arg(long, value_name = "PARAM")]
    any: Vec<String>,
    /// Only the positions that meet this condition
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    conditions: Vec<String>,
}

impl Scope {
    /// The game with its unknowns, and the conditions on its positions.
    pub(crate) fn apply(&self, mut game: Game) -> sprague::Result<(Game, Vec<String>)> {
        for name in &self.any {
            game = game.with_any_param(name.trim())?;
        }
        Ok((game, self.conditions.clone()))
    }
}
