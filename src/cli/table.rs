//! `sprague table`: values over a range.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use sprague::report::{PictureFormat, TableFormat, TableStyle};
use sprague::{Analysis, Evidence, Quantity, Ranges, RowSum, Summary};

use super::checkpoint::CheckpointArgument;
use super::failure::Failure;
use super::files;
use super::limits::Limits;
use super::messages::warn;
use super::output::{self, Output};
use super::ranges::RangeArguments;
use super::rules::Rules;
use super::values::{ComputedName, number};

const EXAMPLES: &str = "\
Examples:
  sprague table kayles 0..95 --wrap 12
  sprague table wythoff x=0..15 y=0..15
  sprague table half 0..1000 --losing --base 2
  sprague table squares 0..10^6 --summary
  sprague table chomp '[1..3]*1..3'
  sprague table bash m=1..5 n=0..12
  sprague table nim 1..7 --parts 3 --unordered --misere --losing
  sprague table 0.77 1..32 --misere --of genus
  sprague table 0.6 0..10^9 --summary --checkpoint officers.sprague
  sprague table wythoff 0..99 0..99 --where 'x < y' --losing --sum 'x + y'
  sprague table split-pairs 1..256 1..256 --plot pairs.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tabulate {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    ranges: RangeArguments,
    /// What to tabulate [default: the most that the game has]
    #[arg(long)]
    of: Option<ComputedName>,
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print no rows, only the counts of each outcome, the largest value and the last
    #[arg(long)]
    summary: bool,
    /// Print the summary, with the sum of this expression over the rows that --where and --losing keep
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum: Option<String>,
    /// List only the losing positions
    #[arg(long)]
    losing: bool,
    /// Values in a row, for one variable; set it to a period to line that up
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = number(1..=u64::MAX))]
    wrap: u64,
    /// Write positions in this base, in text and CSV
    #[arg(long, value_name = "B", default_value_t = 10, value_parser = number(2..=36u32))]
    base: u32,
    /// Let a law that is only conjectured answer for large positions
    #[arg(long)]
    trust_conjecture: bool,
    /// Draw the table in FILE.png or FILE.svg, and print its summary in place of the text
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    checkpoint: CheckpointArgument,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// A header, then a line a position
    Csv,
    /// One object
    Json,
    /// `n value` lines, as the OEIS has them; with --losing, the sequence of losses
    Bfile,
}

impl Tabulate {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        if self.summary && self.losing && self.sum.is_none() {
            return Err(Failure::usage("--summary cannot be used with --losing, which lists rows"));
        }
        let destination = self.rules.destination(self.plot.as_deref())?;
        let watch = limits.start(None);
        let game = self.rules.load(watch.budget())?;
        let ranges = self.ranges.read(&game)?;
        // Whatever cannot be shown is refused before the table is computed.
        let format = self.format();
        format.check(&ranges)?;
        let is_summary = self.summary || self.sum.is_some();
        if is_summary && matches!(format, TableFormat::Csv | TableFormat::BFile) {
            return Err(Failure::usage("a summary is printed as text or as JSON"));
        }
        let picture = match &destination {
            Some(file) => Some((file, picture_format(file.path(), &ranges)?)),
            None => None,
        };
        if format == TableFormat::Text {
            self.rules.restate(&game, out)?;
        }

        let analysis = Analysis::new(ranges.game()).with_conjectures_trusted(self.trust_conjecture);
        let mut analysis = self.checkpoint.open(analysis, &self.rules, &destination, &watch)?;
        if is_summary && picture.is_none() {
            let summary = watch.run(&mut analysis, |analysis| self.summarise(analysis, &ranges))?;
            warn_of_conjecture(summary.evidence(), summary.method());
            return Ok(write_summary(&summary, format, out)?);
        }
        let (table, with_sum) = watch.run(&mut analysis, |analysis| {
            let with_sum =
                self.sum.as_ref().map(|_| self.summarise(analysis, &ranges)).transpose()?;
            sprague::Result::Ok((analysis.table(&ranges, self.quantity())?, with_sum))
        })?;
        warn_of_conjecture(table.evidence(), table.method());

        if let Some((file, picture_format)) = picture {
            files::save(&[(file, table.plot(self.rules.name(), picture_format)?)])?;
        }
        let is_drawn_instead = picture.is_some() && format == TableFormat::Text && !self.losing;
        if is_summary || is_drawn_instead {
            write_summary(&with_sum.unwrap_or_else(|| table.summary()), format, out)?;
        } else {
            table.write(self.style()?, out)?;
        }
        Ok(())
    }

    fn summarise(&self, analysis: &mut Analysis, ranges: &Ranges) -> sprague::Result<Summary> {
        match &self.sum {
            Some(term) => {
                let sum = RowSum::of(term).with_losses_only(self.losing);
                analysis.summary_with_sum(ranges, self.quantity(), &sum)
            }
            None => analysis.summary(ranges, self.quantity()),
        }
    }

    fn quantity(&self) -> Option<Quantity> {
        self.of.map(Quantity::from)
    }

    fn format(&self) -> TableFormat {
        if self.json {
            return TableFormat::Json;
        }
        match self.format {
            Format::Text => TableFormat::Text,
            Format::Csv => TableFormat::Csv,
            Format::Json => TableFormat::Json,
            Format::Bfile => TableFormat::BFile,
        }
    }

    fn style(&self) -> sprague::Result<TableStyle> {
        TableStyle::new(self.format())
            .with_losses_only(self.losing)
            .with_wrap(NonZeroU64::new(self.wrap).unwrap_or(NonZeroU64::MIN))
            .with_colour(output::has_colour())
            .with_base(self.base)
    }
}

fn picture_format(path: &Path, ranges: &Ranges) -> Result<PictureFormat, Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let format = match extension.to_str() {
        Some("png") => PictureFormat::Png,
        Some("svg") => PictureFormat::Svg,
        _ => return Err(Failure::usage("--plot takes a file name that ends in .png or .svg")),
    };
    format.check(ranges)?;
    Ok(format)
}

fn warn_of_conjecture(evidence: Evidence, method: &str) {
    if evidence == Evidence::Conjectured {
        warn(&format!("this table rests on {method}"));
    }
}

fn write_summary(summary: &Summary, format: TableFormat, out: &mut Output) -> io::Result<()> {
    if format == TableFormat::Json {
        writeln!(out, "{}", summary.to_json())
    } else {
        write!(out, "{}", summary.to_text())
    }
}
