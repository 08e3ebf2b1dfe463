"""Who may start a waiting table and free its seats."""

from datetime import UTC, datetime, timedelta

from tests.support.bare_http import Call
from tests.support.people import PASSWORD, eventually, gather_at_table, new_name, problem, wire
from tests.support.servers import Server
from tests.support.venues import sit_earlier, visit

IMPATIENT = """
from datetime import timedelta
from app.cli import main
from app.live import attendance
attendance.HOSTS_ABSENCE = timedelta(seconds=1)
main()
"""


def hosted_by(seat):
    return lambda state: state["table"]["host"] == seat


async def test_after_20_seconds_the_connected_person_who_has_sat_longest_is_host(venue):
    maker, absent, older, newer = await venue.guests(4)
    match = await gather_at_table(maker, absent, older, humans=4)
    await absent.leave(match.id)
    assert (await newer.join(match.code)).seat == 1
    with problem(403, "not_host"):
        await older.start(match.id)
    await sit_earlier(venue.nodes[0], match, 0, 19)
    async with wire(newer, match.id) as table:
        await table.until(hosted_by(1))
        assert datetime.now(UTC) >= datetime.fromisoformat(match.created_at) + timedelta(seconds=1)
        async with wire(older, match.id):
            await table.until(hosted_by(2))
            with problem(403, "not_host"):
                await newer.start(match.id)
            assert (await older.start(match.id)).status == "playing"
    assert (await older.start(match.id)).seat == 2
    assert (await maker.start(match.id)).seat == 0
    with problem(403, "not_host"):
        await newer.start(match.id)


async def test_a_maker_who_steps_out_is_host_again_on_coming_back(tmp_path, guest):
    server = Server(tmp_path)
    server.launch(IMPATIENT)
    with server:
        maker, friend = await guest(server), await guest(server)
        match = await gather_at_table(maker, friend, humans=3)
        await sit_earlier(server, match, 0, 60)
        async with wire(friend, match.id) as table:
            async with wire(maker, match.id):
                await table.until(hosted_by(0))
                stepped_out = datetime.now(UTC)
            await table.until(hosted_by(1))
            assert datetime.now(UTC) >= stepped_out + timedelta(seconds=1)
            async with wire(maker, match.id):
                await table.until(hosted_by(0))
                with problem(403, "not_host"):
                    await friend.start(match.id)


async def test_a_restart_forgets_no_absence_and_invents_none(tmp_path, new_database_url, guest):
    with Server(tmp_path, database_url=new_database_url) as server:
        maker, friend = await guest(server), await guest(server)
        left, kept = [await gather_at_table(maker, friend, humans=3) for _ in range(2)]
        await sit_earlier(server, kept, 0, 3600)
        async with visit(maker, left):
            pass
        async with wire(maker, kept.id):
            noted = "SELECT 1 FROM seats WHERE seat = 0 AND coalesce(gone_at, 0) <> seated_at"

            async def both_are_stored():
                return len(await server.execute(noted)) == 2

            await eventually(both_are_stored)
            server.kill()
        await sit_earlier(server, left, 0, 3600)
        server.start()
        for match, host in ((kept, 0), (left, 1)):
            async with wire(friend, match.id) as table:
                assert table.state["table"]["host"] == host


async def test_a_host_whose_node_dies_is_replaced(tmp_path, postgres_nodes, guest):
    settings = {key: each for key, each in postgres_nodes[0].settings.items() if key != "data_dir"}
    doomed, lasting = (Server(tmp_path / name, **settings) for name in ("doomed", "lasting"))
    lasting.launch(IMPATIENT)
    with doomed, lasting:
        maker, friend = await guest(doomed), await guest(lasting)
        match = await gather_at_table(maker, friend, humans=3)
        async with wire(maker, match.id), wire(friend, match.id) as table:
            await table.until(lambda state: state["players"][0]["connected"])
            assert table.state["table"]["host"] == 0
            doomed.kill()
            await table.until(hosted_by(1))
            assert (await friend.start(match.id)).status == "playing"


async def test_the_maker_may_start_whenever_seated(server, guest):
    maker, friend = await guest(server), await guest(server)
    match = await gather_at_table(maker, friend, humans=3)
    await maker.register(new_name(), PASSWORD)
    await maker.leave(match.id)
    with problem(403, "not_host"):
        await maker.start(match.id)
    await maker.join(match.code)
    assert (await maker.start(match.id)).status == "playing"


async def test_the_host_frees_a_seat_and_the_next_friend_gets_it(venue):
    host, freed, other, late = await venue.guests(4)
    match = await gather_at_table(host, freed, other, humans=4)
    async with wire(host, match.id) as table, wire(freed, match.id) as theirs:
        for person in (other, late):
            with problem(403, "not_host"):
                await person.free_seat(match.id, 1)
        await host.free_seat(match.id, 1)
        assert await theirs.close_code() == 4404
        await table.until(lambda state: state["players"][1] is None)
    assert await freed.matches() == []
    assert (await late.join(match.code)).seat == 1


async def test_what_cannot_be_freed(server, guest):
    host, friend = await guest(server), await guest(server)
    match = await gather_at_table(host, friend, humans=3)
    before = await host.match(match.id)
    for open_or_bots in (2, 3):
        await host.free_seat(match.id, open_or_bots)
    for seat in (0, 4, -1, "one"):
        with problem(422, "invalid_request"):
            await host.call("DELETE", f"/matches/{match.id}/seats/{seat}")
    with problem(404, "unknown_match"):
        await host.free_seat("nowhere", 1)
    assert await host.match(match.id) == before
    await host.start(match.id)
    with problem(409, "table_full"):
        await host.free_seat(match.id, 1)

    quick, _ = await host.quick_match(), await friend.quick_match()
    with problem(403, "not_host"):
        await host.free_seat(quick.id, 1)
    for person in (host, friend):
        await person.leave(quick.id)


async def test_freeing_again_with_the_same_key_spares_whoever_came_since(server, guest):
    host, first, second = [await guest(server) for _ in range(3)]
    match = await gather_at_table(host, first, humans=3)
    freeing = Call(f"DELETE /matches/{match.id}/seats/1", None, host.tokens.access_token, "one")
    assert (await freeing.to(server)).status == 204
    await second.join(match.code)
    assert (await freeing.to(server)).status == 204
    assert (await second.match(match.id)).seat == 1
