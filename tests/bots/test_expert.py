import numpy as np

from app.bots import v1
from app.bots.v1.expert.features import card_words, first_minor, position_words
from app.bots.v1.expert.network import LARGEST_ACTIVATION, Network, bits_of
from app.bots.v1.expert.position import position_of
from app.hearts import Phase, Trick, View
from tests.support.games import random_match

WEIGHTS = v1.WEIGHTS.read_bytes()
NETWORK, EXPERT = Network.from_bytes(WEIGHTS), v1.EXPERT
VIEWS = [View.of(match, seat) for match, seat, *_ in random_match("expert")]


def test_the_weights_are_small():
    assert len(WEIGHTS) <= 250_000


def test_no_sum_can_leave_the_range_in_which_float32_is_exact():
    def largest(layer, largest_input):
        """A partial sum lies between that of the negative terms and that of the positive."""
        weights = layer.weights.astype(np.int64)
        one_sided = np.maximum(weights.clip(min=0).sum(0), -weights.clip(max=0).sum(0))
        return one_sided * largest_input + np.abs(layer.biases.astype(np.int64))

    first, *rest = NETWORK.trunk
    joined = largest(NETWORK.context, LARGEST_ACTIVATION) + (
        largest(NETWORK.card, 1) << NETWORK.card.shift
    )
    others = [largest(layer, LARGEST_ACTIVATION) for layer in (*rest, NETWORK.head, NETWORK.score)]
    for bound in (largest(first, 1), joined, *others):
        assert bound.max() < 2**24


def test_the_scores_are_those_of_whole_number_arithmetic():
    def sums(layer, inputs):
        return inputs.astype(np.int64) @ layer.weights.astype(np.int64) + layer.biases.astype(
            np.int64
        )

    def activate(layer, totals):
        return (totals >> layer.shift).clip(0, LARGEST_ACTIVATION)

    for view in VIEWS[:150]:
        position = position_of(view)
        words = position_words(position)
        facts = [
            w for card in view.legal for w in card_words(position, card, first_minor(position))
        ]
        summary = bits_of(words, 1)
        for layer in NETWORK.trunk:
            summary = activate(layer, sums(layer, summary))
        own = sums(NETWORK.card, bits_of(facts, len(view.legal))) << NETWORK.card.shift
        joined = activate(NETWORK.context, own + sums(NETWORK.context, summary))
        expected = sums(NETWORK.score, activate(NETWORK.head, sums(NETWORK.head, joined)))
        assert NETWORK.scores(words, facts, [len(view.legal)]) == expected.ravel().tolist()


def test_a_batch_chooses_what_single_decisions_do():
    assert EXPERT.choose_many(VIEWS) == [EXPERT(view) for view in VIEWS]


def test_every_legal_card_is_scored_and_the_choice_scores_best():
    for view in VIEWS:
        scores = EXPERT.score_cards(view)
        assert list(scores) == list(view.legal)
        assert max(scores.values()) == 0
        if view.phase is Phase.PLAYING:
            assert scores[EXPERT(view)] == 0


def test_it_plays_alike_from_every_seat():
    def turned(view):
        board = view.board
        tricks = [
            Trick((leader + 1) % 4, cards) for leader, cards in (board.trick, *board.finished)
        ]
        points, voids, totals = ((v[3], *v[:3]) for v in (board.points, board.voids, view.totals))
        board = board._replace(
            trick=tricks[0], finished=tuple(tricks[1:]), points=points, voids=voids
        )
        return view._replace(seat=(view.seat + 1) % 4, board=board, totals=totals)

    assert EXPERT.choose_many([turned(view) for view in VIEWS]) == EXPERT.choose_many(VIEWS)


def test_the_totals_change_its_play():
    behind = [view._replace(totals=(95, 60, 97, 40)) for view in VIEWS]
    level = [view._replace(totals=(0, 0, 0, 0)) for view in VIEWS]
    assert EXPERT.choose_many(behind) != EXPERT.choose_many(level)
