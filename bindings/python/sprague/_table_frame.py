"""A table as a frame of pandas."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sprague._table import OUTCOMES, Table

INT64 = range(-(2**63), 2**63)


def frame_of(table: Table) -> pd.DataFrame:
    """Make a column for each variable, and then those of the values."""
    columns: dict[str, Any]
    values, second = table.values, table.second
    if table._is_box():
        grids = np.meshgrid(*map(as_array, table.ranges.values()), indexing="ij", copy=False)
        is_position = ~np.ma.getmaskarray(values)
        columns = {name: grid[is_position] for name, grid in zip(table.ranges, grids, strict=True)}
    else:
        lists = table._library_table().columns()
        columns = dict(zip(table.variables, map(hashable, lists), strict=True))
        # The library's rows ascend, even where a range descends.
        descending = tuple(axis for axis, each in enumerate(table.ranges.values()) if each.step < 0)
        values = np.flip(values, descending)
        second = None if second is None else np.flip(second, descending)

    flat = np.ma.compressed(values)
    cells = pd.Categorical.from_codes(flat, pd.Index(OUTCOMES)) if table.of == "outcome" else flat
    columns[unused_name(table.of, table)] = cells
    if second is not None:
        columns[unused_name("second", table)] = np.ma.compressed(second)
    return pd.DataFrame(columns, copy=False)


def as_array(axis: range) -> NDArray[Any]:
    """Make an array of a range. Numbers past 64 bits stay Python's own."""
    if all(number in INT64 for number in (axis.start, axis.stop, axis.stop - axis.start)):
        return axis.start + axis.step * np.arange(len(axis), dtype=np.int64)
    return np.array(axis, dtype=object)


def hashable(column: list[Any]) -> list[Any]:
    """Turn a column's lists into tuples, which pandas can group and sort by."""
    return list(map(tuple, column)) if isinstance(column[0], list) else column


def unused_name(name: str, table: Table) -> str:
    """Name a column of values, which must differ from that of every variable."""
    while name in table.variables:
        name += "_value"
    return name
