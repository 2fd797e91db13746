"""The threshold subtraction game (CSP-S 2019).

There is one heap. Rule `(a, b)` lets a player take exactly `b` stones when the heap holds at least
`a` and at least `b`. The player with no move loses.

The heap and each `a` may be up to 10**18, and each `b` from 1 to 4096. Time grows with the periods
of the outcomes, and not with the heap. The time limit is 60 s.

>>> outcome(10**18, [(6, 8), (3, 5)])
'loss'
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sprague import _native
from sprague._limits import SOLVE_SECONDS, Limits, spending
from sprague._terms import Outcome

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["outcome", "winning_amounts"]


def outcome(stones: int, rules: Iterable[Iterable[int]], **limits: Unpack[Limits]) -> Outcome:
    """Say whether the first player wins from a heap of `stones`."""
    with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
        return _native.threshold_outcome(stones, rules, budget)


def winning_amounts(
    stones: int, rules: Iterable[Iterable[int]], **limits: Unpack[Limits]
) -> list[int]:
    """List every amount that the first player can take and still win, ascending."""
    with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
        return _native.threshold_winning_amounts(stones, rules, budget)
