"""A move that is on its way while its seat changes hands, on both databases."""

import asyncio

import pytest

from app.auth.users import add_user
from app.base.ids import new_id
from app.bots import Level
from app.hearts import CardSet, IllegalMoveError
from app.live.bot_pool import BotPool
from app.live.game import Game, Request, Services
from app.matches import seating
from app.matches.endings import Endings
from app.matches.handover import take_seat
from app.matches.kind import Kind
from app.matches.log import read_log
from app.matches.roster import locked_roster
from app.matches.stored import Reader, Wanted
from app.matches.writer import Writer

HOST, DEAD, TAKER = new_id(), new_id(), new_id()


@pytest.fixture
async def game(database):
    """It knows of two people, and is never told of a third."""
    async with database.write() as connection:
        for user_id in (HOST, DEAD, TAKER):
            await add_user(connection, user_id)
        setup = seating.Setup(Kind.FRIENDS, Level.EASY, humans=2)
        match_id = await seating.make_match(connection, HOST, setup)
        await seating.sit_down(connection, await locked_roster(connection, match_id), DEAD)
    reader = Reader(database.catch_up)
    services = Services(database, reader, Writer(database), Endings(database), BotPool(), False)
    return Game(await reader.read(Wanted(match_id)), services)


async def take(connection, game, present):
    roster = await locked_roster(connection, game.roster.id)
    return await take_seat(connection, roster, TAKER, present, None)


async def seats_that_moved(database, game):
    async with database.read() as connection:
        return [logged.seat for logged in await read_log(connection, game.roster.id)]


async def test_a_bot_does_not_move_for_a_seat_that_was_taken_meanwhile(database, game):
    async with database.write() as connection:
        assert await take(connection, game, present=[0, 1]) == 2
        replying = asyncio.create_task(game.catch_up())
        await asyncio.sleep(0.05)
    await replying
    assert await seats_that_moved(database, game) == [3]


async def test_neither_the_unseated_person_nor_their_stand_in_moves_for_the_newcomer(
    database, game
):
    seated_at, cards = game.roster.sitters[1].seated_at, game.match.hand.held[1].cards()[:3]
    async with database.write() as connection:
        assert await take(connection, game, present=[0]) == 1
    await game.stand_in([1])
    with pytest.raises(IllegalMoveError, match="gone to someone else"):
        await game.make(1, seated_at, Request(1, CardSet.of(cards)))
    assert await seats_that_moved(database, game) == [2, 3]
