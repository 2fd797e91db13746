"""A table in a few numbers."""

from __future__ import annotations

from dataclasses import dataclass

from sprague._display import Report, call_repr
from sprague._terms import Evidence, Quantity, Value


@dataclass(frozen=True, repr=False, kw_only=True)
class Summary(Report):
    """The counts of a table, which may be far too large to make.

    Attributes:
        wins: How many positions the player to move wins.
        losses: How many that player loses.
        draws: How many are drawn.
        largest: The largest Grundy value, or the largest total of the player to move.
        last: The value of the last position.
        sum: The sum over the rows, if one was asked for.
        of: What was counted: "grundy", "outcome" or "score".
        evidence: "computed", "proved" or "conjectured".
        method: How it was computed, for people. The wording may change.
    """

    wins: int
    losses: int
    draws: int
    largest: int | None
    last: Value | None
    sum: int | None
    of: Quantity
    evidence: Evidence
    method: str

    def __repr__(self) -> str:
        return call_repr(
            "Summary",
            wins=self.wins,
            losses=self.losses,
            draws=self.draws,
            largest=self.largest,
            sum=self.sum,
            evidence=self.evidence,
        )
