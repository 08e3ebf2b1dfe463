"""Fills an empty database as version 1.0.0 would have, with any number of whole matches."""

from datetime import timedelta
from itertools import accumulate, islice

from alembic import command
from sqlalchemy import URL, Connection, text

from app.base.calendar import now
from app.bots import Level, bot_for
from app.hearts import Match, Move, Seat, View
from app.hearts.cards import cards_of
from app.storage.database import Database
from app.storage.migrate import alembic_config
from app.storage.sqlite import sqlite_path

SAMPLES, MATCHES_A_PLAYER, DAYS = 10, 20, 90

Rows = list[list[tuple[Seat, Move]]]
"""Each is South's move and the bots' replies."""


def played(sample: int) -> tuple[Match, Rows]:
    match = Match.start(f"{sample:064x}")
    rows: Rows = [[]]
    while match.winner is None:
        seat = match.awaited()[-1]
        move = bot_for(Level.EASY if seat else Level.NORMAL, 1)(View.of(match, seat))
        match, _ = match.after(seat, move)
        if not seat:
            rows.append([])
        rows[-1].append((seat, move))
    return match, rows


async def fill(url: URL, matches: int) -> None:
    """Match `n` has the id `f"{n:032x}"`, and is `played(n % SAMPLES)`."""
    if path := sqlite_path(url):
        path.touch()
    database = Database(url, patience=None)
    async with database.write() as connection:
        await connection.run_sync(lambda sync: _fill(sync, matches))
    await database.close()


def _fill(connection: Connection, matches: int) -> None:
    def insert(table: str, rows: list[tuple[object, ...]]) -> None:
        names = [f"v{place}" for place in range(len(rows[0]))]
        statement = text(f"INSERT INTO {table} VALUES (:{', :'.join(names)})")
        connection.execute(statement, [dict(zip(names, row, strict=True)) for row in rows])

    command.upgrade(alembic_config(connection), "0001")
    ends, logs = zip(*map(played, range(SAMPLES)), strict=True)
    players = [f"{number:032x}" for number in range(-(-matches // MATCHES_A_PLAYER))]
    named = [(each, f"p{n}", f"p{n}") for n, each in enumerate(players)]
    insert("users", [(*each, None, None, True, 0, None, None) for each in named])
    numbers = iter(range(matches))
    while some := list(islice(numbers, 5000)):
        tables: dict[str, list[tuple[object, ...]]] = {"matches": [], "seats": [], "results": []}
        for number in some:
            end, key, user_id = (
                ends[number % SAMPLES],
                f"{number:032x}",
                players[number % len(players)],
            )
            at, won = int((now() - timedelta(number % DAYS)).timestamp() * 1e6), end.winner == 0
            terms = "easy", 1, 1, False, False, 45, None, "over", None, 1, at, None
            outcome = "easy", False, True, won, False, end.totals[0], len(end.scored), 0, 0
            tables["matches"].append((key, end.seed, *terms))
            tables["seats"].append((key, 0, user_id, at, False, None, 0))
            tables["results"].append((key, 0, user_id, *outcome, 10 * won, at))
        for table, rows in tables.items():
            insert(table, rows)

    connection.execute(text("CREATE TEMPORARY TABLE samples (seed TEXT, seq INT, plays TEXT)"))
    for end, log in zip(ends, logs, strict=True):
        for seq, row in zip(accumulate(map(len, log), initial=0), log, strict=False):
            words = [f"{seat}:{','.join(cards_of(move).texts())}" for seat, move in row]
            insert("samples", [(end.seed, seq, " ".join(words))])
    copies = "SELECT id, seq, plays FROM matches JOIN samples USING (seed) ORDER BY id, seq"
    connection.execute(text(f"INSERT INTO moves {copies}"))
