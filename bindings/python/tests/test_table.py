import io
import itertools
import json
import random

import matplotlib
import numpy as np
import pandas as pd
import pytest

import sprague
from sprague import Game, InputError, Score, Undecided
from support import command

matplotlib.use("agg")

SCORING = "play scoring; position n; move n - k gain k * k - 2 for k in 1..2"
TABLES = [
    ("kayles", [range(30)], {}, ["0..29"]),
    ("kayles", [range(10**30, 10**30 + 5)], {}, ["10^30..10^30+4"]),
    ("split-pairs", [range(5), range(7)], {}, ["0..4", "0..6"]),
    ("wythoff", [range(6)], {"y": 4, "of": "outcome"}, ["0..5", "y=4", "--of", "outcome"]),
    ("wythoff", [range(6), range(6)], {"where": "x < y"}, ["0..5", "0..5", "--where", "x < y"]),
    ("fibonacci-nim", [range(1, 9)], {}, ["1..8"]),
    ("bash", [], {"n": range(6), "m": range(1, 4)}, ["n=0..5", "m=1..3"]),
    ("put-or-take", [range(20)], {}, ["0..19"]),
    (SCORING, [range(9)], {}, ["0..8"]),
]


@pytest.mark.parametrize(("game", "ranges", "keywords", "typed"), TABLES)
def test_a_table_is_that_of_the_command_line(game, ranges, keywords, typed):
    table = Game(game).table(*ranges, **keywords)
    csv = command("table", game, *typed, "--format", "csv").stdout
    assert table.to_csv() == csv
    assert table.to_text() == command("table", game, *typed).stdout
    assert table.to_pandas().drop(columns="second", errors="ignore").to_csv(index=False) == csv

    expected = json.loads(table.to_json())["rows"]
    assert np.ma.count(table.values) == len(expected)
    for (position, value), row in zip(table.rows(), expected, strict=True):
        assert str(position).strip("()").replace(" ", "") == row["position"]
        assert value == (Score(**row["score"]) if row["score"] else row[table.of])


def test_values_have_an_axis_for_each_range():
    values = Game("wythoff").table(range(3), range(5)).values
    assert (type(values), values.dtype) == (np.ndarray, np.int64)
    assert values.tolist() == [[0, 1, 2, 3, 4], [1, 2, 0, 4, 5], [2, 0, 1, 5, 3]]
    assert Game("wythoff").table(range(2, 3), range(5)).values.shape == (1, 5)
    assert Game("wythoff").table(2, range(5)).values.shape == (5,)


def test_outcomes_are_codes_and_gaps_are_masked():
    loopy = Game("position n; move n - 1 if n < 3; move n if n >= 3")
    assert loopy.table(range(4)).values.tolist() == [0, 1, 0, 2]
    assert Game("split-pairs").table(range(2), range(3)).values.tolist() == [
        [None, None, None],
        [None, 0, 1],
    ]


def test_a_range_with_a_step_picks_the_values_that_it_names():
    game, rng = Game("wythoff"), random.Random(1)
    whole = game.table(range(30), range(30)).values
    for _ in range(40):
        xs, ys = (range(30)[rng.randrange(5, 25) :: rng.choice([-4, -1, 1, 2, 7])] for _ in "xy")
        table = game.table(ys, x=xs) if rng.random() < 0.5 else game.table(xs, ys)
        assert type(table.values) is np.ndarray
        assert table.values.tolist() == whole[np.ix_(xs, ys)].tolist()
        rows = [((x, y), whole[x, y]) for x, y in itertools.product(xs, ys)]
        assert table.rows() == rows
        assert table.to_pandas().to_numpy().tolist() == [[*at, value] for at, value in rows]
        assert game.summary(xs, ys).losses == (table.values == 0).sum()
        column = game.table(xs, 3).to_pandas()
        assert column.grundy.tolist() == whole[column.x, 3].tolist()


def test_lists_texts_and_sums_have_rows():
    chomp = Game("chomp").table(sprague.lists(range(1, 3), range(1, 3)))
    assert chomp.rows(2) == [([1], 0), ([2], 1)]
    assert chomp.to_pandas().iloc[-1].tolist() == [(2, 2), 2]
    words = Game("position s: text; move s[1..] if len(s) > 0").table(sprague.texts('a"', 1))
    assert sorted(words.rows()) == [('"', 1), ("a", 1)]
    sums = Game("nim").table(range(1, 3), parts=2, unordered=True)
    assert sums.rows() == [([1, 1], 0), ([1, 2], 3), ([2, 2], 0)]
    assert sums.to_pandas().n.tolist() == [(1, 1), (1, 2), (2, 2)]
    assert "[1, 2]" in sums._repr_html_()


def test_a_summary_counts_what_no_table_could_hold():
    summary = Game("bash").summary(range(4 * 10**30), sum="n", losing=True)
    assert (summary.losses, summary.wins, summary.largest) == (10**30, 3 * 10**30, 3)
    assert summary.sum == 2 * 10**30 * (10**30 - 1)


def test_a_table_that_is_too_large_is_refused():
    with pytest.raises(Undecided) as raised:
        Game("kayles").table(range(10**7), memory_limit="40M")
    assert raised.value.stop == "memory_limit"
    with pytest.raises((InputError, Undecided)):
        Game("kayles").table(range(10**30))


@pytest.mark.parametrize(
    ("ranges", "keywords", "message"),
    [
        ([], {}, "needs a range"),
        ([range(0)], {}, "empty"),
        ([1.5], {}, "float"),
        ([np.arange(3)], {}, "ndarray"),
        ([range(3)], {"timelimit": 5}, "timelimit"),
        ([range(3)], {"where": "m > 1"}, "where="),
        ([range(3)], {"unordered": True}, "parts="),
        ([range(0, 9, 2)], {"parts": 2}, "step"),
        ([range(1, 10**30, 10**20)], {}, "a range's step"),
        ([range(3)], {"where": lambda n: n > 1}, "rule language for where="),
    ],
)
def test_bad_ranges_are_named(ranges, keywords, message):
    with pytest.raises(InputError, match=message):
        Game("nim").table(*ranges, **keywords)


def test_a_plot_shows_the_values():
    table = Game("kayles").table(range(10**30, 10**30 + 40))
    ax = table.plot()
    assert ax.lines[0].get_ydata().tolist() == table.values.tolist()
    assert ax.get_xlabel() == f"n - {10**30}"
    for of in ("grundy", "outcome"):
        table = Game("split-pairs").table(range(9), range(5), of=of)
        ax = table.plot()
        assert ax.images[0].get_array().tolist() == table.values.T.tolist()
        ax.figure.savefig(io.BytesIO())
    assert table.picture().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="one or two ranges"):
        Game("nim").table(range(3), parts=2).plot()


def test_a_large_table_shows_only_its_start():
    for table in (Game("kayles").table(range(10**6)), Game("wythoff").table(range(99), range(99))):
        assert len(repr(table)) < 1000
        assert 200 <= table._repr_html_().count("<td") <= 400


def test_a_column_of_values_is_not_named_like_a_variable():
    frame = Game("position grundy; move grundy - 1").table(range(2)).to_pandas()
    pd.testing.assert_frame_equal(frame, pd.DataFrame({"grundy": [0, 1], "grundy_value": [0, 1]}))
