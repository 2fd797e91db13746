//! Why a question has no answer.

use serde::Serialize;
use sprague::{Error, ErrorKind};
use tsify::Tsify;
use wasm_bindgen::{JsError, JsValue};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FailureKind {
    Input,
    TimeLimit,
    MemoryLimit,
    OutOfReach,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: FailureKind::Input, message: message.into() }
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Input => FailureKind::Input,
            ErrorKind::TimeLimit => FailureKind::TimeLimit,
            ErrorKind::MemoryLimit => FailureKind::MemoryLimit,
            _ => FailureKind::OutOfReach,
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

/// Reports are written to memory, so a write fails only if its format cannot hold the answer.
impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::input(error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure.into_ts() {
            Ok(object) => object.into(),
            Err(error) => JsError::from(error).into(),
        }
    }
}
