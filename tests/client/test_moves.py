"""A move is made once, for the turn that it answers, whatever happens on the way."""

import asyncio
import resource
from contextlib import asynccontextmanager

import psutil
import pytest

from app.hearts import Match, View
from hearts_client import ClosedError, RefusedError, link
from hearts_client.backoff import Backoff
from tests.support.logs import stored_moves
from tests.support.people import eventually, gather_at_table, good_move, make_a_move, wire
from tests.support.servers import Server


@asynccontextmanager
async def at_the_first_trick(client, **options):
    match = await client.create_match("easy")
    async with client.table(match.id, **options) as table:
        await make_a_move(table)
        yield match, table, await table.next_decision()


def own_cards(view):
    """What the viewer has played, by trick."""
    places = [(trick.cards, (view.seat - trick.leader) % 4) for trick in view.tricks]
    return [cards[place] for cards, place in places if place < len(cards)]


async def assert_that_the_turn_has_gone(table, view, card_played):
    """Every card is refused but the one that the turn got, which counts as a repeat."""
    for card in set(view.hand) - {card_played}:
        with pytest.raises(RefusedError, match="not_your_turn"):
            await table.play(card)
    await table.play(card_played)


async def play_elsewhere(server, client, match, relay, turns):
    """The seat's turns go by while its table is cut off, as they do with a stand-in."""
    relay.go_silent()
    async with wire(client, match.id, url=server.url) as other:
        cards = []
        for _ in range(turns):
            cards.append(good_move(other.view)["card"])
            await other.move()
    relay.cut()
    return cards


async def test_a_card_chosen_past_the_clock_lands_in_no_later_trick(server, guest):
    south, west = await guest(server), await guest(server)
    match = await gather_at_table(south, west, turn_seconds=1)
    async with south.table(match.id) as table, wire(west, match.id) as watcher:
        while (view := await table.next_decision()).phase == "passing":
            await table.next_state()
        number = 13 - len(view.hand)
        await watcher.until(lambda state: len(state["view"]["tricks"]) > number + 1)
        while watcher.view["turn"] != 0:
            await (watcher.move() if watcher.view["legal"] else watcher.receive())
        trick = watcher.view["tricks"][number]
        await assert_that_the_turn_has_gone(table, view, trick["cards"][-trick["leader"] % 4])


@pytest.mark.parametrize("has_read_the_news", [False, True])
async def test_only_the_card_that_its_turn_got_is_taken_as_a_repeat(
    server, relay, guest, has_read_the_news
):
    client = await guest(relay)
    async with at_the_first_trick(client) as (match, table, view):
        played = await play_elsewhere(server, client, match, relay, turns=2)
        if has_read_the_news:
            assert own_cards((await table.next_state()).view) == played
        await assert_that_the_turn_has_gone(table, view, played[0])
        assert own_cards(await table.next_decision()) == played
        assert len(own_cards((await make_a_move(table)).view)) == 3


async def test_a_card_is_not_played_in_the_next_hand(server, relay, guest):
    client = await guest(relay)
    async with at_the_first_trick(client) as (match, table, view):
        await play_elsewhere(server, client, match, relay, turns=13)
        with pytest.raises(RefusedError, match="wrong_hand"):
            await table.play(view.legal[0])
        assert (await table.next_decision()).hand_no == 2


async def test_a_program_that_does_not_read_the_news_still_gets_its_next_turn(server, guest):
    south, west = await guest(server), await guest(server)
    match = await gather_at_table(south, west, turn_seconds=600)
    async with south.table(match.id) as table, wire(west, match.id) as other:
        await make_a_move(table)
        await other.play_on(lambda state: state["view"]["turn"] == 0)
        card = (await south_may_play(server, match))[0]
        assert not table.view.legal
        assert own_cards((await table.play(card)).view) == [card]


async def south_may_play(server, match):
    ((seed,),) = await server.execute(f"SELECT seed FROM matches WHERE id = '{match.id}'")
    stored = Match.start(seed).replay(await stored_moves(server, match.id))
    return View.of(stored, 0).legal.texts()


async def test_a_move_whose_answer_is_lost_is_made_once(relay, guest):
    async with at_the_first_trick(await guest(relay)) as (_, table, view):
        relay.answers_to_lose = 1
        assert own_cards((await table.play(view.legal[0])).view) == view.legal[:1]
        assert relay.sent.count(b"/ws HTTP") == 2


async def test_a_move_gets_past_a_socket_that_is_dead_and_looks_open(relay, guest, monkeypatch):
    async with at_the_first_trick(await guest(relay)) as (_, table, view):
        monkeypatch.setattr(link, "QUIET_SECONDS", 0.05)
        monkeypatch.setattr(link, "PONG_SECONDS", 0.5)
        await table.play(view.legal[0])
        card = (await table.next_decision()).legal[0]
        relay.go_silent()
        assert own_cards((await table.play(card)).view) == [view.legal[0], card]


async def test_a_cancelled_move_does_not_offer_its_turn_again(relay, guest):
    async with at_the_first_trick(await guest(relay)) as (_, table, view):
        relay.is_passing.clear()
        before, playing = relay.sent, asyncio.create_task(table.play(view.legal[0]))
        await eventually(lambda: asyncio.sleep(0, relay.sent != before))
        playing.cancel()
        relay.is_passing.set()
        assert own_cards(await table.next_decision()) == view.legal[:1]


async def test_a_move_waits_for_storage_and_for_a_server_as_long_as_it_is_patient(
    tmp_path, guest, monkeypatch
):
    def limit_files(size):
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (size, unlimited))

    def make_room(*_):
        limit_files(unlimited)
        waits.append(True)
        return 0

    unlimited, waits = resource.RLIM_INFINITY, []
    with Server(tmp_path) as server:
        client = await guest(server)
        async with at_the_first_trick(client, patience=0) as (match, table, view):
            limit_files(1)
            with pytest.raises(RefusedError, match="storage_unavailable"):
                await table.play(view.legal[0])
            limit_files(unlimited)
        async with client.table(match.id) as table:
            limit_files(1)
            monkeypatch.setattr(Backoff, "next_pause", make_room)
            assert own_cards((await table.play(view.legal[0])).view) == view.legal[:1]
            assert waits
            monkeypatch.undo()
        async with client.table(match.id, patience=0) as table:
            card = table.view.legal[0]
            server.kill()
            with pytest.raises(ClosedError, match="1006"):
                await table.play(card)
            await asyncio.to_thread(server.start)
            assert own_cards((await table.play(card)).view) == [view.legal[0], card]


async def test_a_move_that_cannot_be_read_is_refused_and_the_table_goes_on(server, guest):
    async with at_the_first_trick(await guest(server)) as (_, table, view):
        for card in ("", "1X", None, "\ud800"):
            with pytest.raises(RefusedError, match="bad_message"):
                await table.play(card)
        assert own_cards((await table.play(view.legal[0].lower())).view) == view.legal[:1]


async def test_a_table_that_is_not_open_says_so(server, guest):
    client = await guest(server)
    table = client.table((await client.create_match("easy")).id)
    for _ in ("before", "after"):
        for call in (table.next_decision, table.next_state, lambda: table.play("2C")):
            with pytest.raises(ClosedError, match="async with"):
                await call()
        async with table:
            assert table.view.phase == "passing"
