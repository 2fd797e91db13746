//! What a table over a box of positions is made of: its grid, its cells, and the lines through it.

mod cells;
mod copier;
mod grid;
pub(crate) mod lines;
pub(crate) mod window;

pub(crate) use cells::Cells;
pub(crate) use copier::Copier;
pub(crate) use grid::{Cursor, Grid, MOST_CELLS, Side, enlarge, probes};
#[cfg(feature = "jit")]
pub(crate) use lines::MOST_LINES;
pub(crate) use {lines::Line, window::Element};
