//! `sprague games`: the catalogue.

use std::io::Write;

use clap::Args;
use sprague::{catalogue, report};

use super::failure::Failure;
use super::output::Output;

#[derive(Args)]
#[command(after_help = "Examples:\n  sprague games\n  sprague games wythoff > my.game")]
pub(crate) struct Games {
    /// The game whose rules to print [default: list them all]
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Games {
    pub(crate) fn run(self, out: &mut Output) -> Result<(), Failure> {
        match &self.name {
            Some(name) if self.json => writeln!(out, "{}", report::catalogue_entry_json(name)?)?,
            Some(name) => write!(out, "{}", catalogue::find(name)?)?,
            None if self.json => writeln!(out, "{}", report::catalogue_json())?,
            None => write!(out, "{}", report::catalogue_text())?,
        }
        Ok(())
    }
}
