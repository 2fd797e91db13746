//! Testing a program against the right answers, and shrinking an input that it gets wrong.
//!
//! The caller says how the program is run, by implementing [`Program`]. A closure from the input to the
//! output will do:
//!
//! ```
//! use sprague::Budget;
//! use sprague::check::Checker;
//! use sprague::contest::Problem;
//!
//! let always_wins = |_input: &str| "Win".to_string();
//! let report = Checker::new().check_problem(Problem::Threshold, &always_wins, &Budget::default())?;
//! assert_eq!(report.counterexample().unwrap().input(), "1 1\n1 2\n");
//! # Ok::<(), sprague::Error>(())
//! ```

mod checker;
mod game;
mod positions;
mod program;
mod report;
mod runner;
mod shrink;
mod solved;
mod statement;
mod target;
mod template;
mod words;

pub use checker::Checker;
pub use program::{Exit, OUTPUT_LIMIT, Program, Run};
pub use report::{Counterexample, Report};
pub use template::Template;
pub use words::OutcomeWords;
