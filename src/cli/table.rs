//! `sprague table`: values over a range.

mod data;
mod plot;
mod text;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use sprague_core::{Error, Outcome};
use sprague_engine::{Quantity, Region, Table, Verdict};
use sprague_laws::Totals;
use sprague_rules::{Field, Game, Position};

use super::failure::warn;
use super::limits::Limits;
use super::output::Output;
use super::rules::Rules;
use super::{Failure, Wanted, number};
use plot::Plot;

const EXAMPLES: &str = "\
Examples:
  sprague table kayles 0..95 --wrap 12
  sprague table wythoff x=0..15 y=0..15
  sprague table half 0..1000 --losing --base 2
  sprague table squares 0..10^6 --summary
  sprague table split-pairs 1..256 1..256 --plot pairs.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tabulate {
    #[command(flatten)]
    rules: Rules,
    /// `n=0..100` for each variable without a default, or `y=5` to fix one; names may be left out
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,
    /// What to tabulate [default: the most that the game has]
    #[arg(long)]
    of: Option<Wanted>,
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print no rows, only the counts of each outcome, the largest value and the last
    #[arg(long, conflicts_with = "losing")]
    summary: bool,
    /// List only the losing positions
    #[arg(long)]
    losing: bool,
    /// Values in a row, for one variable; set it to a period to line that up
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = number(1..=u64::MAX))]
    wrap: u64,
    /// Write positions in this base, in text and CSV
    #[arg(long, value_name = "B", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=36))]
    base: u32,
    /// Let a period that is only conjectured answer for large heaps
    #[arg(long)]
    trust_conjecture: bool,
    /// Draw the table in FILE.png or FILE.svg, and print its summary in place of the text
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// A header, then a line a position
    Csv,
    /// One object
    Json,
    /// `n value` lines, as the OEIS has them
    Bfile,
}

/// A table, with how it is to be shown.
struct View<'a> {
    game: &'a Game,
    table: &'a Table,
    losing: bool,
    base: u32,
}

impl Tabulate {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(None);
        let game = self.rules.load(&watch.meter)?;
        let region = Region::parse(&game, &self.ranges)?;
        let format = if self.json { Format::Json } else { self.format };
        if format == Format::Bfile && region.ranges().count() != 1 {
            return Err(Error::input(
                "a b-file has one variable; give one range, and fix the others as in `y=5`",
            )
            .into());
        }
        if self.summary && matches!(format, Format::Csv | Format::Bfile) {
            return Err(Error::input("a summary is printed as text or as JSON").into());
        }
        let plot = self.plot.as_deref().map(|path| Plot::new(path, &region)).transpose()?;
        let (of, trusting) = (self.of.map(Quantity::from), self.trust_conjecture);
        let print_totals = |totals: &Totals, out: &mut Output| match format {
            Format::Json => data::summary(totals, out),
            _ => text::summary(&game, &region, totals, out),
        };
        if format == Format::Text {
            self.rules.restate(&game, out)?;
        }
        watch.catch_interrupt();
        if self.summary && plot.is_none() {
            let totals = sprague_laws::summarise(&game, &region, of, trusting, &watch.meter)?;
            drop(watch);
            return Ok(print_totals(&totals, out)?);
        }
        let table = sprague_laws::tabulate(&game, &region, of, trusting, &watch.meter)?;
        drop(watch);
        if table.conjectured {
            warn(&format!("this table rests on {}", table.method));
        }

        let view = View { game: &game, table: &table, losing: self.losing, base: self.base };
        if let Some(plot) = &plot {
            plot.draw(self.rules.name(), &view)?;
        }
        Ok(match format {
            _ if self.summary => print_totals(&Totals::from(&table), out),
            Format::Text if plot.is_some() && !self.losing => {
                print_totals(&Totals::from(&table), out)
            }
            Format::Text => view.text(self.wrap, out),
            Format::Json => view.json(out),
            Format::Csv => view.csv(out),
            Format::Bfile => view.bfile(out),
        }?)
    }
}

impl View<'_> {
    fn rows(&self) -> impl Iterator<Item = (Position, Verdict)> {
        self.table.rows(self.game, |verdict| !self.losing || verdict.outcome() == Outcome::Loss)
    }

    fn field(&self, field: &Field) -> String {
        let digits = |number: &num_bigint::BigInt| number.to_str_radix(self.base);
        match field {
            Field::Number(number) => digits(number),
            Field::List(items) => format!(
                "[{}]",
                items.iter().map(|&item| digits(&item.into())).collect::<Vec<_>>().join(",")
            ),
            Field::Text(_) => field.to_string(),
        }
    }
}

/// The one word or number that stands for a verdict: a score is the total of the player to move.
fn value(verdict: Verdict) -> String {
    match verdict {
        Verdict::Grundy(value) => value.to_string(),
        Verdict::Outcome(outcome) => outcome.to_string(),
        Verdict::Score(score) => score.first().to_string(),
    }
}

/// What is tabulated: its name for scripts, and for people.
pub(crate) fn names(of: Quantity) -> (&'static str, &'static str) {
    match of {
        Quantity::Grundy => ("grundy", "Grundy values"),
        Quantity::Score => ("score", "Scores"),
        _ => ("outcome", "Outcomes"),
    }
}
