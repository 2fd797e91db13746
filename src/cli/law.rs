//! `sprague law`: a game's pattern, and whether it is proved.

use std::io::{self, Write};

use clap::Args;
use serde_json::json;
use sprague_core::wording::{counted, joined};
use sprague_core::{Error, ErrorKind};
use sprague_engine::Of;
use sprague_laws::{Law, Status, find_laws};

use super::limits::Limits;
use super::output::{self, Output};
use super::rules::Rules;
use super::table::names;
use super::{Failure, Wanted};

const DEFAULT_SECONDS: u64 = 10;
const RARE_HEAPS_SHOWN: usize = 5;

const EXAMPLES: &str = "\
Examples:
  sprague law kayles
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl FindLaw {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let game = self.rules.load(&watch.meter)?;
        watch.catch_interrupt();
        let laws = find_laws(&game, self.of.map(Of::from), &watch.meter)?;
        drop(watch);
        let best = laws.best();
        if self.json {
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
        "kind": law.pattern.map(|_| "periodic"),
        "preperiod": law.pattern.map(|pattern| pattern.preperiod),
        "period": law.pattern.map(|pattern| pattern.period),
        "saltus": law.pattern.map(|pattern| pattern.saltus),
        "formula": null,
        "proof": law.proof,
        "checked": law.checked,
        "largest": law.largest.map(|(value, heap)| json!({"value": value, "heap": heap})),
        "rare": law.rare.as_ref().map(|(mask, heaps)| json!({"mask": mask, "count": heaps.len(), "last": heaps.last()})),
    });
    output::json(out, &facts)
}

fn explain(law: &Law, out: &mut Output) -> io::Result<()> {
    let (what, checked) = (names(law.of).1, counted(law.checked, "heap"));
    match law.pattern {
        Some(pattern) => {
            let saltus = if pattern.saltus > 0 {
                format!(" and saltus {}", pattern.saltus)
            } else {
                String::new()
            };
            writeln!(
                out,
                "{what}: {}. Period {}{saltus}, from heap {} on.",
                status(law),
                pattern.period,
                pattern.preperiod
            )?;
            let show = |&value: &u32| {
                if law.of == Of::Outcome {
                    ["L", "W", "D"][value as usize].into()
                } else {
                    value.to_string()
                }
            };
            let more = if pattern.period > law.cycle.len() as u64 { " …" } else { "" };
            writeln!(out, "  The cycle: {}{more}", joined(law.cycle.iter().map(show), " "))?;
            match &law.proof {
                Some(proof) => writeln!(out, "  Proof: {proof}. It took {checked}.")?,
                None => writeln!(
                    out,
                    "  It holds for the first {checked}. No theorem was found to say that it goes on."
                )?,
            }
        }
        None => writeln!(out, "{what}: no pattern found in {checked}.")?,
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
