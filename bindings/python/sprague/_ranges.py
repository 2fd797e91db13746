"""Python's ranges and values, spelt as the library reads them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, SupportsIndex, TypeAlias

from sprague import _native
from sprague._errors import InputError, Undecided, wrong_type
from sprague._recipe import checked_formula

# A `range`, one value, or a str as the command line spells a range.
RangeLike: TypeAlias = range | int | str | Sequence[int] | Sequence[Sequence[int]]
Count: TypeAlias = range | int | str

NAME_OF_RANGE = re.compile(r"\s*(\w+)\s*=")
# A variable holds at most a list of tuples.
MOST_NESTING = 2
STEPS_NOTE = (
    "a range's step works as where= does, so it saves no work; "
    "for a few positions that are far apart, use solve() or a law"
)


def lists(items: range, lengths: range | int) -> str:
    """Spell the range of every list that has these items and lengths.

    >>> lists(range(6), range(1, 5))
    '[0..5]*1..4'
    """
    return f"[{spell_count('items', items)}]*{spell_count('lengths', lengths)}"


def texts(letters: str, lengths: range | int) -> str:
    """Spell the range of every text that has these letters and lengths.

    >>> texts("RB", 3)
    '"RB"*3'
    """
    return f"{_native.in_quotes(letters)}*{spell_count('lengths', lengths)}"


class Selection(NamedTuple):
    """The positions that a question is about. It can be pickled, to ask the question again."""

    texts: tuple[str, ...]
    parts: str | None
    conditions: tuple[str, ...]
    # The library's ranges have no steps. A condition leaves out the values between them.
    steps: tuple[tuple[str, int], ...]

    def ranges(self, game: _native.Game, unordered: bool) -> _native.Ranges:
        """Read the selection as a table's ranges."""
        if unordered and self.parts is None:
            raise InputError("unordered=True is about sums, so it needs parts=")
        condition = " and ".join(f"({each})" for each in self.conditions)
        if len(self.conditions) == 1:
            condition = self.conditions[0]
        return _native.Ranges(
            game, self.texts, self.parts, bool(unordered), condition if self.conditions else None
        )

    def scope(self, unknowns: Sequence[str]) -> _native.Scope:
        """Read the selection as the scope of a law or a claim."""
        return _native.Scope(self.texts, unknowns, self.parts, self.conditions)

    @contextmanager
    def explaining_steps(self) -> Iterator[None]:
        """Add a note to an error about a condition, which the user may not have written."""
        try:
            yield
        except (InputError, Undecided) as error:
            if self.steps and "where=" in str(error):
                error.args = (f"{error}\n= note: {STEPS_NOTE}",)
            raise


def select(
    game: _native.Game,
    unnamed: Sequence[RangeLike],
    named: Mapping[str, RangeLike],
    parts: Count | None,
    where: str | None,
) -> Selection:
    """Gather the arguments that say which positions a question is about."""
    spelt = [*map(spell, unnamed), *(f"{name}={spell(each)}" for name, each in named.items())]
    conditions = [] if where is None else [checked_formula("where", where)]
    steps = []
    for name, each in {**names_of_unnamed(game, unnamed, named), **named}.items():
        if isinstance(each, range) and each.step != 1:
            steps.append((name, each.step))
            if abs(each.step) > 1:
                conditions.append(f"{name} % {abs(each.step)} == {each.start % abs(each.step)}")
    if steps and parts is not None:
        raise InputError("with parts=, a range has no step; leave values out with where=")
    counts = None if parts is None else spell_count("parts", parts)
    return Selection(tuple(spelt), counts, tuple(conditions), tuple(steps))


def names_of_unnamed(
    game: _native.Game, unnamed: Sequence[RangeLike], named: Iterable[str]
) -> dict[str, RangeLike]:
    """Pair the ranges that have no names with variables, as the library does."""
    taken, nameless = set(named), []
    for each in unnamed:
        if isinstance(each, str) and (own := NAME_OF_RANGE.match(each)):
            taken.add(own[1])
        else:
            nameless.append(each)
    free = [(name, has_default) for name, has_default in game.variables() if name not in taken]
    required = [name for name, has_default in free if not has_default]
    names = required if len(nameless) <= len(required) else [name for name, _ in free]
    return dict(zip(names, nameless, strict=False))


def spell(value: RangeLike) -> str:
    """Spell a range or one value."""
    if isinstance(value, str):
        return value
    if isinstance(value, range):
        if not value:
            raise InputError("a range is empty")
        first, last = sorted([value[0], value[-1]])
        return f"{_native.decimal(first)}..{_native.decimal(last)}"
    return spell_value(value)


def spell_value(value: object, depth: int = 0) -> str:
    """Spell a number, a list of numbers, or a list of tuples."""
    if isinstance(value, list | tuple) and depth < MOST_NESTING:
        items = ",".join(spell_value(item, depth + 1) for item in value)
        return f"({items})" if depth else f"[{items}]"
    if isinstance(value, Iterable) or not isinstance(value, SupportsIndex):
        raise wrong_type("a range, an int, a list or a str", value)
    return _native.decimal(value)


def spell_count(keyword: str, count: Count) -> str:
    """Spell a number, or a range of them that has no step."""
    if isinstance(count, range) and count.step != 1:
        raise InputError(f"the range of {keyword} must have a step of 1")
    return spell(count)


def length(values: Collection[object]) -> int:
    """Count some values. `len` fails for a range that is longer than a machine's word."""
    if isinstance(values, range) and values:
        return (values[-1] - values[0]) // values.step + 1
    return len(values)
