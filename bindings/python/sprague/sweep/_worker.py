"""One task: the laws of a batch of games."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

from sprague import _native
from sprague._recipe import Recipe
from sprague.sweep._rows import Rows, Settings, rows_of

# A batch is meant to take this long: enough to hide the cost of a task, and little to lose.
BATCH_SECONDS = 0.25


class Abandoned(Exception):
    """Nobody waits for this task any more."""


class BatchReport(NamedTuple):
    """The rows of the first games of a batch. The others are for the driver to send again."""

    rows: Rows
    seconds: float
    # Whether the next game has proved too slow to share a batch.
    met_slow_game: bool


def run_batch(
    batch: list[Recipe], settings: Settings, is_abandoned: Callable[[], bool]
) -> BatchReport:
    """Find the laws of as many games as can be done soon, so that no row waits for a slow game."""

    def stop_if_abandoned(*_: object) -> None:
        if is_abandoned():
            raise Abandoned

    started = time.perf_counter()
    budget = _native.Budget(settings.time_limit, settings.memory_limit, 1, stop_if_abandoned)
    answers, met_slow_game = _native.find_laws(batch, settings.of, BATCH_SECONDS, budget)
    rows = rows_of(batch, answers, settings)
    return BatchReport(rows, time.perf_counter() - started, met_slow_game)
