"""House rules, told in cases and held against the referee under every combination of them."""

import pickle
import random
from collections import Counter
from itertools import product

import pytest

from app.hearts import (
    DECK,
    SEATS,
    STANDARD_RULES,
    BadRulesError,
    CardSet,
    Hand,
    Match,
    Rules,
    View,
    read_view,
    view_json,
)
from app.hearts.run import Run
from app.matches.checkpoint import checkpoint_between, match_at
from tests.support.games import COMBINATIONS, random_match, random_move, seed_of
from tests.support.referee import STANDARD, Referee, points

JACK, EITHER = {"jack_of_diamonds": True}, {"moon": "either"}
SOUTHS_MOON = (26, 0, 0, 0)


@pytest.mark.parametrize(
    ("rules", "jack_taker", "totals", "scores"),
    [
        ({}, 1, (0, 0, 0, 0), (0, 26, 26, 26)),
        (JACK, 0, (0, 0, 0, 0), (-10, 26, 26, 26)),
        (JACK, 1, (0, 0, 0, 0), (0, 16, 26, 26)),
        ({"moon": "subtract"}, None, (0, 0, 0, 0), (-26, 0, 0, 0)),
        ({"moon": "subtract"} | JACK, 0, (0, 0, 0, 0), (-36, 0, 0, 0)),
        ({"moon": "subtract"} | JACK, 2, (0, 0, 0, 0), (-26, 0, -10, 0)),
        # Adding ends nothing, wins, ties the shooter, ties two others, or loses.
        (EITHER, None, (70, 10, 50, 73), (0, 26, 26, 26)),
        (EITHER, None, (35, 10, 50, 74), (0, 26, 26, 26)),
        (EITHER, None, (36, 10, 50, 74), (0, 26, 26, 26)),
        (EITHER, None, (70, 10, 10, 74), (0, 26, 26, 26)),
        (EITHER, None, (37, 10, 50, 74), (-26, 0, 0, 0)),
        # The Jack keeps East under the target, gives South the win, or gives it to West.
        (EITHER | JACK, 3, (70, 10, 50, 74), (0, 26, 26, 16)),
        (EITHER | JACK, 0, (45, 10, 50, 74), (-10, 26, 26, 26)),
        (EITHER | JACK, 1, (30, 10, 50, 74), (-26, -10, 0, 0)),
        # This is the third hand.
        (EITHER | {"hands": 4}, None, (70, 10, 50, 99), (0, 26, 26, 26)),
        (EITHER | {"hands": 3}, None, (40, 2, 5, 5), (-26, 0, 0, 0)),
        (EITHER | {"hands": 2}, None, (40, 2, 5, 5), (-26, 0, 0, 0)),
    ],
)
def test_a_moon_is_scored_first_and_then_the_jack(rules, jack_taker, totals, scores):
    assert Rules(**rules).hand_scores(SOUTHS_MOON, jack_taker, totals, 3) == scores


@pytest.mark.parametrize(
    ("rules", "totals", "hands_played", "winner"),
    [
        ({"target": 50}, (49, 3, 20, 6), 3, None),
        ({"target": 50}, (50, 3, 20, 5), 3, 1),
        ({"target": 50}, (50, -4, 20, -4), 3, None),
        ({"target": 50}, (40, -4, 20, -14), 4, None),
        ({"target": 25, "hands": 4}, (78, 0, 1, 2), 3, None),
        ({"hands": 4}, (-9, -10, 20, 6), 4, 1),
        ({"hands": 4}, (5, 5, 20, 74), 4, None),
        ({"hands": 4}, (6, 5, 20, 99), 5, 1),
    ],
)
def test_a_match_ends_when_it_is_due_and_one_seat_is_lowest(rules, totals, hands_played, winner):
    assert Rules(**rules).winner(totals, hands_played) == winner


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"target": 24}, "target is a whole number from 25 to 500, and not 24"),
        ({"target": 501}, "target .* not 501"),
        ({"target": 50.0}, "target .* not 50.0"),
        ({"target": "50"}, "target .* not '50'"),
        ({"target": None, "hands": 4}, "target .* not None"),
        ({"hands": 0}, "hands is a whole number from 1 to 20, and not 0"),
        ({"hands": 21}, "hands .* not 21"),
        ({"hands": True}, "hands .* not True"),
        ({"passing": "right"}, "passing is cycle, left or none, and not 'right'"),
        ({"moon": ["add"]}, r"moon is add, subtract or either, and not \['add'\]"),
        ({"jack_of_diamonds": 1}, "jack_of_diamonds is true or false, and not 1"),
        ({"queen_breaks_hearts": None}, "queen_breaks_hearts .* not None"),
        ({"points_on_first_trick": "no"}, "points_on_first_trick .* not 'no'"),
        ({"jack": True}, "'jack' is not a rule: they are target, hands, passing"),
        ({1: True}, "1 is not a rule"),
        ("short", "an object, and not 'short'"),
    ],
)
def test_bad_rules_name_their_cause(told, cause):
    with pytest.raises(BadRulesError, match=cause):
        Rules.from_json(told)


