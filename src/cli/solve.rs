//! `sprague solve`: who wins, and how.

use std::fmt::Display;
use std::io::{self, Write};

use clap::Args;
use sprague::{Analysis, Game, MixedAnalysis, Query, Solution};

use super::failure::Failure;
use super::limits::Limits;
use super::messages::warn_all;
use super::output::Output;
use super::rules::{Rules, read_parts};
use super::sum::SumArguments;
use super::values::{ComputedName, number};
use super::watch::Watch;

const DEFAULT_SECONDS: u64 = 60;

const EXAMPLES: &str = "\
Examples:
  sprague solve nim 3 4 5
  sprague solve 0.77 10^250 10^100
  sprague solve kayles 10^30 25 9 --misere
  sprague solve kayles 5 7 --plus nim 3 --plus wythoff 4,9
  sprague solve wythoff 3,5 --json
  sprague solve 'position n; move n - k for k in [1,3,4]' 100
  sprague solve coin-row --set coins=@row.txt
  sprague solve chomp '[5,5,5]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    sum: SumArguments,
    /// List at most this many moves; 0 with `--of outcome` does not even count them
    #[arg(long, value_name = "N", default_value_t = Query::DEFAULT_MOVE_LIMIT as u64, value_parser = number(0..=u64::MAX))]
    moves: u64,
    /// What is wanted; an outcome alone can be much quicker
    #[arg(long)]
    of: Option<ComputedName>,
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
        let Some(positions) = self.sum.of_one_game() else { return self.solve_mixed(&watch, out) };
        let game = self.sum.rules.load(watch.budget())?;
        let has_parts = !positions.is_empty();
        let parts = has_parts.then(|| read_parts(&game, positions, watch.budget())).transpose()?;
        let mut analysis = Analysis::new(&game).with_conjectures_trusted(self.trust_conjecture);
        watch.catch_interrupt();
        let solution = watch.run(&mut analysis, |analysis| match &parts {
            Some(parts) => analysis.solve(parts, self.query()),
            None => analysis.solve_start(self.query()),
        })?;
        Ok(self.write(&solution, [(&self.sum.rules, &game)], out)?)
    }

    fn solve_mixed(&self, watch: &Watch, out: &mut Output) -> Result<(), Failure> {
        let sum = self.sum.read(watch.budget())?;
        let mut analysis = MixedAnalysis::new()
            .with_conjectures_trusted(self.trust_conjecture)
            .with_budget(watch.budget().clone());
        watch.catch_interrupt();
        let solution = analysis.solve(&sum.parts, self.query());
        watch.finish();
        warn_all(&analysis.warnings());
        Ok(self.write(&solution?, sum.games.iter().map(|(rules, game)| (rules, game)), out)?)
    }

    fn query(&self) -> Query {
        let query = Query::default().with_move_limit(self.moves.try_into().unwrap_or(usize::MAX));
        self.of.map_or(query, |quantity| query.of(quantity.into()))
    }

    fn write<'g>(
        &self,
        solution: &Solution<impl Display + 'static>,
        games: impl IntoIterator<Item = (&'g Rules, &'g Game)>,
        out: &mut Output,
    ) -> io::Result<()> {
        if self.json {
            return writeln!(out, "{}", solution.to_json());
        }
        games.into_iter().try_for_each(|(rules, game)| rules.restate(game, out))?;
        write!(out, "{}", solution.to_text())
    }
}
