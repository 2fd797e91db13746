//! `sprague prove`: settle the user's own formula.

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use sprague::{Analysis, Claim, ClaimStatus};

use super::failure::Failure;
use super::limits::Limits;
use super::output::Output;
use super::proof_files::ProofFiles;
use super::rules::Rules;
use super::scope::ScopeArguments;

const DEFAULT_SECONDS: u64 = 10;

const EXAMPLES: &str = "\
Examples:
  sprague prove split-pairs --grundy 'trailing_ones((x-1) | (y-1))'
  sprague prove bash --any m --grundy 'n % (m + 1)'
  sprague prove half --loses 'n & (n+1) == 0' --certificate half.mona";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("claim").required(true))]
pub(crate) struct Prove {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    scope: ScopeArguments,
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
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let destination = self.rules.destination(self.certificate.as_deref())?;
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let budget = watch.budget().clone();
        let game = self.rules.load(&budget)?;
        let claim = match self.grundy {
            Some(expression) => Claim::grundy(expression),
            None => Claim::loses(self.loses.unwrap_or_default()),
        };
        watch.catch_interrupt();
        let (finding, contents) = watch.run(&mut Analysis::new(&game), |analysis| {
            let finding = analysis.prove_in(&self.scope.read(), &claim)?;
            let mut contents = ProofFiles::default();
            if let Some(destination) = &destination
                && finding.status() == ClaimStatus::Proved
            {
                contents.certificate = Some((destination, finding.certificate(&budget)?));
            }
            Ok::<_, Failure>((finding, contents))
        })?;
        contents.save()?;
        let mut report = || {
            if self.json {
                writeln!(out, "{}", finding.to_json())?;
            } else {
                self.rules.restate(&game, out)?;
                write!(out, "{}", finding.to_text())?;
            }
            out.flush()
        };
        Failure::unless(finding.status() != ClaimStatus::Refuted, report())?;
        match finding.stop_reason() {
            Some(reason) => Err(Failure::not_decided(reason.kind(), reason.to_string())),
            None => Ok(()),
        }
    }
}
