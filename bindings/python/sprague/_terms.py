"""The plain values that questions and results are made of."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

Outcome: TypeAlias = Literal["win", "loss", "draw"]
Evidence: TypeAlias = Literal["computed", "proved", "conjectured"]
Quantity: TypeAlias = Literal["grundy", "outcome", "score", "genus"]
Language: TypeAlias = Literal["cpp", "python", "rust"]
Stop: TypeAlias = Literal["time_limit", "memory_limit", "out_of_reach"]

# One part of a position. Its type depends on the game: an int, a list, a str, or a tuple of those.
Part: TypeAlias = Any


class Score(NamedTuple):
    """What the player to move collects under best play, and what the other does."""

    first: int
    second: int


# The most that is known of a position. A str is an outcome, or a genus such as "4^146".
Value: TypeAlias = int | str | Score
