//! How a command ends without an answer.

use std::io;

use clap::builder::styling::AnsiColor;
use sprague::{Error, ErrorKind};

use super::messages::tell;

const WRONG: u8 = 1;
const BAD_INPUT: u8 = 2;
pub(super) const NOT_DECIDED: u8 = 3;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The arguments or the input are wrong.
    Usage(String),
    /// A fair question was not decided. The kind says which limit, if any, is worth raising.
    NotDecided { kind: ErrorKind, message: String },
    /// The user's formula, program or test file is wrong, and the answer has said so.
    Refuted,
    /// The answer could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::usage(error.to_string()),
            kind => Self::not_decided(kind, error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub(crate) fn not_decided(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::NotDecided { kind, message: message.into() }
    }

    /// Ends a command that has `written` whether the user `is_right`. A reader who has gone away does
    /// not turn a wrong program into status 0.
    pub(crate) fn unless(is_right: bool, written: io::Result<()>) -> Result<(), Self> {
        if is_right {
            return Ok(written?);
        }
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
            _ => Err(Self::Refuted),
        }
    }

    /// Tells the user, and returns the exit status.
    pub(crate) fn report(&self) -> u8 {
        match self {
            Self::Usage(message) => {
                tell("error", AnsiColor::Red, message);
                BAD_INPUT
            }
            Self::NotDecided { kind, message } => {
                let remedy = match kind {
                    ErrorKind::TimeLimit => "; raise --time-limit",
                    ErrorKind::MemoryLimit => "; raise --memory-limit",
                    _ => "",
                };
                // The remedy belongs to the cause, and not to a note after it.
                let (cause, notes) =
                    message.split_at(message.find("\n= note").unwrap_or(message.len()));
                tell("not decided", AnsiColor::Yellow, &format!("{cause}{remedy}{notes}"));
                NOT_DECIDED
            }
            Self::Refuted => WRONG,
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Output(cause) => {
                Self::usage(format!("cannot write the answer: {cause}")).report()
            }
        }
    }
}
