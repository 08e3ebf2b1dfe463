"""The networks, their optimiser and the tables: all that a checkpoint holds."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from training.compiled import seed_numba
from training.game import new_tables
from training.model import Policy, critic
from training.ppo import Lesson, add_gradients
from training.recipes import Recipe
from training.rewards import settle
from training.self_play import Record, play_hands
from training.soap import Soap
from training.sparring import deal_tables

WARM_UP_STEPS = 40


def save_checkpoint(state: Mapping[str, object], path: Path) -> None:
    # A run that is killed while it saves must still have its last checkpoint.
    unfinished = path.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(path)


class Learner:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        torch.manual_seed(seed)
        self.recipe, self.seed, self.deals, self.steps = recipe, seed, 0, 0
        self.policy, self.critic = (
            Policy(recipe.trunk, recipe.head, recipe.plain_features),
            critic(recipe.critic),
        )
        weights = [*self.policy.parameters(), *self.critic.parameters()]
        self.optimiser: torch.optim.Optimizer = (
            Soap(weights, weight_decay=0.01)
            if recipe.optimiser == "soap"
            else torch.optim.Adam(weights, fused=True)
        )
        self.tables = new_tables(recipe.tables)
        self.record = Record.for_tables(recipe.tables)
        self.curve: list[dict[str, float]] = []

    def save(self, path: Path) -> None:
        state = {
            "recipe": self.recipe._asdict(),
            "counts": (self.seed, self.deals, self.steps),
            "policy": self.policy.state_dict(),
            "critic": self.critic.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "totals": torch.from_numpy(self.tables["totals"].copy()),
            "curve": self.curve,
        }
        save_checkpoint(state, path)

    @staticmethod
    def load(path: Path) -> "Learner":
        state = torch.load(path, weights_only=True)
        seed, deals, steps = state["counts"]
        learner = Learner(Recipe(**state["recipe"]), seed)
        learner.deals, learner.steps, learner.curve = deals, steps, state["curve"]
        learner.policy.load_state_dict(state["policy"])
        learner.critic.load_state_dict(state["critic"])
        learner.optimiser.load_state_dict(state["optimiser"])
        learner.tables["totals"] = state["totals"].numpy()
        learner.tables["hand_no"] += deals // len(learner.tables)
        return learner

    def learn_a_round(self, budget: int) -> dict[str, float]:
        """Play a hand at every table and learn from them all. Returns figures for the log."""
        recipe, progress = self.recipe, self.deals / budget
        # Seeding each round makes a resumed run the same as an unbroken one.
        seed_numba(self.seed, self.deals)
        deal_tables(self.tables, recipe.stacked_share)
        play_hands(self.tables, self.policy.scores, self.record, recipe.plain_features)
        scores, rewards = settle(self.tables, recipe.match_share)
        first, last = recipe.entropy
        lesson = Lesson(first + (last - first) * progress, recipe.guessing, recipe.trace)
        figures = []
        for start in range(0, recipe.tables, recipe.batch):
            hands = slice(start, start + recipe.batch)
            record = Record(self.record.decisions[hands], self.record.lengths[hands])
            self.optimiser.zero_grad()
            figures.append(add_gradients(self.policy, self.critic, record, rewards[hands], lesson))
            self.steps += 1
            rate = recipe.learning_rate * (1 - progress) * min(1, self.steps / WARM_UP_STEPS)
            self.optimiser.param_groups[0]["lr"] = rate
            self.optimiser.step()
        self.deals += recipe.tables
        entropy, spread = np.mean(figures, axis=0).tolist()
        return {"entropy": entropy, "spread": spread, "moons": float(np.mean(scores.sum(1) > 26))}
