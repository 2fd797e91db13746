"""What a row says, and when its game is tried again.

A row is a JSON object: "game", the fields of `sprague law --json`, and then those of the sweep.
"""

from __future__ import annotations

import functools
import json
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sprague._recipe import ParamValue, Recipe
from sprague._terms import Quantity

Row: TypeAlias = dict[str, Any]
# A game, the text of its question, and its rules if it is a file, which may be edited and is then
# another game. A sweep's file has one row for each of these.
Key: TypeAlias = tuple[str, str, str | None]
# A law's JSON unless the game has failed, and then the row's status, stop, reason and seconds.
Answer: TypeAlias = tuple[str | None, str, str | None, str | None, float]
T = TypeVar("T")

# Every later release must read the rows of this version.
FORMAT_VERSION = 1
# These stand for the rules of a file that is missing or malformed.
UNREAD_RULES = ""

# A game that has failed has every field of a law too, so that no reader need treat it apart.
NO_LAW: Row = {
    "status": "error",
    "of": None,
    "kind": None,
    "preperiod": None,
    "period": None,
    "saltus": None,
    "formula": None,
    "proof": None,
    "checked": 0,
    "words": [],
    "largest": None,
    "rare": None,
    "domain": None,
    "proved_where": None,
}


class Settings(NamedTuple):
    """What is asked about each game, and within which limits."""

    of: Quantity | None
    time_limit: float | None
    memory_limit: int | None


def question_text(params: object, misere: bool, asked: object) -> str:
    """Write the fields that say what is asked about a game."""
    # A million rows have few different questions, so each is kept once.
    return sys.intern(fields_text({"params": params, "misere": misere, "asked": asked}))


def fields_text(fields: Row) -> str:
    """Write some fields as they stand within a row."""
    return json.dumps(fields, separators=(",", ":"))[1:-1]


def key_of_row(row: Row) -> Key:
    """Identify what a row answers."""
    params = dict(sorted((row.get("params") or {}).items()))
    question = question_text(params, bool(row.get("misere")), row.get("asked"))
    rules = row.get("rules")
    # Every game of a grid has the same rules, so they are kept once.
    return row["game"], question, None if rules is None else sys.intern(rules)


def key_of(recipe: Recipe, of: Quantity | None) -> Key:
    """Identify what a game's row will answer."""
    return recipe.name, question_of(recipe.params, recipe.misere, of), recipe.file_rules


@functools.lru_cache(maxsize=1)
def question_of(
    params: tuple[tuple[str, ParamValue], ...], misere: bool, of: Quantity | None
) -> str:
    """Write a question, which is usually that of the last game too."""
    return question_text(dict(params), misere, of)


def replace_row(latest: dict[Key, T], key: Key, facts: T) -> bool:
    """Let a row count in place of any earlier one for its game, and say whether there was one."""
    game, question, rules = key
    had_row = key in latest
    # Once a file has been mended, the row that says that it could not be read is out of date.
    if rules and (game, question, UNREAD_RULES) in latest:
        del latest[game, question, UNREAD_RULES]
        had_row = True
    latest[key] = facts
    return had_row


class Standing(NamedTuple):
    """All that is kept in memory of a row."""

    status: str
    stop: str | None
    time_limit: float | None
    memory_limit: int | None

    @classmethod
    def of(cls, row: Row) -> Standing:
        """Pick it out of a row."""
        return cls(row["status"], row.get("stop"), row.get("time_limit"), row.get("memory_limit"))

    @property
    def is_unfinished(self) -> bool:
        """Whether the game has failed, or was stopped by a limit."""
        return self.stop in ("time_limit", "memory_limit", "error")

    def is_worse_than(self, earlier: Standing) -> bool:
        """Say whether this retry has got less far than an earlier try."""
        if earlier.status == "error":
            return False
        if self.status == "error":
            return True
        is_proved, was_proved = self.status == "proved", earlier.status == "proved"
        if is_proved != was_proved:
            return was_proved
        # Losing a conjecture may mean refuting it, so only a smaller limit makes a retry worse.
        return self.may_improve(earlier)

    def may_improve(self, settings: Settings | Standing) -> bool:
        """Say whether a limit that may have stopped the game is larger in other settings."""
        has_more_time = self.time_limit is not None and (
            settings.time_limit is None or settings.time_limit > self.time_limit
        )
        # The default depends on the worker, so only a limit that is given can be compared.
        has_more_memory = settings.memory_limit is not None and (
            self.memory_limit is None or settings.memory_limit > self.memory_limit
        )
        if self.stop == "time_limit":
            return has_more_time
        if self.stop == "memory_limit":
            return has_more_memory
        return self.stop == "error" and (has_more_time or has_more_memory)


class Rows(NamedTuple):
    """Some games' rows. Workers make these, so that the driver has little to do."""

    lines: list[str]
    standings: list[Standing]


def rows_of(recipes: Iterable[Recipe], answers: Iterable[Answer], settings: Settings) -> Rows:
    """Write a row for each answer. A law's JSON is not parsed, which would slow small games."""
    limits = {"time_limit": settings.time_limit, "memory_limit": settings.memory_limit}
    ending = fields_text(limits | {"version": FORMAT_VERSION})
    standing_of = functools.cache(Standing)
    stop_text = functools.cache(lambda stop, reason: fields_text({"stop": stop, "reason": reason}))
    lines, standings = [], []
    for recipe, (law, status, stop, reason, seconds) in zip(recipes, answers, strict=False):
        game, question, rules = key_of(recipe, settings.of)
        if rules is not None:
            question += "," + fields_text({"rules": rules})
        law_text = fields_text(NO_LAW) if law is None else law[1:-1]
        lines.append(
            f'{{"game":{json.dumps(game)},{law_text},{stop_text(stop, reason)},{question},'
            f'"seconds":{seconds:.6f},{ending}}}\n'
        )
        standings.append(standing_of(status, stop, settings.time_limit, settings.memory_limit))
    return Rows(lines, standings)


def failed_row(recipe: Recipe, reason: str, settings: Settings) -> Rows:
    """Write the row of a game that no worker could try."""
    return rows_of([recipe], [(None, "error", "error", reason, 0)], settings)
