//! `sprague play`: a game against a perfect opponent.

mod board;
mod console;
mod drawing;
mod entry;
mod opponent;
mod why;

use std::io::Write;
use std::time::Duration;

use clap::Args;
use sprague_core::wording::{nearest, quoted};
use sprague_core::{Error, ErrorKind, Meter, Outcome};
use sprague_engine::{Move, Query};
use sprague_rules::Position;

use super::Failure;
use super::limits::Limits;
use super::output::Output;
use super::parts::read_parts;
use super::rules::Rules;
use super::solve::describe_move;
use board::{Board, Umpire};
use console::Console;
use entry::Entry;
use opponent::{Opponent, best_move};

/// The moves are listed when there are no more than this.
const FEW_MOVES: usize = 40;
/// An example or a param is shown up to this many characters.
const LONGEST_SHOWN: usize = 240;
/// The outcome is known already, so `why` waits only this long for the values.
const TIME_FOR_VALUES: Duration = Duration::from_secs(15);

const COMMANDS: [&str; 6] = ["hint", "why", "undo", "rules", "help", "quit"];
const HELP: &str = "\
  7                  the move with that number, if moves are listed
  to 3               the move that leaves 3; also `to 1 plus 2`, `to nothing`
  5 -> 3, part 2: 3  the same, and in which part
  take 2             the move that takes 2 from a heap
  1 4 5              the whole new position
  hint               a best move
  why                the values and their xor
  undo               take back your last move
  rules              the game's rules
  quit               leave";

const EXAMPLES: &str = "\
Examples:
  sprague play nim 3 4 5
  sprague play chomp '[4,4,4]' --second
  sprague play split-pairs 10^18,10^17 6,9";

#[derive(Args)]
#[command(after_help = format!("At the prompt:\n  {HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Play {
    #[command(flatten)]
    rules: Rules,
    /// One argument a part, with commas between its variables
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    parts: Vec<String>,
    /// Let sprague move first
    #[arg(long)]
    second: bool,
}

impl Play {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        if self.parts.iter().any(|part| part == "-") {
            return Err(Error::input(
                "standard input holds your moves, so give the position as arguments",
            )
            .into());
        }
        let watch = limits.start(None);
        let game = self.rules.load(&watch.meter)?;
        let parts = read_parts(&game, &self.parts, &watch.meter)?;
        let umpire = Umpire::new(&game);
        let mut opponent = Opponent::new(&umpire);
        // A game that cannot be played well is refused before it starts.
        opponent.solve(&parts, &watch.meter)?;
        let params = drawing::params(&game, &parts[0], &watch.meter);
        drop(watch);

        self.rules.introduce(&game, out)?;
        writeln!(out, "Type a move, or hint, why, undo, help or quit.")?;
        let board = Board { parts, yours: !self.second, totals: [0, 0] };
        Match {
            params,
            umpire,
            opponent,
            board,
            earlier: Vec::new(),
            limits,
            console: Console::open(),
            out,
        }
        .run()
    }
}

struct Match<'a> {
    /// The game's params, as they are shown.
    params: Vec<String>,
    umpire: Umpire<'a>,
    opponent: Opponent<'a>,
    board: Board,
    earlier: Vec<Board>,
    limits: &'a Limits,
    console: Console,
    out: &'a mut Output,
}

enum Decision {
    Move(Move<Position>),
    Undo,
    Quit,
}

/// Each piece of work has the whole time limit, and the user's thinking has none.
fn timed<T>(limits: &Limits, work: impl FnOnce(&Meter) -> Result<T, Error>) -> Result<T, Error> {
    work(&limits.start(None).meter)
}

