"""The coin row (Luogu P2964, USACO November 2009, "A Coin Game").

Players take coins from the front of a row: first 1 or 2, afterwards from 1 to twice the number just
taken. Each collects as much as possible.

A row may have up to 100,000 coins, each within ±10**12. Time is quadratic in their number, and the
time limit is 60 s.

>>> score([1, 3, 1, 7, 2])
Score(first=9, second=5)
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sprague import _native
from sprague._limits import SOLVE_SECONDS, Limits, spending
from sprague._terms import Score

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["best_play", "score"]


def score(coins: Iterable[int], **limits: Unpack[Limits]) -> Score:
    """Give both players' totals under best play."""
    with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
        return _native.coin_row_score(coins, budget)


def best_play(coins: Iterable[int], **limits: Unpack[Limits]) -> tuple[Score, list[int]]:
    """Give the totals, and how many coins each turn takes: the fewest, where there is a tie."""
    with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
        return _native.coin_row_best_play(coins, budget)
