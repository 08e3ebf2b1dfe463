"""The database's sums, held against a walk through the same results."""

import random
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert

from app.auth.schema import users
from app.ranking.schema import results
from app.ranking.statistics import read_statistics

LEVELS = ("easy", "normal", "expert")
START = datetime(2026, 9, 1, tzinfo=UTC)


def career(chance, user_id):
    """Oldest first. Some players never win, some never lose, and some leave every match at once."""
    skill, stamina = chance.choice([0, 0.3, 0.5, 0.9, 1]), chance.choice([0, 16, 16, 16])
    for number in range(chance.choice([0, 1, 2, 5, 20, 120])):
        won = chance.random() < skill
        yield {
            "match_id": f"{chance.getrandbits(64):x}",
            "seat": 0,
            "user_id": user_id,
            "difficulty": chance.choice(LEVELS),
            "offline": chance.random() < 0.5,
            "ranked": chance.random() < 0.8,
            "won": won,
            "has_left": not won and chance.random() < 0.2,
            "total": chance.randint(0, 125),
            "hands": chance.randint(0, stamina),
            "queens": chance.randint(0, 5),
            "moons": chance.randint(0, 2),
            "ranking_points": won * chance.choice([10, 30, 100]),
            "finished_at": START + timedelta(microseconds=number),
        }


def walk(matches):
    streak = best_streak = 0
    for match in matches:
        streak = streak + 1 if match["won"] else 0
        best_streak = max(best_streak, streak)
    sums = {
        name: sum(match[name] for match in matches)
        for name in ("won", "queens", "moons", "ranking_points", "total", "hands")
    }
    total, hands = sums.pop("total"), sums.pop("hands")
    return sums | {
        "played": len(matches),
        "best": min((match["total"] for match in matches if match["won"]), default=None),
        "points_per_hand": round(total / hands, 2) if hands else None,
        "streak": streak,
        "best_streak": best_streak,
    }


async def test_sums_and_streaks_are_those_of_a_walk_through_the_ranked_matches(database):
    chance = random.Random(16)
    careers = {f"user {number}": list(career(chance, f"user {number}")) for number in range(80)}
    rows = [match for matches in careers.values() for match in matches]
    chance.shuffle(rows)
    async with database.write() as connection:
        await connection.execute(
            insert(users), [{"id": key, "created_at": START} for key in careers]
        )
        await connection.execute(insert(results), rows)
    for user_id, matches in careers.items():
        async with database.read() as connection:
            statistics = await read_statistics(connection, user_id)
        assert statistics.model_dump() == {
            level: walk(
                [each for each in matches if each["ranked"] and each["difficulty"] == level]
            )
            for level in LEVELS
        }
