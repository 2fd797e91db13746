//! The library's errors as Python's exceptions.

use pyo3::prelude::*;
use sprague::ErrorKind;

use crate::texts::with_keywords;

pyo3::import_exception!(sprague._errors, InputError);
pyo3::import_exception!(sprague._errors, InputTypeError);
pyo3::import_exception!(sprague._errors, InternalError);
pyo3::import_exception!(sprague._errors, Undecided);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// An exception to raise. It exists so that `?` takes the errors of both the library and Python.
pub(crate) struct Failure(PyErr);

impl Failure {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self(InputError::new_err(message.into()))
    }

    /// The error for a value that is not what is `expected`.
    pub(crate) fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> Self {
        let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        Self(InputTypeError::new_err(format!(
            "expected {expected}, but found a value of type {found}"
        )))
    }

    pub(crate) fn undecided(kind: ErrorKind, message: &str) -> Self {
        let remedy = match kind {
            ErrorKind::TimeLimit => "; raise time_limit",
            ErrorKind::MemoryLimit => "; raise memory_limit",
            _ => "",
        };
        Self(Undecided::new_err((with_keywords(message) + remedy, stop_name(kind))))
    }

    /// The error for a panic.
    pub(crate) fn internal(cause: &str) -> Self {
        Self(InternalError::new_err(format!("sprague has a bug, and could not answer: {cause}")))
    }

    pub(crate) fn message(&self, py: Python<'_>) -> String {
        self.0.value(py).to_string()
    }

    /// The same exception, with the place where it arose put before the message of an `InputError`.
    pub(crate) fn about(self, py: Python<'_>, place: &str) -> Self {
        if !self.0.is_instance_of::<InputError>(py) {
            return self;
        }
        Self(PyErr::from_type(self.0.get_type(py), format!("{place}: {}", self.message(py))))
    }
}

/// What Python calls a reason for leaving a question undecided.
pub(crate) fn stop_name(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::TimeLimit => "time_limit",
        ErrorKind::MemoryLimit => "memory_limit",
        _ => "out_of_reach",
    }
}

impl From<sprague::Error> for Failure {
    fn from(error: sprague::Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::input(with_keywords(&error.to_string())),
            kind => Self::undecided(kind, &error.to_string()),
        }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
