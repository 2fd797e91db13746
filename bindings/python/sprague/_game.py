"""A game, and the questions that can be put to it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from sprague import _native
from sprague._check import CheckReport, Program, checker_of, report_of
from sprague._display import call_repr, preformatted
from sprague._errors import InputError, warn_all, wrong_type
from sprague._finding import Claim, Finding, finding_of
from sprague._function import FunctionRules, Parts
from sprague._law import Law, LawQuestion, law_of
from sprague._limits import LAW_SECONDS, SOLVE_SECONDS, Limits, Listener, read_count, spending
from sprague._match import Match, Player
from sprague._ranges import Count, RangeLike, Selection, select
from sprague._recipe import Recipe, checked_formula, checked_text, recipe_of
from sprague._solution import Solution, solution_of
from sprague._summary import Summary
from sprague._table import Table, TableQuestion, table_of
from sprague._terms import Outcome, Part, Quantity

if TYPE_CHECKING:
    from typing_extensions import Unpack

FilePath: TypeAlias = str | os.PathLike[str]
# A game, and then its parts of a sum.
Term: TypeAlias = tuple[Any, ...]

NEEDS_RULES = "this needs a game from rules; one from a function has only solve() and table()"


class Game:
    """A two-player game. It picks the method for each question, and keeps what it learns.

    >>> Game("kayles").solve(5, 10**100).outcome
    'win'
    >>> Game("bash", params={"m": 5}).law().period
    6

    Args:
        game: A name from the `catalogue`, a code such as "0.77" or "sub:1,3,4", the path of a rules
            file, or the rules themselves. This may read any file, so use `parse` for a stranger's.
        params: Values for the rules' params: ints, strs, and any sequences of those.
        misere: The player with no move wins.

    Raises:
        InputError: If there is no such game, or its rules or settings are wrong.
    """

    _source: Recipe | FunctionRules
    _library: _native.Game | None = None
    _warnings_given = 0

    def __init__(
        self,
        game: FilePath,
        *,
        params: Mapping[str, object] | None = None,
        misere: bool = False,
    ) -> None:
        recipe, opened = recipe_of(game)
        self._source = recipe.with_settings(params, misere)
        self._library = self._source.build(opened)
        self._give_warnings()

    @classmethod
    def parse(
        cls, rules: str, *, params: Mapping[str, object] | None = None, misere: bool = False
    ) -> Game:
        """Make a game from the text of its rules. No file is ever read."""
        game = cls._of(Recipe(checked_text(rules), "rules").with_settings(params, misere))
        game._give_warnings()
        return game

    @classmethod
    def from_function(
        cls,
        moves: Callable[[Any], Iterable[Part | Parts]],
        *,
        misere: bool = False,
        scoring: bool = False,
        ending: Callable[[Any], Outcome | None] | None = None,
    ) -> Game:
        """Make a game from a function of its moves. It has `solve` and `table`, by search.

        Each question starts afresh, so ask `table` for many positions. An exception in either
        function comes back from the question as it was raised.

        >>> Game.from_function(lambda n: [n - k for k in (1, 3, 4) if k <= n]).solve(10).grundy
        1

        Args:
            moves: Returns or yields what each move from a position leaves: one position, or
                `Parts`. A position is any hashable value, and may also hold lists and sets.
            misere: The player with no move wins.
            scoring: The game ends when there is no move, and the gains of the `Parts` decide.
            ending: Returns "win", "loss" or "draw" for the player to move where the game is over,
                and None elsewhere.
        """
        for function in (moves, ending or moves):
            if not callable(function):
                raise wrong_type("a function", function)
        if scoring and (misere or ending is not None):
            raise InputError("a scoring game has no endings, and cannot be played misère")
        play = "scoring" if scoring else "misere" if misere else "normal"
        return cls._of(FunctionRules(moves, ending, play))

    @classmethod
    def _of(cls, source: Recipe | FunctionRules) -> Game:
        game = cls.__new__(cls)
        game.__setstate__(source)
        return game

    @property
    def rules(self) -> str:
        """The text of the rules."""
        return self._rules().rules()

    @property
    def description(self) -> str:
        """The comment that opens the rules. For a code, this says what the code means."""
        return "\n".join(self._rules().description())

    @property
    def variables(self) -> list[str]:
        """The names of a position's variables."""
        return [name for name, _ in self._rules().variables()]

    @property
    def params(self) -> dict[str, object]:
        """The value that each param was given, or else a str of what the rules say."""
        return dict(self._rules().params()) | dict(self._recipe().params)

    @property
    def is_scoring(self) -> bool:
        """Whether the game is played for a score."""
        if isinstance(self._source, FunctionRules):
            return self._source.play == "scoring"
        return self._rules().is_scoring()

    def solve(
        self,
        *parts: Part,
        plus: Iterable[Term] = (),
        of: Quantity | None = None,
        moves: int = 20,
        trust_conjecture: bool = False,
        time_limit: float | None = SOLVE_SECONDS,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
    ) -> Solution:
        """Say who wins the sum of some parts, and with which moves.

        A part is the value of the game's one variable, which is an int, a list or a str, or else a
        tuple of several variables. Trailing variables that have defaults may be left out. So
        `solve(3, 5)` is two heaps, and `solve((3, 5))` is one part with two variables. Unless the
        game is played on a text, a str is read as the command line reads it.

        `plus` adds other games to the sum, each as a tuple of the game and its parts:

        >>> Game("kayles").solve(5, 7, plus=[(Game("nim"), 3), (Game("wythoff"), (4, 9))]).grundy
        13

        `of="outcome"` can be much quicker, and `of="genus"` is for misère play. At most `moves`
        moves are listed. `trust_conjecture` lets a law that is not proved answer for large
        positions. The rest are the `Limits`.

        Raises:
            Undecided: If no method can answer within the limits.
        """
        move_limit, others = read_count("moves", moves), self._others(plus)
        with self._asking(time_limit, memory_limit, threads, progress) as budget:
            if isinstance(self._source, FunctionRules) and not others:
                return self._source.solve(parts, of, move_limit, budget)
            game, trust = self._rules(), bool(trust_conjecture)
            return solution_of(game.solve(parts, others, of, move_limit, trust, budget))

    def table(
        self,
        /,
        *ranges: RangeLike,
        of: Quantity | None = None,
        where: str | None = None,
        parts: Count | None = None,
        unordered: bool = False,
        trust_conjecture: bool = False,
        checkpoint: FilePath | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
        **named: RangeLike,
    ) -> Table:
        """Compute the values over a range of each variable that has no default.

        >>> Game("bash").table(m=range(1, 3), n=range(5)).values
        array([[0, 1, 0, 1, 0],
               [0, 1, 2, 0, 1]])

        A range is a `range`, one value, what `lists` or `texts` gives, or a str as the command line
        spells it. It may be named for a variable or a param. `where` is a condition in the rule
        language. With `parts`, the positions are the sums of that many parts from the ranges, and
        `unordered` takes each multiset once. A heap game saves its work in the file `checkpoint`,
        and goes on from that if it exists. The other keywords are as for `solve`.
        """
        with self._asking(time_limit, memory_limit, threads, progress) as budget:
            if isinstance(self._source, FunctionRules):
                if (where, parts, checkpoint) != (None, None, None) or unordered:
                    keywords = "checkpoint=, where=, parts= and unordered="
                    raise InputError(f"{keywords} need a game from rules")
                return self._source.table(ranges, named, of, budget)
            selection = select(self._rules(), ranges, named, parts, where)
            trust = bool(trust_conjecture)
            with selection.explaining_steps():
                covered = self._ranges(selection, unordered)
                if selection.steps and not covered.is_of_numbers():
                    raise InputError("beside lists or texts, a range cannot have a step")
                table = self._rules().table(covered, of, trust, budget, path_of(checkpoint))
            question = TableQuestion(self._source, selection, unordered, of, trust, memory_limit)
            return table_of(table, covered, question, self._title(), budget)

    def summary(
        self,
        /,
        *ranges: RangeLike,
        sum: str | None = None,
        losing: bool = False,
        of: Quantity | None = None,
        where: str | None = None,
        parts: Count | None = None,
        unordered: bool = False,
        trust_conjecture: bool = False,
        checkpoint: FilePath | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
        **named: RangeLike,
    ) -> Summary:
        """Count the outcomes in a table. Where a law can count them, the ranges may be any size.

        >>> Game("half").summary(range(10**30), of="outcome").losses
        100

        `sum` is an expression to add up over the rows, or over the `losing` ones alone. The other
        arguments are as for `table`.
        """
        if losing and sum is None:
            raise InputError("losing=True says which rows to add up, so it needs sum=")
        term = None if sum is None else (checked_formula("sum", sum), bool(losing))
        game = self._rules()
        selection = select(game, ranges, named, parts, where)
        with (
            self._asking(time_limit, memory_limit, threads, progress) as budget,
            selection.explaining_steps(),
        ):
            covered = self._ranges(selection, unordered)
            trust, path = bool(trust_conjecture), path_of(checkpoint)
            return Summary(**game.summary(covered, of, term, trust, budget, path))

    def law(
        self,
        /,
        *ranges: RangeLike,
        of: Quantity | None = None,
        any: str | Iterable[str] = (),
        where: str | None = None,
        parts: Count | None = None,
        checkpoint: FilePath | None = None,
        time_limit: float | None = LAW_SECONDS,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
        **named: RangeLike,
    ) -> Law:
        """Look for the game's pattern, and for its proof.

        Without `of`, this gives the law of the Grundy values, unless that of the outcomes is surer.
        Reaching a limit is no error: the law's `status` and `stop` say how far the search got, and
        another call goes on from there.

        No range is needed. Ranges and `where` narrow the positions that the law must hold for.
        `any` names the params that it may mention as unknowns. With `parts`, it is a law of sums,
        and the variable stands for the list of their parts. `checkpoint` is as for `table`.
        """
        selection, unknowns = select(self._rules(), ranges, named, parts, where), names_of(any)
        with self._asking(time_limit, memory_limit, threads, progress) as budget:
            scope = selection.scope(unknowns)
            laws, best = self._rules().laws(scope, of, budget, path_of(checkpoint))
        question = LawQuestion(self._recipe(), selection, unknowns, of, time_limit, memory_limit)
        return law_of(laws[best], question)

    def prove(
        self,
        /,
        *ranges: RangeLike,
        grundy: str | None = None,
        loses: str | None = None,
        any: str | Iterable[str] = (),
        where: str | None = None,
        parts: Count | None = None,
        time_limit: float | None = LAW_SECONDS,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
        **named: RangeLike,
    ) -> Finding:
        """Prove a formula of your own, or find the smallest position that refutes it.

        >>> Game("bash").prove(grundy="n % 5").counterexample
        4

        `grundy` claims that an expression in the rule language is the Grundy value, and `loses`
        that the player to move loses exactly where a condition holds. Give one of them. The other
        arguments are as for `law`, and reaching a limit is no error here either.
        """
        claims = {"grundy": grundy, "loses": loses}
        formulas = [
            checked_formula(name, each) for name, each in claims.items() if each is not None
        ]
        if len(formulas) != 1:
            raise InputError("give one claim: either grundy= or loses=")
        claim = Claim(
            recipe=self._recipe(),
            selection=select(self._rules(), ranges, named, parts, where),
            unknowns=names_of(any),
            formula=formulas[0],
            is_grundy=grundy is not None,
            time_limit=time_limit,
            memory_limit=memory_limit,
        )
        with self._asking(time_limit, memory_limit, threads, progress) as budget:
            return finding_of(claim.settle(self._rules(), budget), claim)

    def play(
        self,
        *parts: Part,
        plus: Iterable[Term] = (),
        first: Player = "user",
        trust_conjecture: bool = False,
        **limits: Unpack[Limits],
    ) -> Match:
        """Start a match from a sum, as for `solve`. Each of its calls has the `Limits`.

        >>> match = Game("nim").play(3, 5)
        >>> print(match.move())
        part 2: 5 → 3
        """
        others = self._others(plus)
        match = _native.Match(self._rules(), parts, others, first, bool(trust_conjecture))
        return Match(match, limits)

    def check(
        self,
        program: Program,
        /,
        *ranges: RangeLike,
        input: str,
        win: str | None = None,
        loss: str | None = None,
        draw: str | None = None,
        where: str | None = None,
        parts: Count | None = None,
        unordered: bool = False,
        count: int = 200,
        seed: int = 1,
        run_limit: float | None = 10,
        strict: bool = False,
        trust_conjecture: bool = False,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        progress: bool | Listener = False,
        **named: RangeLike,
    ) -> CheckReport:
        """Test a program on positions from some ranges, and shrink one that it gets wrong.

        >>> report = Game("bash").check(lambda text: int(text) % 5, range(100), input="{n}")
        >>> report.counterexample.parts
        [4]

        `input` is the program's input, with expressions of the position in braces. The program must
        print the words `win`, `loss` and `draw`, or without those the value that a table has. The
        ranges are as for `table`, and the rest as for `Problem.check`.
        """
        words = None
        if win is not None and loss is not None:
            words = (win, loss, draw)
        elif (win, loss, draw) != (None, None, None):
            raise InputError("give both win= and loss=, or none of the words")
        checker = checker_of(program, count, seed, run_limit, strict)
        with self._asking(time_limit, memory_limit, threads, progress) as budget:
            covered = self._ranges(select(self._rules(), ranges, named, parts, where), unordered)
            trust = bool(trust_conjecture)
            return report_of(checker.check_game(covered, input, words, trust, budget))

    def _others(self, terms: Iterable[Term]) -> list[tuple[_native.Game, tuple[Part, ...]]]:
        """Read `plus`. Equal games become one, since parts of one game have more methods."""
        games, others = {self: self}, []
        for term in terms:
            if not (isinstance(term, tuple) and term and isinstance(term[0], Game)):
                raise wrong_type("a tuple of a Game and its parts, in the list plus=", term)
            others.append((games.setdefault(term[0], term[0])._rules(), term[1:]))
        return others

    def _rules(self) -> _native.Game:
        if self._library is None:
            raise InputError(NEEDS_RULES)
        return self._library

    def _recipe(self) -> Recipe:
        if not isinstance(self._source, Recipe):
            raise InputError(NEEDS_RULES)
        return self._source

    def _ranges(self, selection: Selection, unordered: bool) -> _native.Ranges:
        ranges = selection.ranges(self._rules(), unordered)
        warn_all(ranges.warnings())
        return ranges

    def _title(self) -> str:
        recipe = self._recipe()
        is_typed_in_place = recipe.notation == "rules" and recipe.file_rules is None
        name = "the rules" if is_typed_in_place else _native.escaped(recipe.name)
        return f"{name}, misère" if recipe.misere else name

    @contextmanager
    def _asking(
        self,
        time_limit: float | None,
        memory_limit: int | str | None,
        threads: int | None,
        progress: bool | Listener,
    ) -> Iterator[_native.Budget]:
        """Give one question its budget. Warnings follow even if it fails, as they may say why."""
        try:
            with spending(time_limit, memory_limit, threads, progress) as budget:
                yield budget
        finally:
            self._give_warnings()

    def _give_warnings(self) -> None:
        warnings = self._library.warnings() if self._library else []
        unheard, self._warnings_given = warnings[self._warnings_given :], len(warnings)
        warn_all(unheard)

    def __getstate__(self) -> Recipe | FunctionRules:
        return self._source

    def __setstate__(self, source: Recipe | FunctionRules) -> None:
        self._source = source
        if isinstance(source, Recipe):
            self._library = source.build()

    def __eq__(self, other: object) -> bool:
        return self._source == other._source if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._source)

    def __repr__(self) -> str:
        source = self._source
        if isinstance(source, FunctionRules):
            return f"Game.from_function({source.name})"
        params = dict(source.params) or None
        return call_repr("Game", source.name, params=params, misere=source.misere or None)

    def _repr_html_(self) -> str:
        return preformatted(f"{self!r}\n\n{self.rules}" if self._library else repr(self))


def catalogue() -> dict[str, str]:
    """Give the name of each game that is built in, and a line that says what it is."""
    return {name: Game(name).description.splitlines()[0] for name in _native.catalogue()}


def names_of(names: str | Iterable[str]) -> tuple[str, ...]:
    """Read a keyword that takes one name or several."""
    return (names,) if isinstance(names, str) else tuple(names)


def path_of(file: FilePath | None) -> str | None:
    """Read a keyword that may name a file."""
    return None if file is None else os.fspath(file)
