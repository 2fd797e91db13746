"""The start of a table, as a notebook shows it."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

import numpy as np

from sprague._display import abbreviated
from sprague._table import OUTCOMES, Table

QUANTITIES = {
    "grundy": "Grundy values",
    "outcome": "Outcomes",
    "score": "Totals",
    "genus": "Genera",
}
ROWS_SHOWN = 20
COLUMNS_SHOWN = 20
# One range is wrapped at this many values, so that a heap is easy to find.
WRAP = 10
# This shows on a light page and on a dark one.
LOSS_STYLE = ' style="background: rgba(220, 60, 60, 0.3); font-weight: bold"'


def html_of(table: Table) -> str:
    """Show one or two ranges of numbers as a grid, and any other table as a list."""
    if table._is_of_numbers and table.values.ndim == 1:
        rows, is_whole = wrapped_rows(table), table.values.size <= ROWS_SHOWN * WRAP
    elif table._is_of_numbers and table.values.ndim == 2:
        height, width = table.values.shape
        rows, is_whole = grid_rows(table), height <= ROWS_SHOWN and width <= COLUMNS_SHOWN
    else:
        rows, is_whole = listed_rows(table), np.ma.count(table.values) <= ROWS_SHOWN
    caption = f"{QUANTITIES[table.of]} of {table._title} ({table.evidence})"
    if not is_whole:
        caption += f": the start of {np.ma.count(table.values):,} positions"
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p>'
        f"<table>{body}</table></div>"
    )


def wrapped_rows(table: Table) -> list[str]:
    """Lay out one range, with the first heap of each row beside it."""
    [(name, axis)] = table.ranges.items()
    rows = [headings([name, *(f"{offset * axis.step:+}" for offset in range(WRAP)[: len(axis)])])]
    for start in range(0, min(len(axis), ROWS_SHOWN * WRAP), WRAP):
        values = table.values[start : start + WRAP].tolist()
        rows.append(headings([abbreviated(axis[start])]) + cells(table, values))
    return rows


def grid_rows(table: Table) -> list[str]:
    """Lay out two ranges as the array has them, with the first going down."""
    (down, row_axis), (across, column_axis) = table.ranges.items()
    rows = [headings([f"{down} \\ {across}", *map(abbreviated, column_axis[:COLUMNS_SHOWN])])]
    corner = table.values[:ROWS_SHOWN, :COLUMNS_SHOWN].tolist()
    for number, values in zip(row_axis, corner, strict=False):
        rows.append(headings([abbreviated(number)]) + cells(table, values))
    return rows


def listed_rows(table: Table) -> list[str]:
    """Lay out a row for each position."""
    rows = [headings([", ".join(table.variables), table.of])]
    for position, value in table.rows(ROWS_SHOWN):
        text = value if isinstance(value, str) else abbreviated(value)
        rows.append(headings([abbreviated(position)]) + cell(text, value in (0, "loss")))
    return rows


def headings(texts: Iterable[str]) -> str:
    """Make heading cells."""
    return "".join(f"<th>{escape(text)}</th>" for text in texts)


def cells(table: Table, values: list[int | None]) -> str:
    """Make cells from items of the array. An outcome is its initial, and a masked item is blank."""
    row = ""
    for value in values:
        if value is None:
            row += cell("", is_loss=False)
        elif table.of == "outcome":
            row += cell(OUTCOMES[value][0].upper(), is_loss=value == 0)
        else:
            row += cell(str(value), is_loss=value == 0 and table.of == "grundy")
    return row


def cell(text: str, is_loss: bool) -> str:
    """Make one cell."""
    return f"<td{LOSS_STYLE if is_loss else ''}>{escape(text)}</td>"
