//! Values as NumPy arrays.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use sprague::{ErrorKind, Outcome, Quantity, Score, Table, Value};

use crate::budget::Budget;
use crate::failure::{Failure, Result};

/// What an array holds where there is no position. A mask covers it.
const NO_VALUE: i8 = -1;

/// Flat arrays with an item for each cell.
#[derive(IntoPyObject)]
pub(crate) struct Arrays<'py> {
    /// Grundy values, the codes of outcomes, or the totals of the player to move.
    values: Bound<'py, PyAny>,
    /// In a scoring game, the totals of the other player.
    second: Option<Bound<'py, PyAny>>,
    /// True where there is no position, unless there is one everywhere.
    mask: Option<Bound<'py, PyAny>>,
}

/// Where the values come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Table(&'a Table),
    List(&'a [Value]),
}

impl<'py> Arrays<'py> {
    pub(crate) fn new(
        py: Python<'py>,
        source: Source,
        quantity: Quantity,
        budget: &Budget,
    ) -> Result<Self> {
        check_fits(source.count(), quantity, budget)?;
        let blank = i64::from(NO_VALUE);
        // A table's Grundy values have at most 63 bits.
        let grundy = |value: Value| value.grundy().map_or(blank, |grundy| grundy.get() as i64);
        let first = |value: Value| value.score().map_or(blank, Score::first);
        let second = |value: Value| value.score().map_or(blank, Score::second);

        let (values, has_gaps) = match quantity {
            Quantity::Grundy => source.copy(py, blank, grundy)?,
            Quantity::Score => source.copy(py, blank, first)?,
            _ => source.copy(py, NO_VALUE, |value| outcome_code(value.outcome()))?,
        };
        let mut arrays = Self { values, second: None, mask: None };
        if quantity == Quantity::Score {
            arrays.second = Some(source.copy(py, blank, second)?.0);
        }
        if has_gaps {
            // A new array holds any bytes at all, which Rust may not take for truth values.
            let (bytes, _) = source.copy(py, 1u8, |_| 0)?;
            arrays.mask = Some(bytes.call_method1("view", ("bool",))?);
        }
        Ok(arrays)
    }
}

impl Source<'_> {
    fn count(self) -> u64 {
        match self {
            Self::Table(table) => table.lengths().iter().product(),
            Self::List(values) => values.len() as u64,
        }
    }

    /// An array of what `read` gives for each cell. It also says whether any cell was left `blank`.
    fn copy<T: Element + Copy>(
        self,
        py: Python<'_>,
        blank: T,
        read: impl Send + Fn(Value) -> T,
    ) -> Result<(Bound<'_, PyAny>, bool)> {
        // NumPy asks for huge pages, and raises `MemoryError` where Rust would abort.
        let array = py.import("numpy")?.call_method1("empty", (self.count(), T::get_dtype(py)))?;
        let mut borrowed = array.cast::<PyArray1<T>>().map_err(PyErr::from)?.readwrite();
        let items = borrowed.as_slice_mut().map_err(PyErr::from)?;
        let has_gaps = py.detach(move || match self {
            Self::Table(table) => table.copy_into(items, blank, read),
            Self::List(values) => {
                items.iter_mut().zip(values).for_each(|(item, value)| *item = read(value.clone()));
                Ok(false)
            }
        })?;
        Ok((array, has_gaps))
    }
}

/// The code of an outcome, as in a b-file. A loss is 0, as it is among Grundy values.
fn outcome_code(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Loss => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    }
}

fn check_fits(count: u64, quantity: Quantity, budget: &Budget) -> Result<()> {
    let bytes_a_cell = match quantity {
        Quantity::Grundy => size_of::<i64>(),
        Quantity::Score => 2 * size_of::<i64>(),
        _ => size_of::<i8>(),
    };
    let bytes = count.saturating_mul(bytes_a_cell as u64);
    if bytes <= budget.memory_limit() {
        return Ok(());
    }
    let message = format!("an array of {count} values needs {} MiB", bytes.div_ceil(1 << 20));
    Err(Failure::undecided(ErrorKind::MemoryLimit, &message))
}
