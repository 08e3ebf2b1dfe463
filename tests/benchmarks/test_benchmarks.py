"""Only that the benchmarks run and report. No speed is judged here."""

import os
import subprocess
import sys

import pytest

from tests.support.services import Redis

pytestmark = pytest.mark.slow

ON_SQLITE = {
    "cpu": "CPU a move, Expert",
    "many": "Memory a connected",
    "friends": "Tables that lost a move",
    "seating": "make a match and say hello",
    "restart": "All seated after a restart",
    "results": "Results a second",
    "review": "First review",
    "uploads": "uploads",
    "soak": "Memory over",
    "leaderboard": "Slowest",
    "migration": "migrate",
}
IN_A_CLUSTER = {
    "failover": "Not seated after a failover",
    "rushes": "while matches' rows are held",
    "results": "Results a second",
}
COUNTS_OF_LOSS = ("lost", "Not seated", "Wrong leaderboard")


@pytest.fixture
def run_small(tmp_path):
    def run(arguments, measures):
        plot = tmp_path / "plot.png"
        command = [sys.executable, "-m", "benchmarks", *arguments, "--scale=0.002", "--plot", plot]
        table = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "400"})
        assert [measure for measure in measures if measure not in table] == []
        missed = [row for row in table.splitlines() if "MISSED" in row]
        assert [row for row in missed if any(name in row for name in COUNTS_OF_LOSS)] == []
        assert plot.read_bytes().startswith(b"\x89PNG")

    return run


def test_every_load_part_is_tried():
    from benchmarks.__main__ import LOAD_PARTS  # Slow to import, so not while collecting.

    assert ON_SQLITE.keys() | IN_A_CLUSTER.keys() == LOAD_PARTS.keys()


def test_load_on_sqlite(run_small):
    run_small(["load", *ON_SQLITE], ON_SQLITE.values())


def test_load_in_a_cluster(run_small, postgres):
    redis = Redis()
    try:
        urls = ["--database-url", postgres.new_database(), "--redis-url", redis.url]
        run_small(["load", *IN_A_CLUSTER, *urls], IN_A_CLUSTER.values())
    finally:
        redis.stop()


def test_strength(run_small):
    parts = ["levels", "recipes", "ideas"]
    run_small(["strength", *parts], ["over the plain recipe", "blind to totals"])
