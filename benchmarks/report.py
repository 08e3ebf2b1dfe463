"""Results as a table and a plot."""

from collections.abc import Sequence
from math import isfinite, isnan, nan
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from rich.console import Console
from rich.table import Table


class Result(NamedTuple):
    measure: str
    value: float
    unit: str
    target: float | None = None
    basis: str = ""
    """What the value was worked out from."""
    is_floor: bool = False
    """Whether the target is a least value, and not a greatest."""

    @property
    def verdict(self) -> str:
        if self.target is None:
            return ""
        is_met = self.value >= self.target if self.is_floor else self.value <= self.target
        return f"{'≥' if self.is_floor else '≤'} {self.target:.4g}: {'met' if is_met else 'MISSED'}"


def not_measured(measure: str, reason: str) -> Result:
    return Result(measure, nan, "", basis=reason)


def show(results: Sequence[Result]) -> None:
    table = Table("Measure", "Result", "Target", "From")
    for each in results:
        shown = "does not apply" if isnan(each.value) else f"{each.value:,.2f} {each.unit}"
        table.add_row(each.measure, shown, each.verdict, each.basis)
    Console().print(table)


def plot(results: Sequence[Result], path: Path) -> None:
    drawn = [each for each in reversed(results) if isfinite(each.value)]
    shares = [(each, each.value / each.target) for each in drawn if each.target]
    figure = Figure(figsize=(9, 1 + 0.4 * len(shares)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh([each.measure for each, _ in shares], [share for _, share in shares])
    axes.bar_label(bars, [f" {each.value:.1f} {each.unit}" for each, _ in shares])
    axes.axvline(1, color="black")
    axes.margins(x=0.25)
    axes.set_xlabel("as a share of the target")
    figure.savefig(path, dpi=90)
