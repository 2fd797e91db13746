//! What came of a claim.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sprague::ClaimValue;

use crate::budget::Budget;
use crate::failure::{Result, stop_name};
use crate::integers::to_int;
use crate::positions::to_part;
use crate::terms::outcome_name;
use crate::texts::{for_python, with_keywords};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Finding(pub(crate) sprague::Finding);

#[derive(IntoPyObject)]
struct FindingFields<'py> {
    status: String,
    counterexample: Option<Bound<'py, PyAny>>,
    claimed: Option<Bound<'py, PyAny>>,
    actual: Option<Bound<'py, PyAny>>,
    checked: u64,
    proof: Option<String>,
    domain: Option<String>,
    proved_where: Option<String>,
    variables: Vec<String>,
    stop: Option<&'static str>,
    reason: Option<String>,
    _text: String,
    _json: String,
}

#[pymethods]
impl Finding {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<FindingFields<'py>> {
        let finding = &self.0;
        let wrong = finding.counterexample();
        let wrong = wrong.as_ref();
        Ok(FindingFields {
            status: finding.status().to_string(),
            counterexample: wrong.map(|wrong| to_part(py, wrong.position())).transpose()?,
            claimed: wrong.map(|wrong| to_claim_value(py, wrong.claimed())).transpose()?,
            actual: wrong.map(|wrong| to_claim_value(py, wrong.actual())).transpose()?,
            checked: finding.checked(),
            proof: finding.proof().map(String::from),
            domain: finding.domain().map(String::from),
            proved_where: finding.proved_where().map(String::from),
            variables: finding.game().variables().map(String::from).collect(),
            stop: finding.stop_reason().map(|reason| stop_name(reason.kind())),
            reason: finding.stop_reason().map(|reason| with_keywords(&reason.to_string())),
            _text: for_python(&finding.to_text()),
            _json: finding.to_json(),
        })
    }

    fn certificate(&self, py: Python<'_>, budget: &Budget) -> Result<String> {
        budget.run(py, |budget| Ok(self.0.certificate(budget)?))
    }
}

fn to_claim_value<'py>(py: Python<'py>, value: &ClaimValue) -> PyResult<Bound<'py, PyAny>> {
    match value {
        ClaimValue::Grundy(value) => to_int(py, value),
        ClaimValue::Outcome(outcome) => outcome_name(*outcome).into_bound_py_any(py),
        _ => Ok(py.None().into_bound(py)),
    }
}
