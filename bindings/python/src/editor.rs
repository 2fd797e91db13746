//! What an editor of rules needs.

use pyo3::prelude::*;
use sprague::editor;

use crate::budget::without_panic;
use crate::failure::Result;

#[derive(IntoPyObject)]
pub(crate) struct DiagnosticFields {
    start: usize,
    end: usize,
    is_error: bool,
    message: String,
    help: Option<String>,
}

#[pyfunction]
pub(crate) fn diagnostics(rules: &str) -> Result<Vec<DiagnosticFields>> {
    // The library counts bytes, and Python counts characters.
    let index = |offset: usize| rules.char_indices().take_while(|(at, _)| *at < offset).count();
    let describe = |diagnostic: &editor::Diagnostic| DiagnosticFields {
        start: index(diagnostic.range().start),
        end: index(diagnostic.range().end),
        is_error: diagnostic.is_error(),
        message: diagnostic.message().into(),
        help: diagnostic.help().map(String::from),
    };
    without_panic(|| Ok(editor::diagnostics(rules).iter().map(describe).collect()))
}

#[pyfunction]
pub(crate) fn reserved_words() -> Vec<&'static str> {
    editor::reserved_words().collect()
}

#[pyfunction]
pub(crate) fn unreserved_words() -> Vec<&'static str> {
    editor::unreserved_words().collect()
}

#[pyfunction]
pub(crate) fn functions() -> Vec<(&'static str, &'static str)> {
    editor::functions().collect()
}
