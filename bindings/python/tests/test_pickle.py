import copy
import pickle

import pytest

from sprague import Game, Problem, Undecided
from support import ENDLESS, PATIENCE, start_python


def again(value):
    return pickle.loads(pickle.dumps(value))


def take_one(n):
    return [n - 1] if n else []


def test_a_game_keeps_its_settings_and_outlives_its_file(tmp_path):
    path = tmp_path / "bash.game"
    path.write_text(Game("bash").rules)
    games = [Game(path, params={"m": 5}, misere=True), Game("0.07"), Game.from_function(take_one)]
    pickled = pickle.dumps(games)
    path.unlink()
    for game, twin in zip(games, pickle.loads(pickled), strict=True):
        assert (twin, hash(twin), repr(twin)) == (game, hash(game), repr(game))
        assert twin.table(range(20)).rows() == game.table(range(20)).rows()


def test_results_come_back_equal():
    bash = Game("bash")
    results = [
        Game("kayles").solve(5, 10**100),
        Game("coin-row").solve(),
        Game.from_function(lambda n: range(n)).solve(3),
        bash.summary(range(9)),
        bash.law(),
        Game(ENDLESS).law(time_limit=0.1),
        bash.prove(grundy="n % 5"),
        bash.check(lambda text: 0, range(9), input="{n}"),
        bash.play(5).hint(),
        Problem("coin-row").judge("1 5"),
    ]
    for result in results:
        for twin in (again(result), copy.deepcopy(result)):
            assert (twin, str(twin), repr(twin)) == (result, str(result), repr(result))


def test_a_table_comes_back_with_all_its_forms():
    for table in (
        Game("split-pairs").table(range(4), range(0, 9, 2)),
        Game("nim").table(range(3), parts=2, of="outcome"),
    ):
        twin = again(table)
        assert twin.values.tolist() == table.values.tolist()
        assert (twin.rows(), twin.to_csv()) == (table.rows(), table.to_csv())


def test_a_law_can_be_called_in_another_process(tmp_path):
    law = Game("bash", params={"m": 9}).law()
    law(1)
    finding = Game("bash").prove(grundy="n % 4")
    path = tmp_path / "law.pickle"
    path.write_bytes(pickle.dumps((law, finding)))
    script = """
import pickle, sys
law, finding = pickle.load(open(sys.argv[1], "rb"))
print(law(10**30 + 7), len(finding.certificate()))
"""
    output = start_python("-c", script, path).communicate(timeout=PATIENCE)
    assert output == (f"7 {len(finding.certificate())}\n", "")


def test_a_law_that_cannot_be_found_again_gives_no_value():
    pickled = pickle.dumps(Game("0.07").law(memory_limit="200K"))
    # The question is now about a game with no known law, though the pickle says that it has one.
    changed = pickle.loads(pickled.replace(b"0.07", b"0.04"))
    assert changed.status == "proved"
    with pytest.raises(Undecided, match="could not be"):
        changed(5)


def test_errors_and_problems_come_back():
    error = again(Undecided("no time", "time_limit"))
    assert (str(error), error.stop) == ("no time", "time_limit")
    assert again(Problem("nim-count", modulus=4)).judge("3 1 2 3").output == "2\n"
