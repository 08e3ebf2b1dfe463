"""`hearts bot`: the server's bots, for programs that speak in lines of JSON."""

import os
import sys
from typing import Annotated

import typer

from app.bots import BOTS_VERSION, Level, bot_for
from app.bots.line_protocol import answer_lines
from app.bots.v2.expert import Expert
from app.bots.versions import FIRST_WITH_HOUSE_RULES


def bot(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="The bot that answers.")],
    bots: Annotated[int, typer.Option(min=1, max=BOTS_VERSION, help="Its version.")] = BOTS_VERSION,
    costs: Annotated[
        bool, typer.Option("--costs", help="Add each legal card's cost in points to a play.")
    ] = False,
) -> None:
    """Answer each view on standard input with a bot's move, one line of JSON for each."""
    if sys.stdin is None or sys.stdout is None:
        raise SystemExit("hearts bot needs an open standard input and output.")
    player, is_able = bot_for(level, bots), bots >= FIRST_WITH_HOUSE_RULES
    pricer = player if costs and isinstance(player, Expert) else None
    if costs and not pricer:
        raise typer.BadParameter("only the Expert has costs, from version 2", param_hint="--costs")
    try:
        for answer in answer_lines(
            player, sys.stdin.buffer, knows_house_rules=is_able, pricer=pricer
        ):
            print(answer, flush=True)
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, and loudly.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise SystemExit(f"hearts bot cannot go on: {error.strerror}.") from None
