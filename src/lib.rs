//! Solve two-player take-away games.
//!
//! State the rules as a [`Game`], and an [`Analysis`] gives the winner, the winning moves, a table, the
//! game's [`Law`] and its proof. It picks the method itself, and keeps what it learns.
//!
//! ```
//! use sprague::{Analysis, Evidence, Game, Outcome, Query};
//!
//! let game = Game::parse("position n; move n - k for k in [1, 3, 4]")?;
//! let mut analysis = Analysis::new(&game);
//! assert_eq!(analysis.laws(None)?.best().pattern().map(|pattern| pattern.period), Some(7));
//!
//! let solution = analysis.solve(&[game.position("10^18")?], Query::default())?;
//! assert_eq!((solution.value().outcome(), solution.evidence()), (Outcome::Win, Evidence::Proved));
//! assert_eq!(solution.moves()[0].to()[0].to_string(), "999999999999999999");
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
//! | [`statement`] | The same for any game whose rules have `read` and `print`, and a program to submit. |
//! | [`check`] | Testing a program, and shrinking an input that it gets wrong. |
//! | [`editor`] | What an editor of rules needs: the places of errors, the words, and the declarations. |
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
//! | `jit` | Compiles rules to machine code. Without it no answer changes, but each takes longer, so fewer are in reach. |
//! | `files` | Reads rules and lists from files, and text in UTF-16. Saves checkpoints. |
//! | `plot` | Draws tables as PNG or SVG. |
//! | `cli` | Builds the `sprague` command. It implies `files` and `plot`. |
//!
//! Without `jit` and `cli`, the library also builds for a browser, as `wasm32-unknown-unknown`.

// The guide's examples are tests.
#[cfg(all(doctest, feature = "plot"))]
#[doc = include_str!("../docs/library.md")]
struct Guide;

mod analysis;
pub mod catalogue;
pub mod check;
mod claim;
pub mod coin_row;
pub mod contest;
pub mod custom;
pub mod editor;
#[cfg(feature = "files")]
mod files;
mod game;
mod input;
mod integer;
mod law;
pub mod nim_count;
mod notation;
pub mod play;
mod quotient;
mod random;
mod ranges;
pub mod report;
mod scope;
mod solution;
mod solver;
pub mod split_pairs;
pub mod statement;
mod table;
pub mod threshold;

pub use analysis::{Analysis, Evidence, MixedAnalysis, Part, Query};
pub use claim::{Claim, ClaimStatus, ClaimValue, Counterexample, Finding};
pub use game::{Field, Game, Position};
#[cfg(feature = "files")]
pub use input::encoding::decode_text;
pub use integer::Integer;
pub use law::{Law, LawValue, Laws};
pub use notation::Notation;
pub use quotient::Quotient;
pub use ranges::Ranges;
pub use scope::Scope;
pub use solution::{Move, Solution, Value};
pub use solver::Solver;
pub use sprague_core::{
    Budget, Error, ErrorKind, Genus, Nimber, Outcome, Progress, Quantity, Result, Score,
};
pub use sprague_laws::{Language, LawKind, Pattern, Status};
pub use table::{RowSum, Summary, Table};
