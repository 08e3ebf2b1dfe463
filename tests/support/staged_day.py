"""Stages a daily deal for the page's tests: `python -m tests.support.staged_day FOLDER DAY SCORE…`.

The day gets a deal that ends in a tie, and an account for each score. It prints how to play it.
"""

import json
import sys
from collections import Counter
from datetime import date
from itertools import product
from pathlib import Path

from sqlalchemy import create_engine, insert
from threadpoolctl import threadpool_limits

from app.auth.schema import users
from app.base.calendar import now
from app.bots import Level, bot_for
from app.daily.deal import LEVEL, RULES, Deal
from app.daily.schema import deals
from app.hearts import Match, View
from app.ranking.schema import ties, tries
from app.ranking.tries import EVERYONE, LISTED
from tests.support.games import seed_of
from tests.support.staging import as_json

BOTS = 2
"""A released version, so that the tie stays where it was found."""
TIED_SEED = seed_of(10)
PAR = 30


def played(seed):
    """South's moves, by hand, and its score over the first four hands."""
    match, hands = Match.start(seed, RULES), {}
    while match.winner is None:
        seat = match.awaited()[-1]
        move = bot_for(LEVEL if seat else Level.NORMAL, BOTS)(View.of(match, seat))
        if seat == 0:
            hands.setdefault(match.hand.number, []).append(as_json(move))
        match, _ = match.after(seat, move)
    score = sum(hand.scores[0] for hand in match.scored[:4])
    return {"hands": [*hands.values()], "score": score, "total": match.totals[0], "par": PAR}


def store(folder, day, scores):
    with create_engine(f"sqlite:///{folder / 'hearts.db'}").begin() as connection:
        connection.execute(insert(deals), Deal(day.isoformat(), TIED_SEED, BOTS, PAR)._asdict())
        for number, score in enumerate(scores, 1):
            name = f"rival {number}"
            account = {"id": name, "username": name, "name_key": name, "created_at": now()}
            connection.execute(insert(users), account)
            scored = {"score": score, "listed_score": score, "hands": json.dumps([score, 0, 0, 0])}
            own = {"user_id": name, "day": day.isoformat(), "match_id": name}
            connection.execute(insert(tries), own | scored)
        for sort, (score, players) in product((EVERYONE, LISTED), Counter(scores).items()):
            tie = {"board": day.isoformat(), "sort": sort, "value": score, "players": players}
            connection.execute(insert(ties), tie)


if __name__ == "__main__":
    threadpool_limits(1)
    store(Path(sys.argv[1]), date.fromisoformat(sys.argv[2]), [*map(int, sys.argv[3:])])
    json.dump(played(TIED_SEED), sys.stdout)
