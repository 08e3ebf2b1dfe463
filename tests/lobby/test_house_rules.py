"""Making, joining and repeating a match that has house rules."""

import json

import httpx
import pytest

from hearts_client import Rules
from tests.support.people import gather_at_table, problem, wire
from tests.support.referee import STANDARD

CHANGES = [
    {"target": 25},
    {"target": 500},
    {"hands": 1},
    {"hands": 20},
    {"passing": "left"},
    {"passing": "none"},
    {"jack_of_diamonds": True},
    {"moon": "subtract"},
    {"moon": "either"},
    {"queen_breaks_hearts": False},
    {"points_on_first_trick": True},
]


async def make(client, **fields):
    return await client.call("POST", "/matches", {"difficulty": "normal"} | fields)


async def test_any_change_makes_practice_and_shows_whole_in_the_match_and_its_view(server, guest):
    player = await guest(server)
    for change in CHANGES:
        match = await make(player, rules=change)
        assert match["rules"] == STANDARD | change
        assert (match["kind"], match["ranked"]) == ("practice", False)
        assert (match["practice"], match["hints"]) == (True, True)
        assert await player.call("GET", f"/matches/{match['id']}") == match
        async with wire(player, match["id"]) as table:
            assert table.view["rules"] == match["rules"]
            assert (table.view["phase"] == "playing") == (change == {"passing": "none"})


@pytest.mark.parametrize("fields", [{}, {"rules": {}}, {"rules": STANDARD}])
async def test_standard_rules_are_ranked_however_they_are_asked_for(server, guest, fields):
    player = await guest(server)
    match = await make(player, **fields)
    assert (match["kind"], match["ranked"], match["rules"]) == ("ranked", True, STANDARD)
    async with wire(player, match["id"]) as table:
        assert "rules" not in table.view


async def test_bad_rules_are_refused_by_name_and_make_nothing(server, guest):
    player = await guest(server)
    bad = [
        *({"target": value} for value in (24, 501, True, 50.0, "50", None, 10**30)),
        *({"hands": value} for value in (0, 21, True, False, 1.0, "4")),
        *({"passing": value} for value in ("right", "LEFT", None, ["left"], "\ud800")),
        *({"moon": value} for value in ("", "both", 0, {})),
        *({"jack_of_diamonds": value} for value in (1, "true", None)),
        {"queen_breaks_hearts": 0},
        {"points_on_first_trick": "yes"},
        {"jack": True},
        {"Target": 50},
    ]
    places = [(rules, f"rules.{next(iter(rules))}:") for rules in bad]
    places += [(rules, "rules") for rules in (None, [], "short", 5, {"\ud800": 1}, {"x" * 9999: 1})]
    headers = {
        "Authorization": f"Bearer {player.tokens.access_token}",
        "Content-Type": "application/json",
    }
    async with httpx.AsyncClient(trust_env=False, verify=False, headers=headers) as http:
        for rules, place in places:
            body = json.dumps({"difficulty": "easy", "rules": rules})
            answer = await http.post(f"{server.url}/api/v1/matches", content=body)
            assert (answer.status_code, answer.json()["code"]) == (422, "invalid_request")
            assert answer.json()["detail"].startswith(place)
            assert len(answer.text) < 500
    assert await player.matches() == []


async def test_the_rules_are_part_of_what_a_key_stands_for(server, guest):
    player = await guest(server)

    async def made(key, rules):
        return (await player.create_match("easy", rules=rules, idempotency_key=key)).id

    assert await made("plain", None) == await made("plain", {}) == await made("plain", STANDARD)
    assert await made("short", {"target": 50}) == await made("short", Rules(target=50))
    for key, other in [("plain", {"target": 50}), ("short", None), ("short", {"target": 51})]:
        with problem(422, "key_reused"):
            await made(key, other)
    assert len(await player.matches()) == 2


async def test_friends_see_the_rules_from_the_wait_to_the_rematch(venue):
    host, friend, latecomer = await venue.guests(3)
    rules = Rules(hands=1, passing="none", jack_of_diamonds=True)
    match = await gather_at_table(host, humans=3, rules=rules)
    joined = await friend.join(match.code)
    assert (joined.status, joined.kind, joined.ranked) == ("waiting", "friends", False)
    assert (joined.practice, joined.hints) == (False, False)
    await host.start(match.id)
    seated = await latecomer.join(match.code, take_seat=True)
    assert [each.rules for each in (match, joined, seated, *await host.matches())] == [rules] * 4

    await latecomer.leave(match.id)
    async with wire(host, match.id) as table:
        await table.play_on()
    assert [(await each.rematch(match.id)).rules for each in (latecomer, host)] == [rules] * 2
    async with host.table((await host.matches())[0].id) as table:
        assert (table.view.rules, table.view.pass_direction) == (rules, "none")


async def test_a_quick_match_is_standard(server, guest):
    player = await guest(server)
    match = await player.call("POST", "/matches/quick", {"rules": {"target": 25}})
    await player.leave(match["id"])
    assert match["rules"] == STANDARD
