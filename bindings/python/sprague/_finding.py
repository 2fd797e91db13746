"""What came of a claim."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from sprague import _native
from sprague._display import Report, call_repr
from sprague._errors import InputError
from sprague._limits import LAW_SECONDS, Limits, spending
from sprague._ranges import Selection
from sprague._recipe import Recipe
from sprague._remake import Remakeable, seconds_to_prove_again
from sprague._terms import Outcome, Part, Stop

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False, kw_only=True)
class Finding(Report):
    """Whether a formula of your own is true of a game.

    Attributes:
        status: "proved", "refuted" or "unproved".
        counterexample: A position at which the claim is wrong, or None. It may well be 0, so
            compare it with None.
        claimed: What the claim says there.
        actual: The truth.
        checked: At how many positions the claim agreed with what was computed.
        proof: What proves it, for people. The wording may change.
        domain: The condition for the positions that it is about, or None for them all.
        proved_where: For a claim that is unproved, a condition under which it is proved.
        variables: The variables of a counterexample. Unknown params come first.
        stop: Why it is unproved. If this names a limit, raising that may help.
        reason: The same, for people.
    """

    status: Literal["proved", "refuted", "unproved"]
    counterexample: Part | None
    claimed: int | Outcome | None
    actual: int | Outcome | None
    checked: int
    proof: str | None
    domain: str | None
    proved_where: str | None
    variables: list[str]
    stop: Stop | None
    reason: str | None
    _library: Remakeable[_native.Finding] = field(compare=False)

    def certificate(self, **limits: Unpack[Limits]) -> str:
        """Write the proof as a file for MONA, an independent checker. The time limit is 10 s."""
        if self.status != "proved":
            raise InputError("only a claim that is proved has a certificate")
        with spending(**Limits(time_limit=LAW_SECONDS) | limits) as budget:
            return self._library.get().certificate(budget)

    def __repr__(self) -> str:
        return call_repr(
            "Finding",
            status=self.status,
            counterexample=self.counterexample,
            claimed=self.claimed,
            actual=self.actual,
            domain=self.domain,
            proved_where=self.proved_where,
            stop=self.stop,
        )


class Claim(NamedTuple):
    """All that an attempt at a proof was given."""

    recipe: Recipe
    selection: Selection
    unknowns: tuple[str, ...]
    formula: str
    is_grundy: bool
    time_limit: float | None
    memory_limit: int | str | None

    def settle(self, game: _native.Game, budget: _native.Budget) -> _native.Finding:
        """Prove the claim, or refute it."""
        scope = self.selection.scope(self.unknowns)
        return game.prove(scope, self.formula, self.is_grundy, budget)


def finding_of(finding: _native.Finding, claim: Claim) -> Finding:
    """Make a finding from the extension's."""
    native = Remakeable(finding, functools.partial(prove_again, claim))
    return Finding(**finding.fields(), _library=native)


def prove_again(claim: Claim) -> _native.Finding:
    """Prove a claim whose finding was pickled."""
    with spending(seconds_to_prove_again(claim.time_limit), claim.memory_limit) as budget:
        return claim.settle(claim.recipe.build(), budget)
