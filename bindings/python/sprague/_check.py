"""Testing a program against the right answers."""

from __future__ import annotations

import functools
import math
import os
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from sprague import _native
from sprague._display import Report, call_repr
from sprague._errors import warn_all, wrong_type
from sprague._limits import read_count, read_seconds
from sprague._terms import Evidence, Part

# A function from an input to its output, or a command with its arguments, which no shell reads.
Program: TypeAlias = Callable[[str], object] | Sequence[str | os.PathLike[str]]

MOST_RANDOM_INPUTS = 10**6
LARGEST_SEED = 2**64 - 1


@dataclass(frozen=True, kw_only=True)
class FailedRun:
    """The smallest input that was found on which a program fails.

    Attributes:
        input: The input.
        expected: The right output.
        output: What the program printed or returned.
        errors: Its standard error, or the traceback of its exception.
        verdict: "wrong_answer", "crashed", "time_limit" or "output_limit".
        parts: In a check of a game's ranges, the parts behind the input.
    """

    input: str
    expected: str
    output: str
    errors: str
    verdict: Literal["wrong_answer", "crashed", "time_limit", "output_limit"]
    parts: list[Part]


@dataclass(frozen=True, repr=False, kw_only=True)
class CheckReport(Report):
    """What a check found.

    Attributes:
        counterexample: An input that the program gets wrong, or None if it passed.
        passed: How many inputs passed before the first failure.
        slowest: The seconds of the slowest run that passed.
        is_exhaustive: Whether the inputs were every position in the ranges.
        shortfall: How far the inputs went, if the program passed but the limits were out of reach.
        seed: The seed of the random inputs.
        evidence: How sure the right answers were.
    """

    counterexample: FailedRun | None
    passed: int
    slowest: float
    is_exhaustive: bool
    shortfall: str | None
    seed: int
    evidence: Evidence

    def __repr__(self) -> str:
        return call_repr(
            "CheckReport",
            passed=self.passed,
            counterexample=self.counterexample,
            shortfall=self.shortfall,
            evidence=self.evidence,
        )


def checker_of(
    program: Program, count: int, seed: int, run_limit: float | None, strict: bool
) -> _native.Checker:
    """Check the settings of a check."""
    subject: object
    if callable(program):
        subject = functools.partial(run_function, program)
    elif isinstance(program, list | tuple) and program:
        name, *arguments = map(os.fsdecode, program)
        subject = (name, arguments)
    else:
        raise wrong_type("a function, or a command such as ['./a.out']", program)
    return _native.Checker(
        subject,
        read_count("count", count, most=MOST_RANDOM_INPUTS),
        read_count("seed", seed, most=LARGEST_SEED),
        read_seconds("run_limit", run_limit) or math.inf,
        bool(strict),
    )


def run_function(function: Callable[[str], object], text: str) -> tuple[str, str | None, str]:
    """Give a function's output, and any crash with its traceback. Ctrl-C is not a crash."""
    try:
        return str(function(text)), None, ""
    except Exception as error:
        return "", type(error).__name__, traceback.format_exc()


def report_of(fields: dict[str, Any]) -> CheckReport:
    """Make a report from the extension's fields, and give its warnings."""
    doubts, failed_run = fields.pop("doubts"), fields.pop("counterexample")
    warn_all(dict.fromkeys(doubts["warnings"]))
    counterexample = None if failed_run is None else FailedRun(**failed_run)
    return CheckReport(**fields, counterexample=counterexample, evidence=doubts["evidence"])
