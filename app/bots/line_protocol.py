"""One view in and one answer out, each a line of JSON."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from app.bots.levels import Bot
from app.bots.v2.expert.player import HUNDREDTHS, Expert
from app.hearts import ImpossibleViewError, Phase, View, read_view
from app.hearts.cards import cards_of

LONGEST_LINE = 1 << 20
"""In bytes. A view needs about a thousand."""


def answer_lines(
    bot: Bot, source: BinaryIO, *, knows_house_rules: bool = True, pricer: Expert | None = None
) -> Iterator[str]:
    """An answer for each line that is not blank, given before the next line is read."""
    while line := source.readline(LONGEST_LINE + 1):
        try:
            if len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                _skip_rest_of_line(source)
                raise ImpossibleViewError(f"The line is longer than {LONGEST_LINE} bytes.")
            if text := _text_of(line):
                view = _decision_in(_json_of(text), knows_house_rules)
                yield json.dumps(_answer(bot, view, pricer))
        except ImpossibleViewError as error:
            yield json.dumps({"error": str(error)})


def _skip_rest_of_line(source: BinaryIO) -> None:
    while (part := source.readline(LONGEST_LINE)) and not part.endswith(b"\n"):
        pass


def _text_of(line: bytes) -> str:
    try:
        # Any line may have a byte-order mark, since files get joined end to end.
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError as error:
        raise ImpossibleViewError(f"The line is not UTF-8, at byte {error.start + 1}.") from None


def _json_of(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it has NUL bytes, as UTF-16 does; use UTF-8" if "\0" in text else error.msg
        raise ImpossibleViewError(
            f"The line is not JSON at column {error.colno}: {cause}."
        ) from None
    except RecursionError:
        raise ImpossibleViewError("The line is nested too deeply to be a view.") from None
    except ValueError:
        raise ImpossibleViewError("The line has a number that is too long.") from None


def _decision_in(fields: object, knows_house_rules: bool) -> View:
    view = read_view(fields)
    if not view.legal:
        raise ImpossibleViewError(f"Seat {view.seat} has no decision to make in this view.")
    if not (knows_house_rules or view.rules.is_standard):
        raise ImpossibleViewError("This version of the bots plays only the standard rules.")
    return view


def _answer(bot: Bot, view: View, pricer: Expert | None) -> dict[str, object]:
    answer: dict[str, object] = {"legal": view.legal.texts(), "cards": cards_of(bot(view)).texts()}
    if pricer and view.phase is Phase.PLAYING:
        answer["costs"] = {c.text: cost / HUNDREDTHS for c, cost in pricer.costs(view).items()}
    return answer
