//! A law.

use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sprague::LawValue;

use crate::budget::{Budget, without_panic};
use crate::failure::{Failure, Result, stop_name};
use crate::integers::to_int;
use crate::positions::PositionReader;
use crate::terms::{outcome_name, read_language, to_score};
use crate::texts::{for_python, with_keywords};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Law {
    law: sprague::Law,
    reader: OnceLock<PositionReader>,
}

/// What a law has beside the fields of its JSON.
#[derive(IntoPyObject)]
struct LawFields<'a> {
    rare_heaps: &'a [usize],
    variables: Vec<String>,
    stop: Option<&'static str>,
    reason: Option<String>,
    _text: String,
    _json: String,
}

impl Law {
    pub(crate) fn new(law: sprague::Law) -> Self {
        Self { law, reader: OnceLock::new() }
    }
}

#[pymethods]
impl Law {
    fn fields(&self) -> LawFields<'_> {
        let law = &self.law;
        let (stop, reason) = self.stop().unzip();
        LawFields {
            rare_heaps: law.rare_heaps().map_or(&[], |(_, heaps)| heaps),
            variables: law.game().variables().map(String::from).collect(),
            stop,
            reason,
            _text: for_python(&law.to_text()),
            _json: self.to_json(),
        }
    }

    fn to_json(&self) -> String {
        self.law.to_json()
    }

    /// Why the search ended with no proof: the name of the cause, and a message.
    fn stop(&self) -> Option<(&'static str, String)> {
        let reason = self.law.stop_reason()?;
        Some((stop_name(reason.kind()), with_keywords(&reason.to_string())))
    }

    /// This takes microseconds, so it keeps the interpreter's lock.
    fn value<'py>(&self, parts: &Bound<'py, PyTuple>) -> Result<Bound<'py, PyAny>> {
        let py = parts.py();
        let reader = self.reader.get_or_init(|| PositionReader::new(&self.law.game()));
        match without_panic(|| Ok(self.law.value(&reader.read_parts(parts)?)?))? {
            LawValue::Grundy(value) => Ok(to_int(py, &value)?),
            LawValue::Outcome(outcome) => Ok(outcome_name(outcome).into_bound_py_any(py)?),
            LawValue::Score(score) => Ok(to_score(py, score)?),
            _ => Err(Failure::internal("a law has given a kind of value that is new")),
        }
    }

    fn emit(&self, language: &str) -> Result<String> {
        without_panic(|| Ok(self.law.emit(read_language(language)?)?))
    }

    fn certificate(&self, py: Python<'_>, budget: &Budget) -> Result<String> {
        budget.run(py, |budget| Ok(self.law.certificate(budget)?))
    }

    fn to_dot(&self, py: Python<'_>, budget: &Budget) -> Result<String> {
        budget.run(py, |budget| Ok(self.law.to_dot(budget)?))
    }
}
