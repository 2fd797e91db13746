//! `sprague judge`: a problem's input in, the judge's output out.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::styling::AnsiColor;
use serde_json::json;
use sprague::Integer;
use sprague::contest::{self, Answers, Problem};
use sprague::report::{escaped_json, escaped_lines};

use super::failure::Failure;
use super::limits::Limits;
use super::messages::{tell, warn_all, warn_if_conjectured};
use super::output::{Output, unreadable};
use super::rules::{Rules, problem_or_game};
use super::watch::Watch;

const DEFAULT_SECONDS: u64 = 60;

const EXAMPLES: &str = "\
Input:
  threshold    n m, then n pairs a b                     prints Win or Loss
  nim-count    n, then n heap sizes                      prints the count
  split-pairs  T, then for each case n and n heap sizes  prints YES or NO a case
  coin-row     n, then n values                          prints the first player's total
  any game     what its `read` lines say                 prints what its `print` does

Examples:
  echo 2 31 6 8 3 5 | sprague judge threshold --explain
  echo 3 2 4 5 | sprague judge nim-count --exact
  sprague judge P2148 game.in > game.out
  echo 5 1 3 1 7 2 | sprague judge coin-row --json
  sprague judge problem.game 01.in
  sprague judge problem.game 01.in --validate";

#[derive(Args, Debug, PartialEq)]
#[command(after_help = EXAMPLES, mut_args(problem_or_game))]
pub(crate) struct Judge {
    #[command(flatten)]
    rules: Rules,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Show the work
    #[arg(long)]
    explain: bool,
    /// Give the answer and the work as one JSON object
    #[arg(long)]
    json: bool,
    /// Only check the input's layout and limits, strictly
    #[arg(long, conflicts_with_all = ["explain", "modulus", "exact"])]
    validate: bool,
    /// Let a law that is only conjectured answer for large cases
    #[arg(long)]
    trust_conjecture: bool,
    /// For nim-count: count modulo M [default: 1000000007]
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulus: Option<Integer>,
    /// For nim-count: print the whole count
    #[arg(long, conflicts_with = "modulus")]
    exact: bool,
}

impl Judge {
    /// Reads `judge PROBLEM [FILE]` with no options. Building the full parser takes longer than
    /// solving a contest-sized input does.
    pub(crate) fn plain(mut arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        if arguments.next()? != "judge" {
            return None;
        }
        let rules = Rules::plain(arguments.next()?.into_string().ok()?);
        rules.problem()?;
        let file = arguments.next();
        if let Some(file) = &file
            && matches!(file.as_encoded_bytes(), [] | [b'-', ..])
        {
            return None;
        }
        if arguments.next().is_some() {
            return None;
        }
        let file = file.map(PathBuf::from);
        Some(Self {
            rules,
            file,
            explain: false,
            json: false,
            validate: false,
            trust_conjecture: false,
            modulus: None,
            exact: false,
        })
    }

