//! `sprague judge`: a contest problem's input in, the judge's output out.

mod coin_row;
mod nim_count;
mod split_pairs;
mod threshold;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::PathBuf;

use clap::builder::styling::AnsiColor;
use clap::{Args, ValueEnum};
use num_bigint::BigUint;
use sprague_core::{Error, numeral};

use super::failure::{Failure, tell};
use super::limits::Limits;
use super::output::Output;
use crate::contest::{MODULUS, Numbers, Problem, unreadable};

const DEFAULT_SECONDS: u64 = 60;
/// A list for people stops after this many rows; JSON has them all.
const LONGEST_LIST: usize = 200;

const EXAMPLES: &str = "\
Input:
  threshold    n m, then n pairs a b                     prints Win or Loss
  nim-count    n, then n heap sizes                      prints the count
  split-pairs  T, then for each case n and n heap sizes  prints YES or NO a case
  coin-row     n, then n values                          prints the first player's total

Examples:
  echo 2 31 6 8 3 5 | sprague judge threshold --explain
  echo 3 2 4 5 | sprague judge nim-count --exact
  sprague judge P2148 game.in > game.out
  echo 5 1 3 1 7 2 | sprague judge coin-row --json";

#[derive(Args, Debug, PartialEq)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Judge {
    /// The problem, by name or by number
    #[arg(ignore_case = true)]
    problem: Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Show the work
    #[arg(long)]
    explain: bool,
    /// Give the answer and the work as one JSON object
    #[arg(long)]
    json: bool,
    /// For nim-count: count modulo M [default: 1000000007]
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulus: Option<BigUint>,
    /// For nim-count: print the whole count
    #[arg(long, conflicts_with = "modulus")]
    exact: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Answer,
    Explain,
    Json,
}

impl Judge {
    /// Reads `judge PROBLEM [FILE]` with no options. Building the full parser takes longer than
    /// solving a contest-sized input does.
    pub(crate) fn plain(mut arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        arguments.next().filter(|command| command == "judge")?;
        let problem = Problem::from_str(arguments.next()?.to_str()?, true).ok()?;
        let file = arguments.next();
        let is_plain = file
            .as_ref()
            .is_none_or(|file| file.as_encoded_bytes().first().is_some_and(|&first| first != b'-'));
        (is_plain && arguments.next().is_none()).then(|| Self {
            problem,
            file: file.map(PathBuf::from),
            explain: false,
            json: false,
            modulus: None,
            exact: false,
        })
    }

    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        if self.problem != Problem::NimCount && (self.exact || self.modulus.is_some()) {
            return Err(Error::input("--modulus and --exact apply only to nim-count").into());
        }
        let style = match (self.json, self.explain) {
            (true, _) => Style::Json,
            (_, true) => Style::Explain,
            _ => Style::Answer,
        };
        let (source, name) = self.open()?;
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let input = &mut Numbers::new(source, &name, &watch.meter)?;
        match self.problem {
            Problem::Threshold => threshold::run(input, style, watch, out),
            Problem::NimCount => {
                let modulus = (!self.exact).then(|| self.modulus.unwrap_or(MODULUS.get().into()));
                nim_count::run(input, modulus.as_ref(), style, watch, out)
            }
            Problem::SplitPairs => split_pairs::run(input, style, watch, out),
            Problem::CoinRow => coin_row::run(input, style, watch, out),
        }
    }

    /// The input, and its name in messages.
    fn open(&self) -> Result<(Box<dyn Read>, String), Error> {
        let path = self.file.as_ref().filter(|path| path.as_os_str() != "-");
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let source: io::Result<Box<dyn Read>> = match path {
            Some(path) => File::open(path).map(|file| Box::new(file) as _),
            None if io::stdin().is_terminal() => self.prompt().map(|typed| Box::new(typed) as _),
            None => Ok(Box::new(io::stdin().lock())),
        };
        let source = source.map_err(|cause| unreadable(&name, &cause))?;
        Ok((source, name))
    }

    /// Reads all that is typed before the clock starts.
    fn prompt(&self) -> io::Result<Cursor<Vec<u8>>> {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let request = format!("type {}; end with {end} on a new line", self.problem.format());
        tell("waiting for input", AnsiColor::Cyan, &request);
        let mut typed = Vec::new();
        io::stdin().read_to_end(&mut typed)?;
        Ok(Cursor::new(typed))
    }
}

fn modulus(text: &str) -> Result<BigUint, Error> {
    let modulus = numeral::parse(text)?.to_biguint().filter(|modulus| modulus.bits() > 0);
    modulus.ok_or_else(|| Error::input("the modulus must be at least 1"))
}

/// The note that ends a list of `total` items, if it was cut short.
fn left_out(total: usize) -> Option<String> {
    (total > LONGEST_LIST)
        .then(|| format!("and {} more; --json lists them all", total - LONGEST_LIST))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Arguments, Command};

    #[test]
    fn the_short_cut_reads_what_the_full_parser_does() {
        let words = ["judge", "threshold", "p5765", "nim", "a.in", "-", "--json", ""];
        let (mut random, mut taken) = (fastrand::Rng::with_seed(2), 0);
        for _ in 0..3000 {
            let line: Vec<&str> =
                (0..random.usize(1..5)).map(|_| random.choice(words).unwrap()).collect();
            let Some(plain) = Judge::plain(line.iter().map(OsString::from)) else { continue };
            let full = Arguments::try_parse_from(["sprague"].iter().chain(&line)).unwrap();
            assert!(matches!(full.command, Command::Judge(judge) if judge == plain), "{line:?}");
            taken += 1;
        }
        assert!(taken > 20);
    }
}
