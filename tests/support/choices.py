"""A digest of what a version of the bots chooses: `python -m tests.support.choices` records it."""

import json
from functools import partial
from hashlib import sha256
from pathlib import Path

from threadpoolctl import threadpool_limits

from app.bots import BOTS_VERSION, Level, bot_for, choose_many
from app.hearts import Phase
from app.hearts.cards import cards_of
from tests.support.games import bot_matches
from tests.support.positions import plain_form, positions_for

RECORDINGS = Path(__file__).parents[1] / "bots" / "recorded"
CHUNK = 200
SCORED_ONE_IN = 5
WHOLE_MATCHES = 10


def fingerprint(value):
    return sha256(json.dumps(value, separators=(",", ":")).encode()).hexdigest()[:8]


def chunks(kind, version=1):
    views = positions_for(version)[kind]
    return [views[start : start + CHUNK] for start in range(0, len(views), CHUNK)]


def digest(version, answer):
    """For each kind of position, a fingerprint of `answer(views)` for each chunk."""
    return {
        kind: [fingerprint(answer(views)) for views in chunks(kind, version)]
        for kind in positions_for(version)
    }


def cards_chosen(moves):
    return [list(cards_of(move)) for move in moves]


def positions_digest(version):
    """Tells a change in the rules or the generator from a change in the bots."""
    return digest(version, lambda views: list(map(plain_form, views)))


def choices_digest(level, version):
    return digest(version, lambda views: cards_chosen(choose_many(level, version, views)))


def cards_kept(expert, views):
    return [list(expert.guard(view)) for view in views]


def guards_digest(version):
    """The network mostly agrees with its guards, so its choices alone would hide their changes."""
    return digest(version, partial(cards_kept, bot_for(Level.EXPERT, version)))


def scores_digest(version):
    """Scores show a change in a feature that is too slight to turn any of these choices."""
    score = bot_for(Level.EXPERT, version).score_cards
    return digest(
        version, lambda views: [list(score(view).values()) for view in views[::SCORED_ONE_IN]]
    )


def costs_digest(version):
    """Each card's cost, and that of the move which is first in deck order."""
    expert = bot_for(Level.EXPERT, version)

    def priced(view):
        move = view.legal[:3] if view.phase is Phase.PASSING else view.legal[0]
        costs = list(expert.costs(view).values())
        return [costs, expert.cost_of(view, move), expert.plays_for_match(view)]

    return digest(version, lambda views: list(map(priced, views[::SCORED_ONE_IN])))


def matches_digest(version):
    """Whole matches among bots hold the deals, the passes and the scoring still too."""
    return {
        level: [
            fingerprint(cards_chosen(move for _, move in log))
            for _, log in bot_matches(level, version, WHOLE_MATCHES)
        ]
        for level in Level
    }


PARTS = {
    "positions": positions_digest,
    **{str(level): partial(choices_digest, level) for level in Level},
    "guards": guards_digest,
    "scores": scores_digest,
    "matches": matches_digest,
}


def parts_of(version):
    return PARTS | {"costs": costs_digest} if version > 1 else PARTS


def recorded(version):
    parts = json.loads((RECORDINGS / f"{version}.json").read_text())
    return {name: {k: line.split() for k, line in part.items()} for name, part in parts.items()}


def record(version):
    path = RECORDINGS / f"{version}.json"
    if path.exists():
        raise SystemExit(f"Version {version} is already recorded, and a recording never changes.")
    parts = {
        name: {kind: " ".join(prints) for kind, prints in part(version).items()}
        for name, part in parts_of(version).items()
    }
    path.write_text(json.dumps(parts, indent=1) + "\n")
    print(f"Recorded version {version} in {path}.")


if __name__ == "__main__":
    threadpool_limits(1)
    record(BOTS_VERSION)
