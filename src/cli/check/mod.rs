//! `sprague check`: the user's own program against the right answers.

mod hunt;
mod positions;
mod program;
mod report;
mod template;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::{Arg, Args, ValueEnum};
use sprague_core::wording::quoted;
use sprague_core::{Error, ErrorKind, Result};
use sprague_engine::{Quantity, Region};
use sprague_laws::Lookup;
use sprague_rules::Position;

use super::failure::{Failure, warn};
use super::limits::{Limits, seconds};
use super::number;
use super::output::Output;
use super::rules::Rules;
use super::watch::Watch;
use crate::contest::{Input, Problem};
use hunt::{Findings, Hunt, Subject, tokens};
use positions::Positions;
use program::Program;
use report::Report;
use template::{Template, unescaped};

const USAGE: &str = "\
sprague check [OPTIONS] <PROBLEM> -- <CMD>...
       sprague check [OPTIONS] <GAME> [RANGE]... --input <TEMPLATE> -- <CMD>...";

const EXAMPLES: &str = r"Examples:
  sprague check coin-row -- ./a.out
  sprague check P2148 --seed 7 --count 1000 -- python3 solution.py
  sprague check wythoff 0..10^9 0..10^9 --input '{x} {y}\n' --win 1 --loss 0 -- ./a.out
  sprague check euclid 0..60 0..60 --input '{x} {y}\n' -- ./grundy";

#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
#[command(mut_args(problem_or_game))]
pub(crate) struct Check {
    #[command(flatten)]
    rules: Rules,
    /// For a game: `n=0..100` for each variable without a default, or `y=5` to fix one
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,
    /// For a game: the program's input, such as '{x} {y}\n'
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    input: Option<String>,
    /// What the program prints if the player to move wins [default: the value, as in `table`]
    #[arg(long, value_name = "TEXT", requires_all = ["input", "loss"], allow_negative_numbers = true)]
    win: Option<String>,
    /// What it prints if that player loses
    #[arg(long, value_name = "TEXT", requires = "win", allow_negative_numbers = true)]
    loss: Option<String>,
    /// What it prints for a draw
    #[arg(long, value_name = "TEXT", requires = "win", allow_negative_numbers = true)]
    draw: Option<String>,
    /// How many random inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = number(0..=1_000_000))]
    count: u64,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = number(0..=u64::MAX))]
    seed: u64,
    /// One run that takes longer than this fails
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    run_limit: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

fn problem_or_game(argument: Arg) -> Arg {
    let help = "threshold, nim-count, split-pairs or coin-row; with --input, any GAME";
    if argument.get_id() == "game" {
        argument.value_name("PROBLEM|GAME").help(help)
    } else {
        argument
    }
}

impl Check {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> std::result::Result<(), Failure> {
        let Some((name, arguments)) = self.command.split_first() else {
            let example = "as in `sprague check coin-row -- ./a.out`";
            return Err(Error::input(format!("name your program after `--`, {example}")).into());
        };
        let (program, watch) =
            (Program { name, arguments, limit: self.run_limit }, limits.start(None));
        watch.catch_termination();
        let Some(template) = &self.input else {
            let (problem, meter) = (self.problem()?, watch.meter.clone());
            let hunt = Hunt { subject: &Contest, program, meter };
            let findings = hunt.run(problem.trials(self.seed, self.count))?;
            return self.report(findings, None, false, watch, out);
        };

        let game = self.rules.load(&watch.meter)?;
        let (region, meter) = (Region::parse(&game, &self.ranges)?, &watch.meter.clone());
        let template = Template::parse(template, &game)?;
        for (variable, ..) in region.ranges().filter(|range| !template.shows(range.0)) {
            let name = &game.variables[variable].name;
            warn(&format!("--input has no `{{{name}}}`, so the program is not told `{name}`"));
        }
        let words = self.words()?;
        let lookup = Lookup::new(&game, &region, words.as_ref().map(|_| Quantity::Outcome), meter);
        let lookup = lookup.map_err(|error| match error.kind() {
            ErrorKind::OutOfReach => {
                let or = if words.is_none() {
                    ", or check only who wins, with --win and --loss"
                } else {
                    ""
                };
                Error::new(error.kind(), format!("{error}; narrow the range{or}"))
            }
            _ => error,
        })?;
        if words.is_some() && self.draw.is_none() && lookup.has_draws() {
            return Err(Error::input(
                "this range has draws; say with --draw what the program prints for one",
            )
            .into());
        }
        let positions = Positions { game: &game, region: &region, lookup, template, words, meter };
        let cases = positions.cases(self.seed, self.count);
        if cases.is_empty() {
            meter.check()?;
            return Err(Error::input("no position of the game was found in this range").into());
        }
        let findings =
            Hunt { subject: &positions, program, meter: meter.clone() }.run(cases.into_iter())?;
        let position =
            findings.fault.as_ref().map(|fault| (fault.case.clone(), game.describe(&fault.case)));
        self.report(findings, position, positions.is_whole(self.count), watch, out)
    }

    fn problem(&self) -> Result<Problem> {
        let (name, template) = (self.rules.name(), r"--input, such as --input '{n}\n'");
        match Problem::from_str(name, true) {
            Ok(problem) if self.ranges.is_empty() && self.rules.is_plain() => Ok(problem),
            Ok(_) => Err(Error::input(format!(
                "a contest problem takes no RANGE, --set or --misere; a game needs {template}"
            ))),
            Err(_) => Err(Error::input(format!(
                "{} is not threshold, nim-count, split-pairs or coin-row; a game needs {template}",
                quoted(name)
            ))),
        }
    }

    fn words(&self) -> Result<Option<[String; 3]>> {
        let [win, loss, draw] =
            [&self.win, &self.loss, &self.draw].map(|word| word.as_deref().map(unescaped));
        let Some((win, loss)) = win.zip(loss) else { return Ok(None) };
        if tokens(&win).eq(tokens(&loss)) {
            return Err(Error::input("--win and --loss are the same, so nothing would be checked"));
        }
        Ok(Some([win, loss, draw.unwrap_or_default()]))
    }

    fn report<C>(
        &self,
        findings: Findings<C>,
        position: Option<(Position, String)>,
        whole: bool,
        watch: Watch,
        out: &mut Output,
    ) -> std::result::Result<(), Failure> {
        drop(watch);
        let report =
            Report { findings, position, whole, seed: self.seed, run_limit: self.run_limit };
        let written = if self.json { report.json(out) } else { report.explain(out) };
        Failure::unless(report.findings.fault.is_none(), written.and_then(|()| out.flush()))
    }
}

/// A contest problem's inputs.
struct Contest;

impl Subject for Contest {
    type Case = Input;

    fn input(&self, input: &Input) -> Result<String> {
        Ok(input.to_string())
    }

    fn expected(&self, input: &Input) -> Result<String> {
        input.answer()
    }

    fn smaller(&self, input: &Input, skip: usize) -> impl Iterator<Item = Option<Input>> {
        input.smaller(skip).map(Some)
    }
}
