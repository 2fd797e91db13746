"""What a sweep returns."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sprague._errors import require_extra
from sprague.sweep._file import current_lines, open_file, read_lines
from sprague.sweep._rows import NO_LAW, Key, Row, Standing, replace_row

if TYPE_CHECKING:
    from pandas import DataFrame

# These would turn into floats wherever a game has none.
WHOLE_COLUMNS = ["preperiod", "period", "saltus"]


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """A file of results. Going through it gives each row as a dict, in the order of the file.

    Attributes:
        path: The file.
        computed: How many rows this sweep has written.
        statuses: How many rows of the file are "proved", "conjectured", "none" and "error".
        unfinished: How many have failed or were stopped by a limit, and so can be tried again.
    """

    path: Path
    computed: int
    statuses: dict[str, int]
    unfinished: int

    def to_pandas(self) -> DataFrame:
        """Make a frame with a row for each game, and a column for each field and each param.

        A param's column is named like "params.m".
        """
        require_extra("pandas")
        import pandas as pd

        rows = list(self)
        frame = pd.DataFrame(rows, columns=None if rows else ["game", *NO_LAW])
        for name in WHOLE_COLUMNS:
            frame[name] = pd.array([row.get(name) for row in rows], dtype="Int64")
        params = pd.DataFrame([row.get("params") or {} for row in rows])
        return frame.drop(columns="params", errors="ignore").join(params.add_prefix("params."))

    def __iter__(self) -> Iterator[Row]:
        with open_file(self.path, "rb") as file:
            for line in current_lines(file, self.path):
                yield line.row

    def __len__(self) -> int:
        return sum(self.statuses.values())

    def __str__(self) -> str:
        statuses = ", ".join(f"{count:,} {status}" for status, count in self.statuses.items())
        text = f"{len(self):,} in all, of which {self.computed:,} are new"
        text += f": {statuses}." if statuses else "."
        if self.unfinished:
            text += (
                f" {self.unfinished:,} failed or reached a limit. The reasons are in their rows,"
                " and a larger limit tries them again."
            )
        return f"Games: {text}"


def sweep_of(path: Path, standings: Collection[Standing], computed: int) -> Sweep:
    """Count up the rows of a file."""
    statuses = Counter(standing.status for standing in standings)
    unfinished = sum(standing.is_unfinished for standing in standings)
    return Sweep(
        path=path, computed=computed, statuses=dict(statuses.most_common()), unfinished=unfinished
    )


def read_sweep(path: str | os.PathLike[str]) -> Sweep:
    """Open a sweep's file to read it. The sweep may still be running, or have been killed."""
    path = Path(path).absolute()
    standings: dict[Key, Standing] = {}
    with open_file(path, "rb") as file:
        for line in read_lines(file, path):
            replace_row(standings, line.key, Standing.of(line.row))
    return sweep_of(path, standings.values(), computed=0)
