import pytest

from app.bots import newest_expert
from app.coach import advice, endings
from app.coach.transcript import HANDS_A_PART
from app.hearts import Rules, View
from app.hearts.cards import cards_of
from app.matches.packing import Logged
from tests.coach.endings import could_matter
from tests.coach.matches import RANDOM, marks_of, played, review_of, transcript_of
from tests.support.games import card

LONG = Rules(target=250, jack_of_diamonds=True, moon="subtract")


def cost(mark):
    return round(100 * mark["cost"])


def test_a_long_review_has_every_hand_and_marks_what_costs_a_point_dearest_first():
    match = played("long", LONG)
    review, costs = review_of(match, RANDOM), {}
    for at, logged in zip(match.before, match.log, strict=True):
        if logged.seat == RANDOM:
            price = newest_expert().cost_of(View.of(at, RANDOM), logged.move)
            costs.setdefault(at.hand.number, []).append((price, cards_of(logged.move).texts()))
    assert len(review["hands"]) == len(match.end.scored) > HANDS_A_PART
    assert review["rules"] == LONG.to_json()
    totals = [0, 0, 0, 0]
    for hand, scored, moves in zip(review["hands"], match.end.scored, costs.values(), strict=True):
        totals = [sum(pair) for pair in zip(totals, scored.scores, strict=True)]
        assert (hand["scores"], hand["totals"]) == (list(scored.scores), totals)
        assert hand["points_lost"] == sum(price for price, _ in moves) / 100
        dear = sorted((move for move in moves if move[0] >= 100), key=lambda move: -move[0])
        marked = [(cost(mark), mark["played"]) for mark in hand["marks"]]
        last_tricks = moves[-3:]
        assert marked == [move for move in dear if move in marked or move not in last_tricks]
    assert review["points_lost"] == pytest.approx(sum(h["points_lost"] for h in review["hands"]))
    assert any(mark["trick"] == 0 for hand in review["hands"] for mark in hand["marks"])


def test_a_bots_moves_are_not_the_players_and_a_hand_of_them_is_no_progress():
    own = played("stand-in", Rules(hands=4, passing="none"))
    tricks_by_bots = {1: 13, 2: 7, 3: 6}
    log = [
        Logged(
            each.seat,
            each.move,
            len(at.hand.board.finished) < tricks_by_bots.get(at.hand.number, 0),
        )
        for at, each in zip(own.before, own.log, strict=True)
    ]
    helped = own._replace(log=tuple(log))
    whole, hands = review_of(own, RANDOM)["hands"], review_of(helped, RANDOM)["hands"]
    for hand, alone in zip(hands, whole, strict=True):
        by_bots = tricks_by_bots.get(hand["hand_no"], 0)
        assert hand["marks"] == [mark for mark in alone["marks"] if mark["trick"] > by_bots]
    assert hands[0]["points_lost"] == 0 < whole[0]["points_lost"]
    transcript = transcript_of(helped, RANDOM)
    prices = advice.price_hands(transcript, *transcript.parts())
    assert [price / 100 for price in prices] == [hand["points_lost"] for hand in hands[2:]]


def test_no_move_is_marked_that_could_not_matter():
    late = [
        (View.of(at, RANDOM), mark)
        for label in range(1, 41)
        for mark, at in marks_of(played(label), RANDOM)
        if mark["trick"] > 10
    ]
    assert len(late) > 10
    for view, mark in late:
        assert could_matter(view, *map(card, mark["played"] + mark["better"])), (view, mark)


def test_the_coach_knows_which_choices_of_the_last_two_tricks_matter():
    verdicts = []
    for label in range(1, 13):
        match = played(label)
        for at, logged in zip(match.before, match.log, strict=True):
            view = View.of(at, logged.seat)
            if len(view.hand) == len(view.legal) == 2:
                verdicts.append(could_matter(view, *view.legal))
                assert endings.could_matter(view, *view.legal) == verdicts[-1], view
    assert min(verdicts.count(True), verdicts.count(False)) > 20
