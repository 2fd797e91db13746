//! A contest problem in one file: rules, with the `read` and `print` statements of its input and output.
//!
//! ```
//! use sprague::Game;
//! use sprague::statement::Statement;
//!
//! let game = Game::parse(
//!     "position n; move n - k for k in 1..n
//!      read k in 1..1000
//!      read parts[k] n in 1..10**9
//!      print 'Alice' if wins else 'Bob'",
//! )?;
//! let statement = Statement::of(&game)?;
//! assert_eq!(statement.judge("3  1 2 3".as_bytes(), "the input")?.output(), "Bob\n");
//! assert!(statement.validate("3  1 2 3".as_bytes(), "the input")?.is_some());
//! # Ok::<(), sprague::Error>(())
//! ```

mod balance;
mod cases;
mod edit;
mod end_mark;
mod fill;
mod input;
mod judgement;
mod losses;
mod maker;
mod program;
mod reader;
mod shrink;
mod size;
mod solver;
mod test_data;
mod tokens;

use std::io::Read;

use sprague_core::Meter;
use sprague_core::wording::escaped;
use sprague_rules::format::Format;

use crate::input::Numbers;
use crate::input::encoding::unreadable;
use crate::{Budget, Error, ErrorKind, Game, Result};
use cases::Walk;
pub use judgement::Judgement;
pub(crate) use maker::{Maker, Test};
pub use program::Submission;
pub(crate) use size::Size;
use solver::Solver;
pub use test_data::TestData;
use tokens::StrictTokens;

/// The longest input that is validated.
const MOST_BYTES_VALIDATED: u64 = 1 << 30;

/// A game with the format of a judge's input and output. It answers inputs, validates them, makes test
/// data, and writes a program to submit. A [`Checker`](crate::check::Checker) tests programs against it.
#[derive(Clone, Debug)]
pub struct Statement {
    game: Game,
    format: Format,
    budget: Budget,
    trusts_conjectures: bool,
}

impl Statement {
    /// The statement that a game's rules give. It has the default [`Budget`], and trusts no conjecture.
    ///
    /// # Errors
    ///
    /// If the rules have no `read` or `print`, or print what the game does not have.
    pub fn of(game: &Game) -> Result<Self> {
        let Some(format) = game.0.format()? else {
            return Err(Error::input(
                "these rules do not say what an input is; add lines such as `read n in 1..10**9` and \
                 `print \"Yes\" if wins else \"No\"`",
            ));
        };
        Ok(Self {
            game: game.clone(),
            format,
            budget: Budget::default(),
            trusts_conjectures: false,
        })
    }

    /// Holds each call to this budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Says whether a law that is not proved may answer for cases that are too large to compute.
    #[must_use]
    pub fn with_conjectures_trusted(self, trusts_conjectures: bool) -> Self {
        Self { trusts_conjectures, ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Answers an input. Its line breaks are free, and its limits are not enforced. `name` stands for it in
    /// errors.
    ///
    /// # Errors
    ///
    /// If the input is malformed, a case is no position, the rules fail somewhere in play, or no method can
    /// answer within the budget.
    pub fn judge(&self, input: impl Read, name: &str) -> Result<Judgement> {
        let meter = &self.begin();
        let mut solver = self.solver(meter)?;
        let input = reader::read(&self.format, Numbers::new(input, name, meter)?, meter)?;
        let mut judgement = Judgement::of(&input, name, &mut self.walk(meter), &mut solver)?;
        judgement.warnings = meter.warning_messages();
        Ok(judgement)
    }

    /// Checks the layout and the limits of an input strictly. Returns the first flaw, with its line.
    ///
    /// # Errors
    ///
    /// If the input cannot be read or is longer than 1 GiB, or the budget runs out.
    pub fn validate(&self, input: impl Read, name: &str) -> Result<Option<String>> {
        let (meter, mut bytes) = (&self.begin(), Vec::new());
        let most = MOST_BYTES_VALIDATED.min(meter.memory_limit() / 2);
        input
            .take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| unreadable(&escaped(name), &cause))?;
        if bytes.len() as u64 > MOST_BYTES_VALIDATED {
            return Err(Error::input(format!(
                "{} is longer than the limit of 1 GiB",
                escaped(name)
            )));
        }
        let mut claim = meter.claim("the input");
        claim.resize(2 * bytes.len() as u64)?;
        let input = reader::read(&self.format, StrictTokens::new(&bytes, name), meter);
        match input.and_then(|input| judgement::cases_of(&input, name, &mut self.walk(meter))) {
            Ok(_) => Ok(None),
            Err(flaw) if flaw.kind() == ErrorKind::Input => Ok(Some(flaw.to_string())),
            Err(error) => Err(error),
        }
    }

    /// Starts the clock for one public call.
    pub(crate) fn begin(&self) -> Meter {
        Meter::start(&self.budget)
    }

    fn walk(&self, meter: &Meter) -> Walk<'_> {
        Walk::new(&self.game.0, &self.format, meter)
    }

    fn solver(&self, meter: &Meter) -> Result<Solver<'_>> {
        if self.format.prints.is_empty() {
            return Err(Error::input(
                "these rules do not say what the output is; add a line such as `print \"Yes\" if wins else \"No\"`",
            ));
        }
        Ok(Solver::new(&self.game.0, &self.format, self.trusts_conjectures, meter))
    }
}
