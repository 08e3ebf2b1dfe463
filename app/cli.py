"""The `hearts` command."""

import typer

from app.commands.bot import bot

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
cli.command()(bot)


@cli.callback()
def hearts() -> None:
    """A Hearts server, its bots and its tools."""


def main() -> None:
    cli(prog_name="hearts")
