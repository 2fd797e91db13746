//! Tables for people.

use std::io::{self, Write};

use num_bigint::BigInt;
use sprague_core::wording::joined;
use sprague_engine::{Axis, Domain, Verdict};
use sprague_rules::Position;

use super::grid::{Grid, cell_text};
use super::view::View;
use crate::report::names::{heading, quantity_title};
use crate::{Outcome, Quantity};

impl View<'_> {
    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_heading(out)?;
        if self.style.losses_only || self.table.genera.is_some() {
            return self.write_list(out);
        }
        if self.table.places.selection().as_box().is_none() {
            return self.write_by_length(out);
        }
        let table = &self.table.table;
        let name = |variable: usize| &self.table.game().0.variables[variable].name;
        let label = |first: &BigInt, offset: u64| self.digits(&(first + offset));
        let ranges: Vec<_> = table.region.ranges().collect();
        match (&ranges[..], &table.lengths[..]) {
            (&[(variable, first, _)], &[length]) => {
                let wrap = self.style.wrap;
                let grid = Grid {
                    corner: name(variable).clone(),
                    columns: wrap.min(length),
                    cells: length,
                    row_label: &|row| label(first, row * wrap),
                    column_label: &|column| format!("+{column}"),
                    verdict: &|row, column| table.get(&[row * wrap + column]),
                    has_counting_labels: true,
                };
                grid.write(self.style.has_colour, out)
            }
            (&[(down, top, _), (across, left, _)], &[rows, columns]) => {
                let grid = Grid {
                    corner: format!("{}\\{}", name(down), name(across)),
                    columns,
                    cells: rows * columns,
                    row_label: &|row| label(top, row),
                    column_label: &|column| label(left, column),
                    verdict: &|row, column| table.get(&[row, column]),
                    has_counting_labels: true,
                };
                grid.write(self.style.has_colour, out)
            }
            _ => self.write_list(out),
        }
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let quantity = self.table.quantity();
        let title =
            if self.style.losses_only { "Losing positions" } else { quantity_title(quantity) };
        write!(out, "{}", heading(title, &self.table.ranges()))?;
        if self.style.base != 10 {
            write!(out, ", with positions in base {}", self.style.base)?;
        }
        if !self.style.losses_only {
            write!(out, "; [ ] marks a loss")?;
            if quantity == Quantity::Score {
                write!(out, "; a score is the mover's total:the other's")?;
            }
            writeln!(out)?;
        }
        writeln!(out)
    }

    /// Writes a line for each position.
    pub(super) fn write_list(&self, out: &mut impl Write) -> io::Result<()> {
        let widths = self.field_widths();
        self.rows().try_for_each(|(parts, verdict)| self.write_line(&parts, verdict, &widths, out))
    }

    /// The least width of each variable. In another base the digits are padded, so that they line up.
    pub(super) fn field_widths(&self) -> Vec<usize> {
        let width = |domain: &Domain| match domain {
            Domain::Axis(Axis::Range(_, last)) if self.style.base != 10 => self.digits(last).len(),
            _ => 0,
        };
        self.table.places.selection().domains.iter().map(width).collect()
    }

    /// Writes a position as `solve` reads it, and its verdict unless all are losses.
    pub(super) fn write_line(
        &self,
        parts: &[Position],
        verdict: Verdict,
        widths: &[usize],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let part_text = |part: &Position| {
            let fields = part.0.iter().zip(widths);
            joined(fields.map(|(field, &width)| format!("{:>width$}", self.field(field))), ",")
        };
        write!(out, "{}", joined(parts.iter().map(part_text), " "))?;
        match self.table.genus(parts) {
            _ if self.style.losses_only => {}
            Some(genus) if genus.outcome() == Outcome::Loss => write!(out, "  [{genus}]")?,
            Some(genus) => write!(out, "   {genus}")?,
            None => write!(out, "  {}", cell_text(Some(verdict)).trim_end())?,
        }
        writeln!(out)
    }
}
