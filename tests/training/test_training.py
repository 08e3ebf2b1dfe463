import random
from pathlib import Path

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

from app.bots import v1, v2
from app.bots.v1.expert import Expert
from app.bots.v1.expert.features import first_minor
from app.bots.v1.expert.network import Network
from app.bots.v2.expert.features import card_words, position_words
from app.bots.v2.situation import situation_of
from app.bots.v2.stakes import NO_SEAT
from app.hearts import STANDARD_RULES, CardSet, Hand, Match, View, deal
from tests.support.games import random_move, seed_of
from training import game
from training.__main__ import cli
from training.compiled import compiled
from training.duel import points_ahead
from training.export import priced_weights, quantise
from training.house import house_rules
from training.learner import Learner
from training.playouts import play_all
from training.quick_network import quick_networks
from training.recipes import RECIPES
from training.refiner import Refiner

pytestmark = pytest.mark.slow

SHIPPED = Path(__file__).parents[2] / "training" / "checkpoints" / "expert-1.pt"
REFINED = SHIPPED.with_name("expert-2.pt")


@compiled
def compiled_words(table, card):
    position, stakes = game.position_at(table), game.stakes_at(table, table.turn)
    minor = first_minor(position)
    return position_words(position, stakes), card_words(position, stakes, card, minor)


def layers(network):
    return *network.trunk, network.context, network.card, network.head, network.score


def test_the_fast_game_and_its_features_are_the_products():
    chance = random.Random(3)
    for number in range(150):
        rules = house_rules(chance) if number % 3 else STANDARD_RULES
        table, hand_no = game.new_tables(1, rules)[0], number % 4 + 1
        lowest = -30 if rules.has_negative_scores else 0
        totals = tuple(chance.randrange(lowest, rules.target) for _ in range(4))
        held = deal(seed_of(number), hand_no)
        match = Match(seed_of(number), Hand.dealt(hand_no, held, rules), totals=totals)
        table["totals"], table["hand_no"] = totals, hand_no
        game.start_hand(table, np.array(held))
        while not match.scored:
            passes = {}
            for seat in match.awaited():
                view = View.of(match, seat)
                passes[seat] = move = random_move(view.legal, match.hand.is_passing, chance)
                (position, stakes), card = (
                    situation_of(view),
                    int(chance.choice(view.legal.cards())),
                )
                assert (table["turn"], game.legal_cards(table)) == (seat, view.legal)
                facts = card_words(position, stakes, card, first_minor(position))
                words = position_words(position, stakes), facts
                assert compiled_words(table, card) == words
                game.move(table, int(move.lowest if isinstance(move, CardSet) else move))
                match, _ = match.after(seat, move)
            for pick in (1, 2) if len(passes) == 4 else ():
                for cards in passes.values():
                    game.move(table, int(cards.cards()[pick]))
        assert game.end_hand(table) == (NO_SEAT if match.winner is None else match.winner)
        assert tuple(table["totals"]) == match.totals


def training(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_a_short_run_learns_resumes_plots_and_exports(tmp_path):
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


def test_a_refinement_resumes_as_if_unbroken_and_is_priced_and_exported(tmp_path):
    checkpoint = tmp_path / "checkpoint.pt"
    training("refine", tmp_path, "--deals", 1024)
    unbroken, once = Refiner.load(checkpoint), Refiner.load(checkpoint).policy
    unbroken.learn_a_round(2048)
    training("refine", tmp_path, "--deals", 2048)
    resumed = Refiner.load(checkpoint).policy
    torch.testing.assert_close(resumed.state_dict(), unbroken.policy.state_dict(), rtol=0, atol=0)
    assert not torch.equal(resumed.card.weight, once.card.weight)
    refused = CliRunner().invoke(cli, ["export", str(checkpoint), str(tmp_path / "weights.bin")])
    assert "price" in refused.output
    training("price", checkpoint, "--deals", 1024)
    training("export", checkpoint, tmp_path / "weights.bin")
    player = v2.Expert((tmp_path / "weights.bin").read_bytes())
    assert max(player.costs(View.of(Match.start(seed_of(1)), 0)).values()) > 0


def test_the_compiled_expert_plays_hands_as_the_shipped_one_does():
    """Its weights are not rounded, so a close call may go the other way."""
    networks, chance, alike = quick_networks(Refiner.load(REFINED).policy), random.Random(4), 0
    for number in range(100):
        rules, held = house_rules(chance), deal(seed_of(number), 1)
        tables, match = game.new_tables(1, rules), Match.start(seed_of(number), rules)
        game.start_hand(tables[0], np.array(held))
        play_all(tables, networks)
        while not match.scored:
            seat = match.awaited()[0]
            match, _ = match.after(seat, v2.EXPERT(View.of(match, seat)))
        alike += game.totals_after(tables[0]) == match.totals
    assert alike >= 50


def test_the_second_weights_come_from_the_committed_checkpoint():
    refiner = Refiner.load(REFINED)
    exported = v2.Expert(priced_weights(refiner.policy, refiner.pricer))
    for name in ("policy", "pricer"):
        pairs = zip(layers(getattr(exported, name)), layers(getattr(v2.EXPERT, name)), strict=True)
        for ours, theirs in pairs:
            assert ours.shift == theirs.shift
            assert np.array_equal(ours.weights, theirs.weights)
