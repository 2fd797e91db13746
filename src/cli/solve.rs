//! `sprague solve`: who wins, and how.

use std::io::Write;

use clap::Args;
use sprague::{Analysis, Query};

use super::failure::Failure;
use super::limits::Limits;
use super::output::Output;
use super::rules::{Rules, read_parts};
use super::values::{QuantityName, number};

const DEFAULT_SECONDS: u64 = 60;

const EXAMPLES: &str = "\
Examples:
  sprague solve nim 3 4 5
  sprague solve 0.77 10^250 10^100
  sprague solve wythoff 3,5 --json
  sprague solve 'position n; move n - k for k in [1,3,4]' 100
  sprague solve coin-row --set coins=@row.txt
  sprague solve chomp '[5,5,5]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: Rules,
    /// One argument a part, with commas between its variables; `-` reads them from standard input
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    parts: Vec<String>,
    /// List at most this many moves; 0 with `--of outcome` does not even count them
    #[arg(long, value_name = "N", default_value_t = Query::DEFAULT_MOVE_LIMIT as u64, value_parser = number(0..=u64::MAX))]
    moves: u64,
    /// What is wanted; an outcome alone can be much quicker
    #[arg(long)]
    of: Option<QuantityName>,
    /// Let a law that is only conjectured answer for large positions
    #[arg(long)]
    trust_conjecture: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let game = self.rules.load(watch.budget())?;
        let has_parts = !self.parts.is_empty();
        let parts =
            has_parts.then(|| read_parts(&game, &self.parts, watch.budget())).transpose()?;
        let mut query =
            Query::default().with_move_limit(self.moves.try_into().unwrap_or(usize::MAX));
        if let Some(quantity) = self.of {
            query = query.of(quantity.into());
        }
        let mut analysis = Analysis::new(&game).with_conjectures_trusted(self.trust_conjecture);
        watch.catch_interrupt();
        let solution = watch.run(&mut analysis, |analysis| match &parts {
            Some(parts) => analysis.solve(parts, query),
            None => analysis.solve_start(query),
        })?;
        if self.json {
            writeln!(out, "{}", solution.to_json())?;
        } else {
            self.rules.restate(&game, out)?;
            write!(out, "{}", solution.to_text())?;
        }
        Ok(())
    }
}
