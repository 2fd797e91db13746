"""Exceptions and warnings."""

from __future__ import annotations

import importlib
import sys
import warnings
from collections.abc import Iterable
from types import FrameType

from sprague._terms import Stop


class InputError(ValueError):
    """The question is malformed, or past a stated limit. The message names the place and cause."""

    __module__ = "sprague"


class InputTypeError(InputError, TypeError):
    """A value has the wrong type."""


class Undecided(Exception):
    """A fair question was not decided.

    Attributes:
        stop: "time_limit" or "memory_limit" if raising that may help, and else "out_of_reach".
    """

    __module__ = "sprague"

    def __init__(self, message: str, stop: Stop = "out_of_reach") -> None:
        super().__init__(message)
        self.stop = stop


class InternalError(RuntimeError):
    """sprague has a bug. The interpreter and the game are still fit to use."""

    __module__ = "sprague"


class RulesWarning(UserWarning):
    """Something is legal but probably a mistake, or a result says less than it seems to."""

    __module__ = "sprague"


class ConjectureWarning(UserWarning):
    """A result that does not carry its evidence rests on a law that is not proved."""

    __module__ = "sprague"


def wrong_type(expected: str, value: object) -> InputTypeError:
    """Make the error for a value that is not what is expected."""
    return InputTypeError(f"expected {expected}, but found a value of type {type(value).__name__}")


def warn(message: str, category: type[Warning] = RulesWarning) -> None:
    """Warn at the line that called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith(("sprague.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_all(messages: Iterable[str]) -> None:
    """Give each of the library's warnings."""
    for message in messages:
        warn(message)


def require_extra(name: str) -> None:
    """Import a package that is an extra of the same name, or say how to install it."""
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ImportError(f"this needs {name}, which the extra sprague[{name}] has") from error
