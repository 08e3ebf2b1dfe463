from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from app.hearts import DECK, SEATS, Match, View
from app.hearts.events import HandScored, MatchOver
from tests.support.games import random_match, seed_of
from tests.support.referee import Referee

labels = st.integers(0, 2**32)


@settings(max_examples=25)
@given(labels)
def test_every_card_is_always_in_exactly_one_place(label):
    for *_, match in random_match(label):
        hand = match.hand
        places = [*hand.held, hand.board.played, *(hand.passed if hand.is_passing else ())]
        assert sorted(card for place in places for card in place) == list(DECK)


@settings(max_examples=40)
@given(labels)
def test_a_hand_gives_26_or_78_points_and_one_seat_wins(label):
    steps = list(random_match(label))
    events, end = [event for step in steps for event in step[3]], steps[-1][4]
    hands = [event for event in events if isinstance(event, HandScored)]
    assert all(sum(hand.scores) == (26 if hand.moon is None else 78) for hand in hands)
    assert end.totals == tuple(sum(hand.scores[seat] for hand in hands) for seat in SEATS)
    assert [event for event in events if isinstance(event, MatchOver)] == [MatchOver(end.winner)]
    assert max(end.totals) >= 100
    assert all(end.totals[end.winner] < end.totals[s] for s in SEATS if s != end.winner)
    assert end.seq == sum(52 if hand.hand_no % 4 == 0 else 56 for hand in hands)


@settings(max_examples=12)
@given(labels)
def test_every_move_does_what_an_independent_referee_says(label):
    referee = Referee(seed_of(label))
    for before, seat, move, events, _ in random_match(label):
        assert list(before.awaited()) == referee.awaited
        for each in SEATS:
            view = View.of(before, each)
            assert set(view.hand.texts()) == referee.held[each]
            assert set(view.legal.texts()) == referee.legal(each)
        assert [event.to_json() for event in events] == referee.move(seat, str(move).split())


@settings(max_examples=12)
@given(labels)
def test_a_replay_ends_where_the_referee_does(label):
    moves, referee = [step[1:3] for step in random_match(label)], Referee(seed_of(label))
    for seat, move in moves:
        referee.move(seat, str(move).split())
    end = Match.start(seed_of(label)).replay(moves)
    assert (list(end.totals), end.winner, end.seq) == (referee.totals, referee.winner, len(moves))


@settings(max_examples=5)
@given(labels)
def test_a_match_knows_which_moves_were_made(label):
    made = defaultdict(list)
    for before, seat, move, _, match in random_match(label):
        hand_no = before.hand.number
        assert not before.was_made(seat, hand_no, move)
        assert match.was_made(seat, hand_no, move)
        made[hand_no].append((seat, move))
    for hand_no, moves in made.items():
        for seat, move in moves:
            assert [s for s in SEATS if match.was_made(s, hand_no, move)] == [seat]
