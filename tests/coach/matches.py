"""Matches among players who make mistakes, under mixed rules, and their reviews."""

import json
import random
from functools import cache
from typing import NamedTuple

from app.bots import Level, beginner, bot_for
from app.coach import advice
from app.coach.transcript import Transcript
from app.hearts import Match, Phase, Rules, View
from app.matches.packing import Logged
from tests.support.games import random_move, seed_of

BEGINNER, NORMAL, RANDOM = 0, 1, 2
"""Their seats. A second beginner has the last."""


class Played(NamedTuple):
    before: tuple[Match, ...]
    """As it stood at each move."""
    log: tuple[Logged, ...]
    end: Match


def mixed_rules(chance):
    return Rules(
        target=chance.choice([25, 40, 60]),
        hands=chance.choice([None, None, None, 4]),
        passing=chance.choice(["cycle", "left", "none"]),
        jack_of_diamonds=chance.random() < 0.5,
        moon=chance.choice(["add", "subtract", "either"]),
        queen_breaks_hearts=chance.random() < 0.5,
        points_on_first_trick=chance.random() < 0.5,
    )


@cache
def played(label, rules=None):
    chance, before, log = random.Random(label), [], []
    match = Match.start(seed_of(label), rules or mixed_rules(chance))

    def at_random(view):
        return random_move(view.legal, view.phase is Phase.PASSING, chance)

    players = (beginner.choose, bot_for(Level.NORMAL), at_random, beginner.choose)
    while match.winner is None:
        seat = match.awaited()[0]
        move = players[seat](View.of(match, seat))
        before.append(match)
        log.append(Logged(seat, move))
        match, _ = match.after(seat, move)
    return Played(tuple(before), tuple(log), match)


def transcript_of(match, seat):
    return Transcript.of(match.end.seed, match.end.rules, match.log, seat)


@cache
def review_of(match, seat):
    transcript = transcript_of(match, seat)
    hands = [hand for part in transcript.parts() for hand in advice.review_hands(transcript, part)]
    return json.loads(advice.review_json(transcript, hands))


def marks_of(match, seat):
    """Each mark of the seat's review, with the match as it stood then."""
    moments = {
        (at.hand.number, 0 if at.hand.is_passing else len(at.hand.board.finished) + 1): at
        for at, logged in zip(match.before, match.log, strict=True)
        if logged.seat == seat
    }
    return [
        (mark, moments[hand["hand_no"], mark["trick"]])
        for hand in review_of(match, seat)["hands"]
        for mark in hand["marks"]
    ]
