"""Sitting down at a match that has started."""

import asyncio
from contextlib import AsyncExitStack

from app.ranking.feed import read_feed
from tests.support.people import PASSWORD, gather_at_table, move_once, problem, wire
from tests.support.venues import history, sit_earlier, visit


async def take(client, match, *, considerate=False):
    return (await client.join(match.code, take_seat=True, considerate=considerate)).seat


async def fed_results(server, match, after=0):
    """Who has left or not, as the feed says, and the cursor."""
    async with server.database() as database:
        found = []
        while (page := await read_feed(database, after, 1000)).results:
            found += [(r.user_id, r.left) for r in page.results if r.match_id == match.id]
            after = int(page.next)
    return found, after


async def test_a_dead_seat_goes_first_and_then_the_bots(venue):
    host, dead, *latecomers = await venue.guests(6)
    match = await gather_at_table(host, dead)
    async with wire(host, match.id) as table, AsyncExitStack() as sockets:
        before = table.state["table"]["seated_at"]
        with problem(409, "table_full"):
            await latecomers[0].join(match.code)
        for seat, each in enumerate(latecomers[:3], 1):
            assert [await take(each, match) for _ in "12"] == [seat] * 2
            await sockets.enter_async_context(wire(each, match.id))
        for turned_away in (latecomers[3], dead):
            with problem(409, "table_full"):
                await take(turned_away, match)
        await table.until(lambda state: not state["players"][3]["bot"])
        after = table.state["table"]["seated_at"]
    assert before[2:] == [None, None]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True] + [False] * 3
    with problem(404, "unknown_match"):
        await dead.match(match.id)
    async with wire(dead, match.id, hello=False) as refused:
        await refused.send({"type": "hello", "token": dead.tokens.access_token})
        assert (await refused.close_code(), refused.frames) == (4404, [])


async def test_a_taker_with_no_socket_is_a_dead_seat_but_is_given_time_if_asked(server, guest):
    host, *takers = [await guest(server) for _ in range(5)]
    match = await host.start((await host.create_match("easy", humans=2)).id)
    await move_once(host, match)
    assert [await take(each, match) for each in takers[:2]] == [1, 1]
    assert await take(takers[2], match, considerate=True) == 2
    for seat in (0, 1):
        await sit_earlier(server, match, seat, 11)
    assert await take(takers[3], match, considerate=True) == 1


async def test_considerate_friends_who_race_unseat_neither_the_host_nor_each_other(venue):
    host, *friends = await venue.guests(4)
    match = await host.create_match("easy", humans=2)
    await sit_earlier(venue.nodes[0], match, 0, 60)
    got = await asyncio.gather(*(take(each, match, considerate=True) for each in friends))
    assert sorted(got) == [1, 2, 3]
    assert (await host.match(match.id)).seat == 0


async def test_the_host_of_a_table_with_no_bots_is_unseated_last(server, guest):
    host, dead, second, third, *late = [await guest(server) for _ in range(6)]
    match = await gather_at_table(host, dead, second, third)
    async with wire(second, match.id), wire(third, match.id):
        assert await take(late[0], match, considerate=True) == 1
        async with wire(late[0], match.id):
            assert await take(late[1], match, considerate=True) == 0


async def test_each_person_who_moved_in_a_seat_has_one_result(venue):
    host, idle = await venue.guests(2)
    leaver, successor = await venue.member(), await venue.member()
    (third, fourth), node = await venue.guests(2), venue.nodes[0]
    match = await gather_at_table(host, leaver, third, fourth)
    await asyncio.gather(*(move_once(each, match) for each in (host, leaver, third, fourth)))
    await leaver.leave(match.id)
    read, cursor = await fed_results(node, match)
    assert read == [(leaver.tokens.user.id, True)]

    assert await take(idle, match) == 1
    await idle.leave(match.id)
    assert await take(successor, match) == 1
    for person in (third, fourth):
        await person.leave(match.id)
    async with wire(host, match.id) as one, wire(successor, match.id) as other:
        with problem(409, "table_full"):
            await take(leaver, match)
        await asyncio.gather(*(t.play_on(lambda s: s["view"]["hand_no"] > 1) for t in (one, other)))
        await host.leave(match.id)
        await other.play_on()

    assert await history(idle) == await idle.matches() == []
    assert [each["left"] for each in await history(leaver)] == [True]
    assert [(each["left"], each["total"]) for each in await history(successor)] == [
        (False, other.view["totals"][1])
    ]
    assert (await fed_results(node, match, cursor))[0] == [(successor.tokens.user.id, False)]
    assert [(each.status, each.seat) for each in await leaver.matches()] == [("over", 1)]
    review = await leaver.call("GET", f"/matches/{match.id}/review")
    marked = {(hand["hand_no"], m["trick"]) for hand in review["hands"] for m in hand["marks"]}
    assert marked <= {(1, 0)}
    for person in (leaver, idle):
        with problem(409, "table_full"):
            await take(person, match)


async def test_a_leavers_loss_gives_way_when_they_come_back(venue):
    (host, between), (seen, unseen) = await venue.guests(2), [await venue.member() for _ in "12"]
    match, node = await gather_at_table(host, seen, unseen), venue.nodes[0]
    await asyncio.gather(*(move_once(each, match) for each in (host, seen, unseen)))
    await seen.leave(match.id)
    read, cursor = await fed_results(node, match)
    await unseen.leave(match.id)
    assert await take(between, match) == 3
    assert [await take(each, match) for each in (unseen, seen)] == [2, 1]
    assert await history(unseen) == []
    for person in (host, between, unseen):
        await person.leave(match.id)
    async with wire(seen, match.id) as table:
        assert (table.state["table"]["stand_ins"], table.state["players"][1]["away"]) == (
            [0] * 4,
            False,
        )
        await table.play_on()
    assert [each["left"] for each in await history(seen)] == [False]
    assert [each["left"] for each in await history(unseen)] == [True]
    later, _ = await fed_results(node, match, cursor)
    assert [user_id for user_id, _ in read + later] == [seen.tokens.user.id, unseen.tokens.user.id]


async def test_a_stand_ins_moves_keep_no_seat_and_are_not_the_newcomers(venue):
    host, dead, newcomer = await venue.guests(3)
    match = await gather_at_table(host, dead, turn_seconds=1)
    async with visit(host, match) as table:
        await table.play_on(lambda state: state["view"]["hand_no"] == 2)
    assert table.state["table"]["stand_ins"][1] >= 14
    async with visit(dead, match, host) as back:
        # A table is loaded from the last hand on, and must look further back for this.
        assert back.state["table"]["stand_ins"][1] >= 14
        assert not back.state["players"][1]["away"]
    async with wire(host, match.id) as table:
        seated_at = table.state["table"]["seated_at"]
        assert await take(newcomer, match) == 1
        await table.until(lambda state: state["table"]["seated_at"] != seated_at)
        assert (table.state["table"]["stand_ins"][1], table.state["players"][1]["away"]) == (
            0,
            False,
        )


async def test_a_guest_and_their_account_never_get_a_second_seat(venue):
    (host, visitor, other), account = await venue.guests(3), await venue.member()
    match = await gather_at_table(host, visitor)
    async with wire(host, match.id):
        assert await take(other, match) == 1
        await move_once(other, match)
        await visitor.login(account.tokens.user.username, PASSWORD)
        with problem(409, "table_full"):
            await take(account, match)
        await other.login(account.tokens.user.username, PASSWORD)
        await account.leave(match.id)
        assert await take(account, match) == 1
        await account.leave(match.id)
    assert len(await history(account)) == 1
