//! The GAME argument, and the options that change it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use sprague::catalogue;
use sprague_core::wording::{joined, quoted, suggestion};
use sprague_core::{Error, Meter, Result};
use sprague_rules::{Game, MAX_SOURCE_BYTES};

use super::failure::warn;
use crate::contest::{Numbers, read_text, unreadable};

/// The longest list in a file.
const MAX_LIST: usize = 10_000_000;

#[derive(Args)]
pub(crate) struct Rules {
    /// A catalogue name, a file, rules typed in place, or a code such as 0.77, sub:1,3,4 or allbut:2,3
    game: String,
    /// Replace a param with a literal; NAME=@FILE reads a list of numbers
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The player with no move wins
    #[arg(long)]
    misere: bool,
}

impl Rules {
    /// The game, with its warnings told.
    pub(crate) fn load(&self, meter: &Meter) -> Result<Game> {
        let mut game = read_game(&self.game)?;
        for setting in &self.set {
            let malformed =
                || Error::input(format!("--set takes NAME=VALUE, not {}", quoted(setting)));
            let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
            game = match value.strip_prefix('@') {
                Some(path) => game.with_param(name.trim(), &read_list(path, meter)?)?,
                None => game.with_param(name.trim(), value)?,
            };
        }
        game.warnings.iter().for_each(|warning| warn(warning));
        if self.misere { game.misere() } else { Ok(game) }
    }

    /// Says in words what a code means, since people mix up 0.07 and 0.77.
    pub(crate) fn restate(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        let misere = if self.misere { " The player with no move wins." } else { "" };
        game.description()
            .filter(|_| is_code(&self.game))
            .try_for_each(|words| writeln!(out, "Game {words}{misere}"))
    }

    /// Says what any game is, to someone who is about to play it.
    pub(crate) fn introduce(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        if is_code(&self.game) {
            return self.restate(game, out);
        }
        game.description().try_for_each(|line| writeln!(out, "{line}"))?;

        if self.misere { writeln!(out, "Here the player with no move wins.") } else { Ok(()) }
    }

    /// Whether no option changes the game.
    pub(crate) fn is_plain(&self) -> bool {
        self.set.is_empty() && !self.misere
    }

    /// What to call the game in a title.
    pub(crate) fn name(&self) -> &str {
        if is_typed_in_place(&self.game) { "the rules" } else { &self.game }
    }
}

fn is_code(argument: &str) -> bool {
    Game::is_code(argument) && !Path::new(argument).is_file()
}

fn is_typed_in_place(argument: &str) -> bool {
    argument.contains([' ', ';', '\n', '；', '\u{3000}'])
        && !argument.ends_with(".game")
        && !Path::new(argument).exists()
}

fn read_game(argument: &str) -> Result<Game> {
    if let Some(rules) = catalogue::rules(argument) {
        return Game::parse(argument, rules);
    }
    if is_code(argument) {
        return Game::from_code(argument);
    }
    if is_typed_in_place(argument) {
        return Game::parse("rules", argument);
    }
    match File::open(argument) {
        Err(cause)
            if cause.kind() == io::ErrorKind::NotFound && !argument.contains(['/', '\\', '.']) =>
        {
            Err(no_such_game(argument))
        }
        file => Game::parse(argument, &read_text(file, argument, MAX_SOURCE_BYTES)?),
    }
}

pub(crate) fn no_such_game(name: &str) -> Error {
    let advice = suggestion(name, catalogue::names(), "`sprague games` lists them");
    Error::input(format!("there is no game {}; {advice}", quoted(name)))
}

/// The numbers in a file, as a list literal.
fn read_list(path: &str, meter: &Meter) -> Result<String> {
    let mut input =
        Numbers::new(File::open(path).map_err(|cause| unreadable(path, &cause))?, path, meter)?;
    let mut numbers = Vec::new();
    while let Some(number) =
        input.read_if_any(i64::MIN..=i64::MAX, || "an item of the list".into())?
    {
        if numbers.len() == MAX_LIST {
            return Err(input.error(&format!("a list has at most {MAX_LIST} items")));
        }
        numbers.push(number);
    }
    if numbers.is_empty() {
        return Err(Error::input(format!(
            "{path} holds no numbers; an empty list is written `[]`"
        )));
    }
    Ok(format!("[{}]", joined(numbers, ",")))
}
