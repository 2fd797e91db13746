import json
import random

import pytest

import sprague
from sprague import Game, InputError, Undecided
from support import ENDLESS, PATIENCE, command_json

LEVINE = "position n; move n - k for k in 1..(n - 1) / 2"


@pytest.mark.parametrize("name", ["0.07", "sub:2,3,7", "nim"])
def test_a_law_has_the_fields_of_the_command_lines_json(name):
    law, expected = Game(name).law(of="grundy"), command_json("law", name, "--of", "grundy")
    assert json.loads(law.to_json()) == expected
    assert {field: getattr(law, field) for field in expected} == expected
    assert "proved" in law._repr_html_()


def test_a_law_gives_the_values_of_huge_positions():
    rng = random.Random(1)
    pairs = Game("split-pairs").law(of="grundy", time_limit=PATIENCE)
    half = Game("half").law(of="outcome")
    long_period = Game("0.644")
    law = long_period.law()
    for _ in range(30):
        x, y = rng.getrandbits(200) | 1, rng.getrandbits(200) << rng.randrange(99)
        either = (x - 1) | (y - 1)
        assert pairs((x, y)) == (either ^ (either + 1)).bit_length() - 1
        assert (half(x), half(2 ** x.bit_length() - 1)) == ("win", "loss")
        assert law(x, y) == long_period.solve(x, y, moves=0).grundy


def test_a_law_keeps_to_its_domain():
    law = Game("bash").law(any="m", where="m >= 1", of="grundy", time_limit=PATIENCE)
    assert (law.formula, law.variables, law((9, 10**30 + 7))) == ("n % (m + 1)", ["m", "n"], 7)
    with pytest.raises(Undecided, match="only where m >= 1"):
        law((0, 5))
    with pytest.raises(InputError, match="negative"):
        law((1, -5))


def test_a_conjecture_warns_once_when_it_is_called():
    game = Game(LEVINE)
    law = game.law(of="grundy", time_limit=PATIENCE)
    with pytest.warns(sprague.ConjectureWarning):
        law(1)
    assert [law(heap) for heap in range(200)] == game.table(range(200)).values.tolist()


def test_a_limit_is_no_error_until_the_law_is_used():
    law = Game(ENDLESS).law(time_limit=0.2)
    assert (law.status, law.stop) == ("none", "time_limit")
    with pytest.raises(Undecided, match="no law was found") as raised:
        law(5)
    assert raised.value.stop == "time_limit"


def test_a_law_is_written_out():
    law = Game("lasker").law(of="grundy", time_limit=PATIENCE)
    emitted = {}
    exec(law.emit("python"), emitted)
    assert [emitted["grundy"](heap) for heap in range(50)] == [law(heap) for heap in range(50)]
    assert "ws1s" in law.certificate()
    assert law.to_dot().startswith("digraph")
    with pytest.raises(InputError, match="'cpp'"):
        law.emit("java")


def test_a_claim_is_proved_or_refuted():
    wrong = Game("split-pairs").prove(loses="x % 2 == 1")
    assert (wrong.status, wrong.counterexample) == ("refuted", (1, 2))
    assert (wrong.claimed, wrong.actual) == ("loss", "win")
    right = Game("bash").prove(grundy="n % 4")
    assert (right.status, right.counterexample) == ("proved", None)
    assert json.loads(right.to_json()) == command_json("prove", "bash", "--grundy", "n % 4")
    assert "ws1s" in right.certificate()
    assert Game("bash").prove(range(0, 100, 4), grundy="0").status == "proved"
    for claims in ({}, {"grundy": "0", "loses": "1"}):
        with pytest.raises(InputError, match="one claim"):
            Game("bash").prove(**claims)
