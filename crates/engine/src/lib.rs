//! Values of any game by computing: a dense table, a search, or retrograde analysis.
//!
//! A [`Job`] is one question. It offers each of those ways with its cost, and the caller chooses.

mod amounts;
pub mod custom;
mod dense;
mod explorer;
mod fold;
mod graph;
#[cfg(feature = "jit")]
mod jit;
mod job;
mod layout;
pub mod misere;
mod oracle;
mod region;
mod search;
mod selection;
mod slips;
mod solution;
mod solve;
mod sweep;
mod table;
mod tabulate;
#[cfg(test)]
mod tests;
mod verdicts;

pub use amounts::Amounts;
pub use explorer::Explorer;
pub use fold::{Verdict, better, score_after};
pub use job::{Job, Memo};
pub use region::{Axis, Region};
pub use selection::{Domain, Filter, Items, PartCounts, Places, Selection, Sequences, nth_place};
pub use slips::SlipFinder;
pub use solution::{Move, Query, Solution};
pub use solve::solve;
pub use table::{Summary, Table};
pub use tabulate::tabulate;
pub use verdicts::Verdicts;
