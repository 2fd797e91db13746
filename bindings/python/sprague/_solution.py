"""Who wins a position, and how."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sprague._display import Report, abbreviated, call_repr
from sprague._terms import Evidence, Outcome, Part, Score


@dataclass(frozen=True, repr=False, kw_only=True)
class Move:
    """A move in a sum: one part is replaced by any number of parts.

    Attributes:
        part: Which part is replaced, counted from 0.
        source: That part.
        to: The parts that replace it.
        gain: What the mover collects, in a scoring game.
        length: In a game with cycles, the moves left after this one, unless it leads to a draw.
    """

    part: int
    source: Part
    to: list[Part]
    gain: int
    length: int | None = None

    def __repr__(self) -> str:
        return call_repr(
            type(self).__name__,
            part=self.part,
            source=self.source,
            to=self.to,
            gain=self.gain or None,
            length=self.length,
        )

    def __str__(self) -> str:
        to = " plus ".join(map(abbreviated, self.to)) or "nothing"
        return f"{abbreviated(self.source)} → {to}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Solution(Report):
    """Who wins a sum of parts, and how.

    Attributes:
        outcome: "win", "loss" or "draw", for the player to move.
        grundy: The Grundy value, if the game has them and it was computed.
        score: Both players' totals, in a scoring game.
        genus: Conway's genus, such as "4^146", if it was asked for.
        length: In a game with cycles, the moves left when the winner hurries and the loser stalls.
        moves: The first winning moves. They are the drawing ones in a draw, and the best ones in a
            scoring game.
        move_count: How many such moves there are in all, unless counting them was out of reach.
        parts: The parts that were solved.
        part_values: The Grundy value of each part. The list is empty if they were not computed.
        evidence: "computed", "proved" or "conjectured".
        method: How this was decided, for people. The wording may change.
    """

    outcome: Outcome
    grundy: int | None
    score: Score | None
    genus: str | None
    length: int | None
    moves: list[Move]
    move_count: int | None
    parts: list[Part]
    part_values: list[int]
    evidence: Evidence
    method: str

    def __repr__(self) -> str:
        return call_repr(
            "Solution",
            outcome=self.outcome,
            grundy=self.grundy,
            score=self.score,
            genus=self.genus,
            length=self.length,
            move_count=self.move_count,
            evidence=self.evidence,
        )


def solution_of(fields: dict[str, Any]) -> Solution:
    """Make a solution from the extension's fields."""
    moves = [Move(**each) for each in fields.pop("moves")]
    return Solution(**fields, moves=moves)
