"""How results show themselves, at a prompt and in a notebook."""

from __future__ import annotations

import html
import math
import reprlib
from dataclasses import dataclass, field

# A number of more bits than this is shown by its size. Python will not even write the longest.
LONGEST_NUMBER_BITS = 400


class Abbreviator(reprlib.Repr):
    """Writes a value on about a line."""

    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 120
        self.maxlist = self.maxtuple = 12

    def repr_int(self, x: int, level: int) -> str:
        """Write a number in full, unless it is huge."""
        if x.bit_length() <= LONGEST_NUMBER_BITS:
            return repr(x)
        return f"<an int of about {round(x.bit_length() * math.log10(2))} digits>"


abbreviated = Abbreviator().repr


def call_repr(name: str, *values: object, **keywords: object) -> str:
    """Write a result like a call of its class. A keyword whose value is None is left out."""
    named = [f"{key}={abbreviated(value)}" for key, value in keywords.items() if value is not None]
    return f"{name}({', '.join([*map(abbreviated, values), *named])})"


def preformatted(text: str) -> str:
    """Make HTML that shows a text exactly as it is."""
    # Without these classes, a notebook would typeset whatever lies between dollar signs.
    attributes = 'class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap"'
    return f"<pre {attributes}>{html.escape(text)}</pre>"


@dataclass(frozen=True, repr=False, kw_only=True)
class Report:
    """A result that has the command line's output. `str` gives the text for people."""

    _text: str = field(compare=False)
    _json: str = field(compare=False)

    def to_json(self) -> str:
        """Give the JSON object that the command line prints for this result."""
        return self._json

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return preformatted(self._text)
