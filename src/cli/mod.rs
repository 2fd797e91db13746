//! The command line: a module for each command, and what they share. It reads arguments and shows
//! results, and uses nothing of sprague but the library's public API.

mod allocator;
pub(crate) mod check;
mod checkpoint;
mod failure;
mod files;
mod games;
mod generate;
mod judge;
mod law;
pub(crate) mod limits;
mod messages;
mod output;
mod play;
mod proof_files;
mod prove;
mod ranges;
mod rules;
mod scope;
mod solve;
mod sum;
mod table;
mod values;
mod watch;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use sprague::Integer;
use sprague::report::escaped_lines;

use failure::Failure;
use limits::Limits;
use output::Output;

const EXAMPLES: &str = "\
Examples:
  echo 2 31 6 8 3 5 | sprague judge threshold
  sprague solve nim 3 4 5
  sprague law split-pairs
  sprague check coin-row -- ./a.out
  sprague table 'position n; move n - k for k in [1,3,4]' 0..50

Exit status:
  0  answered, or proved
  1  your formula, program or test file is wrong
  2  bad input or usage
  3  not decided within the limits, or not proved";

/// Solve two-player take-away games
#[derive(Parser)]
#[command(name = "sprague", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Answer or validate the input of a problem: threshold, nim-count, split-pairs, coin-row or your own
    Judge(judge::Judge),
    /// Say who wins a position of any game, and with which moves
    Solve(solve::Solve),
    /// Print or draw a game's values over a range
    Table(table::Tabulate),
    /// Find a game's period, formula or automaton, and prove it
    Law(law::FindLaw),
    /// Prove your own formula, or find the smallest position that refutes it
    Prove(prove::Prove),
    /// Play a game against a perfect opponent
    Play(play::Play),
    /// Test your own program, and find a small input that it gets wrong
    Check(check::Check),
    /// Write a problem's test data, with the answers
    Gen(generate::Generate),
    /// List the catalogue, or print one game's rules
    Games(games::Games),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(sprague completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  sprague man | man -l -")]
    Man,
}

impl Arguments {
    fn read(arguments: Vec<OsString>) -> Result<Self, Failure> {
        if let Some(judge) = judge::Judge::plain(arguments.iter().skip(1).cloned()) {
            return Ok(Self { command: Command::Judge(judge), limits: Limits::default() });
        }
        let arguments = with_negatives_protected(arguments);
        Self::try_parse_from(&arguments).map_err(|error| {
            // The parser's messages quote an argument as it is.
            let is_printable = |argument: &OsString| {
                let text = argument.to_string_lossy();
                escaped_lines(&text) == text
            };
            if !error.use_stderr() || arguments.iter().all(is_printable) {
                error.exit();
            }
            let message = error.render().to_string();
            Failure::usage(message.trim_start_matches("error: ").trim_end())
        })
    }
}

/// Puts a space before each argument such as `-5..5` or `-2*10^9`, which would otherwise look like options.
fn with_negatives_protected(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_numbers = |text: &str| text.split(',').all(|item| item.parse::<Integer>().is_ok());
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(text) = argument.to_str()
            && matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..])
            && text.parse::<i64>().is_err()
            && (text.contains("..") || is_numbers(text))
        {
            *argument = format!(" {text}").into();
        }
    }
    arguments
}

/// Runs the command line, and returns its exit status. The first argument is the program's name.
///
/// It takes over the process: it sets signal handlers and a memory limit, and may exit.
pub(crate) fn main(arguments: Vec<OsString>) -> u8 {
    allocator::start();
    let Arguments { command, mut limits } = match Arguments::read(arguments) {
        Ok(arguments) => arguments,
        Err(failure) => return failure.report(),
    };
    // Asking the system for the default takes as long as a kernel does for a contest-sized input.
    if limits.has_memory_limit()
        || !matches!(&command, Command::Judge(judge) if judge.is_for_kernel())
    {
        limits.enforce_memory_limit();
    }
    let mut out = output::stdout();
    let result = command.run(&limits, &mut out).and_then(|()| Ok(out.flush()?));
    // What is still buffered after a failure is half an answer, so it is dropped unprinted.
    drop(out.into_parts());
    match result {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}

impl Command {
    fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Judge(judge) => judge.run(limits, out),
            Self::Solve(solve) => solve.run(limits, out),
            Self::Table(table) => table.run(limits, out),
            Self::Law(law) => law.run(limits, out),
            Self::Prove(prove) => prove.run(limits, out),
            Self::Play(play) => play.run(limits, out),
            Self::Check(check) => check.run(limits, out),
            Self::Gen(generate) => generate.run(limits, out),
            Self::Games(games) => games.run(out),
            Self::Completions { shell } => Ok(out.write_all(&completion_script(shell))?),
            Self::Man => Ok(clap_mangen::Man::new(Arguments::command()).render(out)?),
        }
    }
}

fn completion_script(shell: clap_complete::Shell) -> Vec<u8> {
    let mut command = Arguments::command();
    // Bash falls back on files where no problem's name fits. Zsh would offer the names alone.
    if shell == clap_complete::Shell::Bash {
        for name in ["judge", "gen"] {
            command = command.mut_subcommand(name, |own| own.mut_args(rules::offer_problems));
        }
    }
    // The generator panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sprague", &mut script);
    script
}
