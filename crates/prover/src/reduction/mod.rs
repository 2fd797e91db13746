//! Writing a game, or a part of it, as the rules of another game.
//!
//! A list of known length is a few numbers, and a param of known value is a constant. So the rules are
//! run on symbols, and what is left to decide is written out as new rules, for induction to work on.
//!
//! | Module | Job |
//! |---|---|
//! | `symbol`, `path`, `functions` | Running the rules on symbols. |
//! | `writer`, `rewriting` | One case as a game of plain numbers, and what a proof about that shows. |
//! | `bounds`, `cases` | Going through the short lengths and the small params, case by case. |
//! | `remainder` | A heap modulo some params, as one more variable. |
//! | `items`, `picking` | The game of one item, where the items of a list are independent. |
//! | `sums` | The other way round: the game of a sum, as a bag of its parts. |
//!
//! No outside checker can see whether the new rules say what the old ones do, so they are compared with
//! the evaluator on random games.

mod bounds;
mod cases;
mod functions;
mod items;
mod path;
mod picking;
mod remainder;
mod rewriting;
mod sums;
mod symbol;
mod writer;

pub use cases::Cases;
pub use items::Independence;
pub use picking::Placement;
pub use remainder::by_remainder;
pub use rewriting::{Case, Reduction};
pub use sums::game_of_sums;
