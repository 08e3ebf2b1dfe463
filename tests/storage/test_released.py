"""What a release stored, opened by today's server in each way that an operator has."""

import json
import shutil

import msgspec
import pytest

from hearts_client.models import Tokens
from tests.support.contracts import losses
from tests.support.offline import sign, upload, wins
from tests.support.operators import OPERATOR_KEY, FeedReader, history_as_fed
from tests.support.people import PASSWORD, play_to_the_end, problem
from tests.support.portal import PORTAL_SECRET, signed_in
from tests.support.release import KHMER_NAME, RELEASED, all_that_is_shown, shared_replays
from tests.support.servers import Server

pytestmark = pytest.mark.slow

NEVER = 2**57
"""In microseconds since 1970."""
ADDED_ROUTES = {"/me/rating", "/me/rating/history", "/ratings"}


def sqlite_file(release, server, _postgres):
    shutil.copy(release / "hearts.db", server.file)


def postgresql_database(release, server, postgres):
    server.settings["database_url"] = url = postgres.new_database()
    postgres.load(url, release / "postgresql.sql")


def backup_into_sqlite(release, server, _postgres):
    server.run("restore", release / "backup.db").check_returncode()


def backup_into_postgresql(release, server, postgres):
    server.settings["database_url"] = postgres.new_database()
    backup_into_sqlite(release, server, postgres)


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize(
    "install", [sqlite_file, postgresql_database, backup_into_sqlite, backup_into_postgresql]
)
async def test_a_released_database_opens_whole(tmp_path, visitor, postgres, release, install):
    held = json.loads((release / "held.json").read_text())
    keys = {"operator_key": OPERATOR_KEY, "portal_secret": PORTAL_SECRET}
    server = Server(tmp_path, idle_match_seconds=3650 * 86_400, **keys)
    server.file.parent.mkdir()
    install(release, server, postgres)
    # The waits in a recording ran out long ago.
    await server.execute(f"UPDATE matches SET due_at = {NEVER} WHERE due_at > 0")
    with server:
        player, unlisted = visitor(server), visitor(server)
        guest = visitor(server, msgspec.convert(held["guest"], Tokens))
        await player.login("ស្រ្តី dara", PASSWORD)
        await unlisted.login("unlisted", PASSWORD)
        for name, person in {KHMER_NAME: player, "unlisted": unlisted, "guest": guest}.items():
            shown = await all_that_is_shown(person)
            assert shown.keys() - ADDED_ROUTES == held["shown"][name].keys() - ADDED_ROUTES
            assert list(losses(held["shown"][name], shown, ordered=True)) == []
            results = (await person.call("GET", "/me/history"))["results"]
            while (progress := await person.call("GET", "/me/progress"))["pending"]:
                assert progress["matches"]
            won = {each["match_id"] for each in results if each["won"]}
            assert {each["match_id"] for each in progress["matches"]} >= won != set()
        if replays := held.get("replays"):
            assert list(losses(replays, await shared_replays(player, replays), ordered=True)) == []
            with problem(403, "banned"):
                await visitor(server).login("banned", PASSWORD)
        reader = FeedReader(server)
        fed = reader.page(limit=1000)
        assert [each["finished_at"] for each in fed] == sorted(each["finished_at"] for each in fed)
        assert guest.tokens.user.id not in {each["user_id"] for each in fed}

        for match in await player.matches(status="playing"):
            if sum(not each.bot for each in match.players) == 1:
                assert (await play_to_the_end(player, match.id)).phase == "over"
        ticket, tickets_wins = held["ticket"], wins(held["ticket"], bots=held.get("bots", 1))
        receipts = await upload(player, *(sign(ticket, next(tickets_wins)[0]) for _ in range(2)))
        assert [status for status, _, _ in receipts] == ["duplicate", "credited"]
        await guest.register("once a guest", PASSWORD)
        assert (await guest.leaderboard()).me.points == 10
        fed += reader.page(limit=1000)
        for person in (player, unlisted, guest):
            own = [each for each in fed if each["user_id"] == person.tokens.user.id]
            assert own == await history_as_fed(person) != []

        namesake = (await signed_in(server, sub="one", name=KHMER_NAME))["user"]
        assert namesake["username"].rpartition(" ")[0] == KHMER_NAME
        assert (await signed_in(server, sub="one"))["user"] == namesake
        assert (await player.me()).portal_id is None
