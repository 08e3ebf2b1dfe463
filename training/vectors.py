"""Two loops written as LLVM vectors, which numba's own loops run several times slower."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16
_code: Any = cgutils
"""Numba's helpers for writing code, which have no types."""
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INT, LANES)
_FUSE = ("contract",)

Typed = tuple[Any, Callable[..., Any]]


def row_adder(width: int) -> Any:
    """Makes `out = start + sum(factors[i] * weights[rows[i]] for i in range(count))`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        arrays = _arrays(context, builder, signature.args[:5], values[:5])
        out, start, weights, rows, factors = (array.data for array in arrays)
        sums = {
            _INT(first): _code.alloca_once_value(builder, _load(builder, start, _INT(first)))
            for first in range(0, width, LANES)
        }
        with _code.for_range(builder, values[5]) as loop:
            row, factor = (builder.load(builder.gep(of, [loop.index])) for of in (rows, factors))
            row = builder.gep(weights, [builder.mul(row, _INT(width))])
            for first, lanes in sums.items():
                added = builder.fmul(
                    _load(builder, row, first), _spread(builder, factor), flags=_FUSE
                )
                builder.store(builder.fadd(builder.load(lanes), added, flags=_FUSE), lanes)
        for first, lanes in sums.items():
            builder.store(builder.load(lanes), _lanes_at(builder, out, first), align=4)
        # Without this fence, LLVM splits the sums into single numbers for their next reader.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    def add_rows(
        _typing: Any, out: Any, start: Any, weights: Any, rows: Any, factors: Any, _count: Any
    ) -> Typed:
        return types.void(out, start, weights, rows, factors, types.intp), emit

    return intrinsic(add_rows)


def _list_positive(_typing: Any, sums: Any, rows: Any, factors: Any) -> Typed:
    """Writes the places of the positive `sums` and their values, and gives their count."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums, rows, factors = _arrays(context, builder, signature.args, values)
        size = sums.nitems.type
        count = _code.alloca_once_value(builder, size(0))
        with _code.for_range_slice(builder, size(0), sums.nitems, size(LANES)) as (first, _):
            lanes, so_far = _load(builder, sums.data, first), builder.load(count)
            mask = builder.fcmp_ordered(">", lanes, _FLOATS(None))
            places = builder.add(
                _spread(builder, builder.trunc(first, _INT)),
                _INTS(list(range(LANES))),
            )
            for kind, listed, array in (("i32", places, rows), ("f32", lanes, factors)):
                arguments = [listed, builder.gep(array.data, [so_far]), mask]
                shape = ir.FunctionType(ir.VoidType(), [value.type for value in arguments])
                name = f"llvm.masked.compressstore.v{LANES}{kind}"
                builder.call(_code.get_or_insert_function(builder.module, shape, name), arguments)
            found = builder.ctpop(builder.zext(builder.bitcast(mask, ir.IntType(LANES)), size))
            builder.store(builder.add(so_far, found), count)
        return builder.load(count)

    return types.intp(sums, rows, factors), emit


list_positive: Any = intrinsic(_list_positive)


def _arrays(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    pairs = zip(kinds, values, strict=True)
    return [context.make_array(kind)(context, builder, value) for kind, value in pairs]


def _lanes_at(builder: Any, data: Any, first: Any) -> Any:
    return builder.bitcast(builder.gep(data, [first]), _FLOATS.as_pointer())


def _load(builder: Any, data: Any, first: Any) -> Any:
    return builder.load(_lanes_at(builder, data, first), align=4)


def _spread(builder: Any, value: Any) -> Any:
    blank = ir.VectorType(value.type, LANES)(ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(blank, value, _INT(0)), blank, _INTS(None))
