"""Measures the installed Python package against its targets.

    python benches/python_package.py [WORD]

This runs the jobs that have WORD in their name. It needs the extra sprague[dask], and builds the
native command to compare with.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from distributed import Client, LocalCluster

import sprague
from sprague._terms import Quantity

ROOT = Path(__file__).parents[1]
RUNS = 5
CALLS = 20_000
DIGITS = "position n; move n - d for d in digits(n) if d > 0"
CUBES = "position n; move n - k**3 for k in 1..iroot(n, 3)"


class SweepTime(NamedTuple):
    """The seconds of a whole sweep, and those that its games' searches took."""

    whole: float
    searches: float


def native_command() -> str:
    """Build the command line as `cargo install` does, and give its path."""
    build = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    output = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    artifacts = (json.loads(line).get("executable") for line in output.splitlines())
    return str(next(filter(None, artifacts)))


def medians(*rivals: Callable[[], object]) -> list[float]:
    """Run the rivals in turn, so that a busy moment slows them all, and give their seconds."""
    rounds = [[timeit.timeit(rival, number=1) for rival in rivals] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def process(*arguments: str) -> Callable[[], object]:
    """Make a function that runs a program, and throws its output away."""
    return lambda: subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)


def tables() -> None:
    """Time tables of 10**7 values, from the rules to the array, beside the command line."""
    command = native_command()
    print("| Table | Python | `--summary` | Ratio | Printed | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    jobs: list[tuple[str, str, list[int], Quantity]] = [
        ("a digit of the heap", DIGITS, [10**7], "grundy"),
        ("cubes", CUBES, [10**7], "grundy"),
        ("squares, outcomes", "squares", [10**7], "outcome"),
        ("euclid, 3163²", "euclid", [3163, 3163], "grundy"),
        ("wythoff, 3163²", "wythoff", [3163, 3163], "grundy"),
        ("kayles, from its period", "kayles", [10**7], "grundy"),
    ]
    for name, game, sides, of in jobs:
        race_table(command, name, game, sides, of)


def race_table(command: str, name: str, game: str, sides: list[int], of: Quantity) -> None:
    """Time one table. The command line either only counts its values, or prints them."""
    table = [command, "table", game, *(f"0..<{side}" for side in sides), "--of", of]

    def values() -> np.ndarray:
        return sprague.Game(game).table(*map(range, sides), of=of).values

    summary = json.loads(subprocess.check_output([*table, "--summary", "--json"]))
    if np.count_nonzero(values() == 0) != summary["losses"]:
        sys.exit(f"{name}: the two sides disagree")
    ours, counted, printed = medians(values, process(*table, "--summary"), process(*table))
    print(
        f"| {name} | {ours * 1e3:.0f} ms | {counted * 1e3:.0f} ms | {ours / counted:.2f} "
        f"| {printed * 1e3:.0f} ms | {ours / printed:.2f} |"
    )


def calls() -> None:
    """Time one call of a law of each kind."""
    print("| Law | Kind | At 10^18 | At 10^30 | At 10^100 |\n|---|---|--:|--:|--:|")
    jobs: list[tuple[str, Quantity]] = [
        ("kayles", "grundy"),
        ("0.16", "grundy"),
        ("lasker", "grundy"),
        ("half", "outcome"),
        ("split-pairs", "grundy"),
        ("mock-turtles", "grundy"),
        ("wythoff", "outcome"),
        ("fibonacci-nim", "outcome"),
    ]
    for game, of in jobs:
        law = sprague.Game(game).law(of=of, time_limit=60)
        cells = [f"{call_seconds(law, 10**digits) * 1e6:.1f} µs" for digits in (18, 30, 100)]
        print(f"| {game}, {of} | {law.kind} | {' | '.join(cells)} |")


def call_seconds(law: sprague.Law, size: int) -> float:
    """Time a call at different positions of about one size."""
    numbers = range(size, size + CALLS)
    parts = list(numbers) if len(law.variables) == 1 else [(n, n // 3) for n in numbers]
    return medians(lambda: list(map(law, parts)))[0] / CALLS


@contextmanager
def cluster_of(workers: int) -> Iterator[Client]:
    """Start a cluster on this machine, with one thread in each worker."""
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        client.run(lambda: sprague.__version__)
        yield client


def time_sweep(games: list[str], client: Client | None, workers: int | None) -> SweepTime:
    """Time a sweep into a new file."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        result = sprague.sweep(games, Path(folder, "laws.jsonl"), client, 60, workers=workers)
        whole = time.perf_counter() - started
        if result.unfinished:
            sys.exit(f"a limit has decided the time: {result}")
        return SweepTime(whole, searches=sum(row["seconds"] for row in result))


def on_threads(games: list[str], threads: int) -> SweepTime:
    """Time a sweep with no client."""
    return time_sweep(games, None, threads)


def on_dask(games: list[str], workers: int) -> SweepTime:
    """Time a sweep on a cluster of its own, since even an idle worker takes some of a core."""
    with cluster_of(workers) as client:
        return time_sweep(games, client, None)


def sweeps() -> None:
    """Time one worker against two. Every game ends by itself, so each does the same work."""
    families = {
        "subtraction sets within 1..17": list(sprague.subtraction_sets(17)),
        "sets {a, b, a + b} of five digits": [
            f"sub:{a},{b},{a + b}" for a in range(20_000, 20_025) for b in range(30_000, 30_024)
        ],
    }
    print("| Family | Games | On | One | Two | Ratio | A game | Overhead |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    for name, games in families.items():
        for where, run in {"threads": on_threads, "Dask": on_dask}.items():
            rounds = [(run(games, 1), run(games, 2)) for _ in range(RUNS)]
            one = statistics.median(alone.whole for alone, _ in rounds)
            two = statistics.median(pair.whole for _, pair in rounds)
            overhead = statistics.median(alone.whole - alone.searches for alone, _ in rounds)
            print(
                f"| {name} | {len(games):,} | {where} | {one:.2f} s | {two:.2f} s "
                f"| {one / two:.2f} | {(one - overhead) / len(games) * 1e6:,.0f} µs "
                f"| {overhead / len(games) * 1e6:,.0f} µs |"
            )


def start() -> None:
    """Time the wheel's command beside the native one, on a job that takes no time."""
    script = str(Path(sysconfig.get_path("scripts"), "sprague"))
    ours, native = medians(process(script, "--version"), process(native_command(), "--version"))
    print(
        f"The wheel's command starts in {ours * 1e3:.0f} ms, the native one in {native * 1e3:.1f}."
    )


if __name__ == "__main__":
    word = sys.argv[1] if len(sys.argv) > 1 else ""
    for job in (tables, calls, sweeps, start):
        if word in job.__name__:
            job()
            print()