    /// Whether a tuned kernel answers, which claims all the memory that it uses.
    pub(crate) fn is_for_kernel(&self) -> bool {
        self.rules.problem().is_some() && !self.validate
    }

    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let problem = self.rules.problem();
        if (self.exact || self.modulus.is_some()) && problem != Some(Problem::NimCount) {
            return Err(Failure::usage("--modulus and --exact apply only to nim-count"));
        }
        match problem {
            Some(problem) if self.validate => {
                let (input, name) = self.open(problem.input_format())?;
                let watch = limits.start(Some(DEFAULT_SECONDS));
                self.report_flaw(problem.validate(input, &name, watch.budget())?, &watch, out)
            }
            Some(problem) => self.judge_problem(problem, limits, out),
            None => self.judge_game(limits, out),
        }
    }

    fn judge_game(&self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let statement =
            self.rules.load_statement(limits.start(Some(DEFAULT_SECONDS)).budget(), "")?;
        let (input, name) = self.open("the input")?;
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let statement = statement
            .with_budget(watch.budget().clone())
            .with_conjectures_trusted(self.trust_conjecture);
        if self.validate {
            return self.report_flaw(statement.validate(input, &name)?, &watch, out);
        }
        let judgement = statement.judge(input, &name)?;
        watch.finish();
        warn_all(judgement.warnings());
        warn_if_conjectured(judgement.evidence(), "the answers");
        if self.json {
            writeln!(out, "{}", judgement.to_json())?;
        } else if self.explain {
            write!(out, "{}", judgement.to_text())?;
        } else {
            write!(out, "{}", escaped_lines(judgement.output()))?;
        }
        Ok(())
    }

    fn report_flaw(
        &self,
        flaw: Option<String>,
        watch: &Watch,
        out: &mut Output,
    ) -> Result<(), Failure> {
        watch.finish();
        let status = if flaw.is_some() { "invalid" } else { "valid" };
        let report = match &flaw {
            _ if self.json => escaped_json(&json!({"status": status, "reason": flaw}).to_string()),
            Some(flaw) => escaped_lines(&format!("Invalid: {flaw}")),
            None => "Valid.".into(),
        };
        Failure::unless(flaw.is_none(), writeln!(out, "{report}").and_then(|()| out.flush()))
    }

    fn judge_problem(
        &self,
        problem: Problem,
        limits: &Limits,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let mut judge = contest::Judge::new(problem);
        if self.exact || self.modulus.is_some() {
            judge = judge.with_modulus(self.modulus.clone())?;
        }
        let (input, name) = self.open(problem.input_format())?;
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let judge = judge.with_budget(watch.budget().clone());
        if !self.json && !self.explain {
            let answers = judge.answers(input, &name)?;
            return write_answers(answers, &watch, out);
        }
        let explanation = judge.explain(input, &name)?;
        watch.finish();
        if self.json {
            explanation.write_json(out)?;
        } else {
            explanation.write_text(out)?;
        }
        Ok(())
    }

    /// Opens the input, and returns it with its name in messages. At a terminal it asks for `what`.
    fn open(&self, what: &str) -> Result<(Box<dyn Read>, String), Failure> {
        if let Some(path) = &self.file
            && path.as_os_str() != "-"
        {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|cause| unreadable(&name, cause))?;
            return Ok((Box::new(file), name));
        }
        let name = "standard input";
        if io::stdin().is_terminal() {
            let typed = prompt(what).map_err(|cause| unreadable(name, cause))?;
            return Ok((Box::new(Cursor::new(typed)), name.into()));
        }
        Ok((Box::new(io::stdin().lock()), name.into()))
    }
}

/// Reads all that is typed before the clock starts.
fn prompt(what: &str) -> io::Result<Vec<u8>> {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    let request = format!("type {what}; end with {end} on a new line");
    tell("waiting for input", AnsiColor::Cyan, &request);
    let mut typed = Vec::new();
    io::stdin().read_to_end(&mut typed)?;
    Ok(typed)
}

/// Writes each answer as it is found. The last waits until the progress bar has gone.
fn write_answers(answers: Answers, watch: &Watch, out: &mut Output) -> Result<(), Failure> {
    let mut last = None;
    for answer in answers {
        if let Some(previous) = last.replace(answer?) {
            writeln!(out, "{previous}")?;
        }
    }
    watch.finish();
    if let Some(last) = last {
        writeln!(out, "{last}")?;
    }
    Ok(())
}

fn modulus(text: &str) -> Result<Integer, String> {
    let modulus = text.parse::<Integer>().map_err(|error| error.to_string())?;
    if modulus < 1.into() {
        return Err("the modulus must be at least 1".into());
    }
    Ok(modulus)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Arguments, Command};

    #[test]
    fn the_short_cut_reads_what_the_full_parser_does() {
        let words = ["judge", "threshold", "p5765", "nim", "a.in", "-", "--json", ""];
        let mut random = fastrand::Rng::with_seed(2);
        let mut taken = 0;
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
