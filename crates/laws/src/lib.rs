//! A game's law: finding it, proving it, and answering from it.
//!
//! This is also the planner's top: [`solve`], [`tabulate`] and [`summarise`] use a kernel and a proved
//! period where the rules have a shape that allows it, a proved automaton where a position is too large to
//! search, and otherwise hand over to the engine.

mod answer;
mod beyond;
mod claim;
mod conjecture;
mod emit;
mod find;
mod guess;
mod heaps;
mod law;
mod move_automata;
mod prover;
mod referee;
mod sample;
mod scope;
mod search;
mod shape;
#[cfg(test)]
mod soundness;
#[cfg(test)]
mod tests;
mod winning;

pub use answer::{Lookup, Solver, Totals, solve, summarise, tabulate};
pub use claim::{Finding, Settled, prove};
pub use emit::Language;
pub use find::find_laws;
pub use law::{Law, Laws, Pattern, Status};
pub use prover::{Coding, Proof, Relation};
pub use referee::{Choices, Referee};
