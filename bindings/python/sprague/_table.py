"""The values of a game over ranges."""

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sprague import _native
from sprague._display import call_repr
from sprague._errors import InputError, require_extra
from sprague._limits import read_count, spending
from sprague._ranges import Selection
from sprague._recipe import Recipe
from sprague._remake import Remakeable
from sprague._terms import Evidence, Outcome, Part, Quantity, Score, Value

# NumPy takes longer to import than most commands take to run, so it waits until a table is made.
if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from pandas import DataFrame

# The outcome that each code in an array stands for.
OUTCOMES: tuple[Outcome, ...] = ("loss", "win", "draw")
LARGEST_BASE = 36


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Table:
    """The values of a game over ranges of its variables.

    Attributes:
        values: A NumPy array with an axis for each range, in the order of the variables. Grundy
            values are int64. Outcomes are int8, with 0 for a loss, 1 for a win and 2 for a draw.
            Scores are the totals of the player to move, and genera are strs. If some cells are no
            positions, or fail `where`, it is a masked array. Lists and texts go by length and then
            in dictionary order, and all the sums share the last axis.
        second: In a table of scores, the totals of the other player.
        of: What it holds: "grundy", "outcome", "score" or "genus".
        variables: The variables of a position. A param that has a range comes first.
        ranges: The range of each number that has one.
        evidence: "computed", "proved" or "conjectured".
        method: How it was computed, for people. The wording may change.
    """

    values: NDArray[Any]
    second: NDArray[Any] | None
    of: Quantity
    variables: list[str]
    ranges: dict[str, range]
    evidence: Evidence
    method: str
    _title: str
    # Whether the axes are just the `ranges`.
    _is_of_numbers: bool
    # A game from a function has no table in the library.
    _library: Remakeable[_native.Table] | None

    def rows(self, limit: int | None = None) -> list[tuple[Part, Value]]:
        """List every position with its value, or the first `limit`. A sum is a list of parts."""
        limit = None if limit is None else read_count("limit", limit)
        if not self._is_box():
            return self._library_table().rows(limit)
        import numpy as np

        places = np.flatnonzero(~np.ma.getmaskarray(self.values))[:limit]
        offsets = np.unravel_index(places, self.values.shape)
        columns = [
            map(axis.__getitem__, along.tolist())
            for axis, along in zip(self.ranges.values(), offsets, strict=True)
        ]
        positions = columns[0] if len(columns) == 1 else zip(*columns, strict=True)
        values = self.values[offsets].tolist()
        if self.second is not None:
            pairs = zip(values, self.second[offsets].tolist(), strict=True)
            values = list(itertools.starmap(Score, pairs))
        elif self.of == "outcome":
            values = [OUTCOMES[code] for code in values]
        return list(zip(positions, values, strict=True))

    def to_pandas(self) -> DataFrame:
        """Make a frame with a row for each position, and the columns of `to_csv`."""
        require_extra("pandas")
        from sprague._table_frame import frame_of

        return frame_of(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw one range as a scatter plot or two as a heat map, on `ax` or in a new figure."""
        require_extra("matplotlib")
        from sprague._table_plot import draw

        return draw(self, ax)

    def picture(self, format: Literal["png", "svg"] = "png") -> bytes:
        """Give the file that `sprague table --plot` draws, which needs no Matplotlib."""
        with spending() as budget:
            return self._library_table().picture(self._title, format, budget)

    def to_text(self, *, losing: bool = False, wrap: int = 10, base: int = 10) -> str:
        """Lay out the whole table for people, or only its `losing` positions.

        One range has `wrap` values in a row. Positions are written in `base`.
        """
        return self._write("text", losing, wrap, base)

    def to_csv(self, *, losing: bool = False, base: int = 10) -> str:
        """Write a header, and then a line for each position."""
        return self._write("csv", losing, base=base)

    def to_json(self, *, losing: bool = False) -> str:
        """Give the JSON object that `sprague table --json` prints."""
        return self._write("json", losing).rstrip()

    def to_bfile(self, *, losing: bool = False) -> str:
        """Write a b-file for the OEIS: the values, or the sequence of `losing` positions."""
        return self._write("bfile", losing)

    def _write(self, form: str, losing: bool, wrap: int = 1, base: int = 10) -> str:
        wrap, base = read_count("wrap", wrap, least=1), read_count("base", base, 2, LARGEST_BASE)
        with spending() as budget:
            return self._library_table().write(form, bool(losing), wrap, base, budget)

    def _is_box(self) -> bool:
        """Say whether the `ranges` alone give the position at each cell."""
        return self._is_of_numbers and list(self.ranges) == self.variables

    def _library_table(self) -> _native.Table:
        if self._library is None:
            raise InputError("this needs a game from rules; use to_pandas() or plot()")
        return self._library.get()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(self.values.dtype if dtype is None else dtype, copy=bool(copy))

    def __repr__(self) -> str:
        head = call_repr(
            "Table", self._title, of=self.of, shape=self.values.shape, evidence=self.evidence
        )
        return f"{head}\n{self.values}"

    def _repr_html_(self) -> str:
        from sprague._table_html import html_of

        return html_of(self)


class TableQuestion(NamedTuple):
    """All that a table was made from."""

    recipe: Recipe
    selection: Selection
    unordered: bool
    of: Quantity | None
    trust_conjecture: bool
    memory_limit: int | str | None


def table_of(
    table: _native.Table,
    ranges: _native.Ranges,
    question: TableQuestion,
    title: str,
    budget: _native.Budget,
) -> Table:
    """Make a table from the extension's."""
    steps = dict(question.selection.steps)
    whole = {name: range(first, last + 1) for name, first, last in ranges.bounds()}
    cuts = {name: slice(None, None, steps.get(name, 1)) for name in whole}
    arrays = table.arrays(budget)
    if table.quantity() == "genus":
        arrays["values"] = arrays["values"].astype(object)
        has_genus = slice(None) if arrays["mask"] is None else ~arrays["mask"]
        arrays["values"][has_genus] = [genus for _, genus in table.rows(None)]
    values, second = shaped(arrays, table.lengths(), tuple(cuts.values()) if steps else ())
    again = functools.partial(tabulate_again, question._replace(of=table.quantity()))
    return Table(
        values=values,
        second=second,
        of=table.quantity(),
        variables=ranges.variables(),
        ranges={name: whole[name][cuts[name]] for name in whole},
        evidence=table.evidence(),
        method=table.method(),
        _title=title,
        _is_of_numbers=ranges.is_of_numbers(),
        _library=Remakeable(table, again),
    )


def shaped(
    arrays: dict[str, Any], shape: list[int], cuts: tuple[slice, ...] = ()
) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """Give the extension's flat arrays their axes, their steps and their mask."""
    import numpy as np

    def arrange(flat: NDArray[Any]) -> NDArray[Any]:
        return flat.reshape(shape)[cuts].copy() if cuts else flat.reshape(shape)

    mask = None if arrays["mask"] is None else arrange(arrays["mask"])

    def finish(flat: NDArray[Any]) -> NDArray[Any]:
        if mask is None or not mask.any():
            return arrange(flat)
        return np.ma.MaskedArray(arrange(flat), mask, fill_value=-1)

    return finish(arrays["values"]), None if arrays["second"] is None else finish(arrays["second"])


def tabulate_again(question: TableQuestion) -> _native.Table:
    """Compute a table that was pickled."""
    game = question.recipe.build()
    ranges = question.selection.ranges(game, question.unordered)
    with spending(memory_limit=question.memory_limit) as budget:
        return game.table(ranges, question.of, question.trust_conjecture, budget, None)
