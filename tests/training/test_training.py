import random
from pathlib import Path

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

from app.bots import v1
from app.bots.v1.expert import Expert
from app.bots.v1.expert.features import card_words, first_minor, position_words
from app.bots.v1.expert.network import Network
from app.bots.v1.expert.position import position_of
from app.hearts import CardSet, Hand, Match, View, deal
from tests.support.games import random_move, seed_of
from training import game
from training.__main__ import cli
from training.compiled import compiled
from training.duel import points_ahead
from training.export import quantise
from training.learner import Learner
from training.recipes import RECIPES

pytestmark = pytest.mark.slow

SHIPPED = Path(__file__).parents[2] / "training" / "checkpoints" / "expert-1.pt"


@compiled
def compiled_words(table, card):
    position = game.position_at(table)
    return position_words(position), card_words(position, card, first_minor(position))


def layers(network):
    return *network.trunk, network.context, network.card, network.head, network.score


def test_the_fast_game_and_its_features_are_the_products():
    chance, table = random.Random(3), np.zeros(1, game.TABLE)[0]
    for number in range(60):
        hand_no, totals = number % 4 + 1, tuple(chance.randrange(100) for _ in range(4))
        held = deal(seed_of(number), hand_no)
        match = Match(seed_of(number), Hand.dealt(hand_no, held), totals=totals)
        table["totals"] = totals
        game.start_hand(table, np.array(held), match.hand.pass_direction.receiver(0))
        while not match.scored:
            passes = {}
            for seat in match.awaited():
                view = View.of(match, seat)
                passes[seat] = move = random_move(view.legal, match.hand.is_passing, chance)
                position, card = position_of(view), int(chance.choice(view.legal.cards()))
                assert (table["turn"], game.legal_cards(table)) == (seat, view.legal)
                words = position_words(position), card_words(position, card, first_minor(position))
                assert compiled_words(table, card) == words
                game.move(table, int(move.lowest if isinstance(move, CardSet) else move))
                match, _ = match.after(seat, move)
            for pick in (1, 2) if len(passes) == 4 else ():
                for cards in passes.values():
                    game.move(table, int(cards.cards()[pick]))
        assert tuple(game.score(table, seat) for seat in range(4)) == match.scored[0].scores


def test_a_short_run_learns_resumes_plots_and_exports(tmp_path):
    def training(*arguments):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    untrained, _ = points_ahead(Learner(RECIPES["expert"], 1).policy, None, 300)
    for budget in (4096, 6144):
        training("run", tmp_path, "--deals", budget)
    learner = Learner.load(tmp_path / "checkpoint.pt")
    assert [point["deals"] for point in learner.curve] == list(range(1024, 6145, 1024))
    assert points_ahead(learner.policy, None, 300)[0] > untrained + 1
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    training("export", tmp_path / "checkpoint.pt", tmp_path / "weights.bin")
    player = Expert(Network.from_bytes((tmp_path / "weights.bin").read_bytes()))
    assert len(player(View.of(Match.start(seed_of(1)), 0))) == 3


def test_a_resumed_run_is_the_same_as_an_unbroken_one(tmp_path):
    unbroken = Learner(RECIPES["expert"]._replace(tables=128), 5)
    unbroken.learn_a_round(1000)
    unbroken.save(tmp_path / "checkpoint.pt")
    resumed = Learner.load(tmp_path / "checkpoint.pt")
    assert resumed.learn_a_round(1000) == unbroken.learn_a_round(1000)
    torch.testing.assert_close(
        resumed.policy.state_dict(), unbroken.policy.state_dict(), rtol=0, atol=0
    )


def test_the_shipped_weights_come_from_the_committed_checkpoint():
    learner = Learner.load(SHIPPED)
    assert learner.deals >= 5_000_000
    shipped = Network.from_bytes(v1.WEIGHTS.read_bytes())
    exported = quantise(learner.policy)
    for ours, theirs in zip(layers(exported), layers(shipped), strict=True):
        assert ours.shift == theirs.shift
        assert np.array_equal(ours.weights, theirs.weights)
        # A bias depends a little on sample play, which another processor may round otherwise.
        assert np.abs(ours.biases - theirs.biases).max() <= 2**ours.shift
