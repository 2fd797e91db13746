"""Sweeps on a real cluster of processes, which listens on loopback alone."""

import os
import signal

import pytest
from distributed import Client, LocalCluster
from distributed.diagnostics.plugin import SchedulerPlugin

import sprague
from sprague import Game, sweep
from support import ENDLESS, PATIENCE, laws_in, line_count, start_python, wait_until

WORKERS = 2
FAMILY = sprague.subtraction_sets(12)


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=WORKERS, scheduler_port=0, **options) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(WORKERS, timeout=PATIENCE)
        yield client


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("local") / "laws.jsonl"
    sweep(FAMILY, path)
    return laws_in(path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "laws.jsonl"


class TaskCounter(SchedulerPlugin):
    def __init__(self, scheduler):
        self.scheduler = scheduler
        self.keys = set()
        self.most_in_flight = 0

    def transition(self, key, *_, **__):
        self.keys.add(key)
        states = [task.state for task in self.scheduler.tasks.values()]
        in_flight = sum(state in ("waiting", "queued", "processing") for state in states)
        self.most_in_flight = max(self.most_in_flight, in_flight)


def running_tasks(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values())


def test_a_cluster_gives_the_same_rows_in_few_tasks(cluster, client, path, expected):
    counter = TaskCounter(cluster.scheduler)
    cluster.scheduler.add_plugin(counter, name="counter")
    sweep(FAMILY, path, client)
    cluster.scheduler.remove_plugin("counter")
    assert laws_in(path) == expected
    assert 0 < len(counter.keys) < len(FAMILY) / 4
    assert counter.most_in_flight <= 2 * WORKERS
    wait_until(lambda: not cluster.scheduler.tasks)


def test_workers_need_no_file_and_can_call_a_law(client, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.game").write_text(Game("bash").rules)
    rows = sweep(sprague.grid("mine.game", m=[2, 3]), path, client)
    assert sorted(row["period"] for row in rows) == [3, 4]
    law = Game("mine.game").law()
    assert client.gather(client.map(law, [10**30, 10**30 + 3])) == [0, 3]


def test_a_worker_that_is_killed_loses_nothing(client, path, expected):
    victim = next(iter(client.run(os.getpid).values()))
    killed_at = []

    def kill_a_worker(progress):
        if progress.done > 0 and not killed_at:
            killed_at.append(progress.done)
            os.kill(victim, signal.SIGKILL)

    sweep(FAMILY, path, client, progress=kill_a_worker)
    assert killed_at[0] < len(FAMILY)
    assert laws_in(path) == expected


def test_a_driver_that_is_killed_goes_on_and_frees_the_workers(cluster, client, path, expected):
    shell = ["-m", "sprague.sweep", "--subtraction", 12, "--out", path]
    shell += ["--scheduler", cluster.scheduler_address]
    driver = start_python(*shell, ENDLESS, "--time-limit", 10**6)
    try:
        wait_until(lambda: line_count(path) > 10)
    finally:
        driver.send_signal(signal.SIGKILL)
        driver.communicate()
    wait_until(lambda: running_tasks(client) == 0)
    # The kill is made to have come in the middle of a line.
    kept = path.read_bytes()[:-50]
    path.write_bytes(kept)
    assert line_count(path) < len(FAMILY)

    driver = start_python(*shell)
    assert (driver.communicate(timeout=PATIENCE)[1], driver.returncode) == ("", 0)
    assert path.read_bytes().startswith(kept[: kept.rindex(b"\n")])
    laws = {game: row | {"time_limit": 10} for game, row in laws_in(path).items()}
    assert laws == expected


def test_a_game_that_kills_every_worker_is_a_row_that_says_so(cluster, client, path, monkeypatch):
    monkeypatch.setattr(cluster.scheduler, "allowed_failures", 0)
    killed = set()

    def kill_whoever_has_the_endless_game(progress):
        if progress.done == 1 and not killed:
            busy = client.run(lambda dask_worker: dask_worker.state.executing_count and os.getpid())
            killed.update(pid for pid in busy.values() if pid)
            for pid in killed:
                os.kill(pid, signal.SIGKILL)

    sweep(["0.07", ENDLESS], path, client, None, progress=kill_whoever_has_the_endless_game)
    laws = laws_in(path)
    assert (laws["0.07"]["status"], laws[ENDLESS]["status"]) == ("proved", "error")
    assert "died" in laws[ENDLESS]["reason"]
    assert sweep([ENDLESS], path, client, 0.1, retry=True).statuses == {"proved": 1, "none": 1}
