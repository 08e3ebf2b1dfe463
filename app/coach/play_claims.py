"""What may be said for one card and not for another, weightiest first.

A claim's meaning is its test of the two cards. Any further test only keeps it for the positions in
which it is the point.
"""

from collections.abc import Iterator

from app.coach.outlook import Outlook
from app.coach.play import Play
from app.coach.reasons import Claim, Reason
from app.hearts import Card, Suit, View
from app.hearts.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES

_CLEARLY = 0.25
"""A difference in height that outweighs the shape of the hand."""


def play_claims(view: View, outlook: Outlook, card: Card, other: Card | None) -> Iterator[Claim]:
    best = Play.of(view, outlook, card)
    yours = Play.of(view, outlook, other) if other else Play()
    rivals = [yours] if other else [Play.of(view, outlook, each) for each in view.legal]
    yield Reason.ONLY_CARD, len(view.legal) == 1
    could_lose = any(each.ends_lost and not each.wins for each in rivals)
    yield Reason.MATCH_ALIVE, could_lose and not best.ends_lost
    yield Reason.END_MATCH, best.ends_won and not all(each.ends_won for each in rivals)
    yield Reason.TAKE_JACK, best.takes_jack and not yours.takes_jack
    yield Reason.DROP_QUEEN, best.is_queen and not best.wins
    yield from _of_moons(view, outlook, best, yours)
    yield Reason.HOLD_QUEEN, yours.is_queen and yours.wins and not yours.is_exit
    if view.rules.jack_of_diamonds:
        yield from _of_the_jack(view, outlook, best, yours)
    if not outlook.fears_tricks:
        return
    if not view.board.trick.cards:
        yield from _leading(view, outlook, best, yours)
    elif best.wins or best.ducks:
        yield from _following(view, outlook, best, yours)
    else:
        yield from _discarding(view, outlook, best, yours)
    is_weaker = best.height < yours.height and not (best.wins or yours.wins)
    yield Reason.KEEP_STOPPER, outlook.fears_moon and is_weaker
    is_thrifty = best.suit is yours.suit and best.rank < yours.rank and not yours.is_guard
    is_for_jack = outlook.holds_jack or (outlook.jack_is_out and yours.suit is Suit.DIAMONDS)
    yield Reason.KEEP_WINNER, is_for_jack and is_thrifty
    yield Reason.KEEP_STRENGTH, outlook.has_promise and is_thrifty and best.danger < yours.danger


def _of_moons(view: View, outlook: Outlook, best: Play, yours: Play) -> Iterator[Claim]:
    trick, holder = view.board.trick, outlook.holder
    if outlook.may_shoot:
        yield Reason.SHOOT_MOON, holder is not None and best.is_sure and not yours.is_sure
    if outlook.may_shoot and yours.rank:
        is_bolder = best.danger > yours.danger if yours.wins else best.wins
        yield Reason.TRY_MOON, is_bolder and best.danger > 1 / 2 and not yours.is_sure
        yield Reason.KEEP_MOON, yours.is_point and not yours.wins and not best.is_point
        yield Reason.KEEP_STRENGTH, best.danger < yours.danger and _is_no_dodge(best, yours)
        yield (
            Reason.SAVE_HEARTS,
            not trick.cards and yours.is_heart and yours.is_sure and not best.is_heart,
        )
    if holder not in (None, view.seat) and trick.cards:
        stops, would_stop = (
            each.is_sure and (each.is_point or trick.points > 0) for each in (best, yours)
        )
        yield Reason.STOP_MOON, stops and not would_stop
        if outlook.fears_moon and yours.rank and not yours.wins:
            is_worth_it = trick.points > 0 or outlook.is_far_along
            yield Reason.CONTEST_MOON, is_worth_it and best.wins and not best.is_jack
            is_feeding = trick.winner == holder and yours.is_point
            yield Reason.STARVE_MOON, is_feeding and not best.is_point
            yield Reason.GUARD_MOON, yours.is_top_heart and yours.height > 1 / 2


def _is_no_dodge(best: Play, yours: Play) -> bool:
    """The weaker card is not there to lose a trick that the stronger would win."""
    return best.is_sure or not yours.wins


def _of_the_jack(view: View, outlook: Outlook, best: Play, yours: Play) -> Iterator[Claim]:
    trick = view.board.trick.cards
    may_fall = JACK_OF_DIAMONDS in trick or (outlook.jack_is_out and len(trick) < 3)
    chases, would_chase = (may_fall and each.is_catcher and each.wins for each in (best, yours))
    yield Reason.CHASE_JACK, chases and not would_chase
    yield Reason.KEEP_JACK, yours.is_jack and not yours.is_sure
    yield Reason.TRY_JACK, best.is_jack and best.wins and not best.is_sure
    yield Reason.KEEP_CATCHER, outlook.jack_is_out and yours.is_catcher and not best.is_catcher
    clears, would_clear = (
        not trick and each.suit is Suit.DIAMONDS and not each.is_jack for each in (best, yours)
    )
    yield Reason.CLEAR_FOR_JACK, outlook.jack_is_beatable and clears and not would_clear
    yield Reason.GUARD_JACK, yours.is_jack_guard and best.suit is not Suit.DIAMONDS
    is_at_stake = outlook.jack_is_out or outlook.holds_jack
    yield Reason.KEEP_WINNER, is_at_stake and not outlook.fears_tricks and best.rank < yours.rank


