"""The least that a FastAPI WebSocket can cost: a fixed state for every move, and nothing else."""

from contextlib import suppress

import msgspec
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from app.bots import Level, bot_for
from app.hearts import Event, Match, View, view_json
from app.matches.players import BOT_NAMES, Player
from app.server import serving

HALF_A_HAND = 30

app = FastAPI()


def usual_state() -> str:
    """From the middle of a hand in the middle of a match."""
    match = Match.start("floor")
    events: list[Event] = []
    while match.hand.number < 3 or len(match.hand.board.played) < HALF_A_HAND or match.awaited()[0]:
        seat = match.awaited()[0]
        match, happened = match.after(seat, bot_for(Level.EASY)(View.of(match, seat)))
        events = [*events, *happened][-5:]
    players = [Player(name=n, bot=True, connected=True, guest=False, away=False) for n in BOT_NAMES]
    told = [event.to_json() for event in events]
    state = {"type": "state", "seq": match.seq, "events": told, "view": view_json(match, 0)}
    return msgspec.json.encode(state | {"players": players}).decode()


STATE = usual_state()


@app.websocket("/api/v1/matches/{match_id}/ws")
async def play(socket: WebSocket, match_id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while await socket.receive_text():
            await socket.send_text(STATE)


if __name__ == "__main__":
    listener = serving.listen("127.0.0.1", 0)
    print(f"The floor is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    serving.run(app, listener, [])
