"""A match against a perfect opponent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from sprague import _native
from sprague._display import call_repr, preformatted
from sprague._errors import warn_all, wrong_type
from sprague._limits import Limits, read_count, spending
from sprague._solution import Move
from sprague._terms import Evidence, Outcome, Part

Player: TypeAlias = Literal["user", "computer"]


@dataclass(frozen=True, repr=False, kw_only=True)
class LegalMove(Move):
    """A move in a `Match`. `str` gives it as it could be typed."""

    _text: str = field(compare=False)

    def __str__(self) -> str:
        return self._text


class Match:
    """A game in progress between the "user" and the "computer", which `Game.play` starts.

    Nobody moves unasked. `move("5 -> 3")` makes that move for whoever is to move, and `move()`
    makes a best one. Each call has the whole of the limits, and one that fails changes nothing.
    """

    def __init__(self, match: _native.Match, limits: Limits) -> None:
        self._match = match
        self._limits = limits
        self._warnings_given = 0

    @property
    def parts(self) -> list[Part]:
        """The parts that are on the board."""
        parts: list[Part] = self._board()["parts"]
        return parts

    @property
    def mover(self) -> Player:
        """Whose turn it is."""
        mover: Player = self._board()["mover"]
        return mover

    @property
    def totals(self) -> dict[Player, int]:
        """What each player has gained so far, in a scoring game."""
        user, computer = self._board()["totals"]
        return {"user": user, "computer": computer}

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return bool(self._board()["is_over"])

    @property
    def winner(self) -> Player | None:
        """Who has won. This is None for a draw, and while the match goes on."""
        winner: Player | None = self._board()["winner"]
        return winner

    @property
    def evidence(self) -> Evidence:
        """The evidence of the least sure answer so far."""
        with spending() as budget:
            return self._match.doubts(budget)[0]

    def outcome(self) -> Outcome:
        """Give the result of best play for the player to move."""
        with self._asking() as budget:
            return self._match.outcome(budget)

    def moves(self, limit: int = 1000) -> list[LegalMove]:
        """List the legal moves, or the first `limit` of them."""
        with self._asking() as budget:
            moves = self._match.moves(read_count("limit", limit), budget)
        return [LegalMove(**each) for each in moves]

    def hint(self) -> LegalMove:
        """Find a best move, without making it. A winner's hurries, and a loser's stalls."""
        with self._asking() as budget:
            return LegalMove(**self._match.hint(budget))

    def why(self) -> str:
        """Say what decides this board, for people."""
        with self._asking() as budget:
            return self._match.why(budget)

    def move(self, move: LegalMove | str | None = None) -> LegalMove:
        """Make a move, or with None a best one, and return it.

        A str is read as `sprague play` reads it: "to 3", "5 -> 3", "part 2: 3" or "take 2".
        """
        if move is not None and not isinstance(move, LegalMove | str):
            raise wrong_type("one of moves(), or a str such as 'to 3'", move)
        with self._asking() as budget:
            return LegalMove(**self._match.make_move(None if move is None else str(move), budget))

    def undo(self) -> bool:
        """Take back the user's last move and any reply. Returns False if the user has made none."""
        with self._asking() as budget:
            return self._match.undo(budget)

    def _board(self) -> dict[str, Any]:
        with self._asking() as budget:
            return self._match.board(budget)

    @contextmanager
    def _asking(self) -> Iterator[_native.Budget]:
        with spending(**self._limits) as budget:
            yield budget
            _, warnings = self._match.doubts(budget)
        unheard, self._warnings_given = warnings[self._warnings_given :], len(warnings)
        warn_all(unheard)

    def __repr__(self) -> str:
        board = self._board()
        if board["is_over"]:
            return call_repr("Match", parts=board["parts"], is_over=True, winner=board["winner"])
        return call_repr("Match", parts=board["parts"], mover=board["mover"])

    def __str__(self) -> str:
        return str(self._board()["text"])

    def _repr_html_(self) -> str:
        return preformatted(str(self))