def test_rules_are_a_value():
    assert STANDARD_RULES.to_json() == STANDARD
    rules = [Rules.from_json(told) for told in COMBINATIONS]
    assert len({*rules, *pickle.loads(pickle.dumps(rules))}) == len(COMBINATIONS)
    assert [each.to_json() for each in rules] == [STANDARD | told for told in COMBINATIONS]
    assert [each for each in rules if each.is_standard] == [STANDARD_RULES]
    with pytest.raises(AttributeError):
        STANDARD_RULES.target = 50
    with pytest.raises(TypeError, match=r"not dict: see Rules\.from_json"):
        Match.start(seed_of(1), {"target": 50})


def check_view(match, seat, referee):
    shown = view_json(match, seat)
    assert shown.get("rules") == (None if referee.rules == STANDARD else referee.rules)
    assert (set(shown["hand"]), set(shown["legal"])) == (referee.held[seat], referee.legal(seat))
    assert shown["points"] == [referee.worth(cards) for cards in referee.taken]
    assert shown["hearts_broken"] == referee.is_broken
    assert shown["pass_direction"] == referee.direction
    assert (shown["totals"], shown["scores"]) == (referee.totals, referee.scores)
    assert shown["winner"] == referee.winner
    return shown


@pytest.mark.slow
def test_whole_matches_do_what_the_referee_says_under_every_combination():
    chance, ends = random.Random("ends"), [{"target": 25}, {"hands": 2}, {"hands": 4, "target": 25}]
    for told in (each | chance.choice(ends) for each in COMBINATIONS):
        rules, label = Rules(**told), str(told)
        referee, run = Referee(seed_of(label), told), Run(Match.start(seed_of(label), rules))
        for before, seat, move, events, after in random_match(label, rules):
            assert list(before.awaited()) == referee.awaited
            shown = check_view(before, seat, referee)
            if before.seq % 17 == 0:
                assert read_view(shown) == View.of(before, seat)
            assert [event.to_json() for event in events] == referee.move(seat, str(move).split())
            run.events = []
            run.make(seat, move)
            assert run.events == events
            if after.hand.number > before.hand.number:
                assert match_at(after.seed, rules, checkpoint_between(before, after)) == after
                assert after.was_made(seat, before.hand.number, move)
        assert read_view(check_view(after, seat, referee)) == View.of(after, seat)
        assert run.match == after


def lopsided_deal(shooter, chance):
    """The shooter gets high cards, and the others long suits and voids."""
    deck = sorted(DECK, key=lambda card: card.rank + chance.gauss(0, 1.2))
    rest = sorted(deck[:39], key=lambda card: card.suit + chance.gauss(0, 0.7))
    held = [rest[:13], rest[13:26], rest[26:]]
    chance.shuffle(held)
    held.insert(shooter, deck[39:])
    return [CardSet.of(cards) for cards in held]


def helpful_move(view, shooter, chance):
    """Everyone mostly helps the shooter."""
    by_rank = sorted(view.legal, key=lambda card: card.rank)
    if view.phase == "passing":
        return CardSet.of(by_rank[:3] if view.seat == shooter else by_rank[-3:])
    if chance.random() < 0.05:
        return random_move(view.legal, False, chance)
    return by_rank[-1] if view.seat == shooter else by_rank[0]


def rarities(before, referee):
    """What was unusual about the hand that the referee has just scored."""
    rules, scores, totals = referee.rules, referee.scores[-1], referee.totals
    is_due = before.hand.number >= rules["hands"] if rules["hands"] else max(totals) >= 50
    if sum(scores) not in (26, 16):
        way = "added" if sum(scores) > 0 else "subtracted"
        yield rules["moon"], way, rules["jack_of_diamonds"], bool(rules["hands"])
    if is_due and referee.winner is None:
        yield "tie"
    if not rules["hands"] and max(before.totals) >= 50 > max(totals):
        yield "fallen back"
    if referee.winner is not None and totals[referee.winner] < 0:
        yield "won below 0"


@pytest.mark.slow
def test_moons_near_the_end_do_what_the_referee_says_under_every_combination():
    chance, seen = random.Random("moons"), Counter()
    for told, hands, _ in product(COMBINATIONS, (None, 4), range(2)):
        rules, shooter = Rules(**told, target=50, hands=hands), chance.choice(SEATS)
        number, held = chance.choice((3, 4, 5, 6)), lopsided_deal(shooter, chance)
        totals = [chance.choice((-6, -6, 4, 20, 30)) for _ in SEATS]
        totals[shooter] = chance.choice((20, 30, 40, 56))
        start = match = Match(seed_of(1), Hand.dealt(number, held, rules), totals=tuple(totals))
        referee = Referee(seed_of(1), rules.to_json(), number, totals, [h.texts() for h in held])
        while not match.scored:
            view = View.of(match, seat := match.awaited()[0])
            assert set(view.legal.texts()) == referee.legal(seat)
            assert list(view.board.penalties) == [points(cards) for cards in referee.taken]
            move = helpful_move(view, shooter, chance)
            match, events = match.after(seat, move)
            assert [event.to_json() for event in events] == referee.move(seat, str(move).split())
        check_view(match, seat, referee)
        seen.update(rarities(start, referee))

    ways = [("add", "added"), ("subtract", "subtracted")]
    ways += [("either", "added"), ("either", "subtracted")]
    moons = {(*way, *rest) for way in ways for rest in product((False, True), repeat=2)}
    assert seen.keys() == {*moons, "tie", "fallen back", "won below 0"}
