"""`python -m training`: train a network, and turn a checkpoint into the weights that ship."""

from pathlib import Path
from typing import Annotated

import torch
import typer

from training.export import quantise
from training.learner import Learner
from training.recipes import RECIPES
from training.run import CHECKPOINT, train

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
def export(
    checkpoint: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    weights: Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")],
) -> None:
    """Round a checkpoint's policy to the whole numbers that the bot plays with."""
    size = weights.write_bytes(quantise(Learner.load(checkpoint).policy).to_bytes())
    print(f"Wrote {size:,} bytes to {weights}.")


if __name__ == "__main__":
    cli(prog_name="python -m training")
