"""The commands that keep the boards clean. Each may run while the server does."""

import asyncio
from typing import Annotated

import typer

from app.cli.upkeep import Username


def ban(
    username: Username,
    undo: Annotated[bool, typer.Option("--undo", help="Let the player sign in again.")] = False,
) -> None:
    """Sign an account out everywhere, keep it out, and take it off every board."""
    from app.cli import players

    account = asyncio.run(players.set_banned(username, banned=not undo))
    if not undo:
        print(f"{account.username} is banned: signed out, and off every board.")
    elif not account.banned_at:
        print(f"{account.username} was not banned.")
    else:
        listing = "is back on the boards" if account.listed else "is still unlisted"
        print(f"{account.username} may sign in again, and {listing}.")


def unlist(
    username: Username,
    undo: Annotated[bool, typer.Option("--undo", help="List the player again.")] = False,
) -> None:
    """Take a player off every board, and hide their name from strangers. Their results are kept."""
    from app.cli import players

    account = asyncio.run(players.set_listed(username, listed=undo))
    if not undo:
        print("The player is off the leaderboard.")
    elif account.banned_at:
        print("The player is banned, and will be on the leaderboard again once that is undone.")
    else:
        print("The player is on the leaderboard again.")


def rename(
    username: Username,
    new: Annotated[str, typer.Argument(help="A name that could be registered.")],
) -> None:
    """Change a username. The player stays signed in."""
    from app.cli import players

    old, new = asyncio.run(players.rename(username, new))
    print(f"{old} is now {new}.")


def void(match_id: Annotated[str, typer.Argument(help="As `hearts player` shows it.")]) -> None:
    """Take a match's result off every board, for good."""
    from app.cli import players

    count = asyncio.run(players.void(match_id))
    print(f"The {'result is' if count == 1 else f'{count} results are'} off every board.")
