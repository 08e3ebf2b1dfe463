"""The `hearts` command. A command imports what it needs as it runs, so `hearts bot` starts fast."""

import io
import sys

import typer
from threadpoolctl import threadpool_limits

from app import __version__
from app.base.errors import SetupError
from app.cli import moderation, reports, upkeep
from app.cli.arena import arena
from app.cli.bot import bot
from app.cli.serve import serve

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    serve,
    bot,
    arena,
    upkeep.backup,
    upkeep.restore,
    upkeep.copy_to_postgres,
    upkeep.reset_password,
    moderation.ban,
    moderation.unlist,
    moderation.rename,
    moderation.void,
    reports.player,
    reports.stats,
    upkeep.purge_guests,
):
    cli.command()(command)


@cli.callback(invoke_without_command=True)
def hearts(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """A Hearts server, its bots and its tools."""
    if version:
        print(__version__)
        raise typer.Exit
    # The Expert's matrices are so small that more threads only spin.
    threadpool_limits(1)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Khmer name must not stop a command where the terminal has no such letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="hearts")
    except SetupError as error:
        raise SystemExit(str(error)) from None
