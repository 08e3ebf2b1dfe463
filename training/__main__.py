"""`python -m training`: train a network, and turn a checkpoint into the weights that ship."""

from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer
from rich.progress import Progress

from training.export import priced_weights, quantise
from training.learner import Learner
from training.pricing import fit_pricer, price_labels
from training.quick_duel import lead_over, share_of_wins
from training.recipes import RECIPES
from training.refiner import Refinement, Refiner, widened
from training.run import CHECKPOINT, refine_to, train

FIRST_EXPERT = Path(__file__).parent / "checkpoints" / "expert-1.pt"
Checkpoint = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.callback()
def use_one_core() -> None:
    """Trains the Expert by self-play."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


@cli.command()
def run(
    folder: Annotated[Path, typer.Argument(help="Gets the checkpoint and the learning curve.")],
    deals: Annotated[int, typer.Option(min=1, help="The budget, with any deals already played.")],
    recipe: Annotated[str, typer.Option(help=f"One of {', '.join(RECIPES)}.")] = "expert",
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Train up to the budget. A folder that holds a checkpoint is resumed."""
    if recipe not in RECIPES:
        raise typer.BadParameter(f"choose one of {', '.join(RECIPES)}", param_hint="--recipe")
    checkpoint = folder / CHECKPOINT
    learner = Learner.load(checkpoint) if checkpoint.exists() else Learner(RECIPES[recipe], seed)
    train(learner, deals, folder)


@cli.command()
def refine(
    folder: Annotated[Path, typer.Argument(help="Gets the checkpoint.")],
    deals: Annotated[int, typer.Option(min=1, help="The budget, with any deals already played.")],
    start: Annotated[Path, typer.Option(exists=True, help="A checkpoint of `run`.")] = FIRST_EXPERT,
    seed: Annotated[int, typer.Option(min=0)] = 2,
) -> None:
    """Improve a policy on playouts, under all rules. A folder with a checkpoint is resumed."""
    checkpoint = folder / CHECKPOINT
    if checkpoint.exists():
        refiner = Refiner.load(checkpoint)
    else:
        first = Learner.load(start)
        refiner = Refiner(widened(first.policy), first.critic, Refinement(), seed)
    refine_to(refiner, deals, folder)


@cli.command()
def price(
    checkpoint: Checkpoint,
    deals: Annotated[int, typer.Option(min=1, help="Each gives about 40 labels.")],
) -> None:
    """Add the head that prices cards to a checkpoint of `refine`."""
    refiner = Refiner.load(checkpoint)
    with Progress() as progress:
        advance = partial(progress.advance, progress.add_task("", total=deals))
        labels = price_labels(refiner.policy, deals, refiner.seed, advance)
    refiner.pricer = fit_pricer(refiner.policy, labels)
    refiner.save(checkpoint)


@cli.command()
def duel(
    checkpoint: Checkpoint,
    deals: Annotated[int, typer.Option(min=20)] = 100_000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Play a checkpoint of `refine` against version 1's network, in compiled code."""
    policy, rival = Refiner.load(checkpoint).policy, widened(Learner.load(FIRST_EXPERT).policy)
    lead, error = lead_over(policy, rival, deals, seed)
    print(f"{lead:+.3f} ± {error:.3f} points a hand, over {deals:,} deals")
    share, error = share_of_wins(policy, rival, deals // 10, seed)
    print(f"{share:.2%} ± {error:.2%} of matches, over {deals // 10:,} seeds")


@cli.command()
def export(
    checkpoint: Checkpoint,
    weights: Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")],
) -> None:
    """Round a checkpoint's policy to the whole numbers that the bot plays with."""
    if "pricer" not in torch.load(checkpoint, weights_only=True):
        data = quantise(Learner.load(checkpoint).policy).to_bytes()
    elif (refiner := Refiner.load(checkpoint)).pricer:
        data = priced_weights(refiner.policy, refiner.pricer)
    else:
        raise typer.BadParameter("run `price` on it first", param_hint="CHECKPOINT")
    print(f"Wrote {weights.write_bytes(data):,} bytes to {weights}.")


if __name__ == "__main__":
    cli(prog_name="python -m training")
