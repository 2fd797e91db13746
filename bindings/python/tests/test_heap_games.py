import json
import pickle

import pytest

import sprague
from sprague import Game, InputError
from support import command, command_json


def test_a_quotient_is_that_of_the_command_line():
    law, expected = Game("0.123", misere=True).law(), command_json("law", "0.123", "--misere")
    assert json.loads(law.to_json()) == expected
    assert (law.kind, law.order, law.losing, law.period) == ("quotient", 20, 5, 5)
    assert law.quotient == expected["quotient"]
    assert pickle.loads(pickle.dumps(law))(10**30 + 1) == "loss"


def test_a_sweep_keeps_the_quotients(tmp_path):
    games = [Game(code, misere=True) for code in ("0.33", "0.77")]
    sprague.sweep(games, tmp_path / "laws.jsonl")
    rows = sprague.read_sweep(tmp_path / "laws.jsonl")
    assert {row["game"]: row["order"] for row in rows} == {"0.33": 6, "0.77": 40}


def test_genera_come_in_solutions_and_tables():
    kayles = Game("kayles", misere=True)
    assert kayles.solve(5, of="genus").genus == "4^146"
    assert kayles.solve(5).genus is None
    table = kayles.table(range(3, 7), of="genus", where="n != 4")
    assert table.values.tolist() == ["3^31", None, "4^146", "3^31"]
    assert pickle.loads(pickle.dumps(table)).values.tolist() == table.values.tolist()
    with pytest.raises(InputError, match="misère"):
        Game("kayles").solve(5, of="genus")


def test_a_sum_of_different_games_is_that_of_the_command_line():
    solution = Game("kayles").solve(10**30, plus=[(Game("nim"), 3), (Game("wythoff"), (4, 9))])
    typed = ["kayles", "10^30", "--plus", "nim", "3", "--plus", "wythoff", "4,9"]
    assert json.loads(solution.to_json()) == command_json("solve", *typed)
    assert solution.moves[-1].source == (4, 9)
    with pytest.raises(InputError, match="plus="):
        Game("nim").solve(1, plus=[Game("nim"), 3])


def test_the_hints_win_a_match_of_different_games():
    match = Game("kayles").play(5, plus=[(Game("wythoff"), (4, 9))])
    assert match.parts == [5, (4, 9)]
    while not match.is_over:
        match.move(match.hint())
    assert match.winner == "user"


def test_a_checkpoint_passes_between_python_and_the_command_line(tmp_path):
    path = tmp_path / "officers"
    Game("0.6").summary(range(1000), checkpoint=path)
    first_size = path.stat().st_size
    assert command("table", "0.6", "0..5000", "--summary", "--checkpoint", path).returncode == 0
    assert path.stat().st_size > first_size
    resumed = Game("officers").table(range(6000), checkpoint=path)
    assert resumed.rows() == Game("officers").table(range(6000)).rows()

    saved = path.read_bytes()
    with pytest.raises(InputError, match=r"it is of the game `0\.6`"):
        Game("0.77").law(checkpoint=path)
    assert path.read_bytes() == saved
