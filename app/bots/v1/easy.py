"""Easy plays nearly at random, and now and then throws its highest card for no reason."""

from app.bots.v1.chance import roll
from app.bots.v1.rules import PASS_SIZE
from app.hearts import Card, CardSet, Move, Phase, View

_THROWS_HIGH_ONE_IN = 4


def choose(view: View) -> Move:
    return _pass(view) if view.phase is Phase.PASSING else _play(view)


def _pass(view: View) -> CardSet:
    kept, chance, passed = list(view.hand), roll(view), []
    for _ in range(PASS_SIZE):
        chance, place = divmod(chance, len(kept))
        passed.append(kept.pop(place))
    return CardSet.of(passed)


def _play(view: View) -> Card:
    legal = view.legal.cards()
    if len(legal) == 1:
        return legal[0]
    chance, whim = divmod(roll(view), _THROWS_HIGH_ONE_IN)
    if whim == 0:
        return max(legal, key=lambda card: card.rank)
    return legal[chance % len(legal)]