impl Match<'_> {
    fn run(mut self) -> Result<(), Failure> {
        let game = self.umpire.game;
        loop {
            drawing::board(game, &self.params, &self.board, self.out)?;
            self.out.flush()?;
            if let Some((outcome, reason)) =
                timed(self.limits, |meter| self.umpire.result(&self.board, meter))?
            {
                let result = match outcome {
                    Outcome::Draw => "It is a draw",
                    _ if (outcome == Outcome::Win) == self.board.yours => "You win",
                    _ => "You lose",
                };
                return Ok(writeln!(self.out, "{reason}. {result}.")?);
            }
            self.opponent.observe(&self.board, &self.earlier);
            let decision =
                if self.board.yours { self.ask()? } else { Decision::Move(self.best()?.1) };
            match decision {
                Decision::Move(made) => {
                    let who = if self.board.yours { "You play" } else { "sprague plays" };
                    let made = Move { length: None, ..made };
                    writeln!(self.out, "{who} {}", describe_move(game, &self.board.parts, &made))?;
                    let next = self.umpire.after(&self.board, &made);
                    self.earlier.push(std::mem::replace(&mut self.board, next));
                }
                Decision::Undo => {
                    self.board = self.earlier.split_off(self.earlier.len() - 2).swap_remove(0);
                    writeln!(self.out, "Your last move is taken back.")?;
                }
                Decision::Quit => return Ok(writeln!(self.out, "The game is left unfinished.")?),
            }
        }
    }

    /// The outcome for the player to move, and a best move.
    fn best(&mut self) -> Result<(Outcome, Move<Position>), Error> {
        timed(self.limits, |meter| {
            let solution = self.opponent.solve(&self.board.parts, meter)?;
            let verdict = solution.verdict;
            let outcome =
                verdict.score().map_or(verdict.outcome(), |rest| self.board.outcome_with(rest));
            Ok((outcome, best_move(&self.umpire, &self.board, solution, meter)?))
        })
    }

    fn ask(&mut self) -> Result<Decision, Failure> {
        let (game, parts) = (self.umpire.game, self.board.parts.clone());
        let (mut listed, whole) =
            timed(self.limits, |meter| self.umpire.moves(&parts, FEW_MOVES, meter))?;
        if whole {
            drawing::moves(game, &parts, &listed, self.out)?;
        } else {
            let examples =
                listed.drain(..).map(|each| describe_move(game, &parts, &each).replace('→', "->"));
            let example =
                examples.min_by_key(String::len).filter(|example| example.len() <= LONGEST_SHOWN);
            let example = example
                .map_or("; `help` says how".into(), |example| format!(", such as `{example}`"));
            writeln!(self.out, "There are too many moves to list. Type one{example}.")?;
        }
        while let Some(line) = self.console.line(self.out)? {
            match &*line.trim().to_lowercase() {
                "" => {}
                "quit" | "exit" | "q" => break,
                "help" | "?" => writeln!(self.out, "  {HELP}")?,
                "rules" => writeln!(self.out, "{}", game.source.text().trim_end())?,
                "hint" => self.hint()?,
                "why" => self.why()?,
                "undo" if self.earlier.len() >= 2 => return Ok(Decision::Undo),
                "undo" => writeln!(self.out, "You have made no move yet.")?,
                _ => {
                    let read = |meter: &Meter| {
                        Entry { umpire: &self.umpire, parts: &parts, listed: &listed, meter }
                            .read(line.trim())
                    };
                    match timed(self.limits, read) {
                        Ok(made) => return Ok(Decision::Move(made)),
                        Err(error) => self.refuse(line.trim(), &error)?,
                    }
                }
            }
        }
        Ok(Decision::Quit)
    }

    fn refuse(&mut self, line: &str, error: &Error) -> std::io::Result<()> {
        match nearest(line, COMMANDS.into_iter()) {
            Some(near) => {
                writeln!(self.out, "{} is not a command; did you mean `{near}`?", quoted(line))
            }
            None if error.kind() == ErrorKind::Input => {
                writeln!(self.out, "Illegal move: {error}.")
            }
            None => writeln!(self.out, "That move could not be checked: {error}."),
        }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let (outcome, best) = self.best()?;
        let words = match outcome {
            Outcome::Win => "A winning move",
            Outcome::Draw => "No move wins. A drawing move",
            Outcome::Loss => "Every move loses against best play. One to try",
        };
        Ok(writeln!(
            self.out,
            "{words}: {}",
            describe_move(self.umpire.game, &self.board.parts, &best)
        )?)
    }

    fn why(&mut self) -> Result<(), Failure> {
        let (parts, query) = (&self.board.parts, Query { listed: 0, ..Query::default() });
        let in_full = timed(self.limits, |meter| {
            self.opponent.solver.solve(parts, query, &meter.within(TIME_FOR_VALUES))
        });
        let solution =
            in_full.or_else(|_| timed(self.limits, |meter| self.opponent.solve(parts, meter)))?;
        Ok(why::explain(self.umpire.game, &self.board, &solution, self.out)?)
    }
}
