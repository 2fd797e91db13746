import itertools
import json
import random
import shutil
import signal
from pathlib import Path

import pytest

import sprague
from sprague import Game, InputError, sweep
from support import (
    ENDLESS,
    PATIENCE,
    command_json,
    laws_in,
    line_count,
    rows_in,
    start_python,
    wait_until,
)

QUICK = ["0.07", "0.137", "sub:1,3,4", "0.77"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "laws.jsonl"


def run_module(*arguments):
    process = start_python("-m", "sprague.sweep", *arguments)
    output, errors = process.communicate(timeout=PATIENCE)
    return process.returncode, output, errors


def test_a_row_is_the_game_and_then_the_laws_json(path):
    result = sweep(QUICK, path)
    assert (result.computed, result.statuses, result.unfinished) == (4, {"proved": 4}, 0)
    assert list(result) == rows_in(path)
    for row in rows_in(path):
        expected = {"game": row["game"], **command_json("law", row["game"])}
        assert list(row.items())[: len(expected)] == list(expected.items())


def test_batches_give_the_laws_that_single_questions_do(path):
    family = sprague.subtraction_sets(8)
    sweep(family, path, of="outcome", workers=3)
    laws = laws_in(path)
    assert sorted(laws) == sorted(family)
    assert len(laws) == len(family) == 255
    for game, row in laws.items():
        assert json.loads(Game(game).law(of="outcome").to_json()).items() <= row.items()


def test_each_question_has_one_row_however_it_is_spelt(path):
    games = ["bash", Game("bash"), ("bash", {"m": 5}), Game("bash", params={"m": 5}), "bash"]
    assert sweep(games, path).computed == 2
    assert sweep(sprague.grid("bash", m=range(4, 7)), path).computed == 2
    assert sweep(["bash"], path, misere=True).computed == 1
    assert sweep([Game("bash", misere=True), "bash"], path).computed == 0
    frame = sweep(["bash"], path, of="outcome").to_pandas().dropna(subset="params.m")
    assert sorted(zip(frame["params.m"], frame.period, strict=True)) == [(4, 5), (5, 6), (6, 7)]
    sets = sprague.grid("subtraction", amounts=[[1, 2], (1, 2), {2, 1}])
    assert [sweep(sets, path).computed for _ in range(2)] == [1, 0]


def test_a_file_that_was_edited_is_another_game(path, tmp_path):
    rules = tmp_path / "mine.game"
    for most in (2, 2, 3):
        rules.write_text(f"position n; move n - k for k in 1..{most}")
        sweep([rules], path)
    assert [(row["game"], row["period"]) for row in rows_in(path)] == [
        (str(rules), 3),
        (str(rules), 4),
    ]


def test_a_game_that_fails_is_a_row_that_says_so(path):
    faulty = ["0.x", "kayls", "absent.game", "position n; move n / (n - n)", "\x1b\ud800", ""]
    result = sweep([*faulty, ("bash", {"k": 1}), "0.07"], path)
    assert (result.statuses, result.unfinished) == ({"error": 7, "proved": 1}, 7)
    laws = laws_in(path)
    assert "kayles" in laws["kayls"]["reason"]
    assert [laws[unread].pop("rules") for unread in ("absent.game", "\x1b\ud800")] == ["", ""]
    assert all(row.keys() == laws["0.07"].keys() for row in laws.values())
    assert b"\x1b" not in path.read_bytes()


def test_a_larger_limit_retries_just_the_unfinished_games(path):
    sweep(QUICK, path)
    games = [*QUICK, "0.16", "0.x"]
    sweep(games, path, time_limit=0.001)
    before = {row["game"]: row for row in rows_in(path)}
    assert (before["0.16"]["stop"], before["0.x"]["stop"]) == ("time_limit", "error")
    assert "time limit" in before["0.16"]["reason"]
    assert sweep(games, path, time_limit=0.001).computed == 0
    assert sweep(games, path, time_limit=0.001, retry=True).computed == 2

    assert sweep(games, path, time_limit=PATIENCE).computed == 2
    assert laws_in(path)["0.16"]["period"] == 149459
    assert [row for row in rows_in(path) if row["game"] in QUICK] == [*before.values()][:4]


def test_a_retry_that_gets_less_far_is_dropped(path):
    sweep([ENDLESS], path, time_limit=0.2)
    before = path.read_bytes()
    assert sweep([ENDLESS], path, time_limit=0.001, retry=True).computed == 0
    assert path.read_bytes() == before

    # A proved law of outcomes may have been stopped in the search for the values.
    proved = before.replace(b'"status":"none"', b'"status":"proved"')
    path.write_bytes(proved)
    assert sweep([ENDLESS], path, time_limit=0.3).statuses == {"proved": 1}
    assert path.read_bytes() == proved


def test_the_row_of_a_mended_file_replaces_that_of_its_error(path, tmp_path):
    rules = tmp_path / "mine.game"
    assert sweep([rules], path).statuses == {"error": 1}
    failed = path.read_bytes()
    rules.write_text("position n; move n - k for k in 1..2")
    assert sweep([rules], path).statuses == {"proved": 1}
    assert line_count(path) == 1

    path.write_bytes(failed + path.read_bytes())
    killed = sprague.read_sweep(path)
    assert (len(killed), [row["status"] for row in killed]) == (1, ["proved"])


def test_a_dict_of_games_is_refused_since_its_params_would_be_lost(path):
    with pytest.raises(InputError, match="list of games"):
        sweep({"bash": {"m": 7}}, path)


def test_more_memory_retries_a_game_that_lacked_it(path):
    assert sweep(["0.16"], path, memory_limit="100K").unfinished == 1
    assert sweep(["0.16"], path, time_limit=PATIENCE, memory_limit="100K").computed == 0
    assert sweep(["0.16"], path, time_limit=PATIENCE, memory_limit="1G").statuses == {"proved": 1}


def test_a_file_that_was_cut_anywhere_is_made_whole(path):
    sweep(QUICK, path)
    whole, expected = path.read_bytes(), laws_in(path)
    ends = [place for place, byte in enumerate(whole) if byte == ord("\n")]
    cuts = [0, 1, *(end + step for end in ends for step in (-1, 0, 1, 2))]
    for cut in [*cuts, *random.Random(1).sample(range(len(whole)), 20)]:
        path.write_bytes(whole[:cut])
        kept = [end for end in ends if end <= cut]
        assert len(sprague.read_sweep(path)) == len(kept)
        assert sweep(QUICK, path).computed == len(QUICK) - len(kept)
        assert laws_in(path) == expected
        assert path.read_bytes().startswith(whole[: max(kept, default=0)])


def test_a_retry_that_was_killed_leaves_the_later_row(path):
    sweep(["0.16"], path, time_limit=0.001)
    earlier = path.read_bytes()
    sweep(["0.16"], path, time_limit=PATIENCE)
    later = path.read_bytes()
    path.write_bytes(earlier + later)
    assert [row["status"] for row in sprague.read_sweep(path)] == ["proved"]

    link = path.with_name("link.jsonl")
    link.symlink_to(path)
    path.chmod(0o640)
    assert sweep(["0.16"], link).computed == 0
    assert (path.read_bytes(), link.is_symlink(), path.stat().st_mode & 0o777) == (
        later,
        True,
        0o640,
    )
    assert sorted(path.parent.iterdir()) == [path, link]


@pytest.mark.parametrize("line_end", [b" \r\n\r\n", b"\r"])
def test_a_file_that_an_editor_has_saved_is_read(path, line_end):
    sweep(QUICK[:2], path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", line_end))
    result = sweep(QUICK, path)
    assert (result.computed, sorted(row["game"] for row in result)) == (2, sorted(QUICK))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"my notes", "line 1"),
        (b'{"name": "x"}', "line 1"),
        (b'{"game": 1, "status": "proved"}\n', "line 1"),
        (b'\n{"game":"0.07","sta\n{"game":"0.1","status":"proved"}\n', "line 2"),
        (b'{"game":"0.07","status":"proved","version":2}\n{"ga', "newer sprague"),
        (b'{"game":"0.07","status":"proved","version":"1"}\n', '"version" is .* the wrong kind'),
        (b'{"game":"0.07","status":"proved","version":0}\n', "version is not 1"),
        (b'{"game":"0.07","status":"PROVED"}\n', '"status" is none of'),
        (b'{"game":"chess","notes":"precious",}', "line 1"),
        (b'{"game":"0.07","status":"proved","memory_limit":null,"version":1}' * 2, "line 1"),
        (b"[" * 100_000, "line 1"),
    ],
    ids=range(11),
)
def test_any_other_file_is_left_as_it_was(path, content, message):
    path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        sweep(QUICK, path)
    assert path.read_bytes() == content


