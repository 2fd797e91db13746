/// A result whose error is sprague's own.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer. It displays as a message for people: the place, the cause, the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
// The details are boxed, so that a `Result` of a number stays in registers.
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
}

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
    /// A step has used up the work that it was allowed. This unwinds to the planner, and no further.
    #[doc(hidden)]
    OutOfWork,
}

// The hidden functions are for sprague's own crates, and no part of the API.
impl Error {
    /// An error of the given class.
    #[doc(hidden)]
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into() }))
    }

    /// An error of class [`ErrorKind::Input`].
    #[doc(hidden)]
    #[cold]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of class [`ErrorKind::OutOfReach`].
    #[doc(hidden)]
    #[cold]
    pub fn out_of_reach(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::OutOfReach, message)
    }

    /// Whether this error stops only the method that met it, so that another may still succeed.
    #[doc(hidden)]
    pub fn stops_one_method(&self) -> bool {
        matches!(self.kind(), ErrorKind::MemoryLimit | ErrorKind::OutOfReach)
    }

    /// Whether the time is up, the user has interrupted, or a step is out of work. Code that passes
    /// over other errors must let these through, or its result would depend on them.
    #[doc(hidden)]
    pub fn is_about_budget(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::Interrupted | ErrorKind::OutOfWork)
    }

    /// The same error, with the place where it arose put before its message.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, place: &str) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }

    /// The same error, with a note on a line after its message.
    #[doc(hidden)]
    #[must_use]
    pub fn with_note(self, note: &str) -> Self {
        Self::new(self.kind(), format!("{self}\n= note: {note}"))
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}
