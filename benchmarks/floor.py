"""The least that FastAPI can cost: a fixed answer to every frame and request, and nothing else."""

import sys
from contextlib import suppress

import msgspec
from fastapi import FastAPI, Response, WebSocket, WebSocketDisconnect

from app.base.calendar import now
from app.base.ids import new_id
from app.bots import Level, bot_for
from app.hearts import Event, Match, View, seed_hash, view_json
from app.lobby.bodies import NewMatch
from app.matches.players import BOT_NAMES, Player
from app.server import serving

HALF_A_HAND = 30
PLAYERS = [Player(name=n, bot=True, connected=True, guest=False, away=False) for n in BOT_NAMES]

app = FastAPI()


def usual_state() -> str:
    """From the middle of a hand in the middle of a match."""
    match = Match.start("floor")
    events: list[Event] = []
    while match.hand.number < 3 or len(match.hand.board.played) < HALF_A_HAND or match.awaited()[0]:
        seat = match.awaited()[0]
        match, happened = match.after(seat, bot_for(Level.EASY)(View.of(match, seat)))
        events = [*events, *happened][-5:]
    told = [event.to_json() for event in events]
    state = {"type": "state", "seq": match.seq, "events": told, "view": view_json(match, 0)}
    return msgspec.json.encode(state | {"players": PLAYERS, "id": 1}).decode()


def usual_match() -> bytes:
    terms = {"kind": "ranked", "difficulty": "normal", "humans": 1, "turn_seconds": 45}
    flags = {"ranked": True, "practice": False, "quick": False, "hints": False}
    unknown = dict.fromkeys(["code", "seed", "ranking_points"])
    times = dict.fromkeys(["created_at", "expires_at"], now())
    table = {"id": new_id(), "status": "playing", "seat": 0, "seed_hash": seed_hash("floor")}
    return msgspec.json.encode({**table, **terms, **flags, **unknown, **times, "players": PLAYERS})


STATE, MATCH = usual_state(), usual_match()


@app.websocket("/api/v1/matches/{match_id}/ws")
async def play(socket: WebSocket, match_id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while await socket.receive_text():
            await socket.send_text(STATE)


@app.post("/api/v1/matches")
async def create_match(form: NewMatch) -> Response:
    return Response(MATCH, 201, media_type="application/json")


if __name__ == "__main__":
    listener = serving.listen("127.0.0.1", int(sys.argv[1]))
    print(f"The floor is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    serving.run(app, listener, [])