def test_a_file_of_the_first_version_still_opens(path):
    shutil.copy(Path(__file__).with_name("sweep-version-1.jsonl"), path)
    games = ["0.07", ENDLESS, "0.x", ("bash", {"m": 5}), Game("nim", misere=True)]
    result = sweep(games, path, time_limit=1)
    assert (result.computed, len(result), result.unfinished) == (0, 5, 2)


def test_games_are_read_only_as_they_are_needed(path):
    class Enough(Exception):
        pass

    def stop(progress):
        if progress.done >= 50:
            raise Enough

    amounts = itertools.count(1)
    with pytest.raises(Enough):
        sweep((f"sub:1,{amount}" for amount in amounts), path, workers=2, progress=stop)
    assert 50 <= line_count(path) <= next(amounts) <= line_count(path) + 4 * 5000 + 1


def test_no_row_waits_for_a_slow_game_and_a_kill_loses_none(path):
    quick = list(sprague.subtraction_sets(7))
    games = [*quick[:100], ENDLESS, *quick[100:]]
    process = start_python(
        "-m", "sprague.sweep", *games, "-o", path, "--time-limit=inf", "--workers=2"
    )
    try:
        wait_until(lambda: line_count(path) == len(quick))
        with pytest.raises(InputError, match="another sweep"):
            sweep(games, path)
    finally:
        process.send_signal(signal.SIGKILL)
        process.communicate()
    assert sweep(games, path, time_limit=0.1).computed == 1
    assert sorted(laws_in(path)) == sorted(games)


