"""Each table has the bots that it began with, and they play by its rules, among other tables."""

import asyncio
import json
from itertools import product

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import Match, Rules, View
from app.hearts.events import Played
from app.matches.kind import Kind
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.seating import Setup, make_match
from tests.support.games import seed_of
from tests.support.people import wire

HOUSE_RULES = [
    {"hands": 1, "jack_of_diamonds": True, "moon": "either"},
    {"hands": 1, "passing": "none", "points_on_first_trick": True, "queen_breaks_hearts": False},
]


async def first_hand_at_table(client, match_id, until):
    """Its cards, in the order of play."""
    async with wire(client, match_id) as table:
        before = [card for trick in table.view["tricks"] for card in trick["cards"]]
        await table.play_on(lambda state: until(state["view"]))
    events = [event for frame in table.frames for event in json.loads(frame)["events"]]
    return [*before, *(event["card"] for event in events if event["type"] == "played")][:52]


def first_hand(start, level, version):
    """South plays as it does at the table."""
    replay, bot = Replay(start, people=[0]), bot_for(level, version)
    replay.add_replies(bot)
    while not replay.match.scored:
        replay.add(Logged(0, bot_for(Level.NORMAL)(View.of(replay.match, 0))))
        replay.add_replies(bot)
    return [event.card.text for event in replay.events if isinstance(event, Played)][:52]


def match_that_tells_from_the_newest(version):
    starts = (Match.start(seed_of(label)) for label in range(100))
    return next(
        start
        for start in starts
        if first_hand(start, Level.EXPERT, version) != first_hand(start, Level.EXPERT, BOTS_VERSION)
    )


async def test_old_matches_keep_their_bots_and_house_rules_get_the_newest(server, guest):
    player, old = await guest(server), []
    for version in range(1, BOTS_VERSION):
        start = match_that_tells_from_the_newest(version)
        async with server.database() as database, database.write() as connection:
            for level in Level:
                setup = Setup(Kind.RANKED, level, bots=version, seed=start.seed)
                match_id = await make_match(connection, player.tokens.user.id, setup)
                old.append((match_id, start, level, version))

    async def check_old(match_id, start, level, version):
        played = await first_hand_at_table(player, match_id, lambda view: view["scores"])
        assert played == first_hand(start, level, version)

    async def check_new(rules, level):
        match = await player.create_match(level, rules=rules)
        played = await first_hand_at_table(player, match.id, lambda view: view["phase"] == "over")
        start = Match.start((await player.match(match.id)).seed, Rules(**rules))
        assert played == first_hand(start, level, BOTS_VERSION)

    await asyncio.gather(
        *(check_old(*each) for each in old),
        *(check_new(*each) for each in product(HOUSE_RULES, Level)),
    )
