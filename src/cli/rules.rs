//! The GAME argument, and the options that change it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use clap::Args;
use sprague::catalogue;
use sprague_core::wording::{joined, nearest, quoted};
use sprague_core::{Error, Meter, Result};
use sprague_rules::{Game, MAX_SOURCE_BYTES, Position};

use super::failure::warn;
use crate::contest::{Numbers, unreadable, utf8};

/// The most that is read as the parts of a position, and the longest list in a file.
const MAX_PARTS_BYTES: usize = 64 << 20;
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
        self.set.iter().try_for_each(|setting| writeln!(out, "Here {setting}."))?;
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
    let advice = nearest(name, catalogue::names())
        .map_or("`sprague games` lists them".into(), |near| format!("did you mean `{near}`?"));
    Error::input(format!("there is no game {}; {advice}", quoted(name)))
}

/// All of a source of at most `limit` bytes, in UTF-8 or UTF-16.
fn read_text(source: io::Result<impl Read>, name: &str, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let read = source
        .and_then(utf8)
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| unreadable(name, &cause))? > limit {
        return Err(Error::input(format!(
            "{name} is longer than the limit of {} MiB",
            limit >> 20
        )));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = 1 + error.as_bytes()[..error.utf8_error().valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        Error::input(format!(
            "{name}, line {line}: this is not UTF-8 or UTF-16 text; save the file as UTF-8"
        ))
    })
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

/// The POSITION arguments: a part each, `-` for those on standard input, none for the defaults.
pub(crate) fn read_parts(
    game: &Game,
    arguments: &[String],
    meter: &Meter,
) -> Result<Vec<Position>> {
    if arguments.is_empty() {
        return Ok(vec![game.position(None, meter)?]);
    }
    let mut parts = Vec::new();
    for argument in arguments {
        if argument != "-" {
            parts.push(game.position(Some(argument), meter)?);
            continue;
        }
        let (text, before) =
            (read_text(Ok(io::stdin()), "standard input", MAX_PARTS_BYTES)?, parts.len());
        for (line, text) in (1..).zip(text.trim_matches(['\u{FEFF}', '\u{1A}']).lines()) {
            for word in words(text) {
                let part = game.position(Some(word), meter);
                parts.push(
                    part.map_err(|error| error.within(&format!("standard input, line {line}")))?,
                );
            }
        }
        if parts.len() == before {
            return Err(Error::input("standard input holds no position"));
        }
    }
    Ok(parts)
}

/// Splits at white space that is outside quotes and brackets, and not just after a comma.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut escaped, mut after_comma) = (0, false, false, false);
    let parts = line.split(move |c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        depth += if quoted {
            0
        } else {
            i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'))
        };
        after_comma = c == ',' || after_comma && c.is_whitespace();
        c.is_whitespace() && !quoted && depth <= 0 && !after_comma
    });
    parts.filter(|word| !word.is_empty())
}
