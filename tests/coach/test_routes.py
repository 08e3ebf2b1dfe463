import json

from app.hearts import deal
from tests.support.offline import sign, take_ticket, wins
from tests.support.people import gather_at_table, problem, wire
from tests.support.servers import hearts


async def test_a_hint_is_the_experts_choice_from_the_players_own_view(server, guest):
    south = await guest(server)
    match, views, hints = await south.create_match("easy"), [], []
    async with wire(south, match.id) as table:
        for _ in range(20):
            hints.append(await south.call("GET", f"/matches/{match.id}/hint"))
            views.append(json.dumps(table.view))
            costs, cards = hints[-1]["costs"], hints[-1]["cards"]
            assert list(costs) == table.view["legal"]
            assert {costs[card] for card in cards} == {0} == {min(costs.values())}
            assert not hints[-1]["for_match"]
            assert hints[-1]["seq"] == table.state["seq"]
            await table.move()
    answers = hearts("bot", "--level", "expert", stdin="\n".join(views)).stdout.splitlines()
    assert [hint["cards"] for hint in hints] == [json.loads(line)["cards"] for line in answers]
    assert (await south.match(match.id)).ranked


async def test_hints_are_refused_in_other_ranked_matches_and_among_friends(server, guest):
    south, friend = await guest(server), await guest(server)
    practice = await south.create_match("expert", practice=True)
    assert len((await south.call("GET", f"/matches/{practice.id}/hint"))["cards"]) == 3
    with problem(404, "unknown_match"):
        await friend.call("GET", f"/matches/{practice.id}/hint")
    for match in (
        await south.create_match("normal"),
        await south.create_match("expert"),
        await gather_at_table(south, friend, practice=True),
    ):
        with problem(403, "hints_not_allowed"):
            await south.call("GET", f"/matches/{match.id}/hint")


async def test_a_review_is_for_those_who_sat_there_once_it_is_over(server, guest):
    south, stranger = await guest(server), await guest(server)
    match = await south.create_match("normal")
    path = f"/matches/{match.id}/review"
    async with wire(south, match.id) as table:
        with problem(409, "match_not_over"):
            await south.call("GET", path)
        await table.play_on()
    with problem(404, "unknown_match"):
        await stranger.call("GET", path)
    review = await south.call("GET", path)
    assert [hand["scores"] for hand in review["hands"]] == table.view["scores"]
    assert review["hands"][-1]["tricks"] == table.view["tricks"]
    marks = [(hand, mark) for hand in review["hands"] for mark in hand["marks"]]
    assert marks
    for hand, mark in marks:
        assert hand["dealt"] == [cards.texts() for cards in deal(review["seed"], hand["hand_no"])]
        assert mark["cost"] >= 1
        assert mark["played"] != mark["better"]
        made = hand["tricks"][mark["trick"] - 1]["cards"] if mark["trick"] else hand["passed"][0]
        assert set(mark["played"]) <= set(made)

    abandoned = await south.create_match("easy")
    await south.leave(abandoned.id)
    with problem(409, "match_not_over"):
        await south.call("GET", f"/matches/{abandoned.id}/review")


async def test_hints_and_reviews_follow_the_house_rules(server, guest):
    south = await guest(server)
    rules = {"hands": 1, "passing": "none", "jack_of_diamonds": True}
    match = await south.create_match("expert", rules=rules)
    async with wire(south, match.id) as table:
        hint = await south.call("GET", f"/matches/{match.id}/hint")
        await table.play_on()
    review = await south.call("GET", f"/matches/{match.id}/review")
    assert hint["for_match"]
    assert all(mark["for_match"] for hand in review["hands"] for mark in hand["marks"])
    assert review["rules"] == table.view["rules"]
    assert review["hands"][0]["pass_direction"] == "none"
    assert review["hands"][-1]["totals"] == table.view["totals"]


async def test_an_uploaded_result_can_be_reviewed_by_its_owner_alone(either_server, member):
    player, stranger = await member(either_server), await member(either_server)
    ticket = await take_ticket(player)
    payload, total = next(wins(ticket))
    (receipt,) = (await player.call("POST", "/sync/results", {"results": [sign(ticket, payload)]}))[
        "results"
    ]
    review = await player.call("GET", f"/matches/{receipt['match_id']}/review")
    assert sum(hand["scores"][0] for hand in review["hands"]) == total
    with problem(404, "unknown_match"):
        await stranger.call("GET", f"/matches/{receipt['match_id']}/review")
