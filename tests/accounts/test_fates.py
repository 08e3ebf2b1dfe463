"""What a device can learn of a user whose tokens no longer work."""

from tests.support.people import PASSWORD, eventually, new_name
from tests.support.servers import Server

DAY = 86_400_000_000
NOTHING = {"fate": None, "account": None}


async def test_a_guest_joins_and_an_account_is_deleted(tmp_path, guest, visitor):
    with Server(tmp_path) as server:

        async def fate(user_id):
            return await visitor(server).call("GET", f"/users/{user_id}/fate")

        player, name = await guest(server), new_name()
        guest_id = player.tokens.user.id
        assert await fate(guest_id) == NOTHING
        await player.register(name, PASSWORD)
        account = {"id": player.tokens.user.id, "username": name}
        assert await fate(guest_id) == {"fate": "joined", "account": account}
        assert [await fate(each) for each in (account["id"], "0" * 32, "%00")] == [NOTHING] * 3

        await player.call("POST", "/me/delete", {"password": PASSWORD})
        await (await guest(server)).register(name, PASSWORD)
        await server.execute(f"UPDATE account_changes SET created_at = created_at - {179 * DAY}")
        server.kill()
        server.start()

        async def is_swept():
            return await server.execute("SELECT count(*) FROM account_changes") == [(1,)]

        await eventually(is_swept)
        assert await fate(account["id"]) == {"fate": "deleted", "account": None}
