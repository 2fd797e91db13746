"""A sweep: which games are still to do, and the loop that keeps the workers busy."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from sprague import _native
from sprague._errors import InputError, wrong_type
from sprague._game import Game
from sprague._limits import (
    LAW_SECONDS,
    Listener,
    Progress,
    read_count,
    read_seconds,
    read_size,
    reporting,
)
from sprague._recipe import Recipe, recipe_of
from sprague._terms import Quantity
from sprague.sweep._batches import Batcher
from sprague.sweep._families import Member
from sprague.sweep._file import ResultsFile, appending_to
from sprague.sweep._pools import DaskPool, LocalPool, Pool
from sprague.sweep._result import Sweep, sweep_of
from sprague.sweep._rows import UNREAD_RULES, Key, Rows, Settings, failed_row, key_of

if TYPE_CHECKING:
    from concurrent.futures import Future

    from distributed import Client

    from sprague.sweep._worker import BatchReport

# Each thread has one task running and one waiting, so it never waits for the driver.
TASKS_A_THREAD = 2
REPORT_SECONDS = 0.1
MOST_WORKERS = 1024


def sweep(
    games: Iterable[Member],
    path: str | os.PathLike[str],
    client: Client | None = None,
    time_limit: float | None = LAW_SECONDS,
    *,
    of: Quantity | None = None,
    misere: bool = False,
    memory_limit: int | str | None = None,
    retry: bool = False,
    workers: int | None = None,
    progress: bool | Listener = False,
) -> Sweep:
    """Find the law of each game, and append a line of JSON for it to a file.

    A game that the file has already is passed over, so a sweep that was stopped or killed goes on
    where it was. A game that fails or reaches a limit has a row that says so. A later sweep with a
    larger limit tries just those again, and replaces their rows. A retry that gets less far than
    the row that is there is dropped.

    Args:
        games: Each is a `Game`, whatever makes one, or a pair of that and a dict of params. See
            `octal_codes`, `subtraction_sets` and `grid`. They are read only as they are needed.
        path: The file of results, which is made if need be.
        client: A Dask `Client`, whose cluster does the work. Without one this machine does.
        time_limit: The seconds that each game may take.
        of: Looks for the law of "grundy" or of "outcome" alone.
        misere: In every game, the player with no move wins.
        memory_limit: The memory that each game may take. The default is its thread's share of
            half of the machine's, or of the worker's.
        retry: Tries again every game that has failed or reached a limit, whatever the limits.
        workers: With no client, how many games run at once. The default is one for each core.
        progress: True shows the count of games on standard error. A function gets a `Progress`.

    Raises:
        InputError: If the file holds anything but a sweep's rows, or another sweep is writing it.
            It is then left as it was.
    """
    if isinstance(games, str | bytes | Mapping) or not isinstance(games, Iterable):
        raise wrong_type("a list of games", games)
    if of is not None and of not in get_args(Quantity):
        raise InputError("of is one of 'grundy', 'outcome', 'score'")
    settings = Settings(of, read_seconds("time_limit", time_limit), read_size(memory_limit))
    path = Path(path).absolute()
    with (
        closing(pool_of(settings, client, workers)) as pool,
        appending_to(path) as results,
        reporting(progress) as listener,
    ):
        total = len(games) if isinstance(games, Sized) else None
        driver = Driver(pool, results, settings, listener, total)
        driver.run(driver.games_to_do(games, bool(misere), bool(retry)))
    return sweep_of(path, results.standings.values(), driver.computed)


def pool_of(settings: Settings, client: Client | None, workers: int | None) -> Pool:
    """Choose where the tasks run."""
    if client is None:
        threads = _native.cores() if workers is None else workers
        return LocalPool(settings, read_count("workers", threads, least=1, most=MOST_WORKERS))
    if workers is not None:
        raise InputError("workers= is for this machine, and a client's cluster has its own")
    if not hasattr(client, "get_executor"):
        raise wrong_type("a Dask Client", client)
    if client.asynchronous:
        raise InputError("a sweep waits for its results, so its client must not be asynchronous")
    return DaskPool(settings, client)


class Driver:
    """One run of a sweep."""

    def __init__(
        self,
        pool: Pool,
        results: ResultsFile,
        settings: Settings,
        listener: Listener | None,
        total: int | None,
    ) -> None:
        self._pool = pool
        self._results = results
        self._settings = settings
        self._listener = listener
        self._total = total
        self._next_report = 0.0
        # This counts every game that is dealt with, whether or not it has got a new row.
        self._done = 0
        self.computed = 0

    def games_to_do(self, games: Iterable[Member], misere: bool, retry: bool) -> Iterator[Recipe]:
        """Go through the games that need a row, each once."""
        started: set[Key] = set()
        last_game = None
        for member in games:
            game, params = (
                member if isinstance(member, tuple) and len(member) == 2 else (member, {})
            )
            if not isinstance(game, str | os.PathLike | Game):
                raise wrong_type("a game, or a pair of a game and its params", member)
            # A grid names the same file for each of its games, and that is read once.
            if game is not last_game:
                last_game, (source, flaw) = game, source_of(game)
            recipe = source.with_settings(params, misere) if params or misere else source
            key = key_of(recipe, self._settings.of)
            if key in started or not self._needs_row(key, retry):
                self._done += 1
                self._report()
                continue
            started.add(key)
            if flaw is None:
                yield recipe
            else:
                self._record([recipe], failed_row(recipe, flaw, self._settings))

    def _needs_row(self, key: Key, retry: bool) -> bool:
        standing = self._results.standings.get(key)
        if standing is None:
            return True
        return standing.is_unfinished and (retry or standing.may_improve(self._settings))

    def run(self, games: Iterator[Recipe]) -> None:
        """Keep a bounded number of batches in flight, and record each as it ends."""
        from concurrent.futures import FIRST_COMPLETED, wait

        batcher = Batcher(games)
        in_flight: dict[Future[BatchReport], list[Recipe]] = {}
        while True:
            room = TASKS_A_THREAD * self._pool.threads()
            while len(in_flight) < room and (batch := batcher.next_batch()):
                in_flight[self._pool.submit(batch)] = batch
            if not in_flight:
                break
            ended, _ = wait(in_flight, timeout=REPORT_SECONDS, return_when=FIRST_COMPLETED)
            for task in ended:
                self._collect(task, in_flight.pop(task), batcher)
            self._report()
        self._report(is_last=True)

    def _collect(self, task: Future[BatchReport], batch: list[Recipe], batcher: Batcher) -> None:
        if task.cancelled():
            raise ConnectionError("the cluster has dropped a task; run the sweep again to go on")
        error = task.exception()
        if error is None:
            self._record(batch, task.result().rows)
            batcher.learn_from(batch, task.result())
        elif not self._pool.is_lost_worker(error):
            # This is no game's fault, as when a worker lacks sprague, so every row would say it.
            raise error
        elif len(batch) > 1:
            batcher.send_alone(batch)
        else:
            reason = "each worker that ran this game has died"
            self._record(batch, failed_row(batch[0], reason, self._settings))

    def _record(self, games: list[Recipe], rows: Rows) -> None:
        keys = (key_of(game, self._settings.of) for game in games)
        self.computed += self._results.append(keys, rows)
        self._done += len(rows.lines)

    def _report(self, is_last: bool = False) -> None:
        if self._listener is not None and (is_last or time.monotonic() >= self._next_report):
            self._next_report = time.monotonic() + REPORT_SECONDS
            self._listener(Progress(self._done, self._total, "games"))


def source_of(game: str | os.PathLike[str] | Game) -> tuple[Recipe, str | None]:
    """Give a game's recipe. Only the driver can read a file, so it also says if that has failed."""
    if isinstance(game, Game):
        return game._recipe(), None
    try:
        return recipe_of(game)[0], None
    except InputError as error:
        return Recipe(os.fsdecode(game), "rules", UNREAD_RULES), str(error)
