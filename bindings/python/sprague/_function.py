"""A game whose moves come from a Python function."""

from __future__ import annotations

import copy
import itertools
import math
import operator
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sprague import _native
from sprague._display import abbreviated, call_repr
from sprague._errors import InputError, Undecided, wrong_type
from sprague._ranges import length
from sprague._solution import Solution, solution_of
from sprague._table import Table, shaped
from sprague._terms import Outcome, Part, Quantity

# What a position takes beside its own size: a number, an entry in a dict, and a place in a list.
BYTES_A_POSITION = 150
# A function that yields more moves than this from one position has surely no end.
MOST_MOVES = 10**7
GAIN_RANGE = range(-(2**63), 2**63)


@dataclass(frozen=True, init=False, repr=False)
class Parts:
    """A move of `Game.from_function` that leaves any number of independent parts.

    `Parts(3, 4)` leaves two parts, and `Parts()` leaves nothing. In a scoring game the mover
    collects `gain`.
    """

    parts: tuple[Part, ...]
    gain: int

    def __init__(self, *parts: Part, gain: int = 0) -> None:
        if operator.index(gain) not in GAIN_RANGE:
            raise InputError("a gain must fit in 64 bits")
        object.__setattr__(self, "parts", parts)
        object.__setattr__(self, "gain", operator.index(gain))

    def __repr__(self) -> str:
        return call_repr("Parts", *self.parts, gain=self.gain or None)


class FunctionRules(NamedTuple):
    """The functions that state a game, and its convention: "normal", "misere" or "scoring"."""

    moves: Callable[[Part], Iterable[Part | Parts]]
    ending: Callable[[Part], Outcome | None] | None
    play: str

    @property
    def name(self) -> str:
        """What to call the game."""
        return getattr(self.moves, "__name__", "a function")

    def solve(
        self, parts: Sequence[Part], of: Quantity | None, move_limit: int, budget: _native.Budget
    ) -> Solution:
        """Solve a sum."""
        if not parts:
            raise InputError("a position is needed")
        function, numbers = self._start(parts, budget)
        return solution_of(function.solve(numbers, of, move_limit, budget))

    def table(
        self,
        unnamed: Sequence[object],
        named: Mapping[str, object],
        of: Quantity | None,
        budget: _native.Budget,
    ) -> Table:
        """Tabulate the positions that are a number from one range, or a tuple from several."""
        ranges = named_ranges(unnamed, named)
        shape = list(map(length, ranges.values()))
        if math.prod(shape) * BYTES_A_POSITION > budget.memory_limit:
            raise Undecided("the table's positions would pass the memory limit", "memory_limit")
        axes = list(ranges.values())
        positions = axes[0] if len(axes) == 1 else itertools.product(*axes)
        function, numbers = self._start(positions, budget)
        quantity, arrays = function.values(numbers, of, budget)
        values, second = shaped(arrays, shape)
        return Table(
            values=values,
            second=second,
            of=quantity,
            variables=list(ranges),
            ranges=ranges,
            evidence="computed",
            method="a search",
            _title=self.name,
            _is_of_numbers=True,
            _library=None,
        )

    def _start(
        self, positions: Iterable[Part], budget: _native.Budget
    ) -> tuple[_native.Function, list[int]]:
        numbering = Numbering(self, budget.memory_limit)
        function = _native.Function(numbering, self.play, self.ending is not None)
        return function, list(map(numbering.number, positions))


def named_ranges(unnamed: Sequence[object], named: Mapping[str, object]) -> dict[str, range]:
    """Check the ranges of a function's table. Those without names are n, or x1, x2 and so on."""
    names = ["n"] if len(unnamed) == 1 else [f"x{place + 1}" for place in range(len(unnamed))]
    ranges = {}
    for name, axis in [*zip(names, unnamed, strict=True), *named.items()]:
        if not isinstance(axis, range):
            raise wrong_type("a range", axis)
        if not axis:
            raise InputError("a range is empty")
        if name in ranges:
            raise InputError(f"`{name}` is given twice")
        ranges[name] = axis
    if not ranges:
        raise InputError("a table needs a range")
    return ranges


class Numbering:
    """Gives each position a number, for one question. The library sees only the numbers."""

    def __init__(self, rules: FunctionRules, memory_limit: int) -> None:
        self._rules = rules
        self._positions: list[Part] = []
        self._numbers: dict[Hashable, int] = {}
        # The numbers of the positions that hold lists, which a function may change in place.
        self._mutable: set[int] = set()
        self._bytes_left = memory_limit

    def number(self, position: Part) -> int:
        """Give a position's number, which is new if the position is."""
        try:
            key, number = position, self._numbers.get(position)
        except TypeError:
            key = frozen(position)
            number = self._numbers.get(key)
        if number is not None:
            return number

        self._bytes_left -= sys.getsizeof(key) + BYTES_A_POSITION
        if self._bytes_left < 0:
            count = len(self._positions)
            message = f"the memory limit was reached after {count} positions; raise memory_limit"
            raise Undecided(message, "memory_limit")
        number = self._numbers[key] = len(self._positions)
        if key is not position:
            self._mutable.add(number)
            position = copy.deepcopy(position)
        self._positions.append(position)
        return number

    def position(self, number: int) -> Part:
        """Give a position that its receiver is free to change."""
        position = self._positions[number]
        return copy.deepcopy(position) if number in self._mutable else position

    def label(self, number: int) -> str:
        """Write a position for a report."""
        return abbreviated(self._positions[number])

    def moves(self, number: int) -> list[int | tuple[int, list[int]]]:
        """List the moves from a position, each as a number or as a gain with its parts' numbers."""
        options = self._rules.moves(self.position(number))
        if isinstance(options, str | dict) or not hasattr(options, "__iter__"):
            raise wrong_type(f"a list of the moves from {self.label(number)}", options)
        moves: list[int | tuple[int, list[int]]] = []
        for option in itertools.islice(options, MOST_MOVES + 1):
            if not isinstance(option, Parts):
                moves.append(self.number(option))
            elif option.gain and self._rules.play != "scoring":
                raise InputError("a move has a gain, so the game needs scoring=True")
            else:
                moves.append((option.gain, list(map(self.number, option.parts))))
        if len(moves) > MOST_MOVES:
            raise Undecided(f"there are more than 10**7 moves from {self.label(number)}")
        return moves

    def ending(self, number: int) -> Outcome | None:
        """Give the result for the player to move, if the game is over at a position."""
        result = self._rules.ending(self.position(number)) if self._rules.ending else None
        if result is not None and not isinstance(result, str):
            raise wrong_type("'win', 'loss', 'draw' or None for an ending", result)
        return result


def frozen(position: Part) -> Hashable:
    """Make the key of a position that holds lists or sets. A list equals the tuple of its items."""
    if isinstance(position, list | tuple):
        return tuple(map(frozen, position))
    if isinstance(position, set):
        return frozenset(position)
    if not isinstance(position, Hashable):
        raise wrong_type("a position made of lists, sets and hashable values", position)
    return position