def test_the_shell_gathers_games_from_each_option(path, tmp_path):
    listed = tmp_path / "games.txt"
    listed.write_text("# Mine\r\n0.137 \r\n\r\nsub:1\r\n", encoding="utf-16", newline="")
    status, output, _ = run_module("0.07", "--games", listed, "--subtraction", 2, "-o", path)
    assert (status, "5 proved" in output) == (0, True)
    assert run_module("bash", "--set", "m=1..<4", "--of", "grundy", "-o", path)[0] == 0
    assert sweep(sprague.grid("bash", m=range(1, 4)), path, of="grundy").computed == 0


@pytest.mark.parametrize(
    "arguments",
    [[], ["0.07", "--time-limit=0"], ["--games", "absent"], ["--octal=99"], ["bash", "--set=m"]],
)
def test_the_shell_refuses_bad_usage(arguments, path):
    status, _, errors = run_module(*arguments, "--out", path)
    assert (status, errors.startswith("error: "), path.exists()) == (2, True, False)


def test_the_families_have_each_game_once():
    codes, sets = sprague.octal_codes(4), sprague.subtraction_sets(20)
    assert len(codes) == len(set(codes)) == 4096
    assert set(sprague.octal_codes(3)) < set(codes)
    assert len(sets) == 2**20 - 1
    assert next(iter(sprague.grid("bash", m=range(10**15)))) == ("bash", {"m": 0})
