"""A tiny portal that signs a user in, frames Hearts, and gives a coin for each ranking point.

Give it the game's HEARTS_PORTAL_SECRET and HEARTS_OPERATOR_KEY, and run `python portal.py`.
docs/portals.md has the steps.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from html import escape
from json import JSONDecodeError
from typing import Annotated
from urllib.parse import parse_qs
from uuid import uuid4

import httpx
import jwt
import uvicorn
from fastapi import Cookie, FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse

GAME = os.environ.get("GAME_URL", "http://127.0.0.1:8000").rstrip("/")
SECRET, OPERATOR_KEY = os.environ["HEARTS_PORTAL_SECRET"], os.environ["HEARTS_OPERATOR_KEY"]

db = sqlite3.connect(os.environ.get("PORTAL_DB", "portal.db"))
db.executescript("""
    CREATE TABLE IF NOT EXISTS users (id TEXT PRIMARY KEY, name TEXT UNIQUE, coins INTEGER);
    CREATE TABLE IF NOT EXISTS feed AS SELECT '' AS cursor;
""")


def game_address(user_id: str | None, name: str) -> str:
    """With no token, the game signs out whoever used this browser last."""
    claims = {"sub": user_id, "name": name, "aud": "hearts", "exp": int(time.time()) + 300}
    return f"{GAME}/#/portal/{jwt.encode(claims, SECRET, 'HS256') if user_id else ''}"


async def credit_new_wins(game: httpx.AsyncClient) -> int:
    """Returns how many results it read."""
    (cursor,) = db.execute("SELECT cursor FROM feed").fetchone()
    answer = await game.get(f"{GAME}/api/v1/operator/results", params={"after": cursor})
    page = answer.raise_for_status().json()
    # One transaction, so that neither a crash nor a second process pays twice or not at all.
    with db:
        move = "UPDATE feed SET cursor = ? WHERE cursor = ?"
        if db.execute(move, (page["next"], cursor)).rowcount:
            pay = "UPDATE users SET coins = coins + :ranking_points WHERE id = :portal_id"
            db.executemany(pay, page["results"])
    return len(page["results"])


async def follow_feed() -> None:
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {OPERATOR_KEY}"}) as game:
        while True:
            try:
                if await credit_new_wins(game):
                    continue
            except (httpx.HTTPError, JSONDecodeError, sqlite3.OperationalError) as error:
                print(f"Cannot credit wins just now: {error!r}", flush=True)
            await asyncio.sleep(1)


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    following = asyncio.create_task(follow_feed())
    yield
    following.cancel()


app = FastAPI(lifespan=lifespan)
UserId = Annotated[str, Cookie()]


@app.post("/session")
async def sign_in_or_out(request: Request) -> RedirectResponse:
    """This stands for your own sign-in. It believes any name, and no name signs out."""
    form = parse_qs((await request.body()).decode(errors="replace"))
    name = form.get("name", [""])[0].strip()[:32]
    add = "INSERT INTO users VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET name = name RETURNING id"
    with db:
        (user_id,) = db.execute(add, (uuid4().hex, name)).fetchone() if name else ("",)
    response = RedirectResponse("/", 303)
    response.set_cookie("user_id", user_id, httponly=True)
    return response


@app.get("/coins")
async def coins(user_id: UserId = "") -> int:
    return sum(each for (each,) in db.execute("SELECT coins FROM users WHERE id = ?", (user_id,)))


@app.get("/")
async def home(user_id: UserId = "") -> HTMLResponse:
    user = db.execute("SELECT id, name, coins FROM users WHERE id = ?", (user_id,)).fetchone()
    sub, name, balance = user or (None, "", 0)
    form = SIGNED_IN.format(name=escape(name), coins=balance) if user else SIGNED_OUT
    page = PAGE.format(form=form, game=escape(game_address(sub, name)), load=uuid4().hex)
    # Never cached, since each load needs a fresh token.
    return HTMLResponse(page, headers={"Cache-Control": "no-store"})


PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>A tiny portal</title>
<style>
  body {{ margin: 0; height: 100dvh; display: flex; flex-direction: column; font: 1rem system-ui }}
  form {{ display: flex; align-items: center; gap: 12px; padding: 8px 12px }}
  input, button {{ font: inherit; padding: 6px 10px }}
  input, #name, iframe {{ flex: 1; min-width: 0; min-height: 0 }}
  #name {{ overflow: hidden; text-overflow: ellipsis; white-space: nowrap; line-height: 2 }}
  iframe {{ border: 0 }}
</style>
<form method="post" action="/session">{form}</form>
<!-- With the same name, Back would restore the frame as the last person left it, with no token. -->
<iframe title="Hearts" name="{load}" src="{game}" allow="web-share"></iframe>"""
SIGNED_OUT = """<input name="name" aria-label="Name" placeholder="Any name earns coins" required>
<button>Sign in</button>"""
SIGNED_IN = """<b id="name">{name}</b>
<span><output id="coins">{coins}</output> coins</span> <button>Sign out</button>
<script>
  setInterval(async () => (coins.value = await (await fetch("/coins")).json()), 1000);
</script>"""

if __name__ == "__main__":
    uvicorn.run(app, port=int(os.environ.get("PORT", "8080")), access_log=False)
