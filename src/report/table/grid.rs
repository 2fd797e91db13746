//! Verdicts in rows and columns.

use std::io::{self, Write};

use sprague_engine::Verdict;
use unicode_width::UnicodeWidthStr;

use crate::Outcome;

/// The width of the columns is taken from this many cells. A table too long to read is not worth a
/// whole pass of its own.
const CELLS_MEASURED: usize = 1 << 20;

const BOLD_RED: &str = "\x1b[1m\x1b[31m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

/// Verdicts in labelled rows and columns. The last row may be short.
pub(super) struct Grid<'a> {
    pub(super) corner: String,
    pub(super) columns: u64,
    pub(super) cells: u64,
    pub(super) row_label: &'a dyn Fn(u64) -> String,
    pub(super) column_label: &'a dyn Fn(u64) -> String,
    /// This gives `None` for a row and a column that are outside the game.
    pub(super) verdict: &'a dyn Fn(u64, u64) -> Option<Verdict>,
    /// Whether the labels are numbers that count up. Otherwise the widest may be anywhere, and a row
    /// with no verdict is left out.
    pub(super) has_counting_labels: bool,
}

impl Grid<'_> {
    fn rows(&self) -> u64 {
        self.cells.div_ceil(self.columns)
    }

    fn verdicts(&self, row: u64) -> impl Iterator<Item = Option<Verdict>> {
        let length = self.columns.min(self.cells - row * self.columns);
        (0..length).map(move |column| (self.verdict)(row, column))
    }

    fn shown_rows(&self) -> impl Iterator<Item = u64> {
        let has_verdict = |row| self.verdicts(row).any(|verdict| verdict.is_some());
        (0..self.rows()).filter(move |&row| self.has_counting_labels || has_verdict(row))
    }

    fn column_width(&self) -> usize {
        let verdicts = self.shown_rows().flat_map(|row| self.verdicts(row));
        let cells = verdicts.take(CELLS_MEASURED).map(|verdict| cell_text(verdict).len());
        let widest = if self.has_counting_labels {
            vec![0, self.columns - 1]
        } else {
            (0..self.columns).collect()
        };
        let labels = widest.into_iter().map(|column| (self.column_label)(column).width() + 1);
        cells.chain(labels).max().unwrap_or(0)
    }

    fn margin_width(&self) -> usize {
        let mut widest = vec![0, self.rows() - 1];
        if !self.has_counting_labels {
            widest = self.shown_rows().take(CELLS_MEASURED).collect();
        }
        let labels = widest.into_iter().map(|row| (self.row_label)(row).width());
        labels.fold(self.corner.width(), usize::max)
    }

    pub(super) fn write(&self, has_colour: bool, out: &mut impl Write) -> io::Result<()> {
        let width = self.column_width();
        let margin = self.margin_width();
        let labels: String = (0..self.columns)
            .map(|column| format!(" {} ", padded(&(self.column_label)(column), width - 1)))
            .collect();
        writeln!(out, "{} |{}", padded(&self.corner, margin), labels.trim_end())?;
        writeln!(out, "{}-+{}", "-".repeat(margin), "-".repeat(labels.width()))?;
        for row in self.shown_rows() {
            let mut line = padded(&(self.row_label)(row), margin) + " |";
            for verdict in self.verdicts(row) {
                let text = cell_text(verdict);
                line += &match verdict.map(Verdict::outcome) {
                    Some(Outcome::Loss) if has_colour => {
                        format!(" {BOLD_RED}{text:>width$}{RESET}")
                    }
                    Some(Outcome::Draw) if has_colour => format!(" {CYAN}{text:>width$}{RESET}"),
                    _ => format!(" {text:>width$}"),
                };
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// Aligns a label to the right. A format would pad by characters, and a label may have wide ones.
fn padded(label: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(label.width())) + label
}

/// Brackets mark a loss, so that the mark survives a pipe. A dot marks what is no row of the table.
pub(super) fn cell_text(verdict: Option<Verdict>) -> String {
    let Some(verdict) = verdict else { return ". ".into() };
    let text = match verdict {
        Verdict::Grundy(value) => value.to_string(),
        Verdict::Outcome(Outcome::Win) => "W".into(),
        Verdict::Outcome(Outcome::Loss) => "L".into(),
        Verdict::Outcome(Outcome::Draw) => "D".into(),
        Verdict::Score(score) => format!("{}:{}", score.first(), score.second()),
    };
    if verdict.outcome() == Outcome::Loss { format!("[{text}]") } else { text + " " }
}
