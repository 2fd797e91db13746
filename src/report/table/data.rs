//! Tables for programs: CSV, b-files and JSON.

use std::io::{self, Write};

use serde::Serialize;
use sprague_core::wording::joined;
use sprague_engine::Verdict;
use sprague_rules::{Field, Position, in_quotes};

use super::view::View;
use crate::report::json::{self, AsText, Streamed, Totals};
use crate::report::names::{quantity_key, verdict_word};
use crate::{Error, Evidence, Genus, Nimber, Outcome, Result};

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
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<AsText<Position>>>,
    outcome: AsText<Outcome>,
    grundy: Option<u64>,
    score: Option<Totals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    genus: Option<String>,
}

impl View<'_> {
    pub(super) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},{}", self.table.game().0.names(","), self.value_header())?;
        for (parts, verdict) in self.rows() {
            for (variable, field) in parts[0].0.iter().enumerate() {
                if self.has_sums() && variable >= self.table.places.selection().params {
                    write!(out, "{},", self.csv_cell_of_parts(&parts, variable))?;
                } else {
                    write!(out, "{},", self.csv_cell(field))?;
                }
            }
            match self.table.genus(&parts) {
                Some(genus) => writeln!(out, "{}", in_csv_quotes(genus.to_string()))?,
                None => writeln!(out, "{}", verdict_word(verdict))?,
            }
        }
        Ok(())
    }

    /// The name of the last column, which must differ from that of every variable.
    fn value_header(&self) -> String {
        let mut header = quantity_key(self.table.quantity()).to_owned();
        while self.table.game().variables().any(|name| name == header) {
            header += "_value";
        }
        header
    }

    fn csv_cell(&self, field: &Field) -> String {
        let mut cell = self.field(field);
        // A spreadsheet would run this as a formula. In quotes it is the same text to sprague.
        if let Field::Text(text) = field
            && cell.starts_with(['=', '+', '-', '@'])
        {
            cell = in_quotes(text);
        }
        in_csv_quotes(cell)
    }

    /// The list of a variable's values in the parts of a sum.
    fn csv_cell_of_parts(&self, parts: &[Position], variable: usize) -> String {
        let values = parts.iter().map(|part| match &part.0[variable] {
            // A bare text could hold the list's closing bracket.
            Field::Text(text) => in_quotes(text),
            field => self.field(field),
        });
        in_csv_quotes(format!("[{}]", joined(values, ",")))
    }

    /// Fails if a b-file of the values would skip an index, since the game or the condition leaves out a position.
    pub(super) fn check_consecutive(&self) -> Result<()> {
        if self.style.losses_only {
            return Ok(());
        }
        if self.table.genera.is_some() {
            return Err(Error::input(
                "a b-file holds numbers, and a genus is none; write the table as CSV",
            ));
        }
        let table = &self.table.table;
        let is_inside = |offset: &u64| table.get(&[*offset]).is_some();
        let mut offsets = (0..table.lengths[0]).skip_while(|offset| !is_inside(offset));
        if let Some(hole) = offsets.find(|offset| !is_inside(offset))
            && offsets.any(|offset| is_inside(&offset))
            && let Some((variable, first, _)) = table.region.ranges().next()
        {
            let (name, value) = (&self.table.game().0.variables[variable].name, first + hole);
            let has_condition = self.table.places.selection().condition.is_some();
            let cause = if has_condition { "is left out" } else { "is outside the game" };
            return Err(Error::input(format!(
                "a b-file has consecutive indices, but {name} = {value} {cause}; \
                 write the table as CSV"
            )));
        }
        Ok(())
    }

    /// Writes each value after its position, or each losing position after its number, from 1.
    pub(super) fn write_bfile(&self, out: &mut impl Write) -> io::Result<()> {
        let variable = self.table.table.region.ranges().next().map_or(0, |(variable, ..)| variable);
        if self.style.losses_only {
            for (index, (parts, _)) in (1u64..).zip(self.rows()) {
                writeln!(out, "{index} {}", parts[0].0[variable])?;
            }
            return Ok(());
        }
        for (parts, verdict) in self.rows() {
            let value = match verdict {
                Verdict::Outcome(Outcome::Loss) => "0".into(),
                Verdict::Outcome(Outcome::Win) => "1".into(),
                Verdict::Outcome(Outcome::Draw) => "2".into(),
                _ => verdict_word(verdict),
            };
            writeln!(out, "{} {value}", parts[0].0[variable])?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let row = |(parts, verdict): (Vec<Position>, Verdict)| RowJson {
            position: joined(&parts, " "),
            genus: self.table.genus(&parts).map(Genus::to_string),
            parts: self.has_sums().then(|| parts.into_iter().map(AsText).collect()),
            outcome: AsText(verdict.outcome()),
            grundy: verdict.grundy().map(Nimber::get),
            score: verdict.score().map(Totals::from),
        };
        let object = TableJson {
            variables: self.table.game().variables().collect(),
            of: quantity_key(self.table.quantity()),
            method: self.table.method(),
            rows: Streamed(|| self.rows().map(row)),
            evidence: AsText(self.table.evidence),
        };
        json::write(&object, out)
    }
}

/// The cell in quotes, if it holds what would end it.
fn in_csv_quotes(cell: String) -> String {
    if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
