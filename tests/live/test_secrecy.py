"""Every byte that a seat receives in whole matches, held against the deals once they are known."""

import asyncio
import json
import re

import pytest

from app.hearts import deal
from tests.support.people import gather_at_table, good_move, wire

pytestmark = pytest.mark.slow

CARD = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA]|10)[CDHS](?![A-Za-z0-9])")


async def record_a_match(client, match_id):
    """Plays with illegal moves, reconnections and REST calls on the way. Returns all it got."""
    received, is_over = [], False
    while not is_over:
        async with wire(client, match_id) as table:
            stop = table.state["seq"] + 90
            while table.state["seq"] < stop and not (is_over := table.view["phase"] == "over"):
                if not table.view["legal"]:
                    await table.receive()
                    continue
                move = good_move(table.view)
                await table.move({"type": "pass", "hand_no": move["hand_no"], "cards": []})
                if table.state["seq"] % 7 == 0:
                    for path in (f"/matches/{match_id}", "/matches"):
                        table.frames.append(json.dumps(await client.call("GET", path)))
                await table.move(move)
        received += table.frames
    return received


def leaks(frames, seat, seed, passes):
    """The cards that some frame names, though the seat had neither held them nor seen them."""
    found, hand_no, played = set(), 1, set()

    def check(text, may_know_received):
        known = set(deal(seed, hand_no)[seat].texts()) | played
        giver = (seat - (0, 1, 3, 2)[hand_no % 4]) % 4
        known |= set(passes[hand_no - 1][giver] if may_know_received else [])
        found.update(set(CARD.findall(text)) - known)

    for frame in frames:
        message = json.loads(frame)
        if seed in frame:
            found.add("the seed")
        if message.get("type") != "state":
            found.update(CARD.findall(frame))
            continue
        for event in message.pop("events"):
            played |= {event["card"]} if event["type"] == "played" else set()
            check(json.dumps(event), False)
            if event["type"] == "hand_scored" and message["view"]["phase"] != "over":
                hand_no, played = hand_no + 1, set()
        view = message["view"]
        if view["hand_no"] != hand_no:
            hand_no, played = view["hand_no"], set()
        on_table = [card for trick in view["tricks"] for card in trick["cards"]]
        assert (
            len(on_table) <= message["seq"] - 52 * (hand_no - 1) - 4 * (hand_no - hand_no // 4)
            or not on_table
        )
        played |= set(on_table)
        check(json.dumps(message), view["phase"] != "passing")
    return found


@pytest.mark.parametrize("humans", [1, 2, 4])
async def test_no_seat_is_ever_shown_a_hidden_card_or_the_seed(server, guest, humans):
    people = [await guest(server) for _ in range(humans)]
    match = await gather_at_table(*people)
    recordings = await asyncio.gather(*(record_a_match(each, match.id) for each in people))
    review = await people[0].call("GET", f"/matches/{match.id}/review")
    seed, passes = review["seed"], [hand["passed"] for hand in review["hands"]]
    for seat, frames in enumerate(recordings):
        assert len(frames) > 100
        assert leaks(frames, seat, seed, passes) == set()

    hidden = deal(seed, 1)[1].texts()[0]
    planted = json.loads(recordings[0][0]) | {"note": f"{hidden} {seed}"}
    assert leaks([json.dumps(planted)], 0, seed, passes) == {hidden, "the seed"}

    assert not CARD.search(server.log)
    for secret in (seed, people[0].tokens.access_token, people[0].tokens.refresh_token):
        assert secret not in server.log
