import numpy as np
import pytest

from app.bots import v1, v2
from app.bots.v1.expert.features import card_words, first_minor, position_words
from app.bots.v1.expert.network import LARGEST_ACTIVATION, Network, bits_of
from app.bots.v1.expert.position import position_of
from app.hearts import Phase, Trick, View
from tests.support.games import random_match

WEIGHTS = v1.WEIGHTS.read_bytes()
NETWORK = Network.from_bytes(WEIGHTS)
EACH_EXPERT = pytest.mark.parametrize("expert", [v1.EXPERT, v2.EXPERT], ids=["1", "2"])
VIEWS = [View.of(match, seat) for match, seat, *_ in random_match("expert")]


def test_the_weights_are_small():
    assert max(len(WEIGHTS), len(v2.WEIGHTS.read_bytes())) <= 250_000


@pytest.mark.parametrize("network", [NETWORK, v2.EXPERT.policy, v2.EXPERT.pricer], ids=range(3))
def test_no_sum_can_leave_the_range_in_which_float32_is_exact(network):
    def largest(layer, largest_input):
        """A partial sum lies between that of the negative terms and that of the positive."""
        weights = layer.weights.astype(np.int64)
        one_sided = np.maximum(weights.clip(min=0).sum(0), -weights.clip(max=0).sum(0))
        return one_sided * largest_input + np.abs(layer.biases.astype(np.int64))

    first, *rest = network.trunk
    joined = largest(network.context, LARGEST_ACTIVATION) + (
        largest(network.card, 1) << network.card.shift
    )
    others = [largest(layer, LARGEST_ACTIVATION) for layer in (*rest, network.head, network.score)]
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


@EACH_EXPERT
def test_a_batch_chooses_what_single_decisions_do(expert):
    assert expert.choose_many(VIEWS) == [expert(view) for view in VIEWS]


@EACH_EXPERT
def test_every_legal_card_is_scored_and_the_choice_scores_best(expert):
    for view in VIEWS:
        scores = expert.score_cards(view)
        assert list(scores) == list(view.legal)
        assert max(scores.values()) == 0
        if view.phase is Phase.PLAYING:
            assert scores[expert(view)] == 0


@EACH_EXPERT
def test_it_plays_alike_from_every_seat(expert):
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

    assert expert.choose_many([turned(view) for view in VIEWS]) == expert.choose_many(VIEWS)


@EACH_EXPERT
def test_the_totals_change_its_play(expert):
    behind = [view._replace(totals=(95, 60, 97, 40)) for view in VIEWS]
    level = [view._replace(totals=(0, 0, 0, 0)) for view in VIEWS]
    assert expert.choose_many(behind) != expert.choose_many(level)
