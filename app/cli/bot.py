"""`hearts bot`: the server's bots, for programs that speak in lines of JSON."""

import os
import sys
from typing import Annotated

import typer

from app.bots import Level, bot_for
from app.bots.line_protocol import answer_lines


def bot(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="The bot that answers.")],
) -> None:
    """Answer each view on standard input with a bot's move, one line of JSON for each."""
    if sys.stdin is None or sys.stdout is None:
        raise SystemExit("hearts bot needs an open standard input and output.")
    try:
        for answer in answer_lines(bot_for(level), sys.stdin.buffer):
            print(answer, flush=True)
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, and loudly.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise SystemExit(f"hearts bot cannot go on: {error.strerror}.") from None
