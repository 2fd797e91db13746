//! Positions as Python's values.
//!
//! A variable is an int, a list or a str. A part is its one variable, or a tuple of several.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use sprague::editor::{self, Variable, VariableKind};
use sprague::{Field, Game, Position};

use crate::failure::{Failure, Result};
use crate::integers::{check_order, is_collection, read_each, read_integer, read_list, to_int};

/// Reads the positions of one game.
pub(crate) struct PositionReader {
    game: Game,
    pub(crate) variables: Vec<Variable>,
}

impl PositionReader {
    pub(crate) fn new(game: &Game) -> Self {
        Self { game: game.clone(), variables: editor::variables(game) }
    }

    /// Reads a sum. With no parts given, it has one part of all the defaults.
    pub(crate) fn read_parts(&self, parts: &Bound<'_, PyTuple>) -> Result<Vec<Position>> {
        if parts.is_empty() {
            return Ok(vec![self.game.position_of([])?]);
        }
        let py = parts.py();
        let read = |(index, part): (usize, Bound<'_, PyAny>)| {
            py.check_signals()?;
            match self.read(&part) {
                Err(failure) if parts.len() > 1 => {
                    Err(failure.about(py, &format!("part {}", index + 1)))
                }
                result => result,
            }
        };
        parts.iter().enumerate().map(read).collect()
    }

    fn read(&self, part: &Bound<'_, PyAny>) -> Result<Position> {
        let first = &self.variables[0];
        if part.is_instance_of::<PyString>() && first.kind() != VariableKind::Text {
            return Ok(self.game.position(part.extract()?)?);
        }
        if !is_collection(part) {
            return self.position_of(std::slice::from_ref(part));
        }
        let items = read_each(part, |item| Ok(item.clone().unbind()))?;
        let items = PyList::new(part.py(), items)?;
        if !holds_variables(&items, first.kind())? {
            return self.position_of(&[items.into_any()]);
        }
        check_order(part, "the variables")?;
        self.position_of(&items.iter().collect::<Vec<_>>())
    }

    fn position_of(&self, values: &[Bound<'_, PyAny>]) -> Result<Position> {
        let is_missing = |variable: &Variable| !variable.has_default();
        if values.len() > self.variables.len()
            || self.variables[values.len()..].iter().any(is_missing)
        {
            return Err(self.wrong_count(values.len()));
        }
        let mut fields = Vec::with_capacity(values.len());
        for (value, variable) in values.iter().zip(&self.variables) {
            let field = read_field(value, variable.kind());
            let place = || format!("`{}`", variable.name());
            fields.push(field.map_err(|failure| failure.about(value.py(), &place()))?);
        }
        Ok(self.game.position_of(fields)?)
    }

    fn wrong_count(&self, count: usize) -> Failure {
        let names = self.game.variables().collect::<Vec<_>>().join(", ");
        let values = if count == 1 { "1 value".into() } else { format!("{count} values") };
        Failure::input(if self.variables.len() == 1 {
            format!(
                "a part is just `{names}`, but this has {values}; \
                 the parts of a sum are separate arguments, as in solve(*parts)"
            )
        } else {
            format!("a part is a tuple ({names}), but this has {values}")
        })
    }
}

/// Whether `items` are the variables of a part, and not the items of its first variable.
fn holds_variables(items: &Bound<'_, PyList>, first: VariableKind) -> PyResult<bool> {
    let Some(head) = items.iter().next() else {
        return Ok(matches!(first, VariableKind::Number | VariableKind::Text));
    };
    Ok(match first {
        VariableKind::List => is_collection(&head),
        // A tuple starts with a number. A list of tuples is empty, or starts with a tuple.
        VariableKind::Tuples(_) if is_collection(&head) => {
            head.len()? == 0 || head.get_item(0).is_ok_and(|inner| is_collection(&inner))
        }
        VariableKind::Tuples(_) => false,
        _ => true,
    })
}

fn read_field(value: &Bound<'_, PyAny>, kind: VariableKind) -> Result<Field> {
    Ok(match kind {
        VariableKind::Number => Field::Number(read_integer(value)?),
        VariableKind::List => Field::List(read_list(value)?),
        VariableKind::Tuples(_) => Field::Tuples(read_each(value, read_list)?),
        _ if value.is_instance_of::<PyString>() => Field::Text(value.extract()?),
        _ => return Err(Failure::wrong_type("a str", value)),
    })
}

/// The value of each variable of a position.
pub(crate) fn to_variables<'py>(
    py: Python<'py>,
    position: &Position,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    (0..).map_while(|variable| to_variable(py, position, variable)).collect()
}

/// The value of one variable, or `None` past the last.
fn to_variable<'py>(
    py: Python<'py>,
    position: &Position,
    variable: usize,
) -> Option<PyResult<Bound<'py, PyAny>>> {
    if let Some(small) = position.number(variable) {
        Some(small.into_bound_py_any(py))
    } else if let Some(large) = position.integer(variable) {
        Some(to_int(py, &large))
    } else if let Some(items) = position.list(variable) {
        Some(items.into_bound_py_any(py))
    } else if let Some(tuples) = position.tuples(variable) {
        let tuples: PyResult<Vec<_>> = tuples.map(|tuple| PyTuple::new(py, tuple)).collect();
        Some(tuples.and_then(|tuples| tuples.into_bound_py_any(py)))
    } else {
        position.text(variable).map(|text| text.into_bound_py_any(py))
    }
}

pub(crate) fn to_part<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
    match <[_; 1]>::try_from(to_variables(py, position)?) {
        Ok([only]) => Ok(only),
        Err(several) => Ok(PyTuple::new(py, several)?.into_any()),
    }
}

pub(crate) fn to_parts<'py>(
    py: Python<'py>,
    positions: &[Position],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    positions.iter().map(|position| to_part(py, position)).collect()
}
