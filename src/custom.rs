//! Games that are given as Rust code, with no rules text.
//!
//! A closure does for a game under normal play whose moves each leave one position:
//!
//! ```
//! use sprague::{Solver, custom};
//!
//! let take_one_or_halve = custom::from_fn(|&n: &u32| if n == 0 { vec![] } else { vec![n - 1, n / 2] });
//! let solution = Solver::new().solve_custom(&take_one_or_halve, &[4])?;
//! assert_eq!(solution.moves()[0].to(), [2]);
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! [`Rules`] does for any other. Here is misère Kayles:
//!
//! ```
//! use sprague::custom::{Moves, Play, Rules};
//! use sprague::{Outcome, Solver};
//!
//! struct Kayles;
//!
//! impl Rules for Kayles {
//!     type Position = u32;
//!
//!     fn moves(&self, &pins: &u32, moves: &mut Moves<u32>) {
//!         for left in (1..=2).filter_map(|down| pins.checked_sub(down)) {
//!             (0..=left).for_each(|i| moves.add_sum([i, left - i], 0));
//!         }
//!     }
//!
//!     fn play(&self) -> Play {
//!         Play::Misere
//!     }
//! }
//!
//! assert_eq!(Solver::new().solve_custom(&Kayles, &[9])?.value().outcome(), Outcome::Loss);
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! Such a game is solved by search, or by retrograde analysis if positions repeat. The memory limit
//! allows 64 bytes for what each position owns on the heap.

use std::hash::Hash;
use std::marker::PhantomData;

use sprague_engine::custom::Choice;
pub use sprague_rules::Play;

use crate::Outcome;

/// The rules of a game in which both players have the same moves.
pub trait Rules {
    /// One part. Equal positions must have the same moves.
    type Position: Clone + Eq + Hash;

    /// Adds every move from `position`.
    fn moves(&self, position: &Self::Position, moves: &mut Moves<Self::Position>);

    /// What happens to a player who has no move.
    fn play(&self) -> Play {
        Play::Normal
    }

    /// The result for the player about to move, if the game is over at `position`.
    ///
    /// That ends a whole sum. Where it does so for several parts, a win comes before a loss and a loss
    /// before a draw. It is an error in a scoring game.
    fn ending(&self, _position: &Self::Position) -> Option<Outcome> {
        None
    }
}

/// Collects the moves from one position.
#[derive(Debug)]
pub struct Moves<'a, P> {
    pub(crate) choices: &'a mut Vec<Choice<P>>,
}

impl<P> Moves<'_, P> {
    /// A move to one position.
    pub fn add(&mut self, to: P) {
        self.add_sum([to], 0);
    }

    /// A move that leaves any number of independent parts, and in a scoring game collects `gain`.
    pub fn add_sum(&mut self, parts: impl IntoIterator<Item = P>, gain: i64) {
        self.choices.push((gain, parts.into_iter().collect()));
    }
}

/// The game under normal play in which `options` gives the positions that one move can reach.
pub fn from_fn<P, I>(options: impl Fn(&P) -> I) -> impl Rules<Position = P>
where
    P: Clone + Eq + Hash,
    I: IntoIterator<Item = P>,
{
    FromFn(options, PhantomData)
}

struct FromFn<F, P>(F, PhantomData<fn(P)>);

impl<P: Clone + Eq + Hash, I: IntoIterator<Item = P>, F: Fn(&P) -> I> Rules for FromFn<F, P> {
    type Position = P;

    fn moves(&self, position: &P, moves: &mut Moves<P>) {
        self.0(position).into_iter().for_each(|to| moves.add(to));
    }
}
