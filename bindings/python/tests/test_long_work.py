import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sprague
from sprague import Game, Undecided, _native
from support import ENDLESS, PATIENCE, start_python


class Enough(Exception):
    pass


def test_other_threads_run_during_long_work():
    turns, is_done = [0], threading.Event()
    seen = []

    def listener(_):
        seen.append(turns[0])
        if len(seen) == 4:
            raise Enough

    def count():
        while not is_done.wait(0.001):
            turns[0] += 1

    thread = threading.Thread(target=count)
    thread.start()
    with pytest.raises(Enough):
        Game(ENDLESS).law(progress=listener, threads=1)
    is_done.set()
    thread.join()
    # A thread that ran only during the reports would have had a turn or two at each.
    assert seen[-1] - seen[0] > 4 * len(seen)


def test_threads_may_share_a_game():
    game, heaps = Game("squares"), range(1000, 1040)
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(lambda heap: game.solve(heap).grundy, heaps))
    assert values == game.table(heaps).values.tolist()


def test_a_listener_hears_of_progress_and_may_ask_the_same_game():
    game, heard = Game(ENDLESS), []

    def listener(progress):
        heard.append((progress, game.solve(5).grundy))

    with pytest.raises(Undecided, match="raise time_limit") as raised:
        game.solve(10**12, time_limit=1, progress=listener)
    assert raised.value.stop == "time_limit"
    assert heard[-1][0].done > 0
    assert {value for _, value in heard} == {game.solve(5).grundy}


def test_progress_is_shown_only_if_it_is_asked_for(capsys):
    Game(ENDLESS).law(time_limit=0.8)
    assert capsys.readouterr() == ("", "")
    Game(ENDLESS).law(time_limit=1.5, progress=True)
    shown = capsys.readouterr()
    assert (shown.out, "heaps" in shown.err, shown.err[-1]) == ("", True, "\r")


@pytest.mark.parametrize(
    "call",
    [
        "game.law(time_limit=None)",
        "game.solve(10**12, time_limit=None)",
        "sprague.Game('squares').table(range(10**9), memory_limit='9G')",
        "sprague.Game.from_function(lambda n: range(n)).solve(10**5, time_limit=None)",
        "sprague.Problem('coin-row').check(['sleep', '999'], run_limit=None)",
        "sprague.sweep(['0.6', '0.04'], sys.argv[1], time_limit=None)",
    ],
)
def test_ctrl_c_stops_the_work_and_leaves_the_game_fit_to_use(call, tmp_path):
    script = f"""
import os, signal, sys, threading, numpy, sprague
signal.signal(signal.SIGINT, signal.default_int_handler)
game = sprague.Game({ENDLESS!r})
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(game.solve(5).grundy)
"""
    process = start_python("-c", script, tmp_path / "laws.jsonl")
    try:
        assert process.communicate(timeout=PATIENCE) == ("1\n", "")
    finally:
        process.send_signal(signal.SIGKILL)


def test_a_panic_is_an_ordinary_exception():
    with pytest.raises(sprague.InternalError, match="a slip"):
        _native.panic_in_work(_native.Budget(None, None, None, None), "a slip")
    assert issubclass(sprague.InternalError, Exception)
    assert Game("nim").solve(3).grundy == 3


def test_a_game_keeps_no_listener_alive():
    def listener(_):
        pass

    game, references = Game("nim"), sys.getrefcount(listener)
    game.solve(3, progress=listener)
    assert sys.getrefcount(listener) == references
