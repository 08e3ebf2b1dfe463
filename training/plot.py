"""The learning curve as a picture."""

from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure


def plot_curve(curve: list[dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    scripted, itself = figure.subplots(1, 2)
    millions = [point["deals"] / 1e6 for point in curve]
    scripted.plot(millions, [point["over_scripted"] for point in curve])
    scripted.set_title("Over the scripted player")
    # The first step, from random play, would flatten all the others.
    gains = [0.0, *(point["over_earlier"] for point in curve[1:])]
    itself.plot(millions, list(accumulate(gains)))
    itself.set_title("Sum of the gains over each earlier checkpoint")
    for axes in (scripted, itself):
        axes.set(xlabel="million deals", ylabel="points a hand")
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=90)
