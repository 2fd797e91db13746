//! Tables, written to a stream.

mod data;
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
    /// If a write fails, or the format [cannot hold](TableFormat::check) this table.
    pub fn write(&self, style: TableStyle, out: &mut impl Write) -> io::Result<()> {
        style
            .format
            .check(&self.ranges())
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let view = View { table: self, style };
        match style.format {
            TableFormat::Text => view.write_text(out),
            TableFormat::Csv => view.write_csv(out),
            TableFormat::Json => view.write_json(out),
            TableFormat::BFile => view.write_bfile(out),
        }
    }
}
