"""What an editor of rules needs: where they are wrong, and the words of the language.

>>> rules = "position n; move n - stones"
>>> [error] = diagnostics(rules)
>>> rules[error.start : error.end]
'stones'
"""

from __future__ import annotations

from typing import NamedTuple

from sprague import _native

__all__ = ["Diagnostic", "diagnostics", "functions", "reserved_words", "unreserved_words"]


class Diagnostic(NamedTuple):
    """An error or a warning about `rules[start:end]`, with its cause and its likely fix."""

    start: int
    end: int
    is_error: bool
    message: str
    help: str | None


def diagnostics(rules: str) -> list[Diagnostic]:
    """Give the error that these rules have, or else their warnings."""
    return [Diagnostic(**each) for each in _native.diagnostics(rules)]


def reserved_words() -> list[str]:
    """List the words that cannot be names, such as `move`."""
    return _native.reserved_words()


def unreserved_words() -> list[str]:
    """List the words that have a meaning in some places, and may be names in the others."""
    return _native.unreserved_words()


def functions() -> dict[str, str]:
    """Give the name of each built-in function, with the arguments of a usual call."""
    return dict(_native.functions())
