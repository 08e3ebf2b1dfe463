import asyncio

from app.coach.progress import HANDS_A_CALL
from tests.support.offline import play_offline, sign, take_ticket
from tests.support.people import PASSWORD, lose_a_match, play_to_the_end


async def progress(client):
    return await client.call("GET", "/me/progress")


async def short_match(client):
    match = await client.create_match("easy", rules={"hands": 2, "jack_of_diamonds": True})
    await play_to_the_end(client, match.id)
    return match.id


async def row_from_review(client, match_id):
    review = await client.call("GET", f"/matches/{match_id}/review")
    return match_id, len(review["hands"]), review["points_lost"]


def rows(answer):
    return [(row["match_id"], row["hands"], row["points_lost"]) for row in answer["matches"]]


async def stored(server, match_id):
    return len(await server.execute(f"SELECT 1 FROM prices WHERE match_id = '{match_id}'"))


async def test_a_figure_is_made_when_asked_for_follows_a_guest_and_goes_with_the_account(
    either_server, guest, member
):
    player, account = await guest(either_server), await member(either_server)
    assert await progress(player) == {"matches": [], "pending": 0}
    played = [await short_match(account), await short_match(player)]
    await lose_a_match(player)
    assert await stored(either_server, played[1]) == 0
    first = await progress(player)
    assert (rows(first), first["pending"]) == ([await row_from_review(player, played[1])], 0)
    assert first["matches"][0]["points_lost"] > 0

    # Only a figure that was carried over, and not made again, could show this.
    await either_server.execute(f"UPDATE prices SET cost = 1 WHERE match_id = '{played[1]}'")
    await player.login((await account.call("GET", "/me"))["username"], PASSWORD)
    joined = rows(await progress(account))
    assert joined[0] == await row_from_review(account, played[0])
    assert joined[1:] == [(played[1], first["matches"][0]["hands"], 0.01)]

    await either_server.execute(f"UPDATE prices SET bots = 0 WHERE match_id = '{played[1]}'")
    assert rows(await progress(account))[1:] == rows(first)

    await account.call("POST", "/me/delete", {"password": PASSWORD})
    assert [await stored(either_server, match_id) for match_id in played] == [0, 0]


async def test_a_call_prices_only_the_newest_few_uploads(server, member):
    player, results, lengths = await member(server), [], []
    ticket = await take_ticket(player)
    while sum(lengths[1:]) < HANDS_A_CALL:
        payload, match = play_offline(ticket, len(results))
        results.append(sign(ticket, payload))
        lengths.append(len(match.scored))
    receipts = (await player.call("POST", "/sync/results", {"results": results}))["results"]
    expected = list(zip([each["match_id"] for each in receipts], lengths, strict=True))
    first, second = await progress(player), await progress(player)
    assert (first["pending"], second["pending"]) == (1, 0)
    assert [row[:2] for row in rows(first)] == expected[1:]
    assert [row[:2] for row in rows(second)] == expected


async def test_calls_that_race_on_two_nodes_store_one_figure(postgres_nodes, member, visitor):
    here = await member(postgres_nodes[0])
    there = visitor(postgres_nodes[1], here.tokens)
    match_id = await short_match(here)
    answers = await asyncio.gather(*map(progress, [here, there] * 3))
    assert all(rows(each) == rows(answers[0]) and not each["pending"] for each in answers)
    assert rows(answers[0]) == [await row_from_review(here, match_id)]
    assert await stored(postgres_nodes[0], match_id) == 1
