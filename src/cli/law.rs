//! `sprague law`: a game's pattern, and whether it is proved.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::failure::Failure;
use super::limits::Limits;
use super::output::Output;
use super::rules::Rules;
use super::values::QuantityName;

const EXAMPLES: &str = "\
Examples:
  sprague law split-pairs
  sprague law wythoff --of outcome --emit cpp
  sprague law 0.376 --time-limit 60
  sprague law sub:2,3,7 --of outcome --json
  sprague law threshold --set 'rules=[(1,2),(1000,7)]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct FindLaw {
    #[command(flatten)]
    rules: Rules,
    /// Look for one law only [default: both]
    #[arg(long)]
    of: Option<QuantityName>,
    /// Print the law as a function, in place of the report
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    emit: Option<Emit>,
    /// Draw the law's automaton in a Graphviz file
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Write the proof as a file that MONA can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Cpp,
    Python,
    Rust,
}

impl FindLaw {
    pub(crate) fn run(self, _: &Limits, _: &mut Output) -> Result<(), Failure> {
        Err(Failure::usage("not built yet"))
    }
}
