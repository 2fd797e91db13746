"""What a game is made from, as plain values that can be compared, pickled and sent to a worker."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple, SupportsIndex, TypeAlias

from sprague import _native
from sprague._errors import InputError, wrong_type

ParamValue: TypeAlias = "int | str | tuple[ParamValue, ...]"

# The library reads no param that is longer, or more deeply nested.
MOST_ITEMS = 10**7
MOST_NESTING = 16
PARAM_RANGE = range(-(2**63), 2**63)


class Recipe(NamedTuple):
    """A game's source and its settings. It names no file, so it makes the same game anywhere."""

    # The game as the user gave it.
    name: str
    # This is "name", "code" or "rules". The rules of a file are then in `file_rules`.
    notation: str
    file_rules: str | None = None
    params: tuple[tuple[str, ParamValue], ...] = ()
    misere: bool = False

    def with_settings(self, params: Mapping[str, object] | None, misere: bool) -> Recipe:
        """Add params, which replace any of the same names, and misère play if that is asked for."""
        if params is not None and not isinstance(params, Mapping):
            raise wrong_type("a dict for params", params)
        merged = dict(self.params)
        for name, value in (params or {}).items():
            merged[checked_text(name)] = plain_value(name, value)
        return self._replace(
            params=tuple(sorted(merged.items())), misere=self.misere or bool(misere)
        )

    def build(self, opened: _native.Game | None = None) -> _native.Game:
        """Make the game. Rules that were just `opened` keep their file's name in messages."""
        return _native.Game(self, opened)


def recipe_of(game: str | os.PathLike[str]) -> tuple[Recipe, _native.Game | None]:
    """Read a GAME as the command line does. Only a file is opened now, and its game comes too."""
    if not isinstance(game, str | os.PathLike):
        raise wrong_type("a game's name, code, rules or path", game)
    name = checked_text(game if isinstance(game, str) else os.fsdecode(game))
    notation = _native.notation(name) if isinstance(game, str) else "file"
    if notation != "file":
        return Recipe(name, notation), None
    opened = _native.Game.open(name)
    return Recipe(name, "rules", opened.rules()), opened


def checked_text(text: str) -> str:
    """Refuse a str that is not Unicode, as one from a file's name in an old encoding may be."""
    if not isinstance(text, str):
        raise wrong_type("a str", text)
    try:
        return text.encode().decode()
    except UnicodeError:
        raise InputError(f"{text!a} is not valid Unicode") from None


def checked_formula(keyword: str, formula: str) -> str:
    """Check a keyword that takes a formula. A function will not do, as the prover must read it."""
    if not isinstance(formula, str):
        raise wrong_type(f'a str in the rule language for {keyword}=, such as "n % 4"', formula)
    return checked_text(formula)


def plain_value(name: str, value: object, depth: int = 0) -> ParamValue:
    """Copy a param's value as ints, strs and tuples, whatever kinds of sequence it is made of."""
    if isinstance(value, str):
        return checked_text(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
        return plain_items(name, value, depth)
    if not isinstance(value, SupportsIndex):
        raise wrong_type(f"an int, a str or a list for param {name!r}", value)
    number = operator.index(value)
    if number not in PARAM_RANGE:
        raise InputError(f"param {name!r}: its numbers must fit in 64 bits")
    return number


def plain_items(name: str, items: Iterable[object], depth: int) -> ParamValue:
    """Copy the items of a param. Those of a set are sorted, so that equal sets give equal games."""
    if depth == MOST_NESTING:
        raise InputError(f"param {name!r}: the lists are nested more than {MOST_NESTING} deep")
    copies: list[ParamValue] = []
    for item in sorted(items) if isinstance(items, set | frozenset) else items:
        if len(copies) == MOST_ITEMS:
            raise InputError(f"param {name!r}: a list has at most 10**7 items")
        copies.append(plain_value(name, item, depth + 1))
    return tuple(copies)
