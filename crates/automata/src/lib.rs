//! Automata over the digits of natural numbers, and a decision procedure for formulas about them.
//!
//! A [`Dfa`] reads several numbers at once, a digit of each at a time, from the least significant.
//! It accepts or rejects whatever the padding with zeros. This crate knows nothing of games.

mod atoms;
mod counting;
mod dfa;
mod dot;
mod formula;
mod linear;
mod mona;
mod numeration;
mod projection;
mod recurrence;
mod run;
mod solution_counter;
mod solutions;
mod state_sets;
#[cfg(test)]
mod tests;
mod transducer;
mod well_formed;
mod zeckendorf;

pub use dfa::{Dfa, MOST_LETTERS, Var};
pub use formula::{Formula, Linear, SharedFormula};
pub use mona::mona;
pub use numeration::Numeration;
pub use solution_counter::SolutionCounter;
pub use transducer::Transducer;
