//! What the user may type besides a move.

use sprague_core::wording::{nearest, quoted};

use crate::{Error, ErrorKind};

/// What can be typed at the user's turn, as indented lines.
pub const HELP: &str = "  \
  7                  the move with that number, if moves are listed
  to 3               the move that leaves 3; also `to 1 plus 2`, `to nothing`
  5 -> 3, part 2: 3  the same, and in which part
  take 2             the move that takes 2 from a heap
  1 4 5              the whole new position
  hint               a best move
  why                the values and their xor
  undo               take back your last move
  rules              the game's rules
  quit               leave";

/// The words that are suggested for a misspelt command.
const COMMAND_WORDS: [&str; 6] = ["hint", "why", "undo", "rules", "help", "quit"];

/// What a line that the user typed asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// A best move.
    Hint,
    /// What decides the board.
    Why,
    /// Taking back the last move.
    Undo,
    /// The game's rules.
    Rules,
    /// The text of [`HELP`].
    Help,
    /// Leaving the match.
    Quit,
}

impl Command {
    /// Reads a command in any letter case. Any other line may be a move.
    pub fn parse(line: &str) -> Option<Self> {
        match &*line.trim().to_lowercase() {
            "hint" => Some(Self::Hint),
            "why" => Some(Self::Why),
            "undo" => Some(Self::Undo),
            "rules" => Some(Self::Rules),
            "help" | "?" => Some(Self::Help),
            "quit" | "exit" | "q" => Some(Self::Quit),
            _ => None,
        }
    }
}

/// Tells the user why [`Match::read_move`](super::Match::read_move) refused `line` with `error`.
pub fn explain_refusal(line: &str, error: &Error) -> String {
    let line = line.trim();
    if let Some(command) = nearest(line, COMMAND_WORDS.into_iter()) {
        format!("{} is not a command; did you mean `{command}`?", quoted(line))
    } else if error.kind() == ErrorKind::Input {
        format!("Illegal move: {error}.")
    } else {
        format!("That move could not be checked: {error}.")
    }
}
