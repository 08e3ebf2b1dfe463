"""What goes on from a finished table: its phrases, its offer of a rematch, and its animals."""

import asyncio

from tests.support.people import PASSWORD, gather_at_table, new_name, play_to_the_end, problem, wire


def animals(match):
    return [player and player.animal for player in match.players]


async def finished_by(*people):
    """The others leave, and may ask for a rematch all the same."""
    match = await gather_at_table(*people)
    for person in people[1:]:
        await person.leave(match.id)
    await play_to_the_end(people[0], match.id)
    return await people[0].match(match.id)


async def test_a_solo_match_has_no_animals(server, guest):
    player = await guest(server)
    match = await player.call("POST", "/matches", {"difficulty": "easy"})
    async with wire(player, match["id"]) as table:
        assert not any("animal" in each for each in match["players"] + table.state["players"])


async def test_people_keep_their_animals_in_a_rematch_whatever_their_seats(venue):
    first, second, third, stranger = await venue.guests(4)
    old = await finished_by(first, second, third)
    worn = animals(old)
    assert len(set(worn)) == 4

    made = await third.rematch(old.id)
    await third.register(new_name(), PASSWORD)
    started = await stranger.join(made.code)
    assert (started.status, animals(started)[0], animals(started)[2:]) == (
        "playing",
        worn[2],
        animals(made)[2:],
    )
    assert animals(started)[1] not in worn
    async with wire(third, made.id), wire(stranger, made.id) as table:
        with problem(409, "table_full"):
            await second.rematch(old.id)
        assert (await second.rematch(old.id, take_seat=True)).seat == 2
        last = await first.join(made.code, take_seat=True, considerate=True)
        assert animals(last) == [worn[2], animals(started)[1], worn[1], worn[0]]
        await table.until(lambda state: [p["animal"] for p in state["players"]] == animals(last))


async def test_a_reloaded_result_screen_has_its_phrases_and_a_true_offer(venue):
    one, other = await venue.guests(2)
    match = await gather_at_table(one, other)
    await asyncio.gather(*(play_to_the_end(each, match.id) for each in (one, other)))
    offered = await other.rematch(match.id)
    async with wire(one, match.id) as here, wire(other, match.id) as there:
        assert here.state["table"]["rematch"] == offered.id
        await there.send({"type": "say", "phrase": "good_game"})
        while (frame := await here.receive())["type"] != "said":
            pass
        assert frame == {"type": "said", "seat": 1, "phrase": "good_game"}
        await other.leave(offered.id)
        await here.until(lambda state: state["table"]["rematch"] is None)
        again = await other.rematch(match.id)
        await here.until(lambda state: state["table"]["rematch"] == again.id != offered.id)
