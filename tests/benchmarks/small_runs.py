"""Runs the benchmarks only to see that they report, and lose nothing. No speed is judged."""

import os
import subprocess
import sys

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


def check_small_run(folder, arguments, measures):
    plot = folder / "plot.png"
    command = [sys.executable, "-m", "benchmarks", *arguments, "--scale", "0.002", "--plot", plot]
    table = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "400"})
    assert [measure for measure in measures if measure not in table] == []
    missed = [row for row in table.splitlines() if "MISSED" in row]
    assert [row for row in missed if any(name in row for name in COUNTS_OF_LOSS)] == []
    assert plot.read_bytes().startswith(b"\x89PNG")
