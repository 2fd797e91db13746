//! Tables for programs: CSV, b-files and JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::Outcome;
use sprague_engine::Verdict;
use sprague_laws::Totals;
use sprague_rules::Field;

use super::{View, names, value};
use crate::cli::output::{self, InFull, Output, Streamed};

impl View<'_> {
    pub(super) fn csv(&self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "{},{}", self.game.names(","), names(self.table.of).0)?;
        for (position, verdict) in self.rows() {
            for field in &position.0 {
                let mut cell = self.field(field);
                // A spreadsheet would run this as a formula. In quotes it is the same text to sprague.
                if matches!(field, Field::Text(_)) && cell.starts_with(['=', '+', '-', '@']) {
                    cell = format!("\"{}\"", cell.replace('\\', "\\\\"));
                }
                if cell.contains([',', '"', ';']) {
                    cell = format!("\"{}\"", cell.replace('"', "\"\""));
                }
                write!(out, "{cell},")?;
            }
            writeln!(out, "{}", value(verdict))?;
        }
        Ok(())
    }

    pub(super) fn bfile(&self, out: &mut Output) -> io::Result<()> {
        let variable = self.table.region.ranges().next().map_or(0, |(variable, ..)| variable);
        self.rows().try_for_each(|(position, verdict)| {
            let value = match verdict {
                Verdict::Outcome(Outcome::Loss) => "0".into(),
                Verdict::Outcome(Outcome::Win) => "1".into(),
                Verdict::Outcome(Outcome::Draw) => "2".into(),
                _ => value(verdict),
            };
            writeln!(out, "{} {value}", position.0[variable])
        })
    }

    pub(super) fn json(&self, out: &mut Output) -> io::Result<()> {
        #[derive(Serialize)]
        struct Facts<'a, R> {
            variables: Vec<&'a str>,
            of: &'a str,
            method: &'a str,
            rows: R,
        }
        let rows = || {
            self.rows().map(|(position, verdict)| {
                json!({
                    "position": position.to_string(),
                    "outcome": verdict.outcome().to_string(),
                    "grundy": verdict.grundy().map(|value| value.get()),
                    "score": verdict.score().map(output::score),
                })
            })
        };
        let variables = self.game.variables.iter().map(|variable| variable.name.as_str()).collect();
        output::json(
            out,
            &Facts {
                variables,
                of: names(self.table.of).0,
                method: &self.table.method,
                rows: Streamed(rows),
            },
        )
    }
}

pub(super) fn summary(Totals { summary, of, method }: &Totals, out: &mut Output) -> io::Result<()> {
    #[derive(Serialize)]
    struct Facts<'a, N> {
        wins: N,
        losses: N,
        draws: N,
        largest: Option<N>,
        last: Option<Value>,
        of: &'a str,
        method: &'a str,
    }
    let last = summary.last.map(|verdict| match verdict {
        Verdict::Grundy(value) => json!(value.get()),
        Verdict::Outcome(outcome) => json!(outcome.to_string()),
        Verdict::Score(score) => json!(score.first()),
    });
    let [wins, losses, draws] = [&summary.wins, &summary.losses, &summary.draws].map(InFull);
    output::json(
        out,
        &Facts {
            wins,
            losses,
            draws,
            largest: summary.largest.as_ref().map(InFull),
            last,
            of: names(*of).0,
            method,
        },
    )
}
