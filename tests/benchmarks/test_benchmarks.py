"""Only that the benchmarks run and report. No figure is judged here."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "measures"),
    [
        (
            ["load"],
            [
                "CPU a move, Expert",
                "Memory a connected",
                "Moves lost",
                "uploads",
                "Slowest",
                "migrate",
            ],
        ),
        (["strength", "levels", "recipes", "ideas"], ["over the plain recipe", "blind to totals"]),
    ],
    ids=["load", "strength"],
)
def test_a_small_run_prints_its_table_and_draws_its_plot(tmp_path, arguments, measures):
    plot = tmp_path / "plot.png"
    command = [sys.executable, "-m", "benchmarks", *arguments, "--scale", "0.002", "--plot", plot]
    table = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "300"})
    assert [measure for measure in measures if measure not in table] == []
    assert plot.read_bytes().startswith(b"\x89PNG")
