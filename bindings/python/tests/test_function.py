import itertools
import time
import traceback

import pytest

from sprague import Game, InputError, Parts, Score, Undecided


def kayles(pins):
    for left in (pins - 1, pins - 2):
        yield from (Parts(i, left - i) for i in range(left + 1))


def wythoff(position):
    x, y = position
    steps = [(1, 0), (0, 1), (1, 1)]
    return [
        (x - k * a, y - k * b)
        for a, b in steps
        for k in range(1, x + y + 1)
        if k * a <= x and k * b <= y
    ]


@pytest.mark.parametrize("misere", [False, True])
def test_a_function_gives_the_tables_of_the_same_rules(misere):
    for moves, ranges in [(kayles, [range(14)]), (wythoff, [range(9), range(2, 12, 3)])]:
        table = Game.from_function(moves, misere=misere).table(*ranges)
        expected = Game(moves.__name__, misere=misere).table(*ranges)
        assert (table.of, table.rows()) == (expected.of, expected.rows())


def test_a_solution_has_the_functions_own_positions():
    solution = Game.from_function(lambda word: [word[1:], word[2:]] if word else []).solve("abcd")
    assert [(move.source, move.to) for move in solution.moves] == [("abcd", ["bcd"])]
    assert "'abcd' → 'bcd'" in str(solution)
    huge = Game.from_function(lambda n: [n // 2] if n else []).solve(2**500, frozenset())
    assert huge.part_values == [1, 0]


def test_a_function_may_change_a_list_in_place():
    def nim(heaps):
        for place, heap in enumerate(heaps):
            for heaps[place] in range(heap):
                yield heaps
            heaps[place] = heap
        heaps.clear()

    start = [3, 4, 5]
    solution = Game.from_function(nim).solve(start)
    assert (solution.grundy, solution.moves[0].to, start) == (2, [[1, 4, 5]], [3, 4, 5])


def test_scores_endings_and_cycles():
    coins = (3, 9, 1, 2)

    def ends(row):
        return [Parts(row[1:], gain=row[0]), Parts(row[:-1], gain=row[-1])] if row else []

    assert Game.from_function(ends, scoring=True).solve(coins).score == Score(11, 4)
    with pytest.raises(InputError, match="scoring=True"):
        Game.from_function(ends).solve(coins)

    race = Game.from_function(lambda n: [n + 1, n + 2], ending=lambda n: "loss" if n >= 9 else None)
    assert race.table(range(4)).rows() == [(0, "loss"), (1, "win"), (2, "win"), (3, "loss")]

    ring = Game.from_function(lambda n: [(n + 1) % 3])
    assert ring.solve(0).outcome == "draw"
    with pytest.raises(InputError, match="no Grundy values"):
        ring.solve(0, of="grundy")


def test_deep_play_needs_no_recursion():
    assert Game.from_function(lambda n: [n - 1] if n else []).solve(100_001).grundy == 1


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt(), SystemExit(4)])
def test_an_exception_comes_back_whole(error):
    calls = []

    def faulty_moves(n):
        calls.append(n)
        if n == 50:
            raise error from ZeroDivisionError()
        return range(n)

    game = Game.from_function(faulty_moves)
    with pytest.raises(type(error)) as raised:
        game.solve(100)
    assert raised.value is error
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert traceback.extract_tb(error.__traceback__)[-1].name == "faulty_moves"
    assert calls[-1] == 50
    assert game.solve(49).grundy == 49


def test_a_function_may_ask_another_game():
    nim = Game("nim")
    game = Game.from_function(lambda n: range(nim.solve(n).grundy))
    assert game.solve(6).grundy == 6


def test_a_game_with_no_end_meets_its_limits():
    with pytest.raises(Undecided, match="memory") as raised:
        Game.from_function(lambda n: [n + 1]).solve(0, memory_limit="8M")
    assert raised.value.stop == "memory_limit"
    with pytest.raises(Undecided, match="memory"):
        Game.from_function(itertools.count).solve(0, memory_limit="8M")
    with pytest.raises(Undecided, match="time limit"):
        Game.from_function(lambda n: time.sleep(0.05) or [n + 1]).solve(0, time_limit=0.2)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Game.from_function(3), "a function"),
        (lambda: Game.from_function(lambda n: None).solve(3), "moves from 3.*NoneType"),
        (lambda: Game.from_function(lambda n: {n - 1: 5}).solve(3), "moves from 3.*dict"),
        (lambda: Game.from_function(lambda n: [{}]).solve(3), "dict"),
        (lambda: Game.from_function(range, ending=lambda n: n == 0).solve(3), "bool"),
        (lambda: Game.from_function(range, ending=lambda n: "won").solve(3), "'win'"),
        (lambda: Game.from_function(range).law(), "from rules"),
        (lambda: Game.from_function(range).table(range(3)).to_csv(), "from rules"),
    ],
)
def test_a_slip_is_named(ask, message):
    with pytest.raises(InputError, match=message):
        ask()
