//! `sprague prove`: settle the user's own formula.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use num_bigint::BigInt;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use sprague_core::wording::counted;
use sprague_core::{Error, ErrorKind};
use sprague_engine::Quantity;
use sprague_laws::{Finding, Settled, prove};
use sprague_rules::Game;

use super::Failure;
use super::limits::Limits;
use super::output::{self, InFull, Output};
use super::rules::Rules;

const DEFAULT_SECONDS: u64 = 10;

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
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let game = self.rules.load(&watch.meter)?;
        let of = if self.grundy.is_some() { Quantity::Grundy } else { Quantity::Outcome };
        watch.catch_interrupt();
        let finding =
            prove(&game, &self.grundy.or(self.loses).unwrap_or_default(), of, &watch.meter)?;
        if let (Settled::Proved(proof), Some(path)) = (&finding.result, &self.certificate) {
            output::save(path, proof.certificate(&watch.meter)?)?;
        }
        drop(watch);
        let written = if self.json {
            json(&finding, of, out)
        } else {
            self.rules.restate(&game, out).and_then(|()| explain(&game, &finding, of, out))
        };
        let is_refuted = matches!(finding.result, Settled::Refuted { .. });
        Failure::unless(!is_refuted, written.and_then(|()| out.flush()))?;
        match finding.result {
            Settled::Unproved(why) if why.kind() == ErrorKind::Input => {
                Err(Error::new(ErrorKind::OutOfReach, why.to_string()).into())
            }
            Settled::Unproved(why) => Err(why.into()),
            _ => Ok(()),
        }
    }
}

fn outcome(number: &BigInt) -> &'static str {
    ["loss", "win", "draw"][usize::try_from(number).unwrap_or(1)]
}

fn json(finding: &Finding, of: Quantity, out: &mut Output) -> io::Result<()> {
    #[derive(Default, Serialize)]
    struct Facts {
        status: &'static str,
        counterexample: Option<String>,
        claimed: Option<Box<RawValue>>,
        actual: Option<Box<RawValue>>,
        checked: u64,
        proof: Option<String>,
        reason: Option<String>,
    }
    let value = |number| {
        if of == Quantity::Grundy {
            to_raw_value(&InFull(number))
        } else {
            to_raw_value(outcome(number))
        }
    };
    let facts = Facts { checked: finding.checked, ..Facts::default() };
    let facts = match &finding.result {
        Settled::Proved(proof) => {
            Facts { status: "proved", proof: Some(proof.to_string()), ..facts }
        }
        Settled::Refuted { at, claimed, actual } => Facts {
            status: "refuted",
            counterexample: Some(at.to_string()),
            claimed: Some(value(claimed)?),
            actual: Some(value(actual)?),
            ..facts
        },
        Settled::Unproved(why) => {
            Facts { status: "unproved", reason: Some(why.to_string()), ..facts }
        }
    };
    output::json(out, &facts)
}

fn explain(game: &Game, finding: &Finding, of: Quantity, out: &mut Output) -> io::Result<()> {
    let value = |number: &BigInt| {
        if of == Quantity::Grundy { number.to_string() } else { format!("a {}", outcome(number)) }
    };
    match &finding.result {
        Settled::Proved(proof) => writeln!(out, "Proved for every position.\nProof: {proof}."),
        Settled::Refuted { at, claimed, actual } => {
            writeln!(
                out,
                "Refuted at {}: the claim says {}, but it is {}.",
                game.describe(at),
                value(claimed),
                value(actual)
            )
        }
        Settled::Unproved(_) if finding.checked == 0 => {
            writeln!(out, "Unproved, and no table could be made to check it against.")
        }
        Settled::Unproved(_) => writeln!(
            out,
            "Unproved. It holds at the {} of a table of side {}.",
            counted(finding.checked, "position"),
            finding.side
        ),
    }
}
