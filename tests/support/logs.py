"""A match's moves as text that reads well in a recording: `0:AH,KH,QS 1:5C`."""

from app.hearts import Card, CardSet
from app.hearts.cards import cards_of
from app.matches.log import read_log


def log_text(moves):
    return " ".join(f"{seat}:{','.join(cards_of(move).texts())}" for seat, move in moves)


def parse_log(text):
    moves = []
    for word in text.split():
        cards = [Card.parse(card) for card in word[2:].split(",")]
        moves.append((int(word[0]), cards[0] if len(cards) == 1 else CardSet.of(cards)))
    return moves


async def stored_log(server, match_id):
    async with server.database() as database, database.read() as connection:
        return await read_log(connection, match_id)


async def stored_moves(server, match_id):
    return [(logged.seat, logged.move) for logged in await stored_log(server, match_id)]
