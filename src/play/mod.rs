//! A match against a perfect opponent, as a state machine with no input or output.
//!
//! The caller drives it: it asks whose turn it is, gets a move from the user's text or from a hint, and
//! makes that move. Every text speaks to the user as "you", and calls the computer "sprague".
//!
//! ```
//! use sprague::play::{Match, Player};
//! use sprague::{Analysis, Game};
//!
//! let game = Game::named("nim")?;
//! let parts = [game.position("2")?, game.position("2")?];
//! let mut play = Match::new(Analysis::new(&game), &parts, Player::User)?;
//! let typed = play.read_move("part 1: take 1")?;
//! play.make_move(&typed)?;
//! while play.result()?.is_none() {
//!     let hint = play.hint()?;
//!     play.make_move(hint.best_move())?;
//! }
//! assert_eq!(play.result()?.unwrap().winner(), Some(Player::Computer));
//! # Ok::<(), sprague::Error>(())
//! ```

mod board;
mod command;
mod drawing;
mod illegal;
mod move_reader;
mod move_syntax;
mod moves;
mod opponent;
mod rulebook;
mod rulebooks;
mod state;
mod why;

pub use board::{GameOver, Player};
pub use command::{Command, HELP, explain_refusal};
pub use moves::{Hint, LegalMove, MoveList};
pub use state::Match;
pub use why::Explanation;
