"""Split pairs (Luogu P2148, "E&D", SDOI 2009).

Heaps come in pairs. A move discards one heap of a pair and splits the other into two non-empty
heaps. The player with no move loses.

Heaps have up to 64 bits, and none may be empty. Each pair takes constant time.

>>> grundy([(1, 2), (3, 4)])
3
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sprague import _native

__all__ = ["Split", "grundy", "winning_move"]


class Split(NamedTuple):
    """A move: in this `pair`, from 0, `discard` heap 0 or 1, and split the other `into` two."""

    pair: int
    discard: int
    into: tuple[int, int]


def grundy(pairs: Iterable[Iterable[int]]) -> int:
    """Give the Grundy value of a position of any number of pairs."""
    return _native.split_pairs_grundy(pairs)


def winning_move(pairs: Iterable[Iterable[int]]) -> Split | None:
    """Find a winning move, or None if the position is lost."""
    split = _native.split_pairs_winning_move(pairs)
    return None if split is None else Split(*split)
