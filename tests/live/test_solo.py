"""One person against three bots, over a real socket."""

import asyncio
import json
from hashlib import sha256

import pytest

from app.hearts import DECK, Card, deal
from tests.support.people import eventually, good_move, play_to_the_end, problem, wire

ALL = [card.text for card in DECK]


@pytest.fixture
async def south(server, guest):
    return await guest(server)


async def test_a_match_is_committed_to_its_seed_and_reveals_it_at_the_end(either_server, guest):
    south = await guest(either_server)
    match = await south.create_match("normal")
    assert (match.status, match.seat, match.ranked) == ("playing", 0, True)
    assert (match.code, match.seed, match.ranking_points) == (None, None, None)
    assert [player.bot for player in match.players] == [False, True, True, True]
    async with wire(south, match.id) as table:
        first = table.state
        assert (first["seq"], first["events"]) == (3, [])
        await table.play_on()
    over, view = await south.match(match.id), table.view
    assert sha256(over.seed.encode()).hexdigest() == match.seed_hash
    assert first["view"]["hand"] == deal(over.seed, 1)[0].texts()
    points = 30 * (view["winner"] == 0)
    last_event = {"type": "match_over", "winner": view["winner"], "ranking_points": points}
    assert table.state["events"][-1] == last_event
    assert (over.status, over.ranking_points) == ("over", points)
    hands = len(view["scores"])
    assert table.state["seq"] == 52 * hands + 4 * (hands - hands // 4)
    assert (len(view["tricks"]), view["hand"], view["turn"]) == (13, [], None)


@pytest.mark.parametrize("level", ["easy", "expert"])
async def test_every_level_plays_to_a_winner(south, level):
    view = await play_to_the_end(south, (await south.create_match(level)).id)
    assert max(view.totals) >= 100
    assert view.totals[view.winner] == min(view.totals)


async def test_a_repeated_move_changes_nothing_even_after_the_end(south):
    async with wire(south, (await south.create_match("easy")).id) as table:
        made = []
        while table.view["phase"] != "over":
            made.append(good_move(table.view))
            answer = await table.ask(made[-1])
            assert await table.ask(made[-1]) == answer | {"events": []}
        for move in made[::10]:
            assert await table.ask(move) == answer | {"events": []}
        refusal = await table.ask({"type": "play", "hand_no": 99, "card": "2C"})
        assert refusal["code"] == "match_over"


async def test_each_refusal_is_named_and_leaves_the_match_as_it_was(south):
    match = await south.create_match("easy")
    async with wire(south, match.id) as table:
        before, hand = table.state, table.view["hand"]
        other = next(card for card in ALL if card not in hand)
        for move, code in [
            ({"type": "play", "hand_no": 2, "card": "ZZ"}, "bad_message"),
            ({"type": "play", "hand_no": True, "card": hand[0]}, "bad_message"),
            ({"type": "play", "hand_no": "1", "card": hand[0]}, "bad_message"),
            ({"type": "pass", "hand_no": 1, "cards": hand[0]}, "bad_message"),
            ({"type": "shuffle"}, "bad_message"),
            ({"type": "pass", "hand_no": 2, "cards": hand[:2]}, "wrong_hand"),
            ({"type": "pass", "hand_no": 10**30, "cards": hand[:3]}, "wrong_hand"),
            ({"type": "pass", "hand_no": 1, "cards": [other]}, "bad_pass"),
            ({"type": "pass", "hand_no": 1, "cards": [*hand[:2], hand[0]]}, "bad_pass"),
            ({"type": "pass", "hand_no": 1, "cards": [*hand[:3], hand[0]]}, "bad_pass"),
            ({"type": "play", "hand_no": 1, "card": other}, "not_your_turn"),
            ({"type": "pass", "hand_no": 1, "cards": [*hand[:2], other]}, "card_not_held"),
        ]:
            answer = await table.ask(move | {"id": [7]})
            assert (answer["type"], answer["code"], answer["id"]) == ("error", code, [7])
        for frame in ["", "{", "[]", "null", b"{}", "[" * 5000, '{"type":"\\ud800"}']:
            assert (await table.ask(frame))["code"] == "bad_message"
    async with wire(south, match.id) as table:
        assert table.state == before


async def test_the_rules_of_play_are_refused_by_name(south):
    seen = set()
    while len(seen) < 4:
        async with wire(south, (await south.create_match("easy")).id) as table:
            while (view := table.view)["phase"] != "over":
                for card in sorted(set(view["hand"]) - set(view["legal"]))[-1:]:
                    move = {"type": "play", "hand_no": view["hand_no"], "card": card}
                    code = (await table.ask(move))["code"]
                    assert code == expected_refusal(view)
                    seen.add(code)
                await table.move()


def expected_refusal(view):
    if not view["tricks"]:
        return "must_lead_two_of_clubs"
    trick = view["tricks"][-1]["cards"]
    if len(trick) == 4:
        return "hearts_not_broken"
    can_follow = any(card[1] == trick[0][1] for card in view["hand"])
    return "must_follow_suit" if can_follow else "no_points_on_first_trick"


async def test_cards_may_be_typed_loosely_and_come_back_in_deck_order(south):
    async with wire(south, (await south.create_match("easy")).id) as table:
        cards = sorted(table.view["hand"], key=lambda card: card[0] != "T")[:3]
        typed = [card.lower().replace("t", "10") for card in reversed(cards)]
        answer = await table.ask({"type": "pass", "hand_no": 1, "cards": typed})
        assert answer["view"]["passed"] == sorted(cards, key=Card.parse)
        assert "id" not in answer
        assert await table.ask({"type": "ping"}) == {"type": "pong"}


async def test_a_card_meant_for_an_earlier_turn_is_not_played(south):
    async with wire(south, (await south.create_match("easy")).id) as table:
        seq = (await table.move())["seq"]
        move = good_move(table.view)
        assert (await table.ask(move | {"at_seq": seq - 1}))["code"] == "not_your_turn"
        assert (await table.ask(move | {"at_seq": seq}))["seq"] > seq


async def test_a_second_socket_takes_the_seat_and_keeps_it(south):
    match = await south.create_match("easy")
    async with wire(south, match.id) as first, wire(south, match.id) as second:
        assert await first.close_code() == 4409
        await asyncio.sleep(0.1)
        assert (await south.match(match.id)).players[0].connected
        assert (await second.move())["players"][0]["connected"]


async def test_close_codes(server, south, guest):
    match, stranger = await south.create_match("easy"), await guest(server)
    token = south.tokens.access_token
    async with wire(south, match.id, hello=False) as silent:
        for first, match_id, code in [
            ({"type": "hello", "token": "nonsense"}, match.id, 4401),
            ({"type": "hello", "token": south.tokens.refresh_token}, match.id, 4401),
            ({"type": "ping"}, match.id, 4401),
            (b"\xff", match.id, 4401),
            ({"type": "hello", "token": stranger.tokens.access_token}, match.id, 4404),
            ({"type": "hello", "token": token}, "0" * 32, 4404),
            ({"type": "hello", "token": token}, "%00'", 4404),
            (json.dumps({"type": "hello", "token": token}).ljust(16_385), match.id, 1009),
        ]:
            async with wire(south, match_id, hello=False) as socket:
                await socket.send(first)
                assert await socket.close_code() == code
        async with wire(south, match.id) as table:
            assert await table.ask('{"type": "ping"}'.ljust(16_384)) == {"type": "pong"}
        assert await silent.close_code() == 4401


async def test_an_idle_table_leaves_memory_and_comes_back_from_the_log(server, south):
    async def tables_are(count):
        return server.metric("hearts_tables") == count

    match = await south.create_match("normal")
    async with wire(south, match.id) as table:
        await table.play_on(lambda state: state["seq"] > 130)
        await eventually(lambda: tables_are(1))
    await eventually(lambda: tables_are(0))
    async with wire(south, match.id) as again:
        assert (again.state["seq"], again.view) == (table.state["seq"], table.view)


async def test_leaving_abandons_the_match_as_a_loss(either_server, guest):
    south = await guest(either_server)
    match = await south.create_match("easy")
    async with wire(south, match.id) as table:
        await table.move()
        await south.leave(match.id)
        assert await table.close_code() == 4404
    await south.leave(match.id)
    left = await south.match(match.id)
    assert (left.status, left.seed) == ("abandoned", None)
    easy = (await south.call("GET", "/me/stats"))["easy"]
    assert (easy["played"], easy["won"]) == (1, 0)
    async with wire(south, match.id, hello=False) as table:
        await table.send({"type": "hello", "token": south.tokens.access_token})
        assert await table.close_code() == 4404


async def test_a_player_lists_only_their_own_matches_newest_first(either_server, guest):
    south, other = await guest(either_server), await guest(either_server)
    ids = [(await south.create_match("easy", practice=n == 0)).id for n in range(3)]
    await south.leave(ids[1])
    assert [(m.id, m.ranked) for m in await south.matches()] == [
        (ids[2], True),
        (ids[1], True),
        (ids[0], False),
    ]
    assert [m.id for m in await south.matches(status="playing", offset=1, limit=1)] == [ids[0]]
    assert await other.matches() == []
    for call in (other.match, other.leave):
        with problem(404, "unknown_match"):
            await call(ids[0])
