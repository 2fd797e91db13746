"""Where tasks run: this machine's threads, or a Dask cluster."""

from __future__ import annotations

import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Protocol

from sprague import _native
from sprague._recipe import Recipe
from sprague.sweep._rows import Settings
from sprague.sweep._worker import BatchReport, run_batch

if TYPE_CHECKING:
    from distributed import Client

# A cluster may grow, shrink or go away, so its size is asked for again after this long.
CENSUS_SECONDS = 2


class Pool(Protocol):
    """Something that runs batches."""

    def threads(self) -> int:
        """Say how many tasks can run at once."""

    def submit(self, batch: list[Recipe]) -> Future[BatchReport]:
        """Start a task."""

    def is_lost_worker(self, error: BaseException) -> bool:
        """Say whether a task has failed because the workers that ran it have died."""

    def close(self) -> None:
        """Stop the tasks that are left."""


class LocalPool:
    """Threads of this process. The library does not hold the interpreter's lock as it works."""

    def __init__(self, settings: Settings, threads: int) -> None:
        share = _native.default_memory_limit() // threads
        self._settings = settings._replace(memory_limit=settings.memory_limit or share)
        self._threads = threads
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix="sprague-sweep")
        self._is_closed = threading.Event()

    def threads(self) -> int:
        """Say how many tasks can run at once."""
        return self._threads

    def submit(self, batch: list[Recipe]) -> Future[BatchReport]:
        """Start a task."""
        return self._executor.submit(run_batch, batch, self._settings, self._is_closed.is_set)

    def is_lost_worker(self, error: BaseException) -> bool:
        """Say no, since a thread does not die alone."""
        return False

    def close(self) -> None:
        """Stop the tasks that are left, and wait for that."""
        self._is_closed.set()
        self._executor.shutdown(cancel_futures=True)


class DaskPool:
    """The workers of a Dask cluster. They need sprague, but none of the driver's files."""

    def __init__(self, settings: Settings, client: Client) -> None:
        self._settings = settings
        self._client = client
        # A result depends on the clock, so equal tasks must not be taken for one.
        self._executor = client.get_executor(pure=False)
        self._threads = 0
        self._counted = -math.inf

    def threads(self) -> int:
        """Say how many tasks can run at once. A cluster with no workers needs a task to grow."""
        if time.monotonic() - self._counted >= CENSUS_SECONDS:
            self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return max(self._threads, 1)

    def submit(self, batch: list[Recipe]) -> Future[BatchReport]:
        """Start a task."""
        future: Future[BatchReport] = self._executor.submit(Task(batch, self._settings))
        return future

    def is_lost_worker(self, error: BaseException) -> bool:
        """Say whether Dask has given up on a task, after it has outlived several workers."""
        from distributed import KilledWorker

        return isinstance(error, KilledWorker)

    def close(self) -> None:
        """Cancel the tasks that are left. The client stays open."""
        if self._client.status == "running":
            self._executor.shutdown(wait=False)


class Task:
    """A batch on its way to a worker. As arguments, Dask would search each game for other tasks."""

    __name__ = "sprague-sweep"

    def __init__(self, batch: list[Recipe], settings: Settings) -> None:
        self._batch = batch
        self._settings = settings

    def __call__(self) -> BatchReport:
        """Run the batch on a worker of Dask's."""
        from distributed import get_worker

        worker = get_worker()
        key = worker.get_current_task()

        def is_abandoned() -> bool:
            # Dask only marks a task whose driver has gone, and lets it run on.
            task = worker.state.tasks.get(key)
            return task is None or task.state == "cancelled"

        # As on one machine, the games together get half of the memory.
        half = (worker.memory_manager.memory_limit or 0) // 2 or _native.default_memory_limit()
        limit = self._settings.memory_limit or half // worker.state.nthreads
        return run_batch(self._batch, self._settings._replace(memory_limit=limit), is_abandoned)
