//! Text in aligned columns.

use std::fmt;

/// A table of right-aligned columns, with notes between its rows. It displays as whole lines.
pub(crate) struct Columns<const N: usize> {
    lines: Vec<Line<N>>,
}

enum Line<const N: usize> {
    Row([String; N]),
    Gap(String),
}

impl<const N: usize> Columns<N> {
    pub(crate) fn new(headings: [&str; N]) -> Self {
        Self { lines: vec![Line::Row(headings.map(String::from))] }
    }

    pub(crate) fn row(&mut self, cells: [&dyn ToString; N]) {
        self.lines.push(Line::Row(cells.map(ToString::to_string)));
    }

    /// Adds a line that stands for rows that are left out.
    pub(crate) fn gap(&mut self, note: String) {
        self.lines.push(Line::Gap(note));
    }
}

impl<const N: usize> fmt::Display for Columns<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = [0; N];
        for line in &self.lines {
            if let Line::Row(row) = line {
                widths = std::array::from_fn(|i| widths[i].max(row[i].chars().count()));
            }
        }
        for line in &self.lines {
            match line {
                Line::Row(row) => {
                    let cells =
                        row.iter().zip(widths).map(|(cell, width)| format!("  {cell:>width$}"));
                    writeln!(f, "{}", cells.collect::<String>().trim_end())?;
                }
                Line::Gap(note) => writeln!(f, "  {:>1$}  {note}", "…", widths[0])?,
            }
        }
        Ok(())
    }
}
