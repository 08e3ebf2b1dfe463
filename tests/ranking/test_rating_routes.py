"""A rating as a client meets it."""

import pytest

from tests.ranking.rated import LEFT, NEWCOMER, rated_by_hand
from tests.support.people import PASSWORD, lose_a_match, new_name


async def test_a_guests_rating_goes_to_their_account_and_is_listed_once_settled(server, guest):
    client = await guest(server)
    settled = (await client.call("GET", "/info"))["provisional_matches"]
    assert settled <= 20
    await lose_a_match(client, "easy")
    await lose_a_match(client, "normal", practice=True)
    await client.leave((await client.create_match("normal")).id)
    unrated = {"rating": 1500, "provisional": True, "matches": 0}
    assert await client.call("GET", "/me/rating") == unrated

    skill, ratings = NEWCOMER, []
    for number in range(1, settled + 1):
        if number == 3:
            await client.register(new_name(), PASSWORD)
        if number == settled:
            assert (await client.call("GET", "/ratings"))["me"] is None
        match_id = await lose_a_match(client, "normal")
        ratings.append(round((skill := rated_by_hand(skill, [None] * 3, LEFT))[0]))
    await client.leave(match_id)

    own = {"rating": ratings[-1], "matches": settled}
    assert await client.call("GET", "/me/rating") == own | {"provisional": False}
    history = await client.call("GET", "/me/rating/history", limit=2, offset=1)
    assert [(each["rating"], each["place"]) for each in history["changes"]] == [
        (ratings[-2], 4),
        (ratings[-3], 4),
    ]
    assert history["total"] == settled
    results = (await client.call("GET", "/me/history"))["results"]
    assert [each["rated"] for each in results] == [True] * settled + [False] * 2
    board = await client.call("GET", "/ratings", around="me")
    assert board["me"].items() >= (own | {"user_id": client.tokens.user.id}).items()
    assert server.get("/api/v1/ratings").json() == board | {"me": None}
    assert board["me"] in board["entries"]
    assert server.get("/api/v1/me/rating").status_code == 401


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "offset=-1", "around=you"])
def test_a_bad_query_is_refused_by_name(server, query):
    refusal = server.get(f"/api/v1/ratings?{query}")
    assert (refusal.status_code, refusal.json()["code"]) == (422, "invalid_request")
    assert query.partition("=")[0] in refusal.json()["detail"]
