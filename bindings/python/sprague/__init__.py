"""Solve two-player take-away games: the winner, the move, the table, the law and its proof.

State the rules as a `Game`, and ask it:

>>> import sprague
>>> game = sprague.Game("position n; move n - k for k in [1, 3, 4]")
>>> game.solve(10**100).outcome
'win'
>>> game.table(range(8)).values
array([0, 1, 0, 1, 2, 3, 2, 0])
>>> law = game.law()
>>> law.status, law.period, law(10**30)
('proved', 7, 1)

`sweep` finds the laws of a whole family of games, on this machine or on a Dask cluster. A `Problem`
judges a contest's inputs, and tests programs for it. The modules `threshold`, `nim_count`,
`split_pairs` and `coin_row` solve the four contest games on plain numbers.

Whatever may run long takes the keywords of `Limits`, lets other threads run, and stops at Ctrl-C.
Bad input raises `InputError`, and a fair question with no answer in reach raises `Undecided`.
"""

from sprague import coin_row, editor, nim_count, split_pairs, threshold
from sprague._check import CheckReport, FailedRun
from sprague._errors import (
    ConjectureWarning,
    InputError,
    InternalError,
    RulesWarning,
    Undecided,
)
from sprague._finding import Finding
from sprague._function import Parts
from sprague._game import Game, catalogue
from sprague._law import Law
from sprague._limits import Limits, Progress
from sprague._match import LegalMove, Match
from sprague._native import __version__
from sprague._problem import Judgement, Problem, Sample, problems
from sprague._ranges import lists, texts
from sprague._solution import Move, Solution
from sprague._summary import Summary
from sprague._table import Table
from sprague._terms import Score

# The function takes the place of the package of the same name, which `python -m` still finds.
from sprague.sweep import Sweep, grid, octal_codes, read_sweep, subtraction_sets, sweep

__all__ = [
    "CheckReport",
    "ConjectureWarning",
    "FailedRun",
    "Finding",
    "Game",
    "InputError",
    "InternalError",
    "Judgement",
    "Law",
    "LegalMove",
    "Limits",
    "Match",
    "Move",
    "Parts",
    "Problem",
    "Progress",
    "RulesWarning",
    "Sample",
    "Score",
    "Solution",
    "Summary",
    "Sweep",
    "Table",
    "Undecided",
    "__version__",
    "catalogue",
    "coin_row",
    "editor",
    "grid",
    "lists",
    "nim_count",
    "octal_codes",
    "problems",
    "read_sweep",
    "split_pairs",
    "subtraction_sets",
    "sweep",
    "texts",
    "threshold",
]
