"""The network in whole numbers, so that every machine and the browser agree on every score.

The numbers are held as float32 only to get numpy's fast matrix product, which is exact while all
sums stay under 2**24.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

LARGEST_ACTIVATION = 2047
_HEADER = struct.Struct("<3I")
# Turning a Python number into an array costs more than applying it to one position.
_ZERO, _CEILING = np.zeros((), np.float32), np.array(LARGEST_ACTIVATION, np.float32)
_BYTE_BITS = np.array([[byte >> bit & 1 for bit in range(8)] for byte in range(256)], np.float32)
_HALVINGS = [np.array(0.5**shift, np.float32) for shift in range(32)]


class Layer(NamedTuple):
    weights: Matrix
    """From -127 to 127, a row for each input."""
    biases: Matrix
    shift: int

    def sums(self, inputs: Matrix) -> Matrix:
        sums: Matrix = inputs.dot(self.weights)
        sums += self.biases
        return sums

    def activate(self, sums: Matrix) -> Matrix:
        """Shift right, and clamp. `sums` is overwritten."""
        np.multiply(sums, _HALVINGS[self.shift], sums)
        np.floor(sums, sums)
        np.maximum(sums, _ZERO, out=sums)
        np.minimum(sums, _CEILING, out=sums)
        return sums


class Network(NamedTuple):
    trunk: tuple[Layer, ...]
    """Sums up the position, once for all its cards."""
    context: Layer
    card: Layer
    """Its sums are shifted left and added to those of `context`, which then activates them."""
    head: Layer
    score: Layer
    """Its sum is the score. One unit of the training's logits is 2**shift."""

    @staticmethod
    def from_bytes(data: bytes) -> Network:
        """Each layer is three uint32 (inputs, outputs, shift), int8 weights and int32 biases."""
        layers, start = [], 0
        while start < len(data):
            inputs, outputs, shift = _HEADER.unpack_from(data, start)
            start += _HEADER.size
            weights = np.frombuffer(data, np.int8, inputs * outputs, start).reshape(inputs, outputs)
            biases = np.frombuffer(data, "<i4", outputs, start + weights.nbytes)
            start += weights.nbytes + biases.nbytes
            row = biases.astype(np.float32).reshape(1, outputs)
            layers.append(Layer(weights.astype(np.float32), row, shift))
        *trunk, context, card, head, score = layers
        return Network(tuple(trunk), context, card, head, score)

    def to_bytes(self) -> bytes:
        return b"".join(
            _HEADER.pack(*weights.shape, shift)
            + weights.astype(np.int8).tobytes()
            + biases.astype("<i4").tobytes()
            for weights, biases, shift in (*self.trunk, *self[1:])
        )

    def scores(
        self, positions: Sequence[int], cards: Sequence[int], counts: Sequence[int]
    ) -> list[int]:
        """Each card's score. The words are end to end, and `counts` is the cards a position."""
        summary = bits_of(positions, len(counts))
        for layer in self.trunk:
            summary = layer.activate(layer.sums(summary))
        joined = self.card.sums(bits_of(cards, sum(counts)))
        joined *= 1 << self.card.shift
        shared = self.context.sums(summary)
        joined += shared if len(counts) == 1 else shared.repeat(counts, axis=0)
        hidden = self.head.activate(self.head.sums(self.context.activate(joined)))
        scores: list[int] = self.score.sums(hidden).ravel().astype(np.int32).tolist()
        return scores


def bits_of(words: Sequence[int], rows: int) -> Matrix:
    packed = np.frombuffer(struct.pack(f"<{len(words)}H", *words), np.uint8)
    return _BYTE_BITS.take(packed, axis=0).reshape(rows, -1)
