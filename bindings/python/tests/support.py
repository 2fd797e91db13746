"""What several files of tests share."""

import json
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).parents[3]
COMMAND = Path(sysconfig.get_path("scripts"), "sprague")
# Nobody has found a period of this octal game, so a search for one takes all the time that it has.
ENDLESS = "0.6"
# No test measures time. This only keeps a test that would hang from doing so.
PATIENCE = 120


def command(*arguments, input=None):
    return subprocess.run(
        [COMMAND, *arguments], input=input, capture_output=True, text=True, timeout=PATIENCE
    )


def command_json(*arguments):
    return json.loads(command(*arguments, "--json").stdout)


def start_python(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, **pipes)


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, "this has not come about"
        time.sleep(0.01)


def line_count(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def rows_in(path):
    """Read a sweep's file as any other program would."""
    return [json.loads(line) for line in path.read_text().splitlines()]


def laws_in(path):
    """Give each game's row, less what depends on the machine. No game may have two."""
    rows = rows_in(path)
    local = ("seconds", "memory_limit")
    laws = {row["game"]: {key: row[key] for key in row if key not in local} for row in rows}
    assert len(laws) == len(rows)
    return laws
