"""Matches with house rules, played, resumed and ended on a real server."""

import json
from functools import cache

from app.bots import Level
from app.hearts import Match, Rules, view_json
from app.matches.checkpoint import checkpoint_between, match_at
from app.matches.kind import Kind
from app.matches.log import read_log
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.seating import Setup, make_match
from app.matches.stored import Reader, Wanted
from app.matches.writer import Writer
from tests.support.games import random_match
from tests.support.people import gather_at_table, wire
from tests.support.referee import Referee
from tests.support.venues import history

EVERY_CHANGE = {
    "hands": 2,
    "passing": "left",
    "jack_of_diamonds": True,
    "moon": "either",
    "queen_breaks_hearts": False,
    "points_on_first_trick": True,
}
LONGEST = Rules(target=500, passing="none", jack_of_diamonds=True, moon="subtract")


async def stored_in_play(server, client, match, log):
    """Stores a solo match with the seed and rules of `match`, as far as `log`. Gives its id."""
    setup = Setup(Kind.PRACTICE, Level.EASY, seed=match.seed, rules=match.rules)
    start = Match.start(match.seed, match.rules)
    checkpoint = checkpoint_between(start, Replay(start, log).match)
    async with server.database() as database:
        async with database.write() as connection:
            match_id = await make_match(connection, client.tokens.user.id, setup)
        await Writer(database).append(match_id, 0, log, checkpoint)
    return match_id


async def stored_log(server, match_id):
    async with server.database() as database, database.read() as connection:
        return await read_log(connection, match_id)


@cache
def longest_match():
    """Each move of a match at random, with the match after it."""
    steps = random_match("longest", LONGEST)
    return [(Logged(seat, move, seat != 0), after) for _, seat, move, _, after in steps]


def south_ends_a_hand_below_zero(rules):
    """The moves of a first hand, and the match after it."""
    for label in range(100):
        log = []
        for _, seat, move, _, after in random_match(label, rules):
            log.append(Logged(seat, move, seat != 0))
            if after.scored:
                break
        if after.totals[0] < 0:
            return log, after
    raise AssertionError("South never took the Jack cheaply.")


def up_to_souths_last_card(log):
    """Every card from there on is forced, so the bots end the hand as the log does."""
    return log[: max(seq for seq, logged in enumerate(log) if logged.seat == 0)]


async def test_friends_are_told_what_the_referee_says_on_any_node(venue):
    people = await venue.guests(2)
    match = await gather_at_table(*people, rules=EVERY_CHANGE)
    async with wire(people[0], match.id) as here, wire(people[1], match.id) as there:
        while here.view["phase"] != "over":
            mover, other = (here, there) if here.view["legal"] else (there, here)
            seq = (await mover.move())["seq"]
            await other.until(lambda state, seq=seq: state["seq"] >= seq)
    referee = Referee((await people[0].match(match.id)).seed, EVERY_CHANGE)
    log = await stored_log(venue.nodes[0], match.id)
    events = [event for each in log for event in referee.move(each.seat, str(each.move).split())]
    events[-1]["ranking_points"] = 0
    for table in (here, there):
        told = [event for frame in table.frames for event in json.loads(frame)["events"]]
        # The bots passed before anyone's hello.
        assert told == events[2:]
        assert (table.view["totals"], table.view["scores"]) == (referee.totals, referee.scores)


async def test_a_very_long_match_resumes_ends_and_opens_again(either_server, member):
    player, steps = await member(either_server), longest_match()
    log, end = [logged for logged, _ in steps], steps[-1][1]
    assert len(end.scored) > 100
    so_far = up_to_souths_last_card(log)
    match_id = await stored_in_play(either_server, player, end, so_far)
    async with wire(player, match_id) as table:
        assert table.view == view_json(steps[len(so_far) - 1][1], 0)
        await table.move()
    assert await stored_log(either_server, match_id) == log
    async with either_server.database() as database:
        stored = await Reader(database.look_up).read(Wanted(match_id))
    assert match_at(end.seed, LONGEST, stored.checkpoint).hand.number == end.hand.number
    async with wire(player, match_id) as again:
        assert again.view == table.view == view_json(end, 0)
        assert again.state["seq"] == len(log)
    assert [(r["total"], r["hands"]) for r in await history(player)] == [
        (end.totals[0], len(end.scored))
    ]


async def test_a_negative_total_is_in_the_history_and_on_no_board(either_server, member):
    player = await member(either_server)
    unplayed = await player.call("GET", "/me/stats")
    log, end = south_ends_a_hand_below_zero(Rules(hands=1, jack_of_diamonds=True))
    won = await stored_in_play(either_server, player, end, up_to_souths_last_card(log))
    async with wire(player, won) as table:
        assert (await table.move())["events"][-1]["ranking_points"] == 0
    log, so_far = south_ends_a_hand_below_zero(Rules(passing="none", jack_of_diamonds=True))
    await player.leave(await stored_in_play(either_server, player, so_far, log))

    assert [(r["total"], r["won"], r["left"], r["ranked"]) for r in await history(player)] == [
        (so_far.totals[0], False, True, False),
        (end.totals[0], True, False, False),
    ]
    assert await player.call("GET", "/me/stats") == unplayed
    assert (await player.leaderboard(sort="best")).me is None
