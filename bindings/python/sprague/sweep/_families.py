"""Well-known families of games."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from sprague._errors import InputError, wrong_type
from sprague._game import Game
from sprague._limits import read_count
from sprague._ranges import length

GameLike: TypeAlias = str | os.PathLike[str] | Game
# A game, or a game with values for its params.
Member: TypeAlias = GameLike | tuple[GameLike, Mapping[str, object]]
T_co = TypeVar("T_co", covariant=True)

# No sweep could finish a larger family than this, whose size still fits in any `len`.
MOST_GAMES = 2**60


@dataclass(frozen=True, repr=False)
class Family(Generic[T_co]):
    """Games that are made one at a time, as often as they are gone through."""

    name: str
    size: int
    members: Callable[[], Iterator[T_co]]

    def __iter__(self) -> Iterator[T_co]:
        return self.members()

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"<{self.size:,} games: {self.name}>"


def octal_codes(digits: int) -> Family[str]:
    """Give every octal code with up to this many digits after "0.", without final zeros.

    >>> len(octal_codes(4)), list(octal_codes(2))[6:10]
    (4096, ['0.06', '0.07', '0.1', '0.11'])
    """
    digits = read_count("digits", digits, least=1, most=MOST_GAMES.bit_length() // 3)

    def members() -> Iterator[str]:
        for code in itertools.product("01234567", repeat=digits):
            yield "0." + ("".join(code).rstrip("0") or "0")

    return Family(f"the octal codes of {digits} digits", 8**digits, members)


def subtraction_sets(largest: int) -> Family[str]:
    """Give the subtraction game of every non-empty set of amounts from 1 to `largest`.

    >>> list(subtraction_sets(2))
    ['sub:1', 'sub:2', 'sub:1,2']
    """
    largest = read_count("largest", largest, least=1, most=MOST_GAMES.bit_length() - 1)
    amounts = [str(amount) for amount in range(1, largest + 1)]

    def members() -> Iterator[str]:
        for size in range(1, largest + 1):
            for chosen in itertools.combinations(amounts, size):
                yield "sub:" + ",".join(chosen)

    return Family(f"the subtraction sets within 1..{largest}", 2**largest - 1, members)


def grid(
    game: GameLike, /, **params: Iterable[object]
) -> Family[tuple[GameLike, dict[str, object]]]:
    """Give one game with every combination of some params' values.

    >>> list(grid("bash", m=range(2, 4)))
    [('bash', {'m': 2}), ('bash', {'m': 3})]
    """
    axes: dict[str, Collection[object]] = {}
    for name, values in params.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise wrong_type(f"a range or a list of the values of {name!r}", values)
        axes[name] = values if isinstance(values, range) else list(values)
    size = math.prod(map(length, axes.values()))
    if size > MOST_GAMES:
        raise InputError("a grid has at most 2**60 games")

    def members() -> Iterator[tuple[GameLike, dict[str, object]]]:
        for values in combinations(list(axes.values())):
            yield game, dict(zip(axes, values, strict=True))

    return Family(f"a grid of {', '.join(axes) or 'no params'}", size, members)


def combinations(axes: list[Collection[object]]) -> Iterator[tuple[object, ...]]:
    """Do as `itertools.product` does, but without first copying each range into memory."""
    if not axes:
        yield ()
        return
    for first in axes[0]:
        for others in combinations(axes[1:]):
            yield first, *others
