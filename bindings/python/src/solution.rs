//! The fields of a `sprague.Solution`.

use std::fmt::Display;

use pyo3::prelude::*;
use sprague::{Query, Solution};

use crate::failure::Result;
use crate::integers::{to_int, to_int_or_none};
use crate::terms::{outcome_name, read_quantity, to_score};
use crate::texts::for_python;

#[derive(IntoPyObject)]
pub(crate) struct SolutionFields<'py> {
    outcome: &'static str,
    grundy: Option<Bound<'py, PyAny>>,
    score: Option<Bound<'py, PyAny>>,
    genus: Option<String>,
    length: Option<u64>,
    moves: Vec<MoveFields<'py>>,
    move_count: Option<u64>,
    parts: Vec<Bound<'py, PyAny>>,
    part_values: Vec<Bound<'py, PyAny>>,
    evidence: String,
    method: String,
    _text: String,
    _json: String,
}

#[derive(IntoPyObject)]
struct MoveFields<'py> {
    part: usize,
    source: Bound<'py, PyAny>,
    to: Vec<Bound<'py, PyAny>>,
    gain: i64,
    length: Option<u64>,
}

pub(crate) fn read_query(of: Option<&str>, move_limit: usize) -> Result<Query> {
    let query = Query::default().with_move_limit(move_limit);
    Ok(read_quantity(of)?.map_or(query, |quantity| query.of(quantity)))
}

impl<'py> SolutionFields<'py> {
    /// `to_part` gives a position as a Python value.
    pub(crate) fn new<P: Display + 'static>(
        py: Python<'py>,
        solution: &Solution<P>,
        to_part: impl Fn(&P) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let to_parts = |parts: &[P]| parts.iter().map(&to_part).collect::<PyResult<Vec<_>>>();
        let parts = to_parts(solution.parts())?;
        let mut moves = Vec::new();
        for each in solution.moves() {
            moves.push(MoveFields {
                part: each.part(),
                source: parts[each.part()].clone(),
                to: to_parts(each.to())?,
                gain: each.gain(),
                length: each.length(),
            });
        }
        let part_values = solution.part_values().iter().map(|value| to_int(py, value));
        Ok(Self {
            outcome: outcome_name(solution.value().outcome()),
            grundy: to_int_or_none(py, solution.grundy())?,
            score: solution.value().score().map(|score| to_score(py, score)).transpose()?,
            genus: solution.value().genus().map(ToString::to_string),
            length: solution.length(),
            moves,
            move_count: solution.move_count(),
            parts,
            part_values: part_values.collect::<PyResult<_>>()?,
            evidence: solution.evidence().to_string(),
            method: solution.method().to_owned(),
            _text: for_python(&solution.to_text()),
            _json: solution.to_json(),
        })
    }
}
