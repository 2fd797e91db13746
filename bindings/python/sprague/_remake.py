"""Pickling for results that hold something of the library's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# Finding a proof again may take this long, even if the first search had a shorter limit.
LEAST_REMAKE_SECONDS = 60


class Remakeable(Generic[T]):
    """One of the library's results, which is pickled as the question that made it.

    Only the prover can make a theorem, so none is ever read from bytes. The question is asked
    again when the result is first needed. Reading the attributes of a result never needs it.
    """

    def __init__(self, value: T | None, remake: Callable[[], T]) -> None:
        self._value = value
        self._remake = remake

    def get(self) -> T:
        """Give the result, which may take as long as the question first did."""
        if self._value is None:
            self._value = self._remake()
        return self._value

    def __reduce__(self) -> tuple[Any, ...]:
        return Remakeable, (None, self._remake)

    def __deepcopy__(self, memo: object) -> Remakeable[T]:
        return self


def seconds_to_prove_again(time_limit: float | None) -> float | None:
    """Give the time limit for a proof that was once found within `time_limit`."""
    return None if time_limit is None else max(time_limit, LEAST_REMAKE_SECONDS)
