//! What can go wrong while rules run.

use sprague_core::{Error, ErrorKind};

use crate::arithmetic::Undefined;
use crate::{Diagnostic, Source, Span};

pub(super) type Evaluated<T> = Result<T, Fault>;

/// An error that has not been put into words yet. A table meets many at positions that nobody asked
/// about, and drops them.
#[derive(Debug)]
pub struct Fault(Box<Cause>);

#[derive(Debug)]
enum Cause {
    InRules(ErrorKind, Span, String),
    Overflow(Span),
    Limit(Error),
}

impl Fault {
    pub(super) fn wrong(span: Span, cause: String) -> Self {
        Self(Box::new(Cause::InRules(ErrorKind::Input, span, cause)))
    }

    pub(super) fn out_of_reach(span: Span, cause: String) -> Self {
        Self(Box::new(Cause::InRules(ErrorKind::OutOfReach, span, cause)))
    }

    pub(super) fn undefined(why: Undefined, span: Span) -> Self {
        match why {
            Undefined::Overflow => Self(Box::new(Cause::Overflow(span))),
            Undefined::Because(cause) => Self::wrong(span, cause.into()),
        }
    }

    pub(super) fn is_overflow(&self) -> bool {
        matches!(*self.0, Cause::Overflow(_))
    }

    /// The same fault, which no comparison around it will try again in wider numbers.
    pub(super) fn beyond_retrying(self) -> Self {
        match *self.0 {
            Cause::Overflow(span) => Self::out_of_reach(span, "this overflows 64 bits".into()),
            _ => self,
        }
    }

    /// The error, if the fault is that of the budget and not of the rules.
    pub fn limit(self) -> Option<Error> {
        match *self.0 {
            Cause::Limit(error) => Some(error),
            Cause::InRules(..) | Cause::Overflow(_) => None,
        }
    }

    /// The error for people; `position` says where the rules were being run.
    pub fn at(self, source: &Source, position: &str) -> Error {
        match *self.0 {
            Cause::InRules(kind, span, cause) => {
                let place =
                    if position.is_empty() { String::new() } else { format!(", at {position}") };
                Error::new(kind, source.render(&Diagnostic::new(span, cause + &place)))
            }
            Cause::Overflow(_) => self.beyond_retrying().at(source, position),
            Cause::Limit(error) => error,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Limit(error)))
    }
}
