"""A whole run: rounds of learning up to a budget, with checkpoints and a learning curve."""

import copy
import time
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from training.duel import points_ahead
from training.learner import Learner
from training.plot import plot_curve
from training.refiner import Refiner

CHECKPOINT, CURVE = "checkpoint.pt", "curve.png"
POINTS_ON_CURVE = 50
LARGEST_DUEL = 6000
DEALS_A_SAVE = 25_000


def train(learner: Learner, budget: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    stride = max(1, budget // POINTS_ON_CURVE)
    columns = BarColumn(), MofNCompleteColumn(), "deals", TimeRemainingColumn()
    with Progress(*columns, speed_estimate_period=300) as progress:
        bar = progress.add_task("", total=budget, completed=learner.deals)
        while learner.deals < budget:
            earlier, first, began = copy.deepcopy(learner.policy), learner.deals, time.monotonic()
            while learner.deals < min(budget, (first // stride + 1) * stride):
                figures = learner.learn_a_round(budget)
                progress.update(bar, completed=learner.deals)
            speed = (learner.deals - first) / (time.monotonic() - began)
            duel = min(LARGEST_DUEL, max(stride // 10, 100))
            point = {
                "deals": learner.deals,
                "over_scripted": points_ahead(learner.policy, None, duel)[0],
                "over_earlier": points_ahead(learner.policy, earlier, duel)[0],
                **figures,
            }
            learner.curve.append(point)
            learner.save(folder / CHECKPOINT)
            progress.print(_describe(point, speed))
    plot_curve(learner.curve, folder / CURVE)


def refine_to(refiner: Refiner, budget: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with Progress(speed_estimate_period=300) as progress:
        bar = progress.add_task("", total=budget, completed=refiner.deals)
        while refiner.deals < budget:
            next_save = min(budget, refiner.deals + DEALS_A_SAVE)
            while refiner.deals < next_save:
                refiner.learn_a_round(budget)
                progress.update(bar, completed=refiner.deals)
            refiner.save(folder / CHECKPOINT)


def _describe(point: dict[str, float], speed: float) -> str:
    return (
        f"{point['deals']:>11,} deals: {point['over_scripted']:+.2f} over scripted, "
        f"{point['over_earlier']:+.2f} over earlier, entropy {point['entropy']:.2f}, {speed:.0f}/s"
    )
