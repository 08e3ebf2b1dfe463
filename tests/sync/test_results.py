import asyncio
import json
from datetime import UTC, datetime
from itertools import count, islice, product

import jwt
import pytest
from jwt.utils import base64url_encode

from app.bots import BOTS_VERSION, Level
from tests.support.offline import play_offline, sign, take_ticket, upload, wins
from tests.support.people import problem
from tests.support.servers import Server

CREDITED, DUPLICATE = ("credited", None, 10), ("duplicate", None, 0)


def rejected(code):
    return "rejected", code, 0


def encoded(value):
    return base64url_encode(json.dumps(value).encode()).decode()


@pytest.fixture
async def player(either_server, member):
    return await member(either_server)


@pytest.fixture
async def ticket(player):
    return await take_ticket(player)


async def test_a_win_at_each_level_counts_once_and_apart(player, ticket):
    assert (ticket["count"], len(ticket["key"]), len(ticket["seed"])) == (1000, 64, 64)
    first, totals = 0, []
    for level, points in [("easy", 10), ("normal", 30), ("expert", 100)]:
        payload, total = next(wins(ticket, level, first))
        first, totals, result = payload["index"] + 1, [*totals, total], sign(ticket, payload)
        assert await upload(player, result, result) == [("credited", None, points), DUPLICATE]
    me = (await player.leaderboard()).me
    assert (me.points, me.wins, me.offline_wins, me.best) == (140, 3, 3, min(totals))
    assert (await player.leaderboard(source="online")).me is None


async def test_a_new_ticket_takes_results_of_every_version_of_the_bots(server, member):
    """A page that has not been updated plays with the bots that it has."""
    player = await member(server)
    ticket, indexes = await take_ticket(player), count()
    for bots, level in product(range(1, BOTS_VERSION + 1), ("normal", "expert")):
        payload, ending = play_offline(ticket, next(indexes), level, bots=bots)
        ((status, _, _),) = await upload(player, sign(ticket, payload))
        (entry,) = (await player.call("GET", "/me/history", limit=1))["results"]
        assert (status, entry["total"]) == ("credited", ending.totals[0])
        review = await player.call("GET", f"/matches/{entry['match_id']}/review")
        assert [hand["scores"] for hand in review["hands"]] == [[*h.scores] for h in ending.scored]


async def test_a_loss_is_recorded_for_nothing_and_spends_its_index(player, ticket):
    for index in count():
        lost, ending = play_offline(ticket, index, "normal", Level.EASY)
        if ending.winner != 0:
            break
    assert await upload(player, sign(ticket, lost | {"won": True})) == [("credited", None, 0)]
    assert await upload(player, sign(ticket, play_offline(ticket, index)[0])) == [DUPLICATE]
    (entry,) = (await player.call("GET", "/me/history"))["results"]
    assert (entry["won"], entry["source"], entry["total"]) == (False, "offline", ending.totals[0])


async def test_each_fault_gets_its_code_and_spoils_nothing_else(
    either_server, player, ticket, member
):
    good, _ = next(wins(ticket))
    moves, theirs = good["moves"], await take_ticket(await member(either_server))
    header, payload, signature = sign(ticket, good).split(".")

    def changed(**fields):
        return sign(ticket, good | fields)

    def signed_with(**header):
        return jwt.encode(
            good, bytes.fromhex(ticket["key"]), headers={"kid": ticket["id"]} | header
        )

    cases = [
        *((each, rejected("malformed")) for each in ("", "a.b", "a.b.c", None, {}, 7, "é.é.é")),
        (f"{encoded({'alg': 'none', 'kid': ticket['id']})}.{payload}.", rejected("malformed")),
        (jwt.encode(good, bytes.fromhex(ticket["key"])), rejected("malformed")),
        (f"{header}.{payload}!.{signature}", rejected("malformed")),
        (signed_with(crit=["exp"], exp=1), rejected("malformed")),
        (signed_with(crit=["\ud800"]), rejected("malformed")),
        (f"{base64url_encode(b'[' * 9000).decode()}.{payload}.{signature}", rejected("malformed")),
        (sign(ticket | {"id": "f" * 32}, good), rejected("unknown_ticket")),
        (sign(ticket | {"id": "\0' OR 1"}, good), rejected("unknown_ticket")),
        (sign(theirs, good), rejected("not_your_ticket")),
        (sign(theirs | {"key": "00" * 32}, good), rejected("not_your_ticket")),
        (sign(ticket | {"key": "00" * 32}, good), rejected("bad_signature")),
        (
            f"{header}.{encoded(good | {'difficulty': 'expert'})}.{signature}",
            rejected("bad_signature"),
        ),
        (f"{header}.{encoded([])}.{signature}", rejected("bad_signature")),
        (f"{header}.{payload}.{signature[:-5]}", rejected("bad_signature")),
        (sign(ticket, b"[" * 9000), rejected("malformed")),
        *((changed(index=index), rejected("malformed")) for index in (-1, 1000, True, "0", 0.5)),
        (changed(difficulty="hard"), rejected("malformed")),
        (changed(moves=["ZZ"]), rejected("malformed")),
        *(
            (changed(played_at=moment), rejected("malformed"))
            for moment in (0, "today", "2026-01-02T03:04:05", "0001-01-01T00:00:00+07:00")
        ),
        (changed(bots=BOTS_VERSION + 1), ("deferred", "unknown_bots", 0)),
        (changed(moves=moves[:-1]), rejected("unfinished")),
        (changed(moves=[]), rejected("unfinished")),
        (changed(moves=moves[:14], rules={"hands": 1}), rejected("unfinished")),
        (changed(moves=[*moves, "2C"]), rejected("illegal_move")),
        (changed(moves=moves[1:]), rejected("illegal_move")),
        (changed(moves=[[moves[0][0]] * 3, *moves[1:]]), rejected("illegal_move")),
        (changed(difficulty="expert"), rejected("illegal_move")),
        (changed(index=good["index"] + 1), rejected("illegal_move")),
        (changed(), CREDITED),
        (changed(bots=BOTS_VERSION + 1, moves=[]), DUPLICATE),
    ]
    for batch in (cases[:-40], cases[-40:-20], cases[-20:]):
        assert await upload(player, *(result for result, _ in batch)) == [due for _, due in batch]
    assert (await player.leaderboard()).me.points == 10
    with problem(422, "invalid_request"):
        await upload(player, *[""] * 21)


