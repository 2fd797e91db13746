//! Tables for people.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use num_bigint::BigInt;
use sprague_core::Outcome;
use sprague_core::wording::{counted, joined};
use sprague_engine::{Axis, Quantity, Region, Summary, Verdict};
use sprague_laws::Totals;
use sprague_rules::Game;

use super::{View, names, value};
use crate::cli::output::Output;

/// What is tabulated, over what.
fn heading(game: &Game, region: &Region, what: &str) -> String {
    let axes = game.variables.iter().zip(&region.0).filter_map(|(variable, axis)| match axis {
        Axis::Range(first, last) => Some(format!("{} = {first}..{last}", variable.name)),
        Axis::Fixed(field) => Some(format!("{} = {field}", variable.name)),
        Axis::Default => None,
    });
    match joined(axes, ", ") {
        axes if axes.is_empty() => format!("{what} at the default position"),
        axes => format!("{what} for {axes}"),
    }
}

pub(super) fn summary(
    game: &Game,
    region: &Region,
    Totals { summary, of, method }: &Totals,
    out: &mut Output,
) -> io::Result<()> {
    let Summary { wins, losses, draws, largest, last } = summary;
    writeln!(out, "{}", heading(game, region, names(*of).1))?;
    writeln!(
        out,
        "{}: {wins} winning, {losses} losing, {draws} drawn.",
        counted(wins + losses + draws, "position")
    )?;
    let largest =
        largest.as_ref().map(|largest| format!("Largest value: {largest}. ")).unwrap_or_default();
    if let Some(last) = last {
        writeln!(out, "{largest}Last value: {}.", value(*last))?;
    }
    writeln!(out, "Method: {method}.")
}

/// A cell's text. Brackets mark a loss, so that the mark survives a pipe.
fn cell(verdict: Option<Verdict>) -> String {
    let text = match verdict {
        None => ".".into(),
        Some(Verdict::Outcome(outcome)) => outcome.to_string()[..1].to_uppercase(),
        Some(Verdict::Score(score)) => format!("{}:{}", score.first(), score.second()),
        Some(verdict) => value(verdict),
    };
    if verdict.map(Verdict::outcome) == Some(Outcome::Loss) {
        format!("[{text}]")
    } else {
        text + " "
    }
}

impl View<'_> {
    pub(super) fn text(&self, wrap: u64, out: &mut Output) -> io::Result<()> {
        let (game, table) = (self.game, self.table);
        let ranges: Vec<_> = table
            .region
            .ranges()
            .map(|(variable, first, _)| (&*game.variables[variable].name, first))
            .collect();
        let base = if self.base == 10 {
            String::new()
        } else {
            format!(", with positions in base {}", self.base)
        };
        if self.losing {
            writeln!(out, "{}{base}", heading(game, &table.region, "Losing positions"))?;
            return self.list(out);
        }
        let key = if table.of == Quantity::Score {
            "; a score is the mover's total:the other's"
        } else {
            ""
        };
        writeln!(
            out,
            "{}{base}; [ ] marks a loss{key}\n",
            heading(game, &table.region, names(table.of).1)
        )?;
        let label = |first: &BigInt, offset: u64| (first + offset).to_str_radix(self.base);
        match (&ranges[..], &table.lengths[..]) {
            (&[(name, first)], &[len]) => {
                let grid =
                    Grid { corner: name.into(), rows: len.div_ceil(wrap), columns: wrap.min(len) };
                let at = |row, column| {
                    Some(row * wrap + column)
                        .filter(|&offset| offset < len)
                        .map(|offset| table.get(&[offset]))
                };
                grid.write(|row| label(first, row * wrap), |column| format!("+{column}"), at, out)
            }
            (&[(down, top), (across, left)], &[rows, columns]) => {
                let grid = Grid { corner: format!("{down}\\{across}"), rows, columns };
                grid.write(
                    |row| label(top, row),
                    |column| label(left, column),
                    |row, column| Some(table.get(&[row, column])),
                    out,
                )
            }
            _ => self.list(out),
        }
    }

    /// A line a position. In another base the digits are padded, so that their places line up.
    fn list(&self, out: &mut Output) -> io::Result<()> {
        let width = |axis: &Axis| match axis {
            Axis::Range(_, last) if self.base != 10 => last.to_str_radix(self.base).len(),
            _ => 0,
        };
        let widths: Vec<usize> = self.table.region.0.iter().map(width).collect();
        self.rows().try_for_each(|(position, verdict)| {
            let fields = position
                .0
                .iter()
                .zip(&widths)
                .map(|(field, &width)| format!("{:>width$}", self.field(field)));
            let value = if self.losing {
                String::new()
            } else {
                format!("  {}", cell(Some(verdict)).trim_end())
            };
            writeln!(out, "{}{value}", joined(fields, ","))
        })
    }
}

struct Grid {
    corner: String,
    rows: u64,
    columns: u64,
}

impl Grid {
    /// `at` gives `None` past the end of the table, and `Some(None)` outside the game.
    fn write(
        &self,
        row_label: impl Fn(u64) -> String,
        column_label: impl Fn(u64) -> String,
        at: impl Fn(u64, u64) -> Option<Option<Verdict>>,
        out: &mut Output,
    ) -> io::Result<()> {
        let at = &at;
        let cells = |row| (0..self.columns).map_while(move |column| at(row, column));
        // A table too long to read is not worth a pass of its own.
        let widest =
            (0..self.rows).flat_map(cells).take(1 << 20).map(|verdict| cell(verdict).len());
        let width = widest
            .chain([0, self.columns - 1].map(|column| column_label(column).len() + 1))
            .max()
            .unwrap_or(0);
        let margin = [row_label(0), row_label(self.rows - 1), self.corner.clone()]
            .map(|label| label.chars().count());
        let margin = margin.into_iter().max().unwrap_or(0);
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;

        let labels: String = (0..self.columns)
            .map(|column| format!(" {:>width$}", column_label(column) + " "))
            .collect();
        writeln!(out, "{:>margin$} |{}", self.corner, labels.trim_end())?;
        writeln!(out, "{}-+{}", "-".repeat(margin), "-".repeat(labels.len()))?;
        for row in 0..self.rows {
            let mut line = format!("{:>margin$} |", row_label(row));
            for verdict in cells(row) {
                let style = match verdict.map(Verdict::outcome).filter(|_| coloured) {
                    Some(Outcome::Loss) => AnsiColor::Red.on_default().bold(),
                    Some(Outcome::Draw) => AnsiColor::Cyan.on_default(),
                    _ => Style::new(),
                };
                line += &format!(" {style}{:>width$}{style:#}", cell(verdict));
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
