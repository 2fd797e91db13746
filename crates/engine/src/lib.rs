//! Values of any game, by whichever of a dense table, a search or retrograde analysis suits it.

pub mod custom;
mod dense;
mod fold;
mod graph;
#[cfg(feature = "jit")]
mod jit;
mod oracle;
mod plan;
mod region;
mod search;
mod solve;
mod table;
mod tabulate;
#[cfg(test)]
mod tests;

pub use fold::Verdict;
use graph::{Graph, Moves};
pub use region::{Axis, Region};
pub use solve::{Move, Query, Solution, solve};
pub use sprague_core::Quantity;
pub use table::{Summary, Table};
pub use tabulate::{kind_of_table, no_grundy_values, tabulate};
