"""What version 2 adds: house rules, the match's end, and costs."""

import random
from itertools import islice, product

import pytest

from app.bots import Level, bot_for, newest_expert
from app.bots.arena.duel import Duel
from app.bots.arena.entries import contestant
from app.bots.v2.situation import situation_of
from app.bots.v2.stakes import NO_SEAT, final_totals, winner_with
from app.hearts import SEATS, Card, CardSet, Match, Phase, Rules, View, read_view
from app.hearts.rules import totals_after
from benchmarks import costs, endings
from tests.support.games import COMBINATIONS, after, card, dealt, random_match, seed_of
from tests.support.oracle import oracle

SKILLED = [Level.NORMAL, Level.EXPERT]
JACK = Rules(jack_of_diamonds=True)
EXPERT = newest_expert()


def views_under(rules, count):
    played = islice(random_match(repr(rules), rules), count)
    return [View.of(match, seat) for match, seat, *_ in played]


@pytest.mark.parametrize("level", Level)
def test_each_level_makes_legal_moves_under_every_combination(level):
    bot = bot_for(level)
    for number, switches in enumerate(COMBINATIONS):
        rules = Rules(**switches, **({"hands": 1}, {"target": 25}, {})[number % 3])
        match = Match.start(seed_of(number), rules)
        while not match.scored:
            seat = match.awaited()[0]
            match, _ = match.after(seat, bot(View.of(match, seat)))
        assert match.seq == (52 if rules.passing == "none" else 56)


def test_its_own_copy_of_the_scoring_is_the_rules():
    chance = random.Random(2)
    for switches, _ in product(COMBINATIONS, range(40)):
        rules = Rules(**switches, target=50, hands=chance.choice((None, None, 3, 4, 5)))
        totals = tuple(chance.randrange(10, 50) for _ in SEATS)
        taken = chance.choice(([26, 0, 0, 0], [13, 13, 0, 0], [1, 4, 6, 15]))
        points = tuple(chance.sample(taken, 4))
        taker = chance.choice(SEATS) if rules.jack_of_diamonds else None
        _, stakes = situation_of(View.of(dealt("", "", "", "", totals=totals, rules=rules), 0))
        expected = totals_after(totals, rules.hand_scores(points, taker, totals, 4))
        assert final_totals(stakes, points, NO_SEAT if taker is None else taker) == expected
        winner = rules.winner(expected, 4)
        assert winner_with(stakes, expected) == (NO_SEAT if winner is None else winner)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_far_from_the_end_of_a_standard_match_the_simple_levels_are_version_1(level):
    views = [view for view in views_under(Rules(), 600) if max(view.totals) < 74]
    assert list(map(bot_for(level, 2), views)) == list(map(bot_for(level, 1), views))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("north", "trick"), [("JD 3D 9D", "4D TD 5D"), ("AD 3D 9D", "4D JD 5D")])
def test_the_last_to_play_takes_the_jack(level, north, trick):
    lead, second, third = trick.split()
    match = dealt(f"2C {second}", f"3C {third}", f"4C {north}", f"AC {lead}", rules=JACK)
    match = after(match, "2C 3C 4C AC", trick)
    match, _ = match.after(2, bot_for(level)(View.of(match, 2)))
    assert match.hand.board.jack_taker == 2


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
def test_with_the_jack_each_level_beats_a_version_that_ignores_it(level):
    sides = contestant(f"{level}:2"), contestant(f"{level}:1")
    lead = Duel(*sides, whole_matches=False, rules=JACK).play(300, "tests").lead
    assert lead.mean > 2 * lead.error


@pytest.mark.parametrize("level", SKILLED)
def test_the_queen_does_not_end_the_matches_that_it_was_seen_to_lose(level):
    for told in oracle("../queen-ends-match.jsonl"):
        assert bot_for(level)(read_view(told)).text not in told["wrong"]


@pytest.mark.slow
def test_no_card_ends_a_match_that_it_loses_for_certain():
    found = endings.endings(200, "tests")
    assert any(bot_for(Level.NORMAL, 1)(view) in wrong for view, wrong in found)
    for level in SKILLED:
        assert not any(bot_for(level)(view) in wrong for view, wrong in found)


@pytest.mark.parametrize("rules", [Rules(), JACK, Rules(hands=2, moon="either")], ids=range(3))
def test_every_legal_card_has_a_cost_and_the_experts_own_move_has_none(rules):
    views, dearest = views_under(rules, 120), 0
    for view, move in zip(views, EXPERT.choose_many(views), strict=True):
        priced = EXPERT.costs(view)
        assert move == EXPERT(view)
        assert list(priced) == list(view.legal)
        assert min(priced.values()) == EXPERT.cost_of(view, move) == 0
        assert {priced[each] for each in CardSet(move)} == {0}
        if view.phase is Phase.PLAYING:
            assert priced == {each: EXPERT.cost_of(view, each) for each in view.legal}
        dearest = max(dearest, *priced.values())
    assert dearest > 300


def test_a_move_is_priced_by_its_text_too_and_one_that_cannot_be_made_is_named():
    for view in views_under(Rules(), 30):
        size = 3 if view.phase is Phase.PASSING else 1
        move = view.legal[-size:]
        ways = (move, str(move).lower(), move.texts())
        assert len({EXPERT.cost_of(view, way) for way in ways}) == 1
        for wrong in (view.unseen[:size], view.hand[:2]):
            with pytest.raises(ValueError, match=f"{wrong} is no move here: it takes {size} of"):
                EXPERT.cost_of(view, wrong.texts())


def test_taking_the_queen_for_nothing_costs_about_her_points():
    match = dealt("2C 4S", "3C QS", "4C 5S", "AC 2H 3S KS", totals=(0, 0, 0, 0))
    view = View.of(after(match, "2C 3C 4C AC"), 3)
    board = view.board._replace(points=(1, 0, 1, 0), trick=view.board.trick._replace(leader=0))
    for each in ("4S", "QS", "5S"):
        board = board.after(Card.parse(each))
    view = view._replace(board=board, legal=board.legal(view.hand))
    assert 700 < EXPERT.costs(view)[card("KS")] < 1600


def test_it_plays_for_the_match_only_in_a_hand_that_could_end_it():
    def says_so(totals, **rules):
        match = dealt("", "", "", "", totals=totals, rules=Rules(**rules))
        return EXPERT.plays_for_match(View.of(match, 0))

    assert [says_so((0, total, 5, 5)) for total in (73, 74)] == [False, True]
    assert [says_so((0, 99, 5, 5), hands=hands) for hands in (5, 4)] == [False, True]


@pytest.mark.slow
def test_stated_costs_are_near_the_points_really_lost():
    found = costs.trials(200, "tests", Rules())
    ratio = costs.real_for_stated(found)
    assert ratio.error < 0.25
    assert abs(ratio.mean - 1) < 0.1 + 3 * ratio.error
    assert costs.share_in_dearest_fifth(found, lambda trial: trial.cost) > 0.5
