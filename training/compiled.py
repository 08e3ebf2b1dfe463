"""Lets numba compile the Expert's own feature code, so that training and play share one copy."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload_method, register_jitable

from app.bots.v1.expert import features, position
from app.bots.v2 import ending, situation, stakes
from app.bots.v2.expert import features as more_features
from app.bots.v2.expert import guards
from training import plain_features

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def seed_numba(*entropy: int) -> None:
    _seed(np.random.SeedSequence(entropy).generate_state(1)[0])


@compiled
def _seed(seed: Any) -> None:
    np.random.seed(seed)


def _count_ones(_typing_context: Any, value: Any) -> Any:
    return value(value), lambda _context, builder, _signature, values: builder.ctpop(values[0])


# Compiled code leaves out the first argument that these are declared with.
_ones: Any = intrinsic(_count_ones)
_zeros: Any = leading_zeros
overload_method(numba.types.Integer, "bit_count")(lambda _: lambda _: _ones(_))
overload_method(numba.types.Integer, "bit_length")(lambda _: lambda _: 64 - _zeros(_))

for _module in (
    position,
    features,
    plain_features,
    stakes,
    situation,
    ending,
    more_features,
    guards,
):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)
