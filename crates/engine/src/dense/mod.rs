//! What a table over a box of positions is made of: its grid, its cells, and the lines through it.

mod cells;
mod grid;
#[cfg(feature = "jit")]
pub(crate) mod lines;
#[cfg(feature = "jit")]
pub(crate) mod window;

pub(crate) use cells::Cells;
pub(crate) use grid::{Cursor, Grid, MOST_CELLS, Side, enlarge, probes};
#[cfg(feature = "jit")]
pub(crate) use {
    lines::{Line, MOST_LINES},
    window::Element,
};
