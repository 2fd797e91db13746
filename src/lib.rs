//! Solve two-player take-away games.
//!
//! State the rules, and a [`Solver`] gives the winner, the winning moves, a table or a [`Law`]:
//!
//! ```
//! use sprague::{Game, Outcome, Solver};
//!
//! let game = Game::parse("position n; move n - k for k in [1, 3, 4]")?;
//! let solution = Solver::new().solve(&game, &[game.position("10")?])?;
//! assert_eq!(solution.value().outcome(), Outcome::Win);
//! assert_eq!(solution.moves()[0].to()[0].to_string(), "9");
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! A game can also be Rust code, with no rules text: see [`custom`]. The [`catalogue`] has rules for
//! well-known games. And four contest games are functions on plain numbers:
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
//!
//! # Features
//!
//! Both are on by default. `jit` compiles rules to machine code; without it the answers are the same,
//! but slower. `cli` builds the `sprague` command.

mod analysis;
pub mod catalogue;
pub mod coin_row;
pub mod custom;
mod game;
mod law;
pub mod nim_count;
mod solution;
mod solver;
pub mod split_pairs;
mod table;
pub mod threshold;

pub use analysis::{Analysis, Evidence, Query};
pub use game::{Game, Position};
pub use law::Law;
pub use solution::{Move, Solution, Value};
pub use solver::Solver;
pub use sprague_core::Quantity;
pub use sprague_core::{Budget, Error, ErrorKind, Nimber, Outcome, Progress, Result, Score};
pub use sprague_laws::{Pattern, Status};
pub use table::{Ranges, Summary, Table};
