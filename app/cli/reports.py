"""The commands that only read."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from app.cli.upkeep import Username


def player(username: Username) -> None:
    """Show an account, its standing and its recent results."""
    from app.cli.profile import RESULT_HEADINGS, read_profile

    facts, results = asyncio.run(read_profile(username))
    _print_columns(facts.items())
    if results:
        print()
        _print_columns([RESULT_HEADINGS, *results])


def stats(
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of objects.")] = False,
) -> None:
    """Show players, new accounts and matches for each of the last 30 days, today first."""
    from app.cli.usage import Usage, read_usage

    days = asyncio.run(read_usage())
    if as_json:
        print(json.dumps([day._asdict() for day in days]))
    else:
        _print_columns([Usage._fields, *days])


def _print_columns(rows: Iterable[Sequence[object]]) -> None:
    cells = [[_escaped(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _escaped(text: str) -> str:
    """A portal's id can hold anything, and a terminal would obey some of it."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
