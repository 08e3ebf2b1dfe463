"""Improves a trained policy on playouts, and teaches it the house rules."""

import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from app.bots.v1.expert import features as first
from app.bots.v1.expert.features import WORD_BITS
from app.bots.v2.expert.features import CARD_WORDS, POSITION_WORDS
from training.close_calls import Trial, add_gradients, play_close_calls
from training.compiled import seed_numba
from training.game import new_tables
from training.house import carry_on, rule_mix
from training.learner import save_checkpoint
from training.model import Policy, critic
from training.playouts import play_all
from training.quick_critic import CRITIC_WIDTHS, quick_critic
from training.quick_network import HEAD, TRUNK, quick_networks
from training.rewards import draw_futures
from training.soap import Soap
from training.sparring import deal_tables

WARM_UP_STEPS = 100


class Refinement(NamedTuple):
    tables: int = 1024
    batch: int = 4096
    """Close calls in one step of the optimiser."""
    learning_rate: float = 0.00035
    """It falls in a straight line to zero."""
    new_input_boost: float = 4.0
    """The weights of the new inputs start at zero, so they move this much faster."""
    points_a_logit: float = 0.05
    """A gap in the scores is pushed towards the gap in reward, at this rate of exchange."""
    stacked_share: float = 0.02


def blank_policy() -> Policy:
    return Policy(TRUNK, HEAD, False, (POSITION_WORDS, CARD_WORDS))


def widened(narrow: Policy) -> Policy:
    """Version 1's policy with version 2's inputs, the new ones at zero."""
    policy, state = blank_policy(), narrow.state_dict()
    for name, wide in policy.state_dict().items():
        state[name] = functional.pad(state[name], (0, wide.shape[-1] - state[name].shape[-1]))
    policy.load_state_dict(state)
    return policy


class Refiner:
    def __init__(self, policy: Policy, judge: nn.Sequential, recipe: Refinement, seed: int) -> None:
        self.critic = judge
        self.pricer: Policy | None = None
        """It shares the policy's trunk, so further learning drops it."""
        self.policy, self.recipe, self.seed = copy.deepcopy(policy), recipe, seed
        self.deals = self.steps = 0
        self.optimiser = Soap(self.policy.parameters(), weight_decay=0.01)
        self.tables, self._mix = new_tables(recipe.tables), rule_mix()
        seed_numba(seed)
        deal_tables(self.tables, 0.0)
        play_all(self.tables, quick_networks(policy))

    def save(self, path: Path) -> None:
        state = {
            "recipe": self.recipe._asdict(),
            "counts": (self.seed, self.deals, self.steps),
            "policy": self.policy.state_dict(),
            "pricer": self.pricer.state_dict() if self.pricer else None,
            "critic": self.critic.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "tables": torch.from_numpy(self.tables.view(np.uint8).copy()),
        }
        save_checkpoint(state, path)

    @staticmethod
    def load(path: Path) -> "Refiner":
        state, policy = torch.load(path, weights_only=True), blank_policy()
        policy.load_state_dict(state["policy"])
        seed, deals, steps = state["counts"]
        judge = critic(CRITIC_WIDTHS)
        judge.load_state_dict(state["critic"])
        refiner = Refiner(policy, judge, Refinement(**state["recipe"]), seed)
        refiner.deals, refiner.steps = deals, steps
        if state["pricer"]:
            refiner.pricer = blank_policy()
            refiner.pricer.load_state_dict(state["pricer"])
        refiner.optimiser.load_state_dict(state["optimiser"])
        refiner.tables = state["tables"].numpy().view(refiner.tables.dtype)
        return refiner

    def learn_a_round(self, budget: int) -> None:
        """Play a hand at every table, and learn from its close calls."""
        recipe, self.pricer = self.recipe, None
        # Seeding each round makes a resumed run the same as an unbroken one.
        seed_numba(self.seed, self.deals)
        futures = draw_futures(self.tables)
        carry_on(self.tables, self._mix)
        deal_tables(self.tables, recipe.stacked_share)
        networks, judge = quick_networks(self.policy), quick_critic(self.critic)
        calls = play_close_calls(self.tables, networks, judge, futures, Trial())
        order = np.random.default_rng([self.seed, self.deals]).permutation(len(calls))
        for rows in np.array_split(order, max(1, round(len(calls) / recipe.batch))):
            self.optimiser.zero_grad()
            add_gradients(self.policy, calls[rows], recipe.points_a_logit)
            self.steps += 1
            share = (1 - self.deals / budget) * min(1, self.steps / WARM_UP_STEPS)
            self.optimiser.param_groups[0]["lr"] = recipe.learning_rate * share
            self._step()
        self.deals += recipe.tables

    def _step(self) -> None:
        new = (
            self.policy.trunk.get_parameter("0.weight").data[:, first.POSITION_WORDS * WORD_BITS :],
            self.policy.card.weight.data[:, first.CARD_WORDS * WORD_BITS :],
        )
        before = [weights.clone() for weights in new]
        self.optimiser.step()
        for weights, earlier in zip(new, before, strict=True):
            weights.lerp_(earlier, 1 - self.recipe.new_input_boost)
