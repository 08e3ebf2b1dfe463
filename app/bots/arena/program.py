"""An outside program that speaks the line protocol of `hearts bot`."""

import json
import os
import reprlib
import shlex
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from app.bots.arena.contestant import ArenaError, Contestant, Decision
from app.bots.line_protocol import LONGEST_LINE
from app.hearts import Card, CardSet, Match, Move, Seat, view_json


class Program(Contestant):
    def __init__(self, command: str, patience: float) -> None:
        super().__init__(command)
        try:
            self._process = subprocess.Popen(
                _arguments(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ArenaError(f"'{command}' is no level, and cannot be run: {cause}.") from None
        self._patience, self._lines = patience, SimpleQueue[bytes]()
        self._asked = threading.Semaphore(0)
        threading.Thread(target=self._read_answers, daemon=True).start()

    def choose(self, decisions: Sequence[Decision]) -> list[Move]:
        return [self._move(match, seat) for match, seat in decisions]

    def close(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            if self._process.stdin:
                self._process.stdin.close()
            self._process.wait(1)
        self._process.kill()
        self._process.wait()

    def _move(self, match: Match, seat: Seat) -> Move:
        line = self._ask(json.dumps(view_json(match, seat)))
        try:
            cards = [Card.parse(card) for card in json.loads(line)["cards"]]
        except (ValueError, KeyError, TypeError, RecursionError):
            shown = reprlib.Repr()
            shown.maxstring = 200
            answer = shown.repr(line.decode(errors="replace").strip())
            raise ArenaError(f"{self.name} gave no cards, but {answer}.") from None
        return cards[0] if len(cards) == 1 else CardSet.of(cards)

    def _ask(self, view: str) -> bytes:
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.write(f"{view}\n".encode())
                self._process.stdin.flush()
        self._asked.release()
        try:
            line = self._lines.get(timeout=self._patience)
        except Empty:
            raise ArenaError(f"{self.name} did not answer in {self._patience:g} s.") from None
        if not line:
            raise ArenaError(f"{self.name} ended without answering.")
        return line

    def _read_answers(self) -> None:
        """In a thread, since reading a pipe has no time-out."""
        while self._process.stdout and self._asked.acquire():
            self._lines.put(self._process.stdout.readline(LONGEST_LINE))


def _arguments(command: str) -> str | list[str]:
    if os.sep in command and os.path.isfile(command):  # noqa: PTH113 - it may be too long for a path
        return [command]
    # A Windows program splits its own command line, in which a backslash is no escape.
    return command if sys.platform == "win32" else shlex.split(command) or [""]
