"""Records what later versions must keep: `python -m tests.support.release`.

Only the API's snapshot is ever overwritten.
"""

import asyncio
import json
import tempfile
from pathlib import Path

import msgspec

from app import __version__
from app.bots import BOTS_VERSION, Level
from app.main import create_app
from app.settings import Settings
from hearts_client import Client
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import PASSWORD, gather_at_table, make_a_move, win_a_match
from tests.support.servers import Server
from tests.support.staging import whole_matches

TESTS = Path(__file__).parents[1]
RECORDED_MATCHES = 10


def write(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


async def fill(server):
    async with Client(server.url) as player, Client(server.url) as guest:
        await player.register("ស្ត្រី Dara", PASSWORD)
        await guest.guest()
        await win_a_match(player)
        await gather_at_table(player, guest)
        ticket = await take_ticket(player)
        await upload(player, sign(ticket, next(wins(ticket))[0]))
        unfinished = await player.create_match("expert")
        async with player.table(unfinished.id) as table:
            for _ in range(20):
                await make_a_move(table)
        reviews = {}
        for result in (await player.call("GET", "/me/history"))["results"]:
            review = await player.call("GET", f"/matches/{result['match_id']}/review")
            reviews[result["match_id"]] = [hand["scores"] for hand in review["hands"]]
        return {
            "username": "ស្រ្តី dara",
            "entry": (await player.leaderboard()).me,
            "reviews": reviews,
            "unfinished": unfinished.id,
            "view": table.view,
            "ticket": ticket,
            "guest": msgspec.structs.replace(guest.tokens, access_token="expired"),
        }


def main():
    write(TESTS / "web" / "openapi.json", create_app(Settings()).openapi())
    recording = TESTS / "bots" / "recorded" / f"{BOTS_VERSION}.json"
    if not recording.exists():
        played = {level: whole_matches(level, RECORDED_MATCHES) for level in Level}
        write(
            recording,
            {
                level: [{"seed": m["seed"], "log": m["log"]} for m in played[level]]
                for level in Level
            },
        )
    database = TESTS / "storage" / "released" / f"{__version__}.db"
    if not database.exists():
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            write(database.with_suffix(".json"), msgspec.to_builtins(asyncio.run(fill(server))))
            server.run("backup", database).check_returncode()


if __name__ == "__main__":
    main()
