//! `sprague prove`: settle the user's own formula.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::Failure;
use super::limits::Limits;
use super::output::Output;
use super::rules::Rules;

const EXAMPLES: &str = "\
Examples:
  sprague prove split-pairs --grundy 'trailing_ones((x-1) | (y-1))'
  sprague prove half --loses 'n & (n+1) == 0' --certificate half.mona";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("claim").required(true))]
pub(crate) struct Prove {
    #[command(flatten)]
    rules: Rules,
    /// Claim that this is the Grundy value
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    grundy: Option<String>,
    /// Claim that the player to move loses exactly where this holds
    #[arg(long, value_name = "COND", group = "claim", allow_hyphen_values = true)]
    loses: Option<String>,
    /// Write the proof as a file that MONA can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Prove {
    pub(crate) fn run(self, _: &Limits, _: &mut Output) -> Result<(), Failure> {
        Err(Failure::usage("not built yet"))
    }
}
