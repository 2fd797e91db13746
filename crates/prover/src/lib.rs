//! All that is trusted when sprague says "proved", and the only source of a [`Theorem`].
//!
//! There are these ways to get one.
//!
//! | Way | Argument | Modules |
//! |---|---|---|
//! | [`by_induction`] | Play ends, and a [`Claim`] follows at each position from the claim at its options. Automata decide both. | `sentences`, `relation`, `ranking`, `running_xor`, `induction` |
//! | [`HeapValues`] | The rules have the [`Shape`] of a subtraction game or an octal game, and the values repeat for as long as a theorem on periods asks. | `shape`, `heaps`, `period` |
//! | [`CodeValues`] | A code may leave three heaps or more, and its values repeat, perhaps with a saltus, for as long as a theorem asks. | `code_values`, `arithmetic_period` |
//! | [`misere`] | Under misère play, every position is tame, or a quotient is verified and its classes repeat. | `misere` |
//! | [`Interval`] | The moves take any amount between two constants, and that game has a formula. | `shape` |
//! | [`WindowSearch`] | A heap has small side variables, and a window of its rows comes back. | `window` |
//! | [`Theorem::decide`] | A formula says the same as a law that is proved already. | `theorem`, `tail` |
//! | [`Cases`], [`by_remainder`], [`Independence`] | The rules are rewritten as other games, whose theorems imply one of their own. | `reduction` |
//!
//! Whatever comes from outside is checked, so a wrong guess costs only time. What this crate takes on
//! trust is the evaluator in `sprague-rules`, the automata, and the values that the kernels compute.

mod arithmetic_period;
mod claim;
mod code_values;
mod domain;
mod heaps;
mod induction;
pub mod misere;
mod numerations;
mod period;
mod ranking;
mod reduction;
mod relation;
mod running_xor;
mod scope;
mod sentences;
mod shape;
mod tail;
mod theorem;
mod window;

pub use arithmetic_period::ArithmeticPeriod;
pub use claim::Claim;
pub use code_values::{CodeValues, ProvedPeriod};
pub use domain::{check_has_positions, upper_bounds};
pub use heaps::HeapValues;
pub use induction::{by_induction, express};
pub use numerations::numerations;
pub use ranking::Ranking;
pub use reduction::{Case, Cases, Independence, Placement, Reduction, by_remainder, game_of_sums};
pub use relation::{Coding, Relation, assignment};
pub use running_xor::RunningXor;
pub use sentences::{Model, MoveFormula};
pub use shape::{Family, Interval, LinearForm, LinearMove, Shape};
pub use theorem::{Decision, Theorem};
pub use window::{SidePeriod, WindowSearch};
