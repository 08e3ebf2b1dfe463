"""Rated matches staged in a database, and the rating as docs/rating.md defines it."""

from functools import cache
from math import exp, sqrt

from numpy import interp

from app.auth.users import add_user
from app.base.ids import new_id
from app.bots import Level
from app.matches.finish import Ending, finish
from app.matches.kind import Kind
from app.matches.packing import Logged
from app.matches.roster import locked_roster, read_roster
from app.matches.seating import Setup, make_match, sit_down
from app.matches.writer import Writer
from app.ranking.anchors import BOT_RATINGS, EXPERTS_EDGE
from app.ranking.rating_record import read_rating, read_rating_history
from tests.support.games import random_match, seed_of

NEWCOMER = 1500.0, 110.0
LEFT = [-1000] * 3


def rated_by_hand(skill, people, leads, level="normal", version=2, may_rise=True):
    """Weng and Lin's Bradley-Terry update, written out. In `people`, None is a bot."""
    bot = BOT_RATINGS[version][level]
    on_board = at_table = [1500]
    if level == "expert":
        # A Normal is behind three Experts by its edge, and the weakest by the beginner's.
        beginner, normal = EXPERTS_EDGE[version]
        start = 1500 - round((normal - beginner) * (bot - 1500) / (bot - 1500 - normal))
        on_board, at_table = [start, bot], [start, 1500 + beginner]

    def rescaled(mean, old, new):
        return mean + float(interp(mean, old, [n - o for o, n in zip(old, new, strict=True)]))

    mean, rise, shrink = rescaled(skill[0], on_board, at_table), 0, 0
    variance = skill[1] ** 2 + 2.5**2
    for person, lead in zip(people, leads, strict=True):
        theirs, deviation = person or (bot, 0)
        spread = sqrt(variance + deviation**2 + 2.5**2 + 2 * 150**2)
        for start in (-40, 0, 40):
            chance = 1 / (
                1 + exp((rescaled(theirs, on_board, at_table) + 10 * start - mean) / spread)
            )
            rise += variance / spread * ((lead > start) + (lead == start) / 2 - chance)
            shrink += variance / spread**2 * chance * (1 - chance)
    mean = rescaled(mean + rise, at_table, on_board)
    if min(leads) >= 0:
        mean = max(mean, skill[0])
    if max(leads) <= 0 or not may_rise:
        mean = min(mean, skill[0])
    return mean, sqrt(variance * (1 - shrink))


@cache
def script(number):
    """A whole match of random moves: its seats and moves, and how it ends."""
    steps = list(random_match(f"rated {number}"))
    return [(seat, move) for _, seat, move, _, _ in steps], steps[-1][4]


def leads_in(number, seat):
    totals = script(number)[1].totals
    return [total - totals[seat] for other, total in enumerate(totals) if other != seat]


def won_by(seat):
    return next(number for number in range(99) if script(number)[1].winner == seat)


def ending_of(number, own_shares=(1,), stored=0):
    """The people, from South on, each make that share of their seat's moves: the first ones."""
    moves, end = script(number)
    each, made, log = len(moves) // 4, [0] * 4, []
    for seat, move in moves:
        is_own = seat < len(own_shares) and made[seat] < own_shares[seat] * each
        made[seat] += 1
        log.append(Logged(seat, move, not is_own))
    return Ending(end, log[stored:])


class Stage:
    FIRST_PASSES = 4

    def __init__(self, database):
        self.database = database

    async def person(self, *, is_guest=False):
        user_id = new_id()
        name = None if is_guest else f"p{user_id[-12:]}"
        async with self.database.write() as connection:
            await add_user(connection, user_id, username=name, name_key=name)
        return user_id

    async def begin(self, number, people, kind=Kind.RANKED, level="normal", **more):
        """Everybody has passed. Gives the match's id."""
        setup = Setup(kind, Level(level), len(people), seed=seed_of(f"rated {number}"), **more)
        async with self.database.write() as connection:
            match_id = await make_match(connection, people[0], setup)
            for user_id in people[1:]:
                await sit_down(connection, await read_roster(connection, match_id), user_id)
        passes = ending_of(number, [1] * len(people)).unstored[: self.FIRST_PASSES]
        await Writer(self.database).append(match_id, 0, passes)
        return match_id

    async def roster(self, match_id):
        async with self.database.read() as connection:
            return await read_roster(connection, match_id)

    def rest_of(self, number, own_shares=(1,)):
        return ending_of(number, own_shares, self.FIRST_PASSES)

    async def finish(self, match_id, **how):
        async with self.database.write() as connection:
            await finish(connection, await locked_roster(connection, match_id), **how)

    async def record(self, user_id):
        """Their rating, and its changes from the oldest on."""
        async with self.database.snapshot() as connection:
            history = await read_rating_history(connection, user_id, 100, 0)
            return await read_rating(connection, user_id), history.changes[::-1]
