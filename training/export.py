"""Rounds a trained policy to 8-bit weights, with shifts between the layers.

Each unit gets the scale that uses the whole 8 bits, and the next layer's weights absorb it.
"""

from typing import Any

import numpy as np
from torch import nn

from app.bots.v1.expert.network import LARGEST_ACTIVATION, Layer, Network, bits_of
from training.compiled import seed_numba
from training.game import new_tables
from training.model import Policy
from training.pricing import price_labels
from training.self_play import Record, play_hands
from training.sparring import deal_tables

LARGEST_WEIGHT = 127
SAMPLE_DEALS = 400
CARD_SHIFT = 8
"""A card's facts are single bits, beside activations in the hundreds."""


def quantise(policy: Policy) -> Network:
    """Version 1's kind of network."""
    return _quantise(policy, *_sample_decisions(policy))


def priced_weights(policy: Policy, pricer: Policy) -> bytes:
    """Version 2's file: the policy, then the layers that the pricer does not share with it."""
    calls = price_labels(policy, SAMPLE_DEALS, 0, int)[::4]
    sample = calls["position"].ravel().tolist(), calls["cards"].ravel().tolist(), [2] * len(calls)
    head = _quantise(pricer, *sample)._replace(trunk=())
    return _quantise(policy, *sample).to_bytes() + head.to_bytes()


def _quantise(policy: Policy, positions: list[int], cards: list[int], counts: list[int]) -> Network:
    inputs = bits_of(positions, len(counts))
    worth, trunk = np.ones(inputs.shape[1]), []
    for dense in list(policy.trunk)[::2]:
        layer, inputs, worth = _hidden_layer(*_arrays(dense, worth), inputs)
        trunk.append(layer)

    facts = bits_of(cards, sum(counts)) * (1 << CARD_SHIFT)
    context, context_biases = _arrays(policy.context, worth)
    card, card_biases = _arrays(policy.card, np.full(facts.shape[1], 0.5**CARD_SHIFT))
    inputs = np.hstack([inputs.repeat(counts, axis=0), facts])
    joined, inputs, worth = _hidden_layer(
        np.vstack([context, card]), context_biases + card_biases, inputs
    )
    head, _, worth = _hidden_layer(*_arrays(policy.head[0], worth), inputs)

    weights, biases = _arrays(policy.score, worth)
    shift = int(np.log2(LARGEST_WEIGHT / np.abs(weights).max()))
    return Network(
        tuple(trunk),
        joined._replace(weights=joined.weights[: len(context)]),
        Layer(joined.weights[len(context) :], np.zeros_like(joined.biases), CARD_SHIFT),
        head,
        Layer(_rounded(weights * 2**shift), _rounded(biases * 2**shift), shift),
    )


def _arrays(dense: nn.Module, worth: Any) -> tuple[Any, Any]:
    """A layer's weights and biases, for inputs of which one step is `worth` so much."""
    state = dense.state_dict()
    return state["weight"].numpy().T * worth[:, None], state["bias"].numpy()


def _hidden_layer(weights: Any, biases: Any, inputs: Any) -> tuple[Layer, Any, Any]:
    """The rounded layer, its outputs for the sample, and what one step of each is worth."""
    scales = np.abs(weights).max(axis=0) / LARGEST_WEIGHT
    rounded = _rounded(weights / scales)
    # The bias takes up the average effect of rounding the weights.
    biases = biases / scales + inputs.mean(axis=0) @ (weights / scales - rounded)
    largest = (inputs @ rounded + biases).max()
    shift = max(0, int(np.ceil(np.log2(largest / LARGEST_ACTIVATION))))
    layer = Layer(rounded, _rounded(biases + (2**shift - 1) / 2), shift)
    return layer, layer.activate(layer.sums(inputs)), scales * 2**shift


def _rounded(values: Any) -> Any:
    return np.round(values).astype(np.float32)


def _sample_decisions(policy: Policy) -> tuple[list[int], list[int], list[int]]:
    seed_numba(0)
    tables = new_tables(SAMPLE_DEALS)
    deal_tables(tables, 0.1)
    tables["totals"][::2] = np.random.default_rng(0).integers(0, 100, (SAMPLE_DEALS // 2, 4))
    sample: tuple[list[int], list[int], list[int]] = [], [], []

    def keep_and_score(*arrays: Any) -> Any:
        for kept, array in zip(sample, arrays, strict=True):
            kept += array.ravel().tolist()
        return policy.scores(*arrays)

    play_hands(tables, keep_and_score, Record.for_tables(SAMPLE_DEALS), policy.plain)
    return sample
