"""Runs the benchmarks only to see that they report, and lose nothing. No speed is judged."""

import os
import runpy
import sys
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
import pytest

from benchmarks.node import Node
from tests.support.forked import Forked
from tests.support.servers import environment
from tests.support.services import wait_until

ON_SQLITE = {
    "cpu": "CPU a move, Expert",
    "many": "Moves lost",
    "results": "Results a second",
    "uploads": "uploads",
    "soak": "Memory over",
    "leaderboard": "Slowest",
    "migration": "migrate",
}
IN_A_CLUSTER = {
    "friends": "Tables that lost a move",
    "seating": "make a match and say hello",
    "restart": "seated after a restart, playing on",
    "failover": "Not seated after a failover",
    "rushes": "while matches' rows are held",
    "results": "Wrong leaderboard entries",
    "review": "First review",
}
"""Each part, with a measure that it reports."""
COUNTS_OF_LOSS = ("lost", "Not seated", "Wrong leaderboard")


@contextmanager
def _forked_node(arguments, settings):
    (module, *words), env = arguments, environment() | settings
    program = f"import runpy; runpy.run_module({module!r}, run_name='__main__')"
    with TemporaryDirectory() as name:
        out, err = Path(name, "out"), Path(name, "err")
        out.touch()
        process = Forked(words, env, Path.cwd(), out, err, program)
        try:
            wait_until(lambda: "\n" in out.read_text() or process.poll() is not None, module)
            url = out.read_text().split()[-1]
            yield Node(url, psutil.Process(process.pid), settings.get("HEARTS_DATABASE_URL"))
        finally:
            process.kill()
            process.wait()
            sys.stderr.write(err.read_text())


def forked_nodes():
    """The parts start two dozen nodes, whose imports would be most of a small run."""
    return patch("benchmarks.node._running", _forked_node)


def check_small_run(folder, arguments, measures):
    plot = folder / "plot.png"
    with (
        patch("sys.argv", ["benchmarks", *arguments, "--scale", "0.001", "--plot", str(plot)]),
        patch.dict(os.environ, COLUMNS="400"),
        redirect_stdout(StringIO()) as printed,
        pytest.raises(SystemExit, match=r"^0$"),
    ):
        runpy.run_module("benchmarks", run_name="__main__")
    table = printed.getvalue()
    assert [measure for measure in measures if measure not in table] == []
    missed = [row for row in table.splitlines() if "MISSED" in row]
    assert [row for row in missed if any(name in row for name in COUNTS_OF_LOSS)] == []
    assert plot.read_bytes().startswith(b"\x89PNG")
