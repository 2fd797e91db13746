//! `sprague law`: a game's pattern, and whether it is proved.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;
use sprague_core::wording::{counted, joined};
use sprague_core::{Error, ErrorKind};
use sprague_engine::Quantity;
use sprague_laws::{Coding, Language, Law, Status, find_laws};

use super::limits::Limits;
use super::output::{self, Output};
use super::rules::Rules;
use super::table::names;
use super::{Failure, Wanted};

const DEFAULT_SECONDS: u64 = 10;
const RARE_HEAPS_SHOWN: usize = 5;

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
    of: Option<Wanted>,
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
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let game = self.rules.load(&watch.meter)?;
        watch.catch_interrupt();
        let laws = find_laws(&game, self.of.map(Quantity::from), &watch.meter)?;
        let best = laws.best();
        if let Some(path) = self.certificate.as_ref().filter(|_| best.status() == Status::Proved) {
            output::save(
                path,
                best.automaton_proof(&game, &watch.meter)?.certificate(&watch.meter)?,
            )?;
        }
        if let Some(path) = self.dot.as_ref().filter(|_| best.status() != Status::None) {
            let relation = best.automaton.clone().map_or_else(
                || best.automaton_proof(&game, &watch.meter).map(|proof| proof.relation),
                Ok,
            )?;
            let reads = match relation.coding {
                Coding::Loses => "; accepts the losses",
                Coding::Value => " and the value",
                Coding::Power => " and 2^value",
            };
            let caption = format!(
                "{}: {} digits, lowest first, of {}{reads}",
                status(best),
                relation.dfa.numeration,
                game.names(", ")
            );
            output::save(path, relation.dfa.dot(&caption))?;
        }
        drop(watch);
        if let Some(emit) = self.emit.filter(|_| best.status() != Status::None) {
            write!(
                out,
                "{}",
                best.emit(&game, [Language::Cpp, Language::Python, Language::Rust][emit as usize])?
            )?;
        } else if self.json {
            json(best, out)?;
        } else {
            self.rules.restate(&game, out)?;
            laws.0.iter().try_for_each(|law| explain(law, out))?;
        }
        out.flush()?;
        let verdict = match best.status() {
            Status::Proved => return Ok(()),
            Status::Conjectured => "the law is only conjectured",
            _ => "no law was found",
        };
        Err(best
            .stopped
            .clone()
            .map_or(Error::new(ErrorKind::OutOfReach, verdict), |stopped| stopped.within(verdict))
            .into())
    }
}

fn status(law: &Law) -> &'static str {
    match law.status() {
        Status::Proved => "proved",
        Status::Conjectured => "conjectured",
        _ => "none",
    }
}

fn json(law: &Law, out: &mut Output) -> io::Result<()> {
    let facts = json!({
        "status": status(law),
        "of": names(law.of).0,
        "kind": law.pattern.map(|_| "periodic").or(law.formula.as_ref().map(|_| "formula")).or(law.automaton.as_ref().map(|_| "automaton")),
        "preperiod": law.pattern.map(|pattern| pattern.preperiod),
        "period": law.pattern.map(|pattern| pattern.period),
        "saltus": law.pattern.map(|pattern| pattern.saltus),
        "formula": law.formula,
        "proof": law.proof,
        "checked": law.checked,
        "words": law.words,
        "largest": law.largest.map(|(value, heap)| json!({"value": value, "heap": heap})),
        "rare": law.rare.as_ref().map(|(mask, heaps)| json!({"mask": mask, "count": heaps.len(), "last": heaps.last()})),
    });
    output::json(out, &facts)
}

fn explain(law: &Law, out: &mut Output) -> io::Result<()> {
    let (what, checked) = (names(law.of).1, counted(law.checked, "position"));
    match law.status() {
        Status::None if law.checked == 0 => writeln!(out, "{what}: no pattern found.")?,
        Status::None => writeln!(out, "{what}: no pattern found in {checked}.")?,
        _ => writeln!(out, "{what}: {}.", status(law))?,
    }
    if let Some(formula) = &law.formula {
        writeln!(
            out,
            "  {} {formula}",
            if law.of == Quantity::Grundy {
                "The value is"
            } else {
                "The player to move loses when"
            }
        )?;
    } else if let Some(relation) = law.automaton.as_ref().filter(|_| law.pattern.is_none()) {
        writeln!(
            out,
            "  An automaton of {} states over {} digits; --dot FILE draws it.",
            relation.dfa.states(),
            relation.dfa.numeration
        )?;
    }
    law.words.iter().try_for_each(|words| writeln!(out, "  In words: {words}."))?;
    if let Some(pattern) = law.pattern {
        let saltus = if pattern.saltus > 0 {
            format!(" and saltus {}", pattern.saltus)
        } else {
            String::new()
        };
        let show = |&value: &u32| {
            if law.of == Quantity::Outcome {
                ["L", "W", "D"][value as usize].into()
            } else {
                value.to_string()
            }
        };
        let more = if pattern.period > law.cycle.len() as u64 { " …" } else { "" };
        writeln!(
            out,
            "  Period {}{saltus}, from heap {} on: {}{more}",
            pattern.period,
            pattern.preperiod,
            joined(law.cycle.iter().map(show), " ")
        )?;
    }
    match (&law.proof, law.status()) {
        (Some(proof), _) => writeln!(out, "  Proof: {proof}.")?,
        (_, Status::Conjectured) => {
            writeln!(out, "  It holds at the first {checked}. No proof was found that it goes on.")?
        }
        _ => {}
    }
    if let Some((value, heap)) =
        law.largest.filter(|_| law.pattern.is_none_or(|pattern| pattern.saltus == 0))
    {
        writeln!(out, "  The largest value is {value}, first at heap {heap}.")?;
    }
    if let Some((mask, heaps)) = law.rare.as_ref().filter(|(_, heaps)| !heaps.is_empty()) {
        let last = joined(&heaps[heaps.len().saturating_sub(RARE_HEAPS_SHOWN)..], ", ");
        writeln!(
            out,
            "  {} under the mask {mask:#b}; the last: {last}.",
            counted(heaps.len(), "rare heap")
        )?;
    }
    Ok(())
}
