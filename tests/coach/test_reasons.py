import random
import re
from pathlib import Path

import pytest

from app.coach.explain import reason_for
from app.coach.reasons import Reason
from app.hearts import Phase, View, view_json
from app.hearts.cards import cards_of
from tests.coach.matches import BEGINNER, NORMAL, RANDOM, marks_of, played
from tests.coach.meanings import claims_nothing, is_true, tells_apart
from tests.support.games import random_move

MANUAL = (Path(__file__).parents[2] / "docs/coach.md").read_text()
IN_HINTS = set(re.findall(r"^\| `(\w+)` \|", MANUAL, re.MULTILINE))
ONLY_IN_MARKS = set(re.findall(r"^\| `(\w+)`\* \|", MANUAL, re.MULTILINE))


@pytest.mark.slow
@pytest.mark.parametrize(("seat", "enough"), [(BEGINNER, 350), (NORMAL, 250), (RANDOM, 1500)])
def test_a_marks_reason_tells_the_two_moves_apart_and_is_seldom_only_the_odds(seat, enough):
    marks, label = [], 0
    while len(marks) < enough:
        marks += marks_of(played(label := label + 1), seat)
    reasoned = [each for each in marks if not claims_nothing(each[0]["reason"], each[0]["better"])]
    for mark, match in reasoned:
        view = view_json(match, seat)
        assert tells_apart(mark["reason"], view, mark["better"], mark["played"]), (mark, view)
    assert len(reasoned) > 0.9 * len(marks)


def test_every_reason_is_true_whichever_move_an_expert_might_choose():
    chance, hinted, marked = random.Random(0), set(), set()
    for label in range(1, 31):
        match = played(label)
        for moment, logged in zip(match.before, match.log, strict=True):
            view, shown = View.of(moment, logged.seat), view_json(moment, logged.seat)
            one = logged.move
            other = random_move(view.legal, view.phase is Phase.PASSING, chance)
            if one == other:
                hinted.add(reason := reason_for(view, one))
                cards = cards_of(one).texts()
                assert claims_nothing(reason, cards) or is_true(reason, shown, cards), shown
                continue
            for better, worse in ((one, other), (other, one)):
                marked.add(reason := reason_for(view, better, worse))
                both = cards_of(better).texts(), cards_of(worse).texts()
                assert claims_nothing(reason, both[0]) or tells_apart(reason, shown, *both), shown
    assert hinted <= IN_HINTS
    assert set(Reason) == IN_HINTS | ONLY_IN_MARKS
    # Too rare to count on here, and told in cards in test_teaching.py.
    assert set(Reason) - hinted - marked <= {Reason.END_MATCH, Reason.MATCH_ALIVE}
