//! The GAME argument with the options that change it, and the POSITION arguments.

use std::io::{self, Write};
use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args};
use sprague::contest::Problem;
use sprague::report::{escaped_lines, quoted};
use sprague::statement::Statement;
use sprague::{Budget, Game, Notation, Position, catalogue};

use super::failure::Failure;
use super::files::Destination;
use super::messages::warn_all;

#[derive(Args, Debug, PartialEq)]
pub(crate) struct Rules {
    /// A catalogue name, a file, rules typed in place, or a code such as 0.77, sub:1,3,4 or allbut:2,3
    game: String,
    /// Replace a param with a literal; NAME=@FILE reads it from a file
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The player with no move wins
    #[arg(long)]
    misere: bool,
}

/// The value of one `--set`.
enum Setting<'a> {
    Literal { name: &'a str, value: &'a str },
    File { name: &'a str, path: &'a Path },
}

impl<'a> Setting<'a> {
    fn parse(text: &'a str) -> Result<Self, Failure> {
        let Some((name, value)) = text.split_once(['=', '＝']) else {
            return Err(Failure::usage(format!("--set takes NAME=VALUE, not {}", quoted(text))));
        };
        let name = name.trim();
        Ok(match value.strip_prefix('@') {
            Some(path) => Self::File { name, path: Path::new(path) },
            None => Self::Literal { name, value },
        })
    }
}

/// Rewords the GAME argument, for a command that also takes a contest problem.
pub(crate) fn problem_or_game(argument: Arg) -> Arg {
    let help = "threshold, nim-count, split-pairs or coin-row; or any GAME whose rules have `read` and `print`";
    if argument.get_id() == "game" {
        argument.value_name("PROBLEM|GAME").help(help)
    } else {
        argument
    }
}

/// Gives the GAME argument the contest problems as its values, for a completion script.
pub(crate) fn offer_problems(argument: Arg) -> Arg {
    if argument.get_id() == "game" {
        argument.value_parser(PossibleValuesParser::new(
            Problem::ALL.iter().map(|problem| problem.name()),
        ))
    } else {
        argument
    }
}

impl Rules {
    /// The argument alone, with no option.
    pub(crate) fn plain(game: String) -> Self {
        Self { game, set: Vec::new(), misere: false }
    }

    /// The GAME argument.
    pub(crate) fn game(&self) -> &str {
        &self.game
    }

    /// The value of each `--set`.
    pub(crate) fn settings(&self) -> &[String] {
        &self.set
    }

    /// Another game under the same kind of play, with no `--set`.
    pub(crate) fn for_another_game(&self, game: &str) -> Self {
        Self { misere: self.misere, ..Self::plain(game.into()) }
    }

    pub(crate) fn add_setting(&mut self, setting: &str) {
        self.set.push(setting.into());
    }

    /// Whether the game has the param that a `--set` names.
    pub(crate) fn has_param_of(&self, setting: &str) -> Result<bool, Failure> {
        let (Setting::Literal { name, .. } | Setting::File { name, .. }) = Setting::parse(setting)?;
        Ok(Game::load(&self.game)?.params().any(|param| param == name))
    }

    /// The contest problem that is named, unless an option changes its game.
    pub(crate) fn problem(&self) -> Option<Problem> {
        self.game.parse().ok().filter(|_| self.set.is_empty() && !self.misere)
    }

    /// Reads the game as a statement, and gives its warnings. If it is none, the error ends with `advice`.
    pub(crate) fn load_statement(
        &self,
        budget: &Budget,
        advice: &str,
    ) -> Result<Statement, Failure> {
        if Notation::of(&self.game) == Notation::Name && catalogue::rules(&self.game).is_none() {
            let name = quoted(&self.game);
            return Err(Failure::usage(match self.game.parse::<Problem>() {
                Ok(_) => format!("{name} takes no --set or --misere"),
                Err(error) => format!("{error}, and no game or file either"),
            }));
        }
        let game = self.load(budget)?;
        match Statement::of(&game) {
            Err(error) if !game.has_statement() => Err(Failure::usage(format!("{error}{advice}"))),
            statement => Ok(statement?.with_budget(budget.clone())),
        }
    }

    /// Reads the game, and gives its warnings.
    pub(crate) fn load(&self, budget: &Budget) -> Result<Game, Failure> {
        let mut game = Game::load(&self.game)?;
        for setting in &self.set {
            game = match Setting::parse(setting)? {
                Setting::File { name, path } => game.with_param_from_file(name, path, budget)?,
                Setting::Literal { name, value } => game.with_param(name, value)?,
            };
        }
        warn_all(game.warnings());
        Ok(if self.misere { game.misere()? } else { game })
    }

    /// Checks the file that an option names for output, if it names one, against the files that are read.
    pub(crate) fn destination(&self, path: Option<&Path>) -> Result<Option<Destination>, Failure> {
        let Some(path) = path else { return Ok(None) };
        let mut inputs = Vec::new();
        if Notation::of(&self.game) == Notation::File {
            inputs.push(Path::new(&self.game));
        }
        for setting in &self.set {
            if let Setting::File { path, .. } = Setting::parse(setting)? {
                inputs.push(path);
            }
        }
        Destination::check(path, &inputs).map(Some)
    }

    /// Says in words what a code means, since people mix up 0.07 and 0.77.
    pub(crate) fn restate(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        if Notation::of(&self.game) != Notation::Code {
            return Ok(());
        }
        let misere = if self.misere { " The player with no move wins." } else { "" };
        game.description().try_for_each(|line| writeln!(out, "Game {line}{misere}"))
    }

    /// Says what any game is, to someone who is about to play it.
    pub(crate) fn introduce(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        if Notation::of(&self.game) == Notation::Code {
            return self.restate(game, out);
        }
        game.description().try_for_each(|line| writeln!(out, "{}", escaped_lines(line)))?;
        if self.misere {
            writeln!(out, "Here the player with no move wins.")?;
        }
        Ok(())
    }

    /// What to call the game in a title.
    pub(crate) fn name(&self) -> &str {
        match Notation::of(&self.game) {
            Notation::Rules => "the rules",
            Notation::Code if self.game.contains(char::is_whitespace) => "the rules",
            _ => &self.game,
        }
    }
}

/// Reads a part for each argument, and those on standard input for `-`. With no argument there is one
/// part, of all the defaults.
pub(crate) fn read_parts(
    game: &Game,
    arguments: &[String],
    budget: &Budget,
) -> sprague::Result<Vec<Position>> {
    if !arguments.iter().any(|argument| argument == "-") {
        return game.parts(arguments, budget);
    }
    let mut parts = Vec::new();
    for run in arguments.chunk_by(|a, b| a != "-" && b != "-") {
        parts.extend(if run[0] == "-" {
            game.read_parts(io::stdin(), "standard input", budget)?
        } else {
            game.parts(run, budget)?
        });
    }
    Ok(parts)
}
