"""A device that plays on a ticket and signs its results, written from the documented format."""

import json
from hashlib import sha256

import jwt

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import CardSet, Match, View


def play_offline(ticket, index, difficulty="easy", own_level=Level.NORMAL, bots=BOTS_VERSION):
    """The payload of a whole match, and how that match ended."""
    seed = sha256(f"{ticket['seed']}:{index}".encode()).hexdigest()
    moves, match = play_solo(seed, difficulty, own_level, bots)
    return {"index": index, "difficulty": difficulty, "bots": bots, "moves": moves}, match


def play_solo(seed, difficulty, own_level, bots=BOTS_VERSION):
    match, moves = Match.start(seed), []
    while match.winner is None:
        seat = match.awaited()[0]
        move = bot_for(Level(difficulty) if seat else own_level, bots)(View.of(match, seat))
        match, _ = match.after(seat, move)
        if seat == 0:
            moves.append(move.texts() if isinstance(move, CardSet) else move.text)
    return moves, match


def wins(ticket, difficulty="easy", first=0, bots=BOTS_VERSION):
    """The payloads of the ticket's matches that are won, with the total that won each."""
    own_level = Level.NORMAL if difficulty == "easy" else Level.EXPERT
    for index in range(first, ticket["count"]):
        payload, match = play_offline(ticket, index, difficulty, own_level, bots)
        if match.winner == 0:
            yield payload, match.totals[0]


def sign(ticket, payload):
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return jwt.api_jws.encode(data, bytes.fromhex(ticket["key"]), "HS256", {"kid": ticket["id"]})


async def take_ticket(client):
    return await client.call("POST", "/sync/tickets")


async def upload(client, *results):
    answer = await client.call("POST", "/sync/results", {"results": list(results)})
    return [(each["status"], each["code"], each["ranking_points"]) for each in answer["results"]]
