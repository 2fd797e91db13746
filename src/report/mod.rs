//! Results as text for people, as JSON, CSV and b-files for programs, and as pictures.
//!
//! A small result has `to_text`, whose lines each end in a newline, and `to_json`, which is one line
//! without one. A [`Table`](crate::Table) may be huge, so it is written to a stream. The wording of
//! text may change, and JSON may gain fields.
//!
//! ```
//! use sprague::report::{TableFormat, TableStyle};
//! use sprague::{Analysis, Game, Ranges};
//!
//! let game = Game::named("kayles")?;
//! let table = Analysis::new(&game).table(&Ranges::parse(&game, &["3..4"])?, None)?;
//! let mut csv = Vec::new();
//! table.write(TableStyle::new(TableFormat::Csv), &mut csv)?;
//! assert_eq!(csv, b"n,grundy\n3,3\n4,1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
pub(crate) mod columns;
mod finding;
pub(crate) mod json;
mod law;
pub(crate) mod names;
#[cfg(feature = "plot")]
mod plot;
mod quotient;
pub(crate) mod solution;
mod summary;
mod table;

pub use catalogue::{catalogue_entry_json, catalogue_json, catalogue_text};
pub use json::escaped_json;
#[cfg(feature = "plot")]
pub use plot::PictureFormat;
pub use sprague_core::wording::{escaped, escaped_lines, quoted};
pub use table::{TableFormat, TableStyle};
