//! A game's law: guessing it, having it proved, and answering from it.
//!
//! Nothing here is trusted. A law is proved only if it holds a theorem from `sprague-prover`.

mod cases;
mod certificate;
mod challenge;
mod code_law;
mod domain;
mod emit;
mod examples;
mod fit;
mod form;
mod formula_search;
mod guess;
mod heap_law;
mod items;
mod law;
mod move_automata;
mod polynomial;
pub mod quotient;
mod ranges;
mod ranking;
mod referee;
mod refute;
mod restate;
mod sample;
mod search;
mod side_period;
mod sieve;
mod survey;
#[cfg(test)]
mod tests;
pub mod valuation;
mod words;

pub use cases::{Goal, Progress};
pub use certificate::{prove_again_by_induction, values_by_induction};
pub use code_law::conjectured_pattern;
pub use domain::{Assumption, Domain};
pub use emit::{Code, Language, Writer};
pub use form::{Form, LawKind, Pattern};
pub use formula_search::FormulaSearch;
pub use items::{independence, items_of};
pub use law::{CASES_WORK, Law, Status};
pub use polynomial::Polynomial;
pub use ranges::{Purpose, assumptions_of_ranges};
pub use ranking::find_ranking;
pub use referee::{Choices, Referee};
pub use refute::{Check, Counterexample, Settlement, check_of};
pub use search::{Aim, LawSearch};
pub use side_period::Cycles;
