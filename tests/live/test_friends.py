"""Several people at one table, on one node."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from hearts_client import ApiError
from tests.support.people import (
    PASSWORD,
    eventually,
    gather_at_table,
    good_move,
    play_to_the_end,
    problem,
    wire,
)
from tests.support.servers import Server

KHMER_DIGITS = str.maketrans("0123456789", "០១២៣៤៥៦៧៨៩")


@pytest.fixture
async def four(server, guest):
    return [await guest(server) for _ in range(4)]


async def test_the_waiting_room_updates_and_the_match_starts_when_full(server, member, four):
    host, friend = await member(server), four[0]
    match = await host.create_match("normal", humans=3)
    assert (match.status, match.ranked) == ("waiting", False)
    assert [player and player.bot for player in match.players] == [False, None, None, True]
    async with wire(host, match.id) as table:
        assert table.view is None
        assert (await table.ask({"type": "play", "hand_no": 1, "card": "2C"}))["type"] == "error"
        typed = " \u200b".join(match.code.lower()).translate(KHMER_DIGITS)
        assert (await friend.join(typed)).seat == 1
        assert (await friend.join(match.code)).seat == 1
        assert (await table.receive())["players"][1]["connected"] is False
        async with wire(friend, match.id):
            assert (await table.receive())["players"][1]["connected"] is True
        assert (await four[1].join(match.code)).status == "playing"
        await table.until(lambda state: state["view"])
        assert len(table.view["legal"]) == 13
    with problem(409, "table_full"):
        await four[2].join(match.code)
    for code in ("NOSUCH00", "", "\0", "ក" * 9):
        with problem(404, "unknown_code"):
            await four[2].join(code)


async def test_only_the_host_starts_early_and_bots_fill_the_table(four):
    match = await gather_at_table(*four[:2], humans=4)
    for other in four[1:3]:
        with problem(403, "not_host"):
            await other.start(match.id)
    for _ in range(2):
        started = await four[0].start(match.id)
        assert [player.bot for player in started.players] == [False, False, True, True]
    assert (started.status, started.ranked) == ("playing", False)


async def test_four_passes_at_one_instant_make_one_exchange(four):
    match = await gather_at_table(*four)
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(wire(each, match.id)) for each in four]
        passes = [good_move(table.view) for table in tables]
        answers = await asyncio.gather(*(t.move(p) for t, p in zip(tables, passes, strict=True)))
        assert sorted(answer["seq"] for answer in answers) == [1, 2, 3, 4]
        for seat, table in enumerate(tables):
            await table.until(lambda state: state["seq"] == 4)
            assert table.view["received"] == passes[seat - 1]["cards"]
            assert len(table.view["hand"]) == 13


async def test_friends_finish_unranked_and_can_have_a_rematch(either_server, guest):
    pair = [await guest(either_server) for _ in range(2)]
    match = await gather_at_table(*pair)
    with problem(409, "match_not_over"):
        await pair[0].rematch(match.id)
    views = await asyncio.gather(*(play_to_the_end(each, match.id) for each in pair))
    assert views[0].scores == views[1].scores
    assert [(await each.match(match.id)).ranking_points for each in pair] == [0, 0]
    async with wire(pair[0], match.id) as table:
        again = await pair[1].rematch(match.id)
        assert (await table.receive())["table"]["rematch"] == again.id
    joined = await pair[0].rematch(match.id)
    assert (again.status, joined.id, joined.status) == ("waiting", again.id, "playing")


async def test_a_bot_moves_for_someone_who_is_late_and_they_take_the_seat_back(four):
    match = await gather_at_table(*four[:2], turn_seconds=3)
    async with wire(four[0], match.id) as prompt, wire(four[1], match.id) as late:
        assert 0 < late.state["table"]["clock"][1] <= 3
        playing = asyncio.create_task(prompt.play_on())
        await late.until(lambda state: len(state["view"]["hand"]) == 12)
        assert late.state["players"][1]["away"]
        stood_in = late.view["hand"]
        async with wire(four[1], match.id) as back:
            assert set(back.view["hand"]) <= set(stood_in)
            await back.until(lambda state: state["view"]["legal"])
            card = back.view["legal"][-1]
            answer = await back.move({"type": "play", "hand_no": 1, "card": card})
            assert answer["events"][0] == {"type": "played", "seat": 1, "card": card}
            assert not answer["players"][1]["away"]
        playing.cancel()


async def test_someone_who_has_gone_costs_the_others_one_wait(four):
    match = await gather_at_table(*four[:2], turn_seconds=3)
    async with wire(four[0], match.id) as table:
        await table.play_on()
    states = map(json.loads, table.frames)
    waits = {(s["view"]["hand_no"], s["view"]["phase"]) for s in states if s["table"]["clock"][1]}
    assert waits == {(1, "passing")}


async def test_the_clock_stops_while_nobody_is_connected(four):
    match = await gather_at_table(*four[:2], turn_seconds=1)
    async with wire(four[0], match.id) as table:
        seq = table.state["seq"]
    await asyncio.sleep(2)
    async with wire(four[0], match.id) as table:
        assert table.state["seq"] == seq


async def test_a_bot_takes_the_seat_of_someone_who_leaves(four):
    match = await gather_at_table(*four[:2])
    async with wire(four[0], match.id) as stayer, wire(four[1], match.id) as leaver:
        await stayer.move()
        await four[1].leave(match.id)
        assert await leaver.close_code() == 4404
        await stayer.play_on()
        assert stayer.state["players"][1]["bot"]
    with problem(409, "table_full"):
        await four[1].join(match.code)


async def test_a_seat_left_before_the_start_opens_again_and_the_next_person_hosts(four):
    match = await gather_at_table(*four[:2], humans=3)
    async with wire(four[0], match.id) as first_host:
        await four[0].leave(match.id)
        assert (await four[2].join(match.code)).seat == 0
        assert (await four[1].start(match.id)).status == "playing"
        assert await first_host.close_code() == 4404
    assert first_host.view is None


async def test_a_name_gives_no_claim_to_a_seat(server, member, four):
    host = await member(server)
    match = await host.create_match("easy", humans=2)
    form = {"code": match.code, "name": host.tokens.user.username, "seat": 0}
    assert (await four[0].call("POST", "/matches/join", form))["seat"] == 1
    async with wire(four[0], match.id) as table:
        assert table.view["seat"] == 1
    with pytest.raises(ApiError, match="table_full"):
        await four[1].call("POST", "/matches/join", form)


async def test_only_preset_phrases_are_passed_on(four):
    match = await gather_at_table(*four[:2])
    async with wire(four[0], match.id) as one, wire(four[1], match.id) as other:
        assert (await other.ask({"type": "say", "phrase": "I hold QS"}))["code"] == "bad_message"
        await one.send({"type": "say", "phrase": "well_played"})
        assert await other.receive() == {"type": "said", "seat": 0, "phrase": "well_played"}


async def test_quick_match_seats_people_together_and_then_fills_up_with_bots(four):
    first, second = await four[0].quick_match(), await four[1].quick_match()
    assert (second.id, second.seat, second.ranked) == (first.id, 1, False)
    assert (await four[1].quick_match()).seat == 1
    async with wire(four[0], first.id) as table:
        await table.until(lambda state: state["view"])
        assert [player["bot"] for player in table.state["players"]] == [False, False, True, True]
    alone = await four[2].quick_match()
    assert (alone.id != first.id, alone.ranked) == (True, False)
    await four[2].leave(alone.id)


async def test_a_table_that_never_starts_expires(tmp_path, guest):
    with Server(tmp_path, invitation_seconds=1) as server:
        host, friend = await guest(server), await guest(server)
        match = await host.create_match("easy", humans=2)
        async with wire(host, match.id) as table:
            assert await table.close_code() == 4404
        (expired,) = await eventually(lambda: host.matches(status="abandoned"))
        assert not expired.players[0].bot
        with problem(404, "unknown_code"):
            await friend.join(match.code)


@pytest.mark.parametrize("humans", [2, 3])
async def test_a_guest_who_signs_in_to_an_account_at_the_same_table_frees_its_seat(
    either_server, guest, member, humans
):
    host, account = await guest(either_server), await member(either_server)
    match = await gather_at_table(host, account, humans=humans)
    await host.login(account.tokens.user.username, PASSWORD)
    started = await host.start(match.id)
    assert (started.seat, [player.bot for player in started.players]) == (
        1,
        [True, False, True, True],
    )
