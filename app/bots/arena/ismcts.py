"""OpenSpiel's information-set Monte Carlo tree search.

It is handed the true state, as OpenSpiel requires, and deals the hidden cards afresh for every
simulation. Its sampling is not repeatable.
"""

from collections.abc import Sequence
from typing import Any

from app.bots.arena.contestant import ArenaError, Contestant, Decision
from app.hearts import DECK, SEATS, Card, CardSet, Match, Move, Seat, deal
from app.hearts.hand import PASS_SIZE

EXPLORATION = 10.0
_CARDS = sorted(DECK, key=lambda card: (card.rank, card.suit))
_ACTIONS = {card: action for action, card in enumerate(_CARDS)}


class Ismcts(Contestant):
    def __init__(self, simulations: int, exploration: float = EXPLORATION) -> None:
        super().__init__(f"ismcts:{simulations}")
        try:
            import pyspiel
        except ImportError:
            raise ArenaError("ISMCTS needs: pip install 'hearts-server[arena]'") from None
        self._game = pyspiel.load_game("hearts")
        self._rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self._search = pyspiel.ISMCTSBot(
            1, self._rollouts, exploration, simulations, -1, most_visited, False, False
        )

    def choose(self, decisions: Sequence[Decision]) -> list[Move]:
        return [self._move(match, seat) for match, seat in decisions]

    def _move(self, match: Match, seat: Seat) -> Move:
        if not match.rules.is_standard:
            raise ArenaError(f"{self.name} plays only the standard rules.")
        state = self._state(match, seat)
        if not match.hand.is_passing:
            return self._step(state)
        return CardSet.of(self._step(state) for _ in range(PASS_SIZE))

    def _step(self, state: Any) -> Card:
        legal = state.legal_actions()
        action: int = legal[0] if len(legal) == 1 else self._search.step(state)
        state.apply_action(action)
        return _CARDS[action]

    def _state(self, match: Match, own: Seat) -> Any:
        """Turned so that the deciding seat is 0, without which the search crashes in a pass."""
        hand, seats = match.hand, [(own + step) % 4 for step in SEATS]
        dealt = deal(match.seed, hand.number)
        cards = [card for round_ in zip(*(dealt[s] for s in seats), strict=True) for card in round_]
        if not hand.is_passing:
            cards += [card for seat in seats for card in hand.passed[seat]]
            cards += [card for trick in hand.board.tricks for card in trick.cards]
        state = self._game.new_initial_state()
        state.apply_action(hand.pass_direction.receiver(0))
        for card in cards:
            state.apply_action(_ACTIONS[card])
        return state
