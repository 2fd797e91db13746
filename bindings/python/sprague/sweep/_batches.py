"""Groups games so that each task is worth sending."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Iterable, Iterator

from sprague._recipe import Recipe
from sprague.sweep._worker import BATCH_SECONDS, BatchReport

LARGEST_BATCH = 5000
# One quick game says little about the next, so a batch is at most this many times the last.
MOST_GROWTH = 4


class Batcher:
    """Cuts a stream of games into batches, whose size follows the speed of the last."""

    def __init__(self, games: Iterator[Recipe]) -> None:
        self._games = games
        self._size = 1
        self._returned: deque[Recipe] = deque()
        self._alone: deque[Recipe] = deque()

    def next_batch(self) -> list[Recipe]:
        """Take the next batch. It is empty if no game is waiting now."""
        if self._alone:
            return [self._alone.popleft()]
        batch = [self._returned.popleft() for _ in range(min(self._size, len(self._returned)))]
        batch.extend(itertools.islice(self._games, self._size - len(batch)))
        return batch

    def learn_from(self, batch: list[Recipe], report: BatchReport) -> None:
        """Take back the games that a task has left, and choose the size of later batches."""
        done = len(report.rows.standings)
        left = batch[done:]
        if report.met_slow_game:
            self._alone.append(left.pop(0))
        self._returned.extend(left)
        fitting = BATCH_SECONDS * done / report.seconds if report.seconds else LARGEST_BATCH
        self._size = max(1, min(int(fitting), MOST_GROWTH * done, LARGEST_BATCH))

    def send_alone(self, games: Iterable[Recipe]) -> None:
        """Take back some games, each of which is to have a task of its own."""
        self._alone.extend(games)
