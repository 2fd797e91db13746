//! `sprague play`: a game against a perfect opponent.

mod console;

use std::io::Write;

use clap::Args;
use sprague::play::{Command, HELP, LegalMove, Match, Player, explain_refusal};
use sprague::report::escaped_lines;
use sprague::{Evidence, Game, MixedAnalysis};

use super::failure::Failure;
use super::limits::Limits;
use super::messages::{warn, warn_all};
use super::output::Output;
use super::sum::SumArguments;
use console::Console;

const EXAMPLES: &str = "\
Examples:
  sprague play nim 3 4 5
  sprague play kayles 7 --plus nim 3
  sprague play chomp '[4,4,4]' --second
  sprague play split-pairs 10^18,10^17 6,9";

#[derive(Args)]
#[command(after_help = format!("At the prompt:\n{HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Play {
    #[command(flatten)]
    sum: SumArguments,
    /// Let sprague move first
    #[arg(long)]
    second: bool,
    /// Let a law that is only conjectured answer for large positions
    #[arg(long)]
    trust_conjecture: bool,
}

impl Play {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        if self.sum.reads_standard_input() {
            return Err(Failure::usage(
                "standard input holds your moves, so give the position as arguments",
            ));
        }
        let watch = limits.start(None);
        let sum = self.sum.read(watch.budget())?;
        let analysis = MixedAnalysis::new()
            .with_conjectures_trusted(self.trust_conjecture)
            .with_budget(watch.budget().clone());
        let first = if self.second { Player::Computer } else { Player::User };
        let mut state = Match::of_mixed(analysis, &sum.parts, first)?;
        // A game that cannot be played well is refused before it starts.
        let outcome = state.outcome();
        drop(watch);
        give_warnings(&state);
        outcome?;

        sum.games.iter().try_for_each(|(rules, game)| rules.introduce(game, out))?;
        writeln!(out, "Type a move, or hint, why, undo, help or quit.")?;
        Session { state, limits, console: Console::open(), out }.run()
    }
}

/// A match at the terminal.
struct Session<'a> {
    state: Match,
    limits: &'a Limits,
    console: Console,
    out: &'a mut Output,
}

/// How a turn ends.
enum Turn {
    Move(LegalMove),
    Undone,
    Quit,
}

impl Session<'_> {
    fn run(mut self) -> Result<(), Failure> {
        loop {
            write!(self.out, "\n{}", self.state.board_text())?;
            self.out.flush()?;
            if let Some(game_over) = self.step(|state| state.result())? {
                return Ok(writeln!(self.out, "{game_over}")?);
            }
            let mover = self.state.mover();
            let turn = match mover {
                Player::User => self.ask_user()?,
                Player::Computer => Turn::Move(self.step(Match::hint)?.best_move().clone()),
            };
            match turn {
                Turn::Move(chosen) => {
                    writeln!(self.out, "{}", chosen.announcement(mover))?;
                    self.state.make_move(&chosen)?;
                }
                Turn::Undone => writeln!(self.out, "Your last move is taken back.")?,
                Turn::Quit => return Ok(writeln!(self.out, "The game is left unfinished.")?),
            }
        }
    }

    /// Lists the moves, and answers the user's lines until one of them ends the turn.
    fn ask_user(&mut self) -> Result<Turn, Failure> {
        let moves = self.step(Match::moves)?;
        write!(self.out, "{}", moves.to_text())?;
        while let Some(line) = self.console.read_line(self.out)? {
            if line.trim().is_empty() {
                continue;
            }
            let reply = match Command::parse(&line) {
                Some(Command::Quit) => break,
                Some(Command::Undo) => {
                    if self.state.undo() {
                        return Ok(Turn::Undone);
                    }
                    "You have made no move yet.".into()
                }
                Some(Command::Help) => HELP.into(),
                Some(Command::Rules) => {
                    let rules: Vec<&str> = self.state.games().map(Game::rules).collect();
                    escaped_lines(&rules.join("\n"))
                }
                Some(Command::Hint) => self.step(Match::hint)?.to_string(),
                Some(Command::Why) => self.step(Match::why)?.to_text(),
                _ => match self.step(|state| state.read_move(&line)) {
                    Ok(chosen) => return Ok(Turn::Move(chosen)),
                    Err(error) => explain_refusal(&line, &error),
                },
            };
            writeln!(self.out, "{}", reply.trim_end())?;
        }
        Ok(Turn::Quit)
    }

    /// Does one piece of work. Each has the whole time limit, and the user's thinking has none.
    fn step<T>(&mut self, work: impl FnOnce(&mut Match) -> T) -> T {
        let watch = self.limits.start(None);
        self.state.set_budget(watch.budget().clone());
        let result = work(&mut self.state);
        drop(watch);
        give_warnings(&self.state);
        result
    }
}

fn give_warnings(state: &Match) {
    warn_all(&state.warnings());
    if state.evidence() == Evidence::Conjectured {
        warn("sprague's moves and hints rest on a conjecture, not a proof");
    }
}
