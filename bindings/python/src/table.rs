//! A table, and its summary.

use std::io;
use std::num::NonZeroU64;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use sprague::report::{PictureFormat, TableFormat, TableStyle};
use sprague::{Position, Summary};

use crate::arrays::{Arrays, Source};
use crate::budget::{Budget, without_panic};
use crate::failure::{Failure, Result};
use crate::integers::{to_int, to_int_or_none};
use crate::positions::{to_part, to_parts, to_variables};
use crate::ranges::Ranges;
use crate::terms::{choose, quantity_name, to_value};
use crate::texts::for_python;

/// Writing this much of a table takes some hundredths of a second.
const BYTES_BETWEEN_CHECKS: usize = 1 << 22;

const TABLE_FORMATS: [(&str, TableFormat); 4] = [
    ("text", TableFormat::Text),
    ("csv", TableFormat::Csv),
    ("json", TableFormat::Json),
    ("bfile", TableFormat::BFile),
];
const PICTURE_FORMATS: [(&str, PictureFormat); 2] =
    [("png", PictureFormat::Png), ("svg", PictureFormat::Svg)];

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Table {
    table: sprague::Table,
    has_parts: bool,
}

impl Table {
    pub(crate) fn new(table: sprague::Table, ranges: &Ranges) -> Self {
        Self { table, has_parts: ranges.has_parts }
    }

    /// A row's position. That of a sum is the list of its parts.
    fn position<'py>(&self, py: Python<'py>, parts: &[Position]) -> PyResult<Bound<'py, PyAny>> {
        if self.has_parts {
            Ok(PyList::new(py, to_parts(py, parts)?)?.into_any())
        } else {
            to_part(py, &parts[0])
        }
    }
}

#[pymethods]
impl Table {
    fn quantity(&self) -> &'static str {
        quantity_name(self.table.quantity())
    }

    fn evidence(&self) -> String {
        self.table.evidence().to_string()
    }

    fn method(&self) -> &str {
        self.table.method()
    }

    fn lengths(&self) -> &[u64] {
        self.table.lengths()
    }

    fn arrays<'py>(&self, py: Python<'py>, budget: &Budget) -> Result<Arrays<'py>> {
        let source = Source::Table(&self.table);
        without_panic(|| Arrays::new(py, source, self.table.quantity(), budget))
    }

    /// The position and the value of the first `limit` rows, or of all.
    fn rows<'py>(&self, py: Python<'py>, limit: Option<usize>) -> PyResult<Bound<'py, PyList>> {
        let rows = PyList::empty(py);
        for (parts, value) in self.table.sums().take(limit.unwrap_or(usize::MAX)) {
            py.check_signals()?;
            rows.append((self.position(py, &parts)?, to_value(py, &value)?))?;
        }
        Ok(rows)
    }

    /// For each variable, its value in every row. In a sum, that is a tuple of its values in the parts.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let columns: Vec<_> = self.table.game().variables().map(|_| PyList::empty(py)).collect();
        for (parts, _) in self.table.sums() {
            py.check_signals()?;
            let parts = parts.iter().map(|part| to_variables(py, part));
            let parts = parts.collect::<PyResult<Vec<_>>>()?;
            for (variable, column) in columns.iter().enumerate() {
                if self.has_parts {
                    column.append(PyTuple::new(py, parts.iter().map(|part| &part[variable]))?)?;
                } else {
                    column.append(&parts[0][variable])?;
                }
            }
        }
        Ok(columns)
    }

    /// The table as `sprague table` prints it.
    fn write(
        &self,
        py: Python<'_>,
        format: &str,
        losses_only: bool,
        wrap: NonZeroU64,
        base: u32,
        budget: &Budget,
    ) -> Result<String> {
        let style = TableStyle::new(choose("the format", format, &TABLE_FORMATS)?);
        let style = style.with_losses_only(losses_only).with_wrap(wrap).with_base(base)?;
        budget.run(py, |_| {
            let mut out = Interruptible::default();
            match self.table.write(style, &mut out) {
                Ok(()) => Ok(String::from_utf8_lossy(&out.bytes).into_owned()),
                Err(error) => Err(out.signal.map_or(Failure::input(error.to_string()), Into::into)),
            }
        })
    }

    fn picture(
        &self,
        py: Python<'_>,
        title: &str,
        format: &str,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let format = choose("the format", format, &PICTURE_FORMATS)?;
        budget.run(py, |_| Ok(self.table.plot(title, format)?))
    }
}

/// Collects what is written, and fails at Ctrl-C.
#[derive(Default)]
struct Interruptible {
    bytes: Vec<u8>,
    next_check: usize,
    signal: Option<PyErr>,
}

impl io::Write for Interruptible {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.bytes.len() >= self.next_check {
            self.next_check += BYTES_BETWEEN_CHECKS;
            if let Err(signal) = Python::attach(|py| py.check_signals()) {
                self.signal = Some(signal);
                return Err(io::Error::other("a signal has come"));
            }
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(IntoPyObject)]
pub(crate) struct SummaryFields<'py> {
    wins: Bound<'py, PyAny>,
    losses: Bound<'py, PyAny>,
    draws: Bound<'py, PyAny>,
    largest: Option<Bound<'py, PyAny>>,
    last: Option<Bound<'py, PyAny>>,
    sum: Option<Bound<'py, PyAny>>,
    of: &'static str,
    evidence: String,
    method: String,
    _text: String,
    _json: String,
}

impl<'py> SummaryFields<'py> {
    pub(crate) fn new(py: Python<'py>, summary: &Summary) -> PyResult<Self> {
        Ok(Self {
            wins: to_int(py, &summary.wins())?,
            losses: to_int(py, &summary.losses())?,
            draws: to_int(py, &summary.draws())?,
            largest: to_int_or_none(py, summary.largest())?,
            last: summary.last().map(|value| to_value(py, &value)).transpose()?,
            sum: to_int_or_none(py, summary.sum())?,
            of: quantity_name(summary.quantity()),
            evidence: summary.evidence().to_string(),
            method: summary.method().to_owned(),
            _text: for_python(&summary.to_text()),
            _json: summary.to_json(),
        })
    }
}
