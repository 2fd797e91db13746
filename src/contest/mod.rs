//! Four contest problems: judging their inputs, and making test data for them.
//!
//! ```
//! use sprague::contest::{Answer, Judge, Problem};
//!
//! let problem: Problem = "P2964".parse()?;
//! let mut answers = Judge::new(problem).answers("5  1 3 1 7 2".as_bytes(), "the input")?;
//! assert_eq!(answers.next(), Some(Ok(Answer::CoinRow(9))));
//! # Ok::<(), sprague::Error>(())
//! ```

mod answer;
mod cases;
mod formats;
mod instance;
mod judge;
mod problem;
mod shrink;

pub use answer::Answer;
pub use cases::TestCase;
pub(crate) use instance::Instance;
pub use judge::{Answers, Explanation, Judge};
pub use problem::Problem;
pub(crate) use shrink::stretches;
