"""What is known of a game's pattern."""

from __future__ import annotations

import functools
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sprague import _native
from sprague._display import Report, call_repr
from sprague._errors import ConjectureWarning, Undecided, warn
from sprague._limits import LAW_SECONDS, Limits, spending
from sprague._ranges import Selection
from sprague._recipe import Recipe
from sprague._remake import Remakeable, seconds_to_prove_again
from sprague._terms import Language, Part, Quantity, Stop, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A worker unpickles the same law for each of its tasks, so it keeps this many that it has found.
LAWS_KEPT = 16


@dataclass(frozen=True, repr=False, kw_only=True)
class Law(Report):
    """What is known of a game's pattern. Call it for the value of a position of any size.

    The attributes up to `quotient` are those of `sprague law --json`.

    Attributes:
        status: "proved", "conjectured" or "none".
        of: What it is about: "grundy", "outcome" or "score".
        kind: How it is stated, such as "periodic", "formula", "automaton" or "quotient".
        preperiod: The first heap from which a period holds.
        period: The length of a cycle.
        saltus: How much the values grow in a cycle.
        formula: The value, or the condition for a loss, in the rule language.
        proof: What proves it, for people. The wording may change.
        checked: How many positions were computed.
        words: Other ways to put it, for people.
        largest: For one heap, the largest Grundy "value" that was computed, and its first "heap".
        rare: For an octal game with no pattern, the "mask", "count" and "last" of the rare heaps.
        domain: The condition under which it holds, or None if it is about every position.
        proved_where: For a conjecture, a condition under which it is proved.
        order: For a misère quotient that is proved, how many classes it has.
        losing: How many of those the player to move loses.
        quotient: The misère quotient as far as it is known: its "order", "last_heap", "generators",
            "relations", "losing" classes and "classes_of_heaps".
        rare_heaps: All the rare heaps.
        variables: The variables of a position that it takes. Unknown params come first.
        stop: Why the search ended with no proof. If this names a limit, raising that may help.
        reason: The same, for people.
    """

    status: Literal["proved", "conjectured", "none"]
    of: Quantity
    kind: str | None
    preperiod: int | None
    period: int | None
    saltus: int | None
    formula: str | None
    proof: str | None
    checked: int
    words: list[str]
    largest: dict[str, int] | None
    rare: dict[str, int] | None
    domain: str | None
    proved_where: str | None
    order: int | None = None
    losing: int | None = None
    quotient: dict[str, Any] | None = None
    rare_heaps: list[int]
    variables: list[str]
    stop: Stop | None
    reason: str | None
    _library: Remakeable[_native.Law] = field(compare=False)

    def __call__(self, *parts: Part) -> Value:
        """Give the Grundy value, the outcome or the `Score` of a position, as `of` says.

        The arguments are parts, as for `Game.solve`. Nothing is searched, so a call takes
        microseconds. A law that is only conjectured gives a `ConjectureWarning` at its first call.

        Raises:
            Undecided: If no law was found, or the position is outside the law's domain.
        """
        return self._reader.value(parts)

    @functools.cached_property
    def _reader(self) -> _native.Law:
        if self.status == "conjectured":
            warn("this law is a conjecture, so its values are not proved", ConjectureWarning)
        return self._found()

    def _found(self) -> _native.Law:
        if self.status == "none":
            cause = f": {self.reason}" if self.reason else ""
            raise Undecided(f"no law was found{cause}", self.stop or "out_of_reach")
        return self._library.get()

    def emit(self, language: Language) -> str:
        """Write the law as a function in "cpp", "python" or "rust"."""
        return self._found().emit(language)

    def certificate(self, **limits: Unpack[Limits]) -> str:
        """Write the proof as a file for MONA, an independent checker. The time limit is 10 s."""
        with spending(**Limits(time_limit=LAW_SECONDS) | limits) as budget:
            return self._found().certificate(budget)

    def to_dot(self, **limits: Unpack[Limits]) -> str:
        """Write the law's automaton as a file for Graphviz. The time limit is 10 s."""
        with spending(**Limits(time_limit=LAW_SECONDS) | limits) as budget:
            return self._found().to_dot(budget)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_reader"}

    def __hash__(self) -> int:
        return hash((self.status, self.of, self.formula, self.period))

    def __repr__(self) -> str:
        return call_repr(
            "Law",
            status=self.status,
            of=self.of,
            kind=self.kind,
            order=self.order,
            preperiod=self.preperiod,
            period=self.period,
            saltus=self.saltus or None,
            formula=self.formula if self.period is None else None,
            domain=self.domain,
            stop=self.stop,
        )


class LawQuestion(NamedTuple):
    """All that a search for a law was given."""

    recipe: Recipe
    selection: Selection
    unknowns: tuple[str, ...]
    of: Quantity | None
    time_limit: float | None
    memory_limit: int | str | None


class Gist(NamedTuple):
    """What two searches must agree on to have found the same law."""

    status: str
    of: Quantity
    domain: str | None
    # A quotient gives the outcomes of sums too, which a law of one heap does not.
    order: int | None
    # Two theorems about the same positions give the same values, however they are stated.
    conjecture: str | None


def gist_of(law: _native.Law) -> Gist:
    """Pick out what identifies a law."""
    facts = json.loads(law.to_json())
    stated = [facts[key] for key in ("kind", "formula", "preperiod", "period", "saltus", "words")]
    conjecture = None if facts["status"] == "proved" else json.dumps(stated)
    return Gist(facts["status"], facts["of"], facts["domain"], facts.get("order"), conjecture)


def law_of(law: _native.Law, question: LawQuestion) -> Law:
    """Make a law from the extension's."""
    native = Remakeable(law, functools.partial(find_again, question, gist_of(law)))
    return Law(**json.loads(law.to_json()), **law.fields(), _library=native)


@functools.lru_cache(maxsize=LAWS_KEPT)
def find_again(question: LawQuestion, gist: Gist) -> _native.Law:
    """Find a law that was pickled. Work is counted and not timed, so the search repeats itself."""
    time_limit = question.time_limit
    if gist.status == "proved":
        time_limit = seconds_to_prove_again(time_limit)
    scope = question.selection.scope(question.unknowns)
    # The law's own quantity comes first, since the search for the other may have had no end.
    for of in dict.fromkeys([gist.of, question.of]):
        with spending(time_limit, question.memory_limit) as budget:
            laws, _ = question.recipe.build().laws(scope, of, budget, None)
        for law in laws:
            if gist_of(law) == gist:
                return law
    raise Undecided("a law is found again after it is unpickled, and this one could not be")
