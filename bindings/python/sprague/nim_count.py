"""Counting lost Nim openings (Luogu P5675, GZOI 2017).

Choose a non-empty subset of the heaps for a game of Nim, and one heap in it from which the first
player must make the opening move. In how many such choices can the first player not win?

Heaps have up to 64 bits. Time is linear in their number, and the counts are exact.

>>> lost_openings([1, 2, 3])
6
"""

from __future__ import annotations

from collections.abc import Iterable

from sprague import _native

__all__ = ["lost_openings", "shares"]


def lost_openings(heaps: Iterable[int]) -> int:
    """Count the choices in which the first player cannot win."""
    factor, exponent = _native.nim_count_lost_openings(heaps)
    return factor << exponent


def shares(heaps: Iterable[int]) -> list[int]:
    """For each heap, count those choices in which it is the one opened."""
    pairs = _native.nim_count_shares(heaps)
    # A share has about a bit for each heap, but few shares differ, so equal ones are made once.
    counts = {(factor, exponent): factor << exponent for factor, exponent in set(pairs)}
    return [counts[pair] for pair in pairs]