async def test_the_history_has_the_order_of_the_upload_and_only_shows_played_at(player, ticket):
    given_and_shown = {
        7: ("9999-12-31T23:59:59Z", "9999-12-31T23:59:59Z"),
        2: ("2026-01-02T03:04:05.25+07:00", "2026-01-01T20:04:05.250000Z"),
        9: (None, None),
        0: ("0001-01-01T00:00:00Z", "0001-01-01T00:00:00Z"),
    }
    results = [
        sign(ticket, play_offline(ticket, index)[0] | {"played_at": given})
        for index, (given, _) in given_and_shown.items()
    ]
    began = datetime.now(UTC)
    await upload(player, *results)
    oldest_first = (await player.call("GET", "/me/history"))["results"][::-1]
    assert [each["played_at"] for each in oldest_first] == [
        shown for _, shown in given_and_shown.values()
    ]
    for each in oldest_first:
        assert began < datetime.fromisoformat(each["finished_at"]) < datetime.now(UTC)


async def test_uploads_that_race_count_once(player, ticket):
    result = sign(ticket, next(wins(ticket))[0])
    answers = await asyncio.gather(*(upload(player, result) for _ in range(6)))
    assert sorted(answers) == [[CREDITED], *[[DUPLICATE]] * 5]


async def test_a_guests_ticket_goes_to_the_first_account_that_signs_well(
    either_server, guest, member
):
    visitor, first, second = (
        await guest(either_server),
        await member(either_server),
        await member(either_server),
    )
    ticket = await take_ticket(visitor)
    one, two = (sign(ticket, payload) for payload, _ in islice(wins(ticket), 2))
    with problem(403, "sign_in_required"):
        await upload(visitor, one)
    assert await upload(second, one[:-3]) == [rejected("bad_signature")]
    assert await upload(first, one) == [CREDITED]
    assert await upload(second, two) == [rejected("not_your_ticket")]


async def test_of_accounts_that_race_for_a_guests_ticket_only_one_gets_it(
    either_server, guest, member
):
    ticket = await take_ticket(await guest(either_server))
    rivals = [await member(either_server) for _ in range(4)]
    result = sign(ticket, {"index": 0, "difficulty": "easy", "bots": 1, "moves": []})
    answers = await asyncio.gather(*(upload(rival, result) for rival in rivals))
    assert sorted(answers) == [[rejected("not_your_ticket")]] * 3 + [[rejected("unfinished")]]


async def test_the_sixty_first_win_of_a_day_waits_even_with_limits_off(player, ticket):
    results = [sign(ticket, payload) for payload, _ in islice(wins(ticket), 61)]
    receipts = [
        r for start in range(0, 61, 20) for r in await upload(player, *results[start : start + 20])
    ]
    assert receipts == [*[CREDITED] * 60, ("deferred", "daily_cap", 0)]
    assert await upload(player, results[0]) == [DUPLICATE]


async def test_a_ticket_outlives_a_change_of_secret(tmp_path, member):
    with Server(tmp_path) as server:
        player = await member(server)
        ticket = await take_ticket(player)
        server.kill()
        server.settings["secret_key"] = "a new secret of more than 32 bytes"
        server.start()
        assert await upload(player, sign(ticket, next(wins(ticket))[0])) == [CREDITED]
        assert (
            'hearts_sync_results_total{code="",status="credited"} 1.0'
            in server.get("/metrics").text
        )