def _leading(view: View, outlook: Outlook, best: Play, yours: Play) -> Iterator[Claim]:
    flushes, would_flush = (outlook.queen_is_out and each.is_guard for each in (best, yours))
    is_low, would_be_low = (each.higher > each.lower for each in (best, yours))
    yield Reason.AVOID_QUEEN, yours.is_top_spade and not best.is_top_spade
    yield Reason.LEAD_NO_VOID, best.is_followed and bool(yours.rank) and not yours.out
    yield Reason.FLUSH_QUEEN, flushes and not would_flush
    yield Reason.KEEP_GUARDS, outlook.needs_guards and yours.is_guard and not best.is_guard
    yield Reason.LEAD_LOSER, best.is_exit and not yours.is_exit
    yield Reason.LEAD_LOW, is_low and not would_be_low
    yield Reason.LEAD_SAFER, bool(yours.rank) and best.danger + _CLEARLY <= yours.danger
    yield Reason.LEAD_TO_VOID, best.length == 1 and yours.length != 1 and not best.is_sure
    if not yours.rank:
        return
    yield Reason.LEAD_NO_VOID, best.is_followed and not yours.is_followed and not yours.is_exit
    is_safe = best.is_guard or not outlook.queen_is_out
    yield Reason.LEAD_WHILE_SAFE, is_safe and best.danger > yours.danger
    yield Reason.KEEP_EXIT, yours.is_exit and not best.is_exit
    yield Reason.SHORTEN_SUIT, best.length < yours.length and not best.is_sure
    yield Reason.LEAD_SAFER, best.danger < yours.danger
    yield Reason.LEAD_FRESH, best.out > yours.out and best.is_followed


def _following(view: View, outlook: Outlook, best: Play, yours: Play) -> Iterator[Claim]:
    trick = view.board.trick
    is_last = len(trick.cards) == 3
    risks, would_risk = (each.is_top_spade and each.wins and not is_last for each in (best, yours))
    yield Reason.AVOID_QUEEN, would_risk and not risks
    sheds, would_shed = best.is_top_spade and not risks, yours.is_top_spade and not would_risk
    yield Reason.SHED_TOP_SPADE, sheds and not would_shed
    yield Reason.DUCK, best.ducks and not yours.ducks
    has_jack = view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in trick.cards
    is_clean = not (trick.points or has_jack)
    takes, would_take = (
        is_clean and each.wins and not (each.is_point or each.is_jack) for each in (best, yours)
    )
    yield Reason.TAKE_SAFE, is_last and takes and not would_take
    yield Reason.CANNOT_DUCK, not (yours.rank or view.legal.below(trick.winning_card))
    yield Reason.SHED_EARLY, not is_last and takes and not would_take
    yield Reason.DUCK_HIGH, best.ducks and yours.ducks and best.rank > yours.rank
    yield Reason.SPEND_HIGH, best.wins and yours.wins and best.rank > yours.rank
    yield Reason.PLAY_UNDER, best.wins and yours.wins and not is_last and best.higher > yours.higher
    is_cheap = trick.points > 0 and QUEEN_OF_SPADES not in trick.cards and not best.is_queen
    yield Reason.TAKE_CHEAP, is_cheap and best.wins and yours.ducks


def _discarding(view: View, outlook: Outlook, best: Play, yours: Play) -> Iterator[Claim]:
    is_high, would_be_high = (each.lower > each.higher for each in (best, yours))
    yield Reason.DISCARD_DANGER, best.is_top_spade and not yours.is_top_spade
    yield Reason.KEEP_GUARDS, outlook.needs_guards and yours.is_guard and not best.is_guard
    yield Reason.DISCARD_HEART, best.is_heart and not yours.is_point
    yield (
        Reason.DISCARD_VOID,
        best.length == 1 and yours.length != 1 and best.out > 0,
    )
    yield Reason.DISCARD_HIGH, is_high and not would_be_high
    if not yours.rank:
        return
    yield Reason.KEEP_EXIT, yours.is_exit and not best.is_exit
    yield Reason.DISCARD_HIGHER, best.height >= yours.height + _CLEARLY
    yield Reason.DISCARD_EXPOSED, best.floor > yours.floor
    yield Reason.SHORTEN_SUIT, best.length < yours.length and best.out > 0
    yield Reason.DISCARD_HIGHER, best.height > yours.height
    yield Reason.KEEP_GUARDS, yours.is_guard and not best.is_guard
