"""Whether replaying offline results stalls the live tables."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from itertools import count
from typing import Any

import jwt

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import CardSet, Match, View, ticket_match_seed
from app.sync.bodies import RESULTS_AN_UPLOAD
from benchmarks.crowd import p99, seated, stroll_together
from benchmarks.node import server
from benchmarks.report import Result
from benchmarks.rig import Rig
from hearts_client import Client

TABLES, MOVES, PAUSE_SECONDS = 200, 25, 0.4
RESULTS = 500


async def uploads(rig: Rig) -> AsyncIterator[Result]:
    with server(rig) as node:
        async with Client(node.url) as client:
            await client.register(f"uploader {secrets.token_hex(4)}", secrets.token_hex())
            ticket = await client.call("POST", "/sync/tickets")
            results = [_lost_match(ticket, index) for index in range(rig.scaled(RESULTS))]
            await client.call("POST", "/sync/results", {"results": [results.pop()]})
            pause, replayed = PAUSE_SECONDS * rig.tempo, [0]
            async with seated(node, client, "normal", rig.scaled(TABLES)) as sitters:
                quiet = p99(await stroll_together(sitters, MOVES, pause))
                uploading = asyncio.create_task(_upload_for_ever(client, ticket, results, replayed))
                busy = p99(await stroll_together(sitters, MOVES, pause))
                if not uploading.cancel():
                    uploading.result()
    basis = f"{busy * 1000:.1f} ms against {quiet * 1000:.1f} ms, {replayed[0]} results replayed"
    yield Result("99% answer time during Expert uploads", busy / quiet, "times", 3, basis)


async def _upload_for_ever(
    client: Client, ticket: Any, results: list[str], replayed: list[int]
) -> None:
    """Once the good results run out, ones that lack their last move still cost a whole replay."""
    unfinished = _lost_match(ticket, ticket["count"] - 1, missing=1)
    for start in count(0, RESULTS_AN_UPLOAD):
        batch = results[start : start + RESULTS_AN_UPLOAD] or [unfinished] * RESULTS_AN_UPLOAD
        replayed[0] += len(
            (await client.call("POST", "/sync/results", {"results": batch}))["results"]
        )


def _lost_match(ticket: Any, index: int, missing: int = 0) -> str:
    match, moves = Match.start(ticket_match_seed(ticket["seed"], index)), []
    while match.winner is None:
        seat = match.awaited()[0]
        move = bot_for(Level.EXPERT if seat else Level.EASY)(View.of(match, seat))
        match, _ = match.after(seat, move)
        if not seat:
            moves.append(move.texts() if isinstance(move, CardSet) else move.text)
    claim = {"index": index, "difficulty": "expert", "bots": BOTS_VERSION}
    payload = claim | {"moves": moves[: len(moves) - missing]}
    return jwt.encode(payload, bytes.fromhex(ticket["key"]), headers={"kid": ticket["id"]})
