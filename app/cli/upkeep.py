"""The operator's commands. Each may run while the server does."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

Username = Annotated[str, typer.Argument(help="The account, typed in any way that signs in.")]


def backup(
    file: Annotated[Path, typer.Argument(help="A new SQLite file, whatever the database is.")],
) -> None:
    """Copy the whole database, as it is at one moment."""
    from app.cli import copies

    print(f"Wrote {asyncio.run(copies.backup(file)):,} rows to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A file from `hearts backup`.")]) -> None:
    """Fill an empty database from a backup."""
    from app.cli import copies

    print(f"Restored {asyncio.run(copies.restore(file)):,} rows.")


def copy_to_postgres(
    url: Annotated[str, typer.Argument(help="An empty database: postgresql://user@host/name")],
) -> None:
    """Copy this installation's SQLite database into PostgreSQL, whole."""
    from app.cli import copies

    print(f"Copied {asyncio.run(copies.copy_to_postgres(url)):,} rows.")
    print("Now set HEARTS_DATABASE_URL to that URL. Players stay signed in.")


def reset_password(username: Username) -> None:
    """Give an account a new random password and recovery code, and sign it out everywhere."""
    from app.cli import players

    password, code = asyncio.run(players.reset_password(username))
    print(f"The new recovery code is {code}, and the new password is:", file=sys.stderr)
    print(password)


def purge_guests(
    days: Annotated[int, typer.Option(min=0, max=36_500, help="How long idle.")] = 90,
) -> None:
    """Delete idle guests, but none who holds a win. Their tickets stay usable."""
    from app.cli import players

    print(f"Purged {asyncio.run(players.purge(days)):,} guests.")
