//! The words that stand for the library's enums in Python. They are those of the JSON.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use sprague::report::quoted;
use sprague::{Language, Outcome, Quantity, Score, Value};

use crate::failure::{Failure, Result};

/// The meaning of a word that was given for a keyword.
pub(crate) fn choose<T: Copy>(keyword: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    if let Some(&(_, meaning)) = choices.iter().find(|(choice, _)| *choice == word) {
        return Ok(meaning);
    }
    let words: Vec<String> = choices.iter().map(|(choice, _)| format!("'{choice}'")).collect();
    Err(Failure::input(format!("{keyword} is one of {}, not {}", words.join(", "), quoted(word))))
}

pub(crate) fn read_quantity(of: Option<&str>) -> Result<Option<Quantity>> {
    let quantities = [Quantity::Grundy, Quantity::Outcome, Quantity::Score, Quantity::Genus]
        .map(|it| (quantity_name(it), it));
    of.map(|word| choose("of", word, &quantities)).transpose()
}

pub(crate) fn quantity_name(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Grundy => "grundy",
        Quantity::Score => "score",
        Quantity::Genus => "genus",
        _ => "outcome",
    }
}

pub(crate) fn read_language(word: &str) -> Result<Language> {
    let languages =
        [("cpp", Language::Cpp), ("python", Language::Python), ("rust", Language::Rust)];
    choose("the language", word, &languages)
}

pub(crate) fn read_outcome(word: &str) -> Result<Outcome> {
    let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|it| (outcome_name(it), it));
    choose("an ending", word, &outcomes)
}

pub(crate) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
        Outcome::Draw => "draw",
    }
}

/// A `sprague.Score`.
pub(crate) fn to_score(py: Python<'_>, score: Score) -> PyResult<Bound<'_, PyAny>> {
    static SCORE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    SCORE.import(py, "sprague._terms", "Score")?.call1((score.first(), score.second()))
}

/// The most that is known of a position: its Grundy value, its totals, its genus, or else its outcome.
pub(crate) fn to_value<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    if let Some(grundy) = value.grundy() {
        grundy.get().into_bound_py_any(py)
    } else if let Some(score) = value.score() {
        to_score(py, score)
    } else if let Some(genus) = value.genus() {
        genus.to_string().into_bound_py_any(py)
    } else {
        outcome_name(value.outcome()).into_bound_py_any(py)
    }
}
