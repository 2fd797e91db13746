//! Tables, written to a stream.

mod by_length;
mod data;
mod grid;
mod text;
mod view;

use std::io::{self, Write};

use crate::Table;
use view::View;
pub use view::{TableFormat, TableStyle};

impl Table {
    /// Writes the table as `sprague table` prints it. There are many small writes, so buffer `out`.
    ///
    /// # Errors
    ///
    /// If a write fails, or the format [cannot hold](TableFormat::check) this table. A b-file of
    /// values also cannot skip a position that is outside the game. Nothing is written in those cases.
    pub fn write(&self, style: TableStyle, out: &mut impl Write) -> io::Result<()> {
        let refusal = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
        style.format.check(&self.ranges()).map_err(refusal)?;
        let view = View { table: self, style };
        match style.format {
            TableFormat::Text => view.write_text(out),
            TableFormat::Csv => view.write_csv(out),
            TableFormat::Json => view.write_json(out),
            TableFormat::BFile => {
                view.check_consecutive().map_err(refusal)?;
                view.write_bfile(out)
            }
        }
    }
}
