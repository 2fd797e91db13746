//! The game that a question is about, and what is kept between questions.

use serde::Deserialize;
use sprague::{Analysis, Budget, Game, Notation, Part, Position};
use tsify::Tsify;

use crate::failure::Failure;
use crate::play::KeptMatch;
use crate::table::KeptTable;
use crate::terms::filled;

/// This stands between the games of a sum, as it does on the command line.
pub const PLUS: &str = "--plus";

/// A game, as the page's fields give it.
#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// The rules, or a code.
    pub rules: String,
    /// The names and the values of the params that are replaced.
    pub params: Vec<(String, String)>,
    pub misere: bool,
    pub trusts_conjectures: bool,
}

impl Setup {
    pub fn analysis(&self) -> Result<Analysis, Failure> {
        let mut game = read_rules(&self.rules)?;
        for (name, value) in &self.params {
            game = game.with_param(name, value)?;
        }
        if self.misere {
            game = game.misere()?;
        }
        Ok(Analysis::new(&game).with_conjectures_trusted(self.trusts_conjectures))
    }
}

pub fn is_code(text: &str) -> bool {
    Notation::of(text.trim()) == Notation::Code
}

pub fn read_rules(text: &str) -> sprague::Result<Game> {
    if is_code(text) { Game::from_code(text.trim()) } else { Game::parse(text) }
}

/// Reads a sum. An empty field is the start of the game, in which each variable has its default.
pub fn read_sum(game: &Game, field: &str, budget: &Budget) -> sprague::Result<Vec<Position>> {
    match filled(field) {
        Some(text) => game.read_parts(text.as_bytes(), "the position", budget),
        None => game.parts(&[] as &[&str], budget),
    }
}

/// Reads a sum that may go on with `--plus`, a game of the catalogue or a code, and that game's parts.
pub fn read_mixed_sum(
    game: &Game,
    setup: &Setup,
    field: &str,
    budget: &Budget,
) -> sprague::Result<Vec<Part>> {
    let parts_of = |game: &Game, text: &str| -> sprague::Result<Vec<Part>> {
        let positions = read_sum(game, text, budget)?;
        Ok(positions.into_iter().map(|position| Part::new(game, position)).collect())
    };
    let mut terms = field.split(PLUS);
    let mut sum = parts_of(game, terms.next().unwrap_or_default())?;
    // A game whose params were replaced is not the one of its name, though it has the same rules.
    let mut known = if setup.params.is_empty() { vec![game.clone()] } else { Vec::new() };
    for term in terms.map(str::trim) {
        let (name, text) = term.split_once(char::is_whitespace).unwrap_or((term, ""));
        let named = if is_code(name) { Game::from_code(name)? } else { Game::named(name)? };
        let other = if setup.misere { named.misere()? } else { named };
        // Parts of one game have more methods than parts of two equal games.
        if let Some(equal) = known.iter().find(|each| each.rules() == other.rules()) {
            sum.extend(parts_of(equal, text)?);
        } else {
            sum.extend(parts_of(&other, text)?);
            known.push(other);
        }
    }
    Ok(sum)
}

/// The limits, and what earlier questions have left for later ones. No answer depends on what is kept.
#[derive(Default)]
pub struct Session {
    pub limits: Budget,
    /// The limits, with the clock of the question in hand.
    pub budget: Budget,
    analysis: Option<(Setup, Analysis)>,
    pub table: Option<KeptTable>,
    pub played: Option<KeptMatch>,
}

impl Session {
    pub fn start_clock(&mut self) {
        self.budget = self.limits.clone().started();
    }

    /// The analysis of this game, which is new unless the last question was about the same one.
    pub fn analysis(&mut self, setup: &Setup) -> Result<&mut Analysis, Failure> {
        // A match has an analysis of its own, and both together could pass the memory limit.
        self.played = None;
        let kept = match self.analysis.take() {
            Some(kept) if kept.0 == *setup => kept,
            _ => (setup.clone(), setup.analysis()?),
        };
        let (_, analysis) = self.analysis.insert(kept);
        analysis.set_budget(self.budget.clone());
        Ok(analysis)
    }

    /// Frees the memory of all but the match.
    pub fn forget_analysis(&mut self) {
        self.analysis = None;
        self.table = None;
    }
}
