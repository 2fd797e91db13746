//! Rules as formulas about natural numbers.
//!
//! No outside checker can see whether these formulas say what the rules do, so they are compared with
//! the evaluator on random games.

mod counts;
mod expression;
mod lists;
mod loops;
mod model;
mod results;
mod terms;
mod translator;

pub(crate) use counts::has_power;
pub use model::{Model, MoveFormula};
pub(crate) use terms::{Impossibility, add_multiple, compare, differ, is_power_of_two, rule_out};
pub(crate) use translator::Translator;
