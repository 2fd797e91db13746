"""A problem with an input and an output: judging, validating, test data and checking."""

from __future__ import annotations

import json as json_module
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from sprague import _native
from sprague._check import LARGEST_SEED, CheckReport, Program, checker_of, report_of
from sprague._display import call_repr
from sprague._errors import ConjectureWarning, InputError, Undecided, warn, warn_all, wrong_type
from sprague._game import Game
from sprague._limits import LAW_SECONDS, SOLVE_SECONDS, Limits, read_count, spending
from sprague._terms import Evidence, Language

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The input itself, or a `Path` to its file.
Input: TypeAlias = str | bytes | os.PathLike[str]

MOST_SAMPLES = 1000


@dataclass(frozen=True)
class Judgement:
    """The `output` that a judge expects, which `str` gives too, and how sure it is."""

    output: str
    evidence: Evidence

    def __str__(self) -> str:
        return self.output


class Sample(NamedTuple):
    """An input, with the output that it must give."""

    input: str
    answer: str


class Problem:
    r"""One of the four contest problems, or any game whose rules have `read` and `print`.

    >>> Problem("coin-row").judge("5\n1 3 1 7 2\n").output
    '9\n'

    Args:
        problem: "threshold", "nim-count", "split-pairs" or "coin-row", or else a `Game` or
            whatever makes one.
        trust_conjecture: Lets a law that is not proved answer for large cases.
        modulus: For "nim-count", counts modulo this number in place of the contest's.
        exact: For "nim-count", gives the whole count.
    """

    def __init__(
        self,
        problem: str | os.PathLike[str] | Game,
        *,
        trust_conjecture: bool = False,
        modulus: int | None = None,
        exact: bool = False,
    ) -> None:
        if exact and modulus is not None:
            raise InputError("give a modulus or exact=True, but not both")
        native = _native.Problem.named(problem) if isinstance(problem, str) else None
        if native is None:
            problem = problem if isinstance(problem, Game) else Game(problem)
            native = _native.Problem.stated(problem._rules(), bool(trust_conjecture))
        self._library = native.with_modulus(modulus) if exact or modulus is not None else native
        self._problem = problem
        self._options = {"trust_conjecture": trust_conjecture, "modulus": modulus, "exact": exact}

    def judge(self, input: Input, **limits: Unpack[Limits]) -> Judgement:
        """Answer an input. Its line breaks are free. The time limit is 60 s."""
        with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
            output, doubts = self._library.judge(*read_input(input), budget)
        warn_all(doubts["warnings"])
        return Judgement(output, doubts["evidence"])

    def explain(self, input: Input, *, json: bool = False, **limits: Unpack[Limits]) -> str:
        """Give the work that leads to the answer, for people or as JSON. The time limit is 60 s."""
        with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
            return self._library.explain(*read_input(input), bool(json), budget)

    def validate(self, input: Input, **limits: Unpack[Limits]) -> str | None:
        """Check an input's layout and limits strictly. Returns the first flaw, or None."""
        with spending(**Limits(time_limit=SOLVE_SECONDS) | limits) as budget:
            return self._library.validate(*read_input(input), budget)

    def test_data(
        self, count: int = 20, *, seed: int = 1, **limits: Unpack[Limits]
    ) -> list[Sample]:
        """Make the tests of `sprague gen`: from tiny to the limits, with as many losses as wins."""
        count = read_count("count", count, least=1, most=MOST_SAMPLES)
        seed = read_count("seed", seed, most=LARGEST_SEED)
        with spending(**limits) as budget:
            pairs, doubts = self._library.test_data(count, seed, budget)
        warn_all(doubts["warnings"])
        if doubts["evidence"] == "conjectured":
            warn("the answers rest on a conjecture, not a proof", ConjectureWarning)
        return [Sample(*pair) for pair in pairs]

    def submission(self, language: Language, **limits: Unpack[Limits]) -> str:
        """Write a whole program in "cpp", "python" or "rust". The time limit is 10 s.

        Its first comment says how sure its law is.

        Raises:
            Undecided: If no law was found.
        """
        with spending(**Limits(time_limit=LAW_SECONDS) | limits) as budget:
            code, law, warnings = self._library.submission(language, budget)
        warn_all(warnings)
        if code is None:
            stop, reason = law.stop() or ("out_of_reach", "every guess has failed")
            raise Undecided(f"no law was found: {reason}", stop)
        if json_module.loads(law.to_json())["status"] == "conjectured":
            warn("the program rests on a conjecture, not a proof", ConjectureWarning)
        return code

    def check(
        self,
        program: Program,
        *,
        count: int = 200,
        seed: int = 1,
        run_limit: float | None = 10,
        strict: bool = False,
        **limits: Unpack[Limits],
    ) -> CheckReport:
        """Test a program, and shrink an input that it gets wrong.

        Args:
            program: A function from the input to the output, or a command such as ["./a.out"].
                An exception in a function is a crash.
            count: How many random inputs to try, beside the small ones and those at the edges.
            seed: The same seed gives the same inputs.
            run_limit: A run that takes more seconds than this fails. A function is not cut short.
            strict: The output must also break its lines where the right one does.
            **limits: The `Limits` of the whole check, which by default has no time limit.
        """
        checker = checker_of(program, count, seed, run_limit, strict)
        with spending(**limits) as budget:
            return report_of(checker.check_problem(self._library, budget))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._problem, self._options

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        problem, options = state
        Problem.__init__(self, problem, **options)

    def __repr__(self) -> str:
        options = {name: value or None for name, value in self._options.items()}
        return call_repr("Problem", self._problem, **options)


def problems() -> dict[str, str]:
    """Give the name of each of the four contest problems, and what it is about."""
    return dict(_native.problem_names())


def read_input(source: Input) -> tuple[bytes, str]:
    """Give an input's bytes, and its name in messages."""
    if isinstance(source, str):
        return source.encode(errors="replace"), "the input"
    if isinstance(source, bytes):
        return source, "the input"
    if not isinstance(source, os.PathLike):
        raise wrong_type("a str, bytes or a Path for the input", source)
    name = _native.escaped(os.fsencode(source).decode(errors="replace"))
    try:
        return Path(source).read_bytes(), name
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
