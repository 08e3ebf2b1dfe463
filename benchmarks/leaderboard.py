"""Every kind of query of the boards, ratings too, on a large database, beside `GET /me`."""

import json
import random
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterator
from datetime import date, datetime, timedelta
from http.client import HTTPConnection
from itertools import islice, product
from math import ceil
from statistics import median
from urllib.parse import urlencode

from sqlalchemy import Integer, cast, delete, func, insert, literal, select

from app.auth.schema import users
from app.base.calendar import Period, day_of, now
from app.base.ids import new_id
from app.bots import Level
from app.ranking.ratings import RATING_BOARD
from app.ranking.results import Outcome
from app.ranking.schema import ratings, results, standings, ties
from app.ranking.skill import PROVISIONAL_MATCHES, Skill
from app.ranking.standings import Sort, Source, board_name
from app.settings import Settings, parse_database_url
from app.storage.connection import Connection
from app.storage.database import Database
from benchmarks.node import server
from benchmarks.report import Result
from benchmarks.rig import Rig
from hearts_client import Client

PLAYERS, RESULTS_A_PLAYER = 100_000, 10
RATINGS_SPREAD = 300
ROWS_AT_ONCE, REPEATS = 20_000, 5
ZONE = Settings.model_fields["timezone"].default


async def leaderboard(rig: Rig) -> AsyncIterator[Result]:
    players = rig.scaled(PLAYERS)
    with server(rig) as node:
        ids = [new_id() for _ in range(players - 1)]
        async with Client(node.url) as client:
            me = await client.register(f"reader {secrets.token_hex(4)}", secrets.token_hex())
            await _fill(str(node.database_url), ids, me.id)
            await client.me()
            token = client.tokens.access_token if client.tokens else ""
        http = HTTPConnection(node.url.removeprefix("http://"))

        def get(path: str) -> bytes:
            http.request("GET", f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"})
            answer = http.getresponse()
            if answer.status != 200:
                raise SystemExit(f"{path} answered {answer.status}.")
            return answer.read()

        def seconds(path: str) -> float:
            began = time.perf_counter()
            get(path)
            return time.perf_counter() - began

        repeats = range(ceil(REPEATS * rig.tempo))
        paths = [f"/leaderboard?{query}" for query in _queries(get)]
        paths += [f"/ratings?{query}" for query in _rating_queries(players)]
        # So that a busy spell of the machine falls on both kinds alike.
        random.Random(1).shuffle(paths)
        pairs = {path: [(seconds(path), seconds("/me")) for _ in repeats] for path in paths}
        http.close()
    least = median(own for timed in pairs.values() for _, own in timed)
    for name in ("leaderboard", "ratings"):
        own = [path for path in paths if path.startswith(f"/{name}")]
        times = {path: median(board for board, _ in pairs[path]) for path in own}
        worst = max(times, key=times.__getitem__)
        basis = f"{times[worst] * 1000:.1f} ms for {worst}; GET /me {least * 1000:.2f} ms"
        yield Result(f"Slowest {name} query", times[worst] / least, "times", 20, basis)
        basis = f"{len(times)} kinds, {players:,} players, {players * RESULTS_A_PLAYER:,} results"
        yield Result(f"Median {name} query", median(times.values()) / least, "times", None, basis)


def _rating_queries(players: int) -> Iterator[str]:
    yield from (f"limit=100&offset={players * tenths // 10}" for tenths in range(10))
    yield f"limit=100&offset={players - 1}"
    yield "limit=100&around=me"


def _queries(get: Callable[[str], bytes]) -> Iterator[str]:
    """For each board: the top, a deep page, the middle of its last tie, and the reader's place."""
    for level, period, sort, source in product([None, *Level], Period, Sort, Source):
        terms = {"period": period, "sort": sort, "source": source, "limit": 100}
        board = urlencode({**terms, **({"difficulty": level} if level else {})})
        total = json.loads(get(f"/leaderboard?{board}"))["total"]
        (last,) = json.loads(get(f"/leaderboard?{board}&offset={total - 1}"))["entries"]
        for offset in (0, total // 3, (last["rank"] - 1 + total) // 2):
            yield f"{board}&offset={offset}"
        yield f"{board}&around=me"


async def _fill(url: str, ids: list[str], reader_id: str) -> None:
    database = Database(parse_database_url(url), patience=None)
    async with database.write() as connection:
        named = [
            {"id": each, "username": each[-20:], "name_key": each, "created_at": now()}
            for each in ids
        ]
        await connection.execute(insert(users), named)
    rows = _results(ids, reader_id)
    while part := list(islice(rows, ROWS_AT_ONCE)):
        async with database.write() as connection:
            await connection.execute(insert(results), part)
    for table in (standings, ties):
        async with database.write() as connection:
            await connection.execute(delete(table))
    async with database.write() as connection:
        await _rate_everyone(connection, ids, reader_id)
    for board in product(Period, [None, *Level], Source):
        async with database.write() as connection:
            await _count_board(connection, *board)
    if url.startswith("postgres"):
        async with database.read() as connection:
            await connection.exec_driver_sql("VACUUM ANALYZE")
    await database.close()


def _results(ids: list[str], reader_id: str) -> Iterator[dict[str, object]]:
    """The reader has one win at each level, and so is in the largest ties."""
    chance, moment = random.Random(1), now()

    def row(
        user_id: str, level: Level, won: bool, days_ago: int, offline: bool
    ) -> dict[str, object]:
        outcome = Outcome(0, level, True, won, False, round(chance.triangular(0, 90)), 10, 2, 0)
        when = {"finished_at": moment - timedelta(days_ago), "offline": offline}
        whose = {"match_id": new_id(), "user_id": user_id, "ranking_points": outcome.ranking_points}
        return {**outcome._asdict(), **when, **whose}

    yield from (row(reader_id, level, True, 0, False) for level in Level)
    played = sorted(
        ids
        + chance.choices(
            ids,
            [1 / (n + 200) for n in range(len(ids))],
            k=(len(ids) + 1) * RESULTS_A_PLAYER - len(ids) - len(Level),
        )
    )
    for place, user_id in enumerate(played):
        is_first = played[place - 1] != user_id
        level = chance.choices(list(Level), [6, 3, 1])[0]
        days_ago = chance.choice([0, chance.randrange(90)])
        yield row(
            user_id, level, is_first or chance.random() < 0.5, days_ago, chance.random() < 0.3
        )


async def _rate_everyone(connection: Connection, ids: list[str], reader_id: str) -> None:
    """All are listed, and the reader is in the middle, where the ties are largest."""
    chance, middle = random.Random(1), Skill(matches=PROVISIONAL_MATCHES)
    skills = {each: middle._replace(mean=chance.gauss(middle.mean, RATINGS_SPREAD)) for each in ids}
    rows = [
        skill._asdict() | {"user_id": user_id, "minus_rating": -skill.rating}
        for user_id, skill in (skills | {reader_id: middle}).items()
    ]
    await connection.execute(delete(ratings))
    await connection.execute(insert(ratings), rows)
    board, value = literal(RATING_BOARD), ratings.c.minus_rating
    tied = select(board.label("board"), board.label("sort"), value, func.count()).group_by(value)
    await connection.execute(insert(ties).from_select(list(ties.c), tied))


async def _count_board(
    connection: Connection, period: Period, level: Level | None, source: Source
) -> None:
    """In bulk, what the server does for one player at each win."""
    day = day_of(now(), ZONE)
    first_day = max(period.first_day(day), date(2000, 1, 1))
    start = datetime.combine(first_day, datetime.min.time(), ZONE)
    name, points = board_name(period, day, level, source), func.sum(results.c.ranking_points)
    figures = (
        points,
        func.count(),
        func.sum(cast(results.c.offline, Integer)),
        func.min(results.c.total),
    )
    wins = select(results.c.user_id, literal(name), *figures, -points).join(users)
    wins = wins.where(
        results.c.ranking_points > 0, results.c.finished_at >= start, users.c.username.is_not(None)
    )
    if level:
        wins = wins.where(results.c.difficulty == level)
    if source is Source.ONLINE:
        wins = wins.where(~results.c.offline)
    await connection.execute(
        insert(standings).from_select(list(standings.c), wins.group_by(results.c.user_id))
    )
    for sort, value in ((Sort.POINTS, standings.c.minus_points), (Sort.BEST, standings.c.best)):
        tied = select(literal(name), literal(sort.value), value, func.count()).where(
            standings.c.board == name
        )
        await connection.execute(insert(ties).from_select(list(ties.c), tied.group_by(value)))
