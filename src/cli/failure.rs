//! How a command ends without an answer.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use sprague_core::{Error, ErrorKind};

const WRONG: u8 = 1;
const BAD_INPUT: u8 = 2;
const NOT_DECIDED: u8 = 3;

#[derive(Debug)]
pub(crate) enum Failure {
    Unanswered(Error),
    /// The user's formula or program is wrong, and the answer has said so.
    Refuted,
    /// The answer could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// How a command ends that has `written` whether the user `is_right`. A reader who has gone away
    /// does not turn a wrong program into status 0.
    pub(crate) fn unless(is_right: bool, written: io::Result<()>) -> Result<(), Self> {
        match written {
            Err(cause) if is_right || cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(cause.into())
            }
            _ if is_right => Ok(()),
            _ => Err(Self::Refuted),
        }
    }

    /// Tells the user, and returns the exit status.
    pub(crate) fn report(&self) -> u8 {
        let error = match self {
            Self::Unanswered(error) => error,
            Self::Refuted => return WRONG,
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(cause) => &Error::input(format!("cannot write the answer: {cause}")),
        };
        let remedy = match error.kind() {
            ErrorKind::Input => {
                tell("error", AnsiColor::Red, &error.to_string());
                return BAD_INPUT;
            }
            ErrorKind::TimeLimit => "; raise --time-limit",
            ErrorKind::MemoryLimit => "; raise --memory-limit",
            _ => "",
        };
        tell("not decided", AnsiColor::Yellow, &format!("{error}{remedy}"));
        NOT_DECIDED
    }
}

pub(crate) fn warn(message: &str) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Writes a labelled message to standard error.
pub(crate) fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
