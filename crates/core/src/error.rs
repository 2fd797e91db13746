/// A result whose error is sprague's own.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer. It displays as a message for people: the place, the cause, the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
// Boxed, so that a `Result` of a number stays in registers.
pub struct Error(Box<(ErrorKind, String)>);

/// The class of an [`Error`]. All but `Input` mean that a fair question was not decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed, or past a stated limit.
    Input,
    /// The time limit was reached.
    TimeLimit,
    /// The memory limit would have been passed.
    MemoryLimit,
    /// The budget's interrupt flag was set.
    Interrupted,
    /// No limit would help: a number overflows 64 bits, or there is far too much to go through.
    OutOfReach,
}

// The hidden functions are for sprague's own crates, and no part of the API.
impl Error {
    /// An error of the given class.
    #[doc(hidden)]
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// An error of class [`ErrorKind::Input`].
    #[doc(hidden)]
    #[cold]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The same error, with the place where it arose put before its message.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, place: &str) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}
