//! Python's integers, of any size.
//!
//! Large ones cross as bytes, since Python refuses to convert more than 4,300 decimal digits.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};
use pyo3::{IntoPyObjectExt, intern};
use sprague::Integer;

use crate::failure::{Failure, Result};

/// A longer list is past every limit of the library, and an iterator may have no end.
const MOST_ITEMS: usize = 100_000_000;

/// Reads an `int`, or whatever can stand for one, such as NumPy's integers.
pub(crate) fn read_integer(value: &Bound<'_, PyAny>) -> Result<Integer> {
    let py = value.py();
    match value.extract::<i128>() {
        Ok(small) => return Ok(small.into()),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => {
            return Err(Failure::wrong_type("an int", value));
        }
        Err(_) => {}
    }
    let number = value.call_method0(intern!(py, "__index__"))?;
    let bits: usize = number.call_method0(intern!(py, "bit_length"))?.extract()?;
    let signed = [(intern!(py, "signed"), true)].into_py_dict(py)?;
    let arguments = (bits / 8 + 1, intern!(py, "little"));
    let bytes = number.call_method(intern!(py, "to_bytes"), arguments, Some(&signed))?;
    Ok(Integer::from_signed_bytes_le(bytes.extract().map_err(PyErr::from)?)?)
}

/// Reads an integer that must fit in a machine's type.
pub(crate) fn read_small<T>(value: &Bound<'_, PyAny>) -> Result<T>
where
    T: TryFrom<Integer> + TryFrom<i64> + Bounded,
{
    let small = value.extract::<i64>().ok().and_then(|small| T::try_from(small).ok());
    match small {
        Some(small) => Ok(small),
        None => T::try_from(read_integer(value)?)
            .map_err(|_| Failure::input(format!("expected an int from {}", T::RANGE))),
    }
}

/// A machine's type of integer.
pub(crate) trait Bounded {
    /// Its least and greatest values, for a message.
    const RANGE: &str;
}

impl Bounded for i64 {
    const RANGE: &str = "-2**63 to 2**63 - 1";
}

impl Bounded for u64 {
    const RANGE: &str = "0 to 2**64 - 1";
}

/// Reads any iterable of such integers.
pub(crate) fn read_list<T>(values: &Bound<'_, PyAny>) -> Result<Vec<T>>
where
    T: TryFrom<Integer> + TryFrom<i64> + Bounded,
{
    read_each(values, read_small)
}

/// Reads each item of an iterable, and those of a set in ascending order. An error names the item.
pub(crate) fn read_each<T>(
    values: &Bound<'_, PyAny>,
    read: impl Fn(&Bound<'_, PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    let py = values.py();
    if !is_collection(values) {
        return Err(Failure::wrong_type("a list", values));
    }
    let items = if is_set(values) {
        &py.import("builtins")?.call_method1("sorted", (values,))?
    } else {
        values
    };
    let mut all = Vec::new();
    for (index, item) in items.try_iter()?.enumerate() {
        if index == MOST_ITEMS {
            return Err(Failure::input("a list has at most 10**8 items"));
        }
        py.check_signals()?;
        all.push(read(&item?).map_err(|failure| failure.about(py, &format!("item {index}")))?);
    }
    Ok(all)
}

/// Whether a value holds other values. A text does not, and a dict would give only its keys.
pub(crate) fn is_collection(value: &Bound<'_, PyAny>) -> bool {
    let is_single = value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>();
    !is_single && value.try_iter().is_ok()
}

fn is_set(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()
}

/// Refuses a set where the order of the `items` matters.
pub(crate) fn check_order(values: &Bound<'_, PyAny>, items: &str) -> Result<()> {
    if is_set(values) {
        return Err(Failure::wrong_type(&format!("{items} in their order"), values));
    }
    Ok(())
}

pub(crate) fn to_int<'py>(py: Python<'py>, number: &Integer) -> PyResult<Bound<'py, PyAny>> {
    let bytes = number.to_signed_bytes_le();
    if bytes.len() <= size_of::<i64>()
        && let Ok(small) = i64::try_from(number)
    {
        return small.into_bound_py_any(py);
    }
    let signed = [(intern!(py, "signed"), true)].into_py_dict(py)?;
    let arguments = (PyBytes::new(py, &bytes), intern!(py, "little"));
    py.get_type::<PyInt>().call_method(intern!(py, "from_bytes"), arguments, Some(&signed))
}

/// The same for a number that may be missing.
pub(crate) fn to_int_or_none(
    py: Python<'_>,
    number: Option<Integer>,
) -> PyResult<Option<Bound<'_, PyAny>>> {
    number.map(|number| to_int(py, &number)).transpose()
}

/// An integer in decimal.
#[pyfunction]
pub(crate) fn decimal(value: &Bound<'_, PyAny>) -> Result<String> {
    Ok(read_integer(value)?.to_string())
}
