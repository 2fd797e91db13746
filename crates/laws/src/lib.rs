//! A game's law: finding it, proving it, and answering from it.
//!
//! This is also the planner's top: [`solve`], [`tabulate`] and [`summarise`] use a kernel and a proved
//! period where the rules have a shape that allows it, and otherwise hand over to the engine.

mod answer;
mod conjecture;
mod heaps;
mod law;
mod shape;
#[cfg(test)]
mod tests;
mod winning;

pub use answer::{Totals, solve, summarise, tabulate};
pub use law::{Law, Laws, Pattern, Status, find_laws};
