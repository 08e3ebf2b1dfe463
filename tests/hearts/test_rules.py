import pytest

from app.hearts import SEATS, IllegalMoveError, Match, Phase, Rule, View
from app.hearts.events import HandScored, MatchOver
from app.hearts.rules import STANDARD_RULES
from app.hearts.seats import EAST, NORTH, SOUTH, WEST
from tests.support.games import after, card, cards, dealt, seed_of

ALL_CLUBS = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"
TWELVE_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


def refusal(match, seat, move):
    with pytest.raises(IllegalMoveError) as refused:
        match.after(seat, move)
    return refused.value.rule


def played_out(match):
    """Plays the highest legal card until the hand is scored."""
    number, events = match.hand.number, []
    while match.hand.number == number and match.winner is None:
        (seat,) = match.awaited()
        match, events = match.after(seat, View.of(match, seat).legal.highest)
    return match, events


def test_no_points_are_thrown_on_the_first_trick():
    match = after(dealt("2C", "2D 4D 6D 9D JD KD 5H KH AH 3S 7S 9S QS", "", ""), "2C")
    assert View.of(match, WEST).legal == cards("2D 4D 6D 9D JD KD 3S 7S 9S")
    for point_card in cards("5H KH AH QS"):
        assert refusal(match, WEST, point_card) is Rule.NO_POINTS_ON_FIRST_TRICK


def test_a_hand_of_nothing_but_points_may_throw_any_of_them():
    match = after(dealt("2C", f"{TWELVE_HEARTS} QS", "", ""), "2C")
    assert View.of(match, WEST).legal == cards(f"{TWELVE_HEARTS} QS")


def east_leads_second():
    west = "5C 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
    return after(dealt("2C KD 2H 8C", west, "9C 7D", "AC 3H 4D"), "2C 5C 9C AC")


def test_a_heart_is_not_led_before_hearts_are_broken():
    assert refusal(east_leads_second(), EAST, card("3H")) is Rule.HEARTS_NOT_BROKEN
    unbroken = after(east_leads_second(), "4D KD 8S 7D")
    assert refusal(unbroken, SOUTH, card("2H")) is Rule.HEARTS_NOT_BROKEN


def test_the_queen_of_spades_breaks_hearts_for_that_hand_only():
    match = after(east_leads_second(), "4D KD QS 7D")
    assert card("2H") in View.of(match, SOUTH).legal
    assert not played_out(match)[0].hand.board.hearts_broken


def test_a_leader_with_only_hearts_and_the_queen_leads_the_queen():
    eleven_hearts = TWELVE_HEARTS.removesuffix(" KH")
    match = after(dealt("2C", "3C", "4C", f"AC QS {eleven_hearts}"), "2C 3C 4C AC")
    assert View.of(match, EAST).legal == cards("QS")


def test_a_leader_with_only_hearts_may_lead_one():
    match = after(dealt("2C", "3C", "4C", f"AC {TWELVE_HEARTS}"), "2C 3C 4C AC")
    assert View.of(match, EAST).legal == cards(TWELVE_HEARTS)


def test_each_refusal_names_its_rule():
    match = dealt("2C 3C", "5C 5D", "9C", "AC")
    assert refusal(match, WEST, card("5C")) is Rule.NOT_YOUR_TURN
    assert refusal(match, SOUTH, card("5C")) is Rule.CARD_NOT_HELD
    assert refusal(match, SOUTH, card("3C")) is Rule.MUST_LEAD_TWO_OF_CLUBS
    assert refusal(after(match, "2C"), WEST, card("5D")) is Rule.MUST_FOLLOW_SUIT
    assert refusal(match, SOUTH, cards("2C 3C AS")) is Rule.BAD_PASS


def test_the_fourth_hand_starts_with_the_two_of_clubs_and_no_pass():
    view = View.of(dealt("", "", "2C", "", hand_no=4), NORTH)
    assert (view.phase, view.legal) == (Phase.PLAYING, cards("2C"))


@pytest.mark.parametrize(("hand_no", "leader"), [(1, WEST), (2, EAST), (3, NORTH), (5, WEST)])
def test_whoever_is_passed_the_two_of_clubs_leads(hand_no, leader):
    match = dealt(ALL_CLUBS, "", "", "", hand_no=hand_no)
    for seat in SEATS:
        assert not View.of(match, leader).received
        match, _ = match.after(seat, cards(" ".join(match.hand.held[seat].texts()[:3])))
    assert match.awaited() == (leader,)
    assert View.of(match, leader).received == cards("2C 3C 4C")


def test_a_pass_is_three_held_cards_once():
    match = dealt(ALL_CLUBS, "", "", "", hand_no=1)
    assert refusal(match, SOUTH, cards("2C 3C")) is Rule.BAD_PASS
    assert refusal(match, SOUTH, cards("2C 3C AS")) is Rule.CARD_NOT_HELD
    assert refusal(match, SOUTH, card("2C")) is Rule.NOT_YOUR_TURN
    match, _ = match.after(SOUTH, cards("2C 3C 4C"))
    assert refusal(match, SOUTH, cards("5C 6C 7C")) is Rule.BAD_PASS
    assert (len(View.of(match, SOUTH).hand), View.of(match, SOUTH).legal) == (10, cards(""))


def test_twenty_five_points_is_no_moon():
    assert STANDARD_RULES.hand_scores((25, 1, 0, 0), None, (0, 0, 0, 0), 1) == (25, 1, 0, 0)


def test_a_moon_that_leaves_the_lowest_total_shared_forces_another_hand():
    match, events = played_out(after(dealt(ALL_CLUBS, "", "", "", totals=(60, 34, 80, 60)), "2C"))
    assert events[-1] == HandScored(4, (0, 26, 26, 26), moon=SOUTH)
    assert (match.totals, match.winner, match.hand.number) == ((60, 60, 106, 86), None, 5)


def test_the_match_ends_on_its_last_hand_played_out():
    match, events = played_out(after(dealt(ALL_CLUBS, "", "", "", totals=(60, 35, 74, 60)), "2C"))
    view = View.of(match, SOUTH)
    assert events[-1] == MatchOver(SOUTH)
    assert (view.phase, view.hand_no, len(view.board.tricks)) == (Phase.OVER, 4, 13)
    assert refusal(match, SOUTH, card("2C")) is Rule.MATCH_OVER


@pytest.mark.parametrize(
    ("totals", "winner"),
    [
        ((99, 0, 5, 0), None),
        ((99, 0, 4, 1), None),
        ((100, 3, 0, 1), NORTH),
        ((130, 9, 9, 60), None),
    ],
)
def test_a_match_is_won_at_100_by_the_one_lowest_total(totals, winner):
    assert STANDARD_RULES.winner(totals, 9) == winner


def test_nobody_learns_who_holds_the_two_of_clubs_during_the_pass():
    boards = {View.of(Match.start(seed_of(label)), SOUTH).board for label in range(20)}
    assert len(boards) == 1
