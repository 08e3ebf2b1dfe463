"""A match's moves as stored text: `0:AH,KH,QS` is a pass, `1:5C` a play, `2:4D*` a stand-in's."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.hearts import Card, CardSet, Move, Seat
from app.storage.schema import moves

_ROWS = (
    select(moves.c.plays)
    .where(moves.c.match_id == bindparam("match_id"), moves.c.seq >= bindparam("seq"))
    .order_by(moves.c.seq)
)


class Logged(NamedTuple):
    seat: Seat
    move: Move
    by_stand_in: bool = False
    """Whether a bot made it in a person's place."""


def log_text(logged: Iterable[Logged]) -> str:
    words = []
    for seat, move, by_stand_in in logged:
        cards = move.text if isinstance(move, Card) else ",".join(move.texts())
        words.append(f"{seat}:{cards}*" if by_stand_in else f"{seat}:{cards}")
    return " ".join(words)


def parse_log(text: str) -> list[Logged]:
    logged = []
    for word in text.split():
        cards = [Card.parse(card) for card in word[2:].removesuffix("*").split(",")]
        move = cards[0] if len(cards) == 1 else CardSet.of(cards)
        logged.append(Logged(int(word[0]), move, word.endswith("*")))
    return logged


async def read_log(connection: AsyncConnection, match_id: str, first_seq: int = 0) -> str:
    return " ".join(await connection.scalars(_ROWS, {"match_id": match_id, "seq": first_seq}))
