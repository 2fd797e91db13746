import json
import random
import sys

import pytest

import sprague
from sprague import Game, InputError, Problem, coin_row, nim_count, split_pairs, threshold
from support import ROOT, command


@pytest.mark.parametrize("name", sprague.problems())
def test_a_contest_problem_is_judged_as_on_the_command_line(name):
    problem, path = Problem(name), ROOT / f"examples/contest/{name}.in"
    expected = command("judge", name, path).stdout
    for source in (path, path.read_text(), path.read_text().encode("utf-16")):
        assert problem.judge(source).output == expected
    assert problem.explain(path) == command("judge", name, path, "--explain").stdout.rstrip("\n")
    facts = json.loads(command("judge", name, path, "--json").stdout)
    assert json.loads(problem.explain(path, json=True)) == facts
    assert problem.validate("0 0 0") is not None


def test_the_kernels_agree_with_the_rules():
    rng = random.Random(1)
    for _ in range(20):
        rules = [(rng.randint(1, 20), rng.randint(1, 9)) for _ in range(3)]
        stones = rng.randrange(200)
        solution = Game("threshold", params={"rules": rules}).solve(stones)
        assert threshold.outcome(stones, rules) == solution.outcome
        amounts = {stones - move.to[0] for move in solution.moves}
        assert threshold.winning_amounts(stones, rules) == sorted(amounts)

        coins = [rng.randint(-9, 9) for _ in range(8)]
        score = Game("coin-row", params={"coins": coins}).solve().score
        best, turns = coin_row.best_play(coins)
        assert (coin_row.score(coins), best, sum(turns)) == (score, score, len(coins))

        pairs = [(rng.randint(1, 9), rng.randint(1, 9)) for _ in range(3)]
        assert split_pairs.grundy(pairs) == Game("split-pairs").solve(*pairs).grundy
        if move := split_pairs.winning_move(pairs):
            pairs[move.pair] = move.into
        assert split_pairs.grundy(pairs) == 0


def test_counts_are_exact_at_any_size():
    heaps = [1] * 20_000
    assert nim_count.lost_openings(heaps) == 20_000 << 19_998
    assert sum(nim_count.shares(heaps)) == 20_000 << 19_998
    assert Problem("nim-count", exact=True).judge("70 " + "1 " * 70).output == f"{70 << 68}\n"


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: threshold.outcome(-1, [(1, 1)]), "from 0 to"),
        (lambda: threshold.outcome(5, [(1, 1), (1,)]), "item 1: expected a pair"),
        (lambda: split_pairs.grundy([(1, 0)]), "empty"),
        (lambda: coin_row.score("123"), "str"),
        (lambda: coin_row.score({5, 100, 8}), "the coins in their order"),
        (lambda: threshold.outcome(5, [{1, 2}]), "two ints in their order"),
        (lambda: Problem("coin-row").judge("2 1 x"), "line 1"),
        (lambda: Problem("coin-row").judge(ROOT / "absent"), "cannot read"),
        (lambda: Problem("coin-row", exact=True), "only to nim-count"),
        (lambda: Problem("position n; move n - 1"), "what an input is"),
        (lambda: Problem("coin-row").check("./a.out"), "a command such as"),
        (lambda: Problem("coin-row").check(["./absent"]), "cannot run"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_submission_passes_its_own_tests(tmp_path):
    problem = Problem(
        Game.parse(
            "position n; move n - k for k in [1, 3, 4]; read n in 1..10**18; print wins, grundy"
        )
    )
    samples = problem.test_data(5, seed=3)
    assert samples == problem.test_data(5, seed=3)
    for sample in samples:
        assert problem.validate(sample.input) is None
        assert problem.judge(sample.input).output == sample.answer
    program = tmp_path / "submission.py"
    program.write_text(problem.submission("python"))
    report = problem.check([sys.executable, "-S", program], count=5)
    assert (report.counterexample, report.evidence) == (None, "proved")
    assert report.passed >= 5


def test_a_function_that_crashes_is_shrunk_like_any_failure():
    def greedy(text):
        coins = list(map(int, text.split()))[1:]
        return coin_row.score(coins).first if len(coins) < 7 else 1 // 0

    wrong = Problem("coin-row").check(greedy).counterexample
    assert (wrong.verdict, wrong.input.split()) == ("crashed", ["7", *"1" * 7])
    assert "ZeroDivisionError" in wrong.errors


def test_a_function_is_checked_on_ranges():
    def bouton(text):
        a, b = map(int, text.split())
        return "No" if a == b else "Yes"

    words = {"win": "Yes", "loss": "No"}
    report = Game("nim").check(bouton, range(9), parts=2, input="{n}", **words)
    assert (report.counterexample, report.passed, report.is_exhaustive) == (None, 81, True)
    report = Game("kayles").check(bouton, range(9), parts=2, input="{n}", **words)
    assert sorted(report.counterexample.parts) == [1, 4]


def test_a_match_is_played_to_its_end():
    match = Game("nim").play(3, 5)
    assert (match.mover, match.outcome(), len(match.moves())) == ("user", "win", 8)
    assert "xor" in match.why()
    with pytest.raises(InputError):
        match.move("5 -> 9")
    match.move("5 -> 4")
    assert (match.parts, match.mover, match.hint().to) == ([3, 4], "computer", [3])
    assert match.undo()
    assert match.parts == [3, 5]
    while not match.is_over:
        match.move(match.hint())
    assert (match.winner, match.evidence) == ("user", "computed")


def test_a_scoring_match_keeps_the_totals():
    match = Game("coin-row", params={"coins": [1, 3, 1, 7, 2]}).play(first="computer")
    while not match.is_over:
        match.move()
    assert (match.totals, match.winner) == ({"user": 5, "computer": 9}, "computer")
