"""Each table has the bots that it began with, and they play by its rules, among other tables."""

import asyncio
from itertools import product

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import Match, Rules, view_json
from app.hearts.cards import read_move
from app.matches.kind import Kind
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.seating import Setup, make_match
from tests.support.games import seed_of
from tests.support.people import good_move, wire

HOUSE_RULES = [
    {"hands": 1, "jack_of_diamonds": True, "moon": "either"},
    {"hands": 1, "passing": "none", "points_on_first_trick": True, "queen_breaks_hearts": False},
]


async def play(client, match_id, is_done):
    """South's moves, and the view that they end in."""
    moves = []
    async with wire(client, match_id) as table:
        while not is_done(table.view):
            message = good_move(table.view)
            moves.append(read_move(message.get("cards") or message["card"]))
            await table.move(message)
        return moves, table.view


def view_after(start, moves, bot):
    replay = Replay(start, people=[0])
    replay.add_replies(bot)
    for move in moves:
        replay.add(Logged(0, move))
        replay.add_replies(bot)
    return view_json(replay.match, 0)


async def test_old_matches_keep_their_bots_and_house_rules_get_the_newest(server, guest):
    player = await guest(server)

    async def begun_with(version, level):
        setup = Setup(Kind.RANKED, level, bots=version, seed=seed_of(level))
        async with server.database() as database, database.write() as connection:
            match_id = await make_match(connection, player.tokens.user.id, setup)
        return match_id, version, level

    async def check_old(match_id, version, level):
        moves, view = await play(player, match_id, lambda view: view["scores"])
        assert view == view_after(Match.start(seed_of(level)), moves, bot_for(level, version))

    async def check_new(rules, level):
        match = await player.create_match(level, rules=rules)
        moves, view = await play(player, match.id, lambda view: view["phase"] == "over")
        start = Match.start((await player.match(match.id)).seed, Rules(**rules))
        assert view == view_after(start, moves, bot_for(level, BOTS_VERSION))

    old = [await begun_with(*each) for each in product(range(1, BOTS_VERSION + 1), Level)]
    await asyncio.gather(
        *(check_old(*each) for each in old),
        *(check_new(*each) for each in product(HOUSE_RULES, Level)),
    )
