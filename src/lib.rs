//! Solve two-player take-away games.
//!
//! Four contest games are functions on plain numbers:
//!
//! | Module | Game |
//! |---|---|
//! | [`threshold`] | Take `b` stones from a heap of at least `a`. |
//! | [`nim_count`] | Count the Nim openings that cannot win. |
//! | [`split_pairs`] | Discard one heap of a pair and split the other. |
//! | [`coin_row`] | Take up to twice as many coins as were taken last. |
//!
//! ```
//! use sprague::{Budget, Outcome, threshold};
//!
//! let outcome = threshold::outcome(10u64.pow(18), &[(6, 8), (3, 5)], &Budget::default())?;
//! assert_eq!(outcome, Outcome::Loss);
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! Whatever may run long takes a [`Budget`]. Bad input and an exhausted budget are an [`Error`],
//! never a panic. The library prints nothing.

pub mod coin_row;
pub mod nim_count;
pub mod split_pairs;
pub mod threshold;

pub use sprague_core::{Budget, Error, ErrorKind, Nimber, Outcome, Progress, Result, Score};
