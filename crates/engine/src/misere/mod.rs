//! Conway's theory of misère play: which positions are tame, and the genus of any.

mod genus;
mod tame;
mod walk;

pub use genus::Genera;
pub use tame::{Tame, TameTable};
