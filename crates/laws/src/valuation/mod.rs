//! Answering from a law or a kernel, which give the value of a position without visiting its options.

mod automaton;
mod bit_window;
mod census;
mod code_values;
mod far_moves;
mod fixed_set;
mod heap_moves;
mod heaps;
mod interface;
mod interval;
pub mod misere;
mod short_search;
mod slices;
mod stated_law;
mod sum;
mod translation;

pub use automaton::ProvedAutomaton;
pub use bit_window::BitWindow;
pub use census::Census;
pub use fixed_set::FixedSetValues;
pub use heaps::{heap_goal, with_findings};
pub use interface::{Basis, LONGEST_SCAN, MovesFound, Valuation, verdict};
pub use slices::Slices;
pub use stated_law::StatedLaw;
pub use sum::{solve, solve_beside};
pub use translation::{Translation, as_bag};
