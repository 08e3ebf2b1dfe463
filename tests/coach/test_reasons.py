"""Each reason's sentence, checked against what really happens to the card."""

from types import SimpleNamespace

from app.coach.reasons import Reason, reason_for
from app.hearts import Card, View
from tests.support.games import card, random_match

QUEEN = card("QS")


def facts(view, move):
    trick, taken = view.board.trick.cards, view.board.points
    cards = [move] if isinstance(move, Card) else list(move)
    first = cards[0]
    rivals = [other for other in view.unseen if other.suit == first.suit]
    led = (trick or cards)[0].suit
    is_winning = first.suit == led and all(first > other for other in trick if other.suit == led)
    return SimpleNamespace(
        cards=cards,
        card=first,
        view=view,
        trick=trick,
        is_discard=first.suit != led,
        is_winning=is_winning,
        is_sure=is_winning and (len(trick) == 3 or all(first > other for other in rivals)),
        points=sum(each.points for each in (*trick, first)),
        takers=[seat for seat in range(4) if taken[seat]],
        higher=sum(other > first for other in rivals),
        lower=sum(other < first for other in rivals),
        makes_void=len({c.suit for c in view.hand if c not in cards})
        < len({c.suit for c in view.hand}),
    )


PASS_CLAIMS = {
    "pass_danger": lambda f: any(each.text in ("QS", "KS", "AS") for each in f.cards),
    "pass_void": lambda f: f.makes_void,
    "pass_high": lambda f: min(each.rank for each in f.cards) >= 10,
}
PLAY_CLAIMS = {
    "only_card": lambda f: list(f.view.legal) == f.cards,
    "shoot_moon": lambda f: f.takers == [f.view.seat] and f.is_sure,
    "flush_queen": lambda f: (
        not f.trick and f.card.text[1] == "S" and f.card < QUEEN and QUEEN in f.view.unseen
    ),
    "lead_low": lambda f: not f.trick and f.higher > f.lower,
    "lead_to_void": lambda f: not f.trick and f.makes_void and not f.is_sure,
    "drop_queen": lambda f: f.card is QUEEN and not f.is_winning,
    "duck": lambda f: not f.is_winning and not f.is_discard,
    "stop_moon": lambda f: (
        f.trick and len(f.takers) == 1 and f.takers != [f.view.seat] and f.is_sure and f.points
    ),
    "take_safe": lambda f: len(f.trick) == 3 and f.is_winning and not f.points,
    "cannot_duck": lambda f: f.trick and all(facts(f.view, c).is_winning for c in f.view.legal),
    "shed_early": lambda f: len(f.trick) in (1, 2) and f.is_winning and not f.points,
    "discard_danger": lambda f: f.is_discard and f.card > QUEEN and QUEEN in f.view.unseen,
    "discard_heart": lambda f: f.is_discard and f.card.points == 1,
    "discard_void": lambda f: f.is_discard and f.makes_void,
    "discard_high": lambda f: f.is_discard and f.lower > f.higher,
}


def true_reasons(view, move):
    """`pass_plan` and `best_odds` claim nothing, so they are right only when no other reason is."""
    is_play = isinstance(move, Card)
    claims, fallback = (PLAY_CLAIMS, "best_odds") if is_play else (PASS_CLAIMS, "pass_plan")
    known = facts(view, move)
    return {reason for reason, claim in claims.items() if claim(known)} or {fallback}


def test_every_reason_is_true_of_the_position_in_which_it_is_given():
    given = set()
    for label in range(15):
        for match, seat, move, _, _ in random_match(label):
            view = View.of(match, seat)
            reason = reason_for(view, move)
            assert reason in true_reasons(view, move), (view, move)
            given.add(reason)
    assert given == set(Reason)
