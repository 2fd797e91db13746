//! What a program prints for each outcome.

use sprague_core::wording::joined;

use super::program::tokens;
use crate::{Error, Outcome, Result};

/// What a program prints when the player to move wins, loses or draws.
///
/// In each text `\n`, `\t`, `\r` and `\\` are escapes, and any other backslash stands for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutcomeWords {
    win: String,
    loss: String,
    draw: Option<String>,
}

impl OutcomeWords {
    /// The words for a game without draws.
    ///
    /// # Errors
    ///
    /// If they are the same.
    pub fn new(win: &str, loss: &str) -> Result<Self> {
        let (win, loss) = (unescaped(win), unescaped(loss));
        if tokens(&win).eq(tokens(&loss)) {
            return Err(Error::input("--win and --loss are the same, so nothing would be checked"));
        }
        Ok(Self { win, loss, draw: None })
    }

    /// Adds the word for a draw.
    #[must_use]
    pub fn with_draw(self, draw: &str) -> Self {
        Self { draw: Some(unescaped(draw)), ..self }
    }

    pub(super) fn has_draw(&self) -> bool {
        self.draw.is_some()
    }

    pub(super) fn of(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Win => &self.win,
            Outcome::Loss => &self.loss,
            Outcome::Draw => self.draw.as_deref().unwrap_or_default(),
        }
    }
}

/// The error for a draw, where the words have none for it.
pub(super) fn no_word_for_draws() -> Error {
    Error::input("this range has draws; say with --draw what the program prints for one")
}

fn unescaped(text: &str) -> String {
    let read = |piece: &str| piece.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r");
    joined(text.split(r"\\").map(read), r"\")
}
