//! Which positions a table, a law or a claim is about. The package spells them as the command line does.

use pyo3::prelude::*;

use crate::failure::Result;
use crate::game::Game;
use crate::integers::to_int;
use crate::texts::with_keywords;

type Int<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Ranges {
    pub(crate) ranges: sprague::Ranges,
    pub(crate) has_parts: bool,
}

#[pymethods]
impl Ranges {
    #[new]
    fn new(
        game: &Game,
        texts: Vec<String>,
        parts: Option<&str>,
        is_unordered: bool,
        condition: Option<&str>,
    ) -> Result<Self> {
        let mut ranges = sprague::Ranges::parse(&game.game, &texts)?;
        ranges = match parts {
            Some(counts) if is_unordered => ranges.with_unordered_parts(counts)?,
            Some(counts) => ranges.with_parts(counts)?,
            None => ranges,
        };
        if let Some(condition) = condition {
            ranges = ranges.with_condition(condition)?;
        }
        Ok(Self { ranges, has_parts: parts.is_some() })
    }

    /// The variables of the positions. A param that has a range is among them.
    fn variables(&self) -> Vec<&str> {
        self.ranges.game().variables().collect()
    }

    /// The name, the first value and the last of each number that has a range.
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Int<'py>, Int<'py>)>> {
        let names = self.variables();
        let mut bounds = Vec::new();
        for (variable, first, last) in self.ranges.bounds() {
            bounds.push((names[variable], to_int(py, &first)?, to_int(py, &last)?));
        }
        Ok(bounds)
    }

    /// Whether numbers are all that varies.
    fn is_of_numbers(&self) -> bool {
        self.ranges.is_of_numbers()
    }

    fn warnings(&self) -> Vec<String> {
        self.ranges.warnings().iter().map(|warning| with_keywords(warning)).collect()
    }
}

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Scope(pub(crate) sprague::Scope);

#[pymethods]
impl Scope {
    #[new]
    fn new(
        ranges: Vec<String>,
        unknowns: Vec<String>,
        parts: Option<&str>,
        conditions: Vec<String>,
    ) -> Self {
        let mut scope = sprague::Scope::default();
        for range in &ranges {
            scope = scope.with_range(range);
        }
        for name in &unknowns {
            scope = scope.with_any_param(name);
        }
        for condition in &conditions {
            scope = scope.with_condition(condition);
        }
        if let Some(counts) = parts {
            scope = scope.with_parts(counts);
        }
        Self(scope)
    }
}
