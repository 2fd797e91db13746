//! `sprague check`: the user's own program against the right answers.

mod child;
pub(crate) mod process;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use sprague::Analysis;
use sprague::check::{Checker, OutcomeWords, Report, Template};

use super::failure::Failure;
use super::limits::{Limits, seconds};
use super::messages::{warn, warn_all, warn_if_conjectured};
use super::output::Output;
use super::ranges::RangeArguments;
use super::rules::{Rules, problem_or_game};
use super::values::number;
use super::watch::Watch;
use process::CommandLine;

const USAGE: &str = "\
sprague check [OPTIONS] <PROBLEM|GAME> -- <CMD>...
       sprague check [OPTIONS] <GAME> [RANGE]... --input <TEMPLATE> -- <CMD>...";

const EXAMPLES: &str = r"Examples:
  sprague check coin-row -- ./a.out
  sprague check problem.game --strict -- ./a.out
  sprague check P2148 --seed 7 --count 1000 -- python3 solution.py
  sprague check wythoff 0..10^9 0..10^9 --input '{x} {y}\n' --win 1 --loss 0 -- ./a.out
  sprague check euclid 0..60 0..60 --input '{x} {y}\n' -- ./grundy
  sprague check nim 1..10^9 --parts 1..10^5 --input '{len(n)}\n{n}\n' --win Yes --loss No -- ./a.out
  sprague check chomp '[1..4]*1..4' --input '{len(rows)}\n{rows}\n' -- ./grundy";

#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
#[command(mut_args(problem_or_game))]
pub(crate) struct Check {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    ranges: RangeArguments,
    /// For a game without `read`: the program's input, such as '{x} {y}\n'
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
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = number(0..=1_000_000u32))]
    count: u32,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = number(0..=u64::MAX))]
    seed: u64,
    /// One run that takes longer than this fails
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    run_limit: Duration,
    /// The output must also break its lines where the right one does
    #[arg(long)]
    strict: bool,
    /// Let a law that is only conjectured answer for large positions
    #[arg(long)]
    trust_conjecture: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Check {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let Some((name, arguments)) = self.command.split_first() else {
            let example = "as in `sprague check coin-row -- ./a.out`";
            return Err(Failure::usage(format!("name your program after `--`, {example}")));
        };
        let program = CommandLine { name, arguments };
        let watch = limits.start(None);
        watch.catch_termination();
        let report = match &self.input {
            Some(template) => self.check_game(template, &program, watch)?,
            None => self.check_problem(&program, watch)?,
        };
        warn_if_conjectured(report.evidence(), "the expected answers");
        warn_all(report.warnings());
        let text = if self.json { report.to_json() + "\n" } else { report.to_text() };
        let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        Failure::unless(report.counterexample().is_none(), written)
    }

    fn checker(&self) -> Checker {
        Checker::new()
            .with_seed(self.seed)
            .with_count(self.count)
            .with_run_limit(self.run_limit)
            .with_strict_lines(self.strict)
    }

    fn check_problem(&self, program: &CommandLine, watch: Watch) -> Result<Report, Failure> {
        if !self.ranges.is_empty() {
            let cause = "a problem has its own limits, and takes no RANGE, --parts or --where";
            return Err(Failure::usage(format!(
                "{cause}; with those, a game needs --input, such as --input '{{n}}\\n'"
            )));
        }
        if let Some(problem) = self.rules.problem() {
            return Ok(self.checker().check_problem(problem, program, watch.budget())?);
        }
        let statement =
            self.rules.load_statement(watch.budget(), r", or give an --input such as '{n}\n'")?;
        Ok(self
            .checker()
            .check_statement(&statement.with_conjectures_trusted(self.trust_conjecture), program)?)
    }

    fn check_game(
        &self,
        template: &str,
        program: &CommandLine,
        watch: Watch,
    ) -> Result<Report, Failure> {
        let game = self.rules.load(watch.budget())?;
        let ranges = self.ranges.read(&game)?;
        let template = Template::for_ranges(&ranges, template)?;
        for name in template.hidden_variables(&ranges) {
            warn(&format!("--input has no `{{{name}}}`, so the program is not told `{name}`"));
        }
        let words = self.words()?;
        let mut analysis =
            Analysis::new(ranges.game()).with_conjectures_trusted(self.trust_conjecture);
        let report = watch.run(&mut analysis, |analysis| {
            self.checker().check_game(analysis, &ranges, &template, words.as_ref(), program)
        });
        Ok(report?)
    }

    fn words(&self) -> sprague::Result<Option<OutcomeWords>> {
        let (Some(win), Some(loss)) = (&self.win, &self.loss) else { return Ok(None) };
        let words = OutcomeWords::new(win, loss)?;
        Ok(Some(match &self.draw {
            Some(draw) => words.with_draw(draw),
            None => words,
        }))
    }
}
