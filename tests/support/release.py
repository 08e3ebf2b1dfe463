"""Records what later versions must keep: `python -m tests.support.release`.

It drives the server only through its public routes and commands. Only the two API
documents' snapshots are ever overwritten.
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from hashlib import sha256
from pathlib import Path

import msgspec

from app import __version__
from app.bots import BOTS_VERSION
from hearts_client import Client
from tests.support.daily import score_today
from tests.support.offline import play_offline, sign, take_ticket, upload, wins
from tests.support.people import (
    PASSWORD,
    gather_at_table,
    lose_a_match,
    play_to_the_end,
    win_a_match,
    wire,
)
from tests.support.servers import Server
from tests.support.services import Postgres

TESTS = Path(__file__).parents[1]
RELEASED = TESTS / "released"
KHMER_NAME = "ស្ត្រី Dara"


async def some_moves(match, *people, until_seq=90):
    async def play(person):
        async with wire(person, match.id) as table:
            await table.play_on(lambda state: state["seq"] > until_seq)

    await asyncio.gather(*map(play, people))
    return match


async def solo_matches(player):
    for practice in (False, True):
        await win_a_match(player, practice=practice)
        await some_moves(await player.create_match("expert", practice=practice), player)
        left = await some_moves(await player.create_match("normal", practice=practice), player)
        await player.leave(left.id)
    await player.leave((await player.create_match("easy")).id)


async def shared_matches(host, friend, third):
    over = await gather_at_table(host, friend, third)
    await some_moves(over, host, friend, third)
    await third.leave(over.id)
    await asyncio.gather(play_to_the_end(host, over.id), play_to_the_end(friend, over.id))
    await host.rematch(over.id)
    # The friend never comes, so a stand-in makes all their moves.
    await play_to_the_end(host, (await gather_at_table(host, friend, turn_seconds=1)).id)
    playing = await gather_at_table(host, friend, practice=True, turn_seconds=600)
    await some_moves(playing, host, friend)
    abandoned = await some_moves(await gather_at_table(host, friend), host, friend)
    for person in (host, friend):
        await person.leave(abandoned.id)
    await host.leave((await host.create_match("easy", humans=4)).id)


async def quick_matches(player):
    async def started():
        return await player.start((await player.quick_match()).id)

    await play_to_the_end(player, (await started()).id)
    await some_moves(await started(), player)
    await player.leave((await some_moves(await started(), player)).id)
    await player.quick_match()


async def offline_matches(player):
    ticket = await take_ticket(player)
    lost = (play_offline(ticket, index, "expert", "easy") for index in range(500, 600))
    payloads = next(wins(ticket))[0], next(payload for payload, end in lost if end.winner)
    await upload(player, *(sign(ticket, payload) for payload in payloads))
    return ticket


async def house_rules(player):
    rules = {"target": 50, "jack_of_diamonds": True, "moon": "either"}
    await play_to_the_end(player, (await player.create_match("normal", rules=rules)).id)
    await some_moves(await player.create_match("normal", rules=rules), player)
    await player.call("GET", "/me/progress")


async def competing(server, player, guest, erased, banned):
    """Gives the tokens of the matches that are shared."""
    links = []
    for person in (player, erased, banned):
        await score_today(person)
        links.append((await person.share((await person.begin_daily()).id)).token)
    await some_moves(await guest.begin_daily(), guest)
    for _ in range(20):
        rated = await lose_a_match(player, "normal")
    server.run("void", rated).check_returncode()
    server.run("ban", "banned").check_returncode()
    return links


async def shared_replays(client, tokens):
    replays = [await client.call("GET", f"/replays/{token}") for token in tokens]
    return {t: [each["seed"], each["players"]] for t, each in zip(tokens, replays, strict=True)}


async def all_that_is_shown(client):
    """Every answer about a person's matches, but for the coach's opinions, which may improve."""
    paths = ["/me", "/matches", "/me/history", "/me/stats", "/leaderboard"]
    paths += ["/me/rating", "/me/rating/history", "/ratings"]
    shown = {path: await client.call("GET", path) for path in paths}
    matches = shown["/matches"]["matches"]
    for match in matches:
        # It follows the server's settings.
        match.pop("expires_at", None)
    for day in {each["daily"] for each in matches} - {None}:
        daily = await client.call("GET", "/daily", date=day)
        shown[day] = {key: daily[key] for key in daily.keys() - {"today", "ends_at", "par"}}
    over = [each["id"] for each in matches if each["status"] == "over"]
    uploaded = [each for each in shown["/me/history"]["results"] if each["source"] == "offline"]
    for match_id in over + [each["match_id"] for each in uploaded]:
        review = await client.call("GET", f"/matches/{match_id}/review")
        cards = [[hand[key] for key in ("passed", "tricks", "scores")] for hand in review["hands"]]
        shown[f"cards of {match_id}"] = sha256(json.dumps(cards).encode()).hexdigest()
    for match_id in (each["id"] for each in matches if each["status"] != "abandoned"):
        async with wire(client, match_id) as table:
            shown[f"view of {match_id}"] = {"seq": table.state["seq"], "view": table.view}
    return shown


async def every_frame(host, friend):
    """A frame of each type, with each event and each optional field among them."""
    match = await host.create_match("easy", humans=2)
    async with wire(host, match.id) as table:
        for message in ({"type": "ping", "id": [1]}, {"type": "say", "phrase": "hello"}, "{"):
            await table.ask(message)
        await friend.join(match.code)
        await asyncio.gather(table.play_on(), play_to_the_end(friend, match.id))
    async with wire(host, (await host.create_match("easy")).id) as solo:
        await solo.move({"type": "play", "hand_no": 1, "card": "2C"})
        await solo.play_on()

    def shape(frame):
        return str(
            [*frame, frame.get("view") is None, {e["type"] for e in frame.get("events", [])}]
        )

    frames = map(json.loads, table.frames + solo.frames)
    return list({shape(frame): frame for frame in frames}.values())


async def fill(server):
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(server.url)) for _ in range(6)]
        player, guest, unlisted, erased, other, banned = clients
        for person in (player, guest, other):
            await person.guest()
        await win_a_match(player)
        for person, name in ((player, KHMER_NAME), (unlisted, "unlisted"), (erased, "erased")):
            await person.register(name, PASSWORD)
        await banned.register("banned", PASSWORD)
        links = await competing(server, player, guest, erased, banned)
        await solo_matches(player)
        await house_rules(player)
        await shared_matches(player, guest, erased)
        ticket = await offline_matches(player)
        for person in (guest, unlisted, erased):
            await win_a_match(person)
        await erased.call("POST", "/me/delete", {"password": PASSWORD})
        server.run("unlist", "unlisted").check_returncode()
        frames = await every_frame(other, guest)
        await quick_matches(player)
        people = {KHMER_NAME: player, "unlisted": unlisted, "guest": guest}
        return frames, {
            "shown": {name: await all_that_is_shown(each) for name, each in people.items()},
            "ticket": ticket,
            "bots": BOTS_VERSION,
            "replays": await shared_replays(player, links),
            "guest": msgspec.structs.replace(guest.tokens, access_token="expired"),
        }


def write(path, value, indent=None):
    path.write_text(
        json.dumps(msgspec.to_builtins(value), ensure_ascii=False, indent=indent) + "\n"
    )


def main():
    folder = RELEASED / __version__
    folder.mkdir(parents=True)
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name), quick_wait_seconds=600) as server,
    ):
        for document in ("openapi.json", "asyncapi.json"):
            write(TESTS / "web" / document, server.get(f"/{document}").json(), indent=1)
        frames, held = asyncio.run(fill(server))
        write(folder / "frames.json", frames)
        write(folder / "held.json", held)
        server.run("backup", folder / "backup.db").check_returncode()
        with closing(Postgres()) as postgres:
            url = postgres.new_database()
            server.run("copy-to-postgres", url).check_returncode()
            postgres.dump(url, folder / "postgresql.sql")
        server.kill()
        with closing(sqlite3.connect(server.file)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copyfile(server.file, folder / "hearts.db")


if __name__ == "__main__":
    main()
