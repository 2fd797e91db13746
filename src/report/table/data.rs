//! Tables for programs: CSV, b-files and JSON.

use std::io::{self, Write};

use serde::Serialize;
use sprague_engine::Verdict;
use sprague_rules::{Field, Position};

use super::view::View;
use crate::report::json::{self, AsText, Streamed, Totals};
use crate::report::names::{quantity_key, verdict_word};
use crate::{Evidence, Nimber, Outcome};

#[derive(Serialize)]
struct TableJson<'a, Rows> {
    variables: Vec<&'a str>,
    of: &'a str,
    method: &'a str,
    rows: Rows,
    evidence: AsText<Evidence>,
}

#[derive(Serialize)]
struct RowJson {
    position: AsText<Position>,
    outcome: AsText<Outcome>,
    grundy: Option<u64>,
    score: Option<Totals>,
}

impl View<'_> {
    pub(super) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},{}", self.table.game.0.names(","), quantity_key(self.table.quantity()))?;
        for (position, verdict) in self.rows() {
            for field in &position.0 {
                write!(out, "{},", self.csv_cell(field))?;
            }
            writeln!(out, "{}", verdict_word(verdict))?;
        }
        Ok(())
    }

    fn csv_cell(&self, field: &Field) -> String {
        let mut cell = self.field(field);
        // A spreadsheet would run this as a formula. In quotes it is the same text to sprague.
        if matches!(field, Field::Text(_)) && cell.starts_with(['=', '+', '-', '@']) {
            cell = format!("\"{}\"", cell.replace('\\', "\\\\"));
        }
        if cell.contains([',', '"', ';']) {
            cell = format!("\"{}\"", cell.replace('"', "\"\""));
        }
        cell
    }

    pub(super) fn write_bfile(&self, out: &mut impl Write) -> io::Result<()> {
        let variable = self.table.table.region.ranges().next().map_or(0, |(variable, ..)| variable);
        for (position, verdict) in self.rows() {
            let value = match verdict {
                Verdict::Outcome(Outcome::Loss) => "0".into(),
                Verdict::Outcome(Outcome::Win) => "1".into(),
                Verdict::Outcome(Outcome::Draw) => "2".into(),
                _ => verdict_word(verdict),
            };
            writeln!(out, "{} {value}", position.0[variable])?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let row = |(position, verdict): (Position, Verdict)| RowJson {
            position: AsText(position),
            outcome: AsText(verdict.outcome()),
            grundy: verdict.grundy().map(Nimber::get),
            score: verdict.score().map(Totals::from),
        };
        let object = TableJson {
            variables: self.table.game.variables().collect(),
            of: quantity_key(self.table.quantity()),
            method: self.table.method(),
            rows: Streamed(|| self.rows().map(row)),
            evidence: AsText(self.table.evidence),
        };
        json::write(&object, out)
    }
}
