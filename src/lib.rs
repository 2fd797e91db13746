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
//! All that the `sprague` command does is here too:
//!
//! | Module | Job |
//! |---|---|
//! | [`report`] | Results as text, JSON, CSV and pictures. |
//! | [`play`] | A match against a perfect opponent. |
//! | [`contest`] | Judging a contest problem's input, and making test data. |
//! | [`check`] | Testing a program, and shrinking an input that it gets wrong. |
//!
//! Whatever may run long takes a [`Budget`]. Bad input and an exhausted budget are an [`Error`],
//! never a panic. The library prints nothing.
//!
//! # Features
//!
//! All are on by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `jit` | Compiles rules to machine code. Without it the answers are the same, but slower. |
//! | `files` | Reads rules and lists from files, and text in UTF-16. |
//! | `plot` | Draws tables as PNG or SVG. |
//! | `cli` | Builds the `sprague` command. It implies `files` and `plot`. |

mod analysis;
pub mod catalogue;
pub mod check;
pub mod coin_row;
pub mod contest;
pub mod custom;
#[cfg(feature = "files")]
mod files;
mod game;
mod input;
mod integer;
mod law;
pub mod nim_count;
mod notation;
pub mod play;
mod random;
pub mod report;
mod solution;
mod solver;
pub mod split_pairs;
mod table;
pub mod threshold;

pub use analysis::{Analysis, Evidence, Query};
pub use game::{Game, Position};
#[cfg(feature = "files")]
pub use input::encoding::decode_text;
pub use integer::Integer;
pub use law::Law;
pub use notation::Notation;
pub use solution::{Move, Solution, Value};
pub use solver::Solver;
pub use sprague_core::Quantity;
pub use sprague_core::{Budget, Error, ErrorKind, Nimber, Outcome, Progress, Result, Score};
pub use sprague_laws::{Pattern, Status};
pub use table::{Ranges, Summary, Table};
