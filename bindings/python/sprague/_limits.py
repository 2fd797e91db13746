"""The limits of a call, and reports of its progress."""

from __future__ import annotations

import math
import operator
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import NamedTuple, SupportsIndex, TypeAlias, TypedDict

from sprague import _native
from sprague._errors import InputError, wrong_type

# These are the command line's defaults.
SOLVE_SECONDS = 60
LAW_SECONDS = 10

LARGEST_COUNT = 2**63 - 1
# Work that is quicker than this shows no progress.
PROGRESS_DELAY = 0.5


class Progress(NamedTuple):
    """How far a long call has got: `done` of `total`, where that is known, counted in `unit`."""

    done: int
    total: int | None
    unit: str

    def __str__(self) -> str:
        if self.total is None:
            return f"{self.done:,} {self.unit}"
        return f"{self.done:,} of {self.total:,} {self.unit}"


Listener: TypeAlias = Callable[[Progress], object]


class Limits(TypedDict, total=False):
    """The keywords of every call that may run long.

    Attributes:
        time_limit: Seconds, or None for no limit. The default depends on the call.
        memory_limit: Bytes, or a size such as "4G". The default is half of the machine's memory.
        threads: The most threads to work on. The default is all the cores.
        progress: True shows progress on standard error. A function is called with a `Progress`,
            up to ten times a second, and an exception that it raises stops the work.
    """

    time_limit: float | None
    memory_limit: int | str | None
    threads: int | None
    progress: bool | Listener


@contextmanager
def spending(
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: bool | Listener = False,
) -> Iterator[_native.Budget]:
    """Check the limits of one call, and show its progress until it ends."""
    seconds, size = read_seconds("time_limit", time_limit), read_size(memory_limit)
    most_threads = None if threads is None else read_count("threads", threads, least=1)
    with reporting(progress) as listener:
        report = None if listener is None else lambda *facts: listener(Progress(*facts))
        yield _native.Budget(seconds, size, most_threads, report)


@contextmanager
def reporting(progress: bool | Listener) -> Iterator[Listener | None]:
    """Give the function that the keyword `progress` asks for, if it asks for one."""
    if callable(progress):
        yield progress
    elif progress:
        line = ProgressLine()
        try:
            yield line.show
        finally:
            line.clear()
    else:
        yield None


class ProgressLine:
    """One line on standard error that each report replaces, in a terminal or a notebook."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._width = 0

    def show(self, progress: Progress) -> None:
        """Replace the line."""
        elapsed = time.monotonic() - self._started
        if elapsed >= PROGRESS_DELAY:
            text = f"{progress}, {elapsed:.0f} s"
            self._width = max(self._width, len(text))
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Make way for the answer."""
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)


def read_seconds(keyword: str, value: object) -> float | None:
    """Check a time. None and infinity both mean that there is no limit."""
    if value is None:
        return None
    if not isinstance(value, Real):
        raise wrong_type(f"a number of seconds for {keyword}", value)
    seconds = float(value)
    if math.isnan(seconds) or seconds <= 0:
        raise InputError(f"{keyword} must be above zero, or None for no limit")
    return None if math.isinf(seconds) else seconds


def read_size(value: object) -> int | None:
    """Check a memory limit, and give it in bytes."""
    if value is None:
        return None
    if isinstance(value, str | float):
        return _native.read_size(str(value))
    return read_count("memory_limit", value, least=1)


def read_count(keyword: str, value: object, least: int = 0, most: int = LARGEST_COUNT) -> int:
    """Check a keyword that takes a whole number."""
    if not isinstance(value, SupportsIndex):
        raise wrong_type(f"an int for {keyword}", value)
    count = operator.index(value)
    if count < least:
        raise InputError(f"{keyword} must be at least {least}")
    if count > most:
        raise InputError(f"{keyword} must be at most {most}")
    return count
