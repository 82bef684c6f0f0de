"""Vectors as a numba type, so that the kernels do not depend on the compiler spotting them.

They are LLVM's portable vectors: one instruction with AVX-512, two with AVX2, four with SSE2 or NEON.
Operators work lane by lane, and a scalar on the right stands for that value in every lane.
"""

# numba is only partly annotated.
# mypy: disable-error-code="no-untyped-call"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from core.base.numeric import LANES

_INDEX = ir.IntType(32)
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class Vector(types.Type):
    def __init__(self, dtype: Any, lanes: int = LANES) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


@extending.register_model(Vector)
class _VectorModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(manager[vector.dtype].get_value_type(), vector.lanes))


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(lanes)), lanes))


def _as_vector(context: Any, builder: Any, value: Any, given: Any, wanted: Vector) -> Any:
    if isinstance(given, Vector):
        return value
    empty = ir.Constant(context.get_value_type(wanted), ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, given, wanted.dtype), _INDEX(0))
    return _shuffle(builder, first, empty, [0] * wanted.lanes)


def _address(context: Any, builder: Any, array: Any, value: Any, start: Any, lanes: int = LANES) -> Any:
    element = builder.gep(context.make_array(array)(context, builder, value).data, [start])
    return builder.bitcast(element, context.get_value_type(Vector(array.dtype, lanes)).as_pointer())


def _operator(function: Any, emit: Callable[[Any, bool, Any, Any], Any], *, compares: bool = False) -> None:
    def result(left: Any, right: Any) -> Vector | None:
        if not isinstance(left, Vector) or not (right == left or isinstance(right, types.Number)):
            return None
        return Vector(types.boolean, left.lanes) if compares else left

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = signature.args
        second = _as_vector(context, builder, values[1], right, left)
        return emit(builder, isinstance(left.dtype, types.Float), values[0], second)

    extending.type_callable(function)(lambda _: result)
    for right in (Vector, types.Number):
        extending.lower_builtin(function, Vector, right)(lower)


def _arithmetic(name: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, real, a, b: getattr(builder, "f" * real + name)(a, b)


def _comparison(symbol: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, real, a, b: (builder.fcmp_ordered if real else builder.icmp_signed)(symbol, a, b)


def _choice(symbol: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, real, a, b: builder.select(_comparison(symbol)(builder, real, a, b), a, b)


for _function, _name in (
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.truediv, "div"),
    (operator.and_, "and_"),
    (operator.rshift, "ashr"),
):
    _operator(_function, _arithmetic(_name))
for _function, _name in ((operator.lt, "<"), (operator.gt, ">"), (operator.ge, ">=")):
    _operator(_function, _comparison(_name), compares=True)
_operator(min, _choice("<"))
_operator(max, _choice(">"))


@_intrinsic
def spread(_: Any, value: Any) -> Any:
    """The same value in every lane."""
    vector = Vector(value)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _as_vector(context, builder, values[0], value, vector)

    return vector(value), emit


@_intrinsic
def quad(_: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """A short vector of four floats."""
    vector = Vector(types.float64, 4)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        made = ir.Constant(context.get_value_type(vector), ir.Undefined)
        for index, value in enumerate(values):
            made = builder.insert_element(made, value, _INDEX(index))
        return made

    return vector(*[types.float64] * 4), emit


@_intrinsic
def part(_: Any, vector: Any, lane: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return vector.dtype(vector, types.intp), emit


@_intrinsic
def power_of_two(_: Any, exponents: Any) -> Any:
    """For floats that are whole numbers from −1022 to 1023."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        real, whole = values[0].type, ir.VectorType(ir.IntType(64), LANES)
        # This sum has the biased exponent in its last bits.
        biased = builder.fadd(values[0], ir.Constant(real, [2.0**52 + 1023] * LANES))
        bits = builder.shl(builder.bitcast(biased, whole), ir.Constant(whole, [52] * LANES))
        return builder.bitcast(bits, real)

    return exponents(exponents), emit


@_intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """From a contiguous array, counted as if it were flat. Nothing checks the bounds."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=1)

    return Vector(array.dtype)(array, types.intp), emit


@_intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=1)

    return types.void(array, types.intp, Vector(array.dtype)), emit


def _item(context: Any, builder: Any, array: Any, like: Any, value: Any, index: Any) -> Any:
    if isinstance(like, Vector):
        return _address(
            context, builder, array, value, builder.mul(index, index.type(like.lanes)), like.lanes
        )
    return builder.gep(context.make_array(array)(context, builder, value).data, [index])


@_intrinsic
def get(_: Any, array: Any, index: Any, like: Any) -> Any:
    """An item of a flat array of vectors if `like` is one, and else of numbers."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_item(context, builder, array, like, *values[:2]), align=1)

    return (like if isinstance(like, Vector) else array.dtype)(array, types.intp, like), emit


@_intrinsic
def put(_: Any, array: Any, index: Any, item: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _item(context, builder, array, item, *values[:2]), align=1)

    return types.void(array, types.intp, item if isinstance(item, Vector) else array.dtype), emit


@_intrinsic
def prefetch(_: Any, array: Any, index: Any, like: Any) -> Any:
    """Start bringing into the cache what `get` would read."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.bitcast(_item(context, builder, array, like, *values[:2]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        read, every_level, data = _INDEX(0), _INDEX(3), _INDEX(1)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, read, every_level, data])

    return types.void(array, types.intp, like), emit


@_intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    vector = chosen if isinstance(chosen, Vector) else Vector(chosen)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = (_as_vector(context, builder, values[i], signature.args[i], vector) for i in (1, 2))
        return builder.select(values[0], a, b)

    return vector(mask, chosen, otherwise), emit


@_intrinsic
def magnitude(_: Any, vector: Any) -> Any:
    """The absolute values of floats."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [values[0].type])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{vector.lanes}f64"), values
        )

    return vector(vector), emit


@_intrinsic
def truncated(_: Any, vector: Any) -> Any:
    """Floats as int32, rounded toward 0."""
    whole = Vector(types.int32)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.fptosi(values[0], context.get_value_type(whole))

    return whole(vector), emit


@_intrinsic
def as_floats(_: Any, vector: Any) -> Any:
    real = Vector(types.float64)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convert = builder.fpext if isinstance(vector.dtype, types.Float) else builder.sitofp
        return convert(values[0], context.get_value_type(real))

    return real(vector), emit


@_intrinsic
def lane_sum(_: Any, vector: Any) -> Any:
    """From the first lane to the last, as `core.base.numeric.ordered_sum` ends."""
    add = _arithmetic("add")

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        total, *rest = (builder.extract_element(values[0], _INDEX(lane)) for lane in range(LANES))
        for value in rest:
            total = add(builder, isinstance(vector.dtype, types.Float), total, value)
        return total

    return vector.dtype(vector), emit


@_intrinsic
def any_lane(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        bits = builder.bitcast(values[0], ir.IntType(mask.lanes if isinstance(mask, Vector) else 1))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


@_intrinsic
def transpose(_: Any, array: Any, start: Any) -> Any:
    """Transpose, in place, the square of LANES vectors that begins at `start`."""
    half = LANES // 2
    weaves = [[first + i // 2 + i % 2 * LANES for i in range(LANES)] for first in (0, half)]

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        first = _address(context, builder, array, *values)
        places = [builder.gep(first, [_INDEX(row)]) for row in range(LANES)]
        rows = [builder.load(place, align=1) for place in places]
        for _stage in range(LANES.bit_length() - 1):
            rows = [
                _shuffle(builder, rows[i], rows[i + half], weave) for i in range(half) for weave in weaves
            ]
        for row, place in zip(rows, places, strict=True):
            builder.store(row, place, align=1)

    return types.void(array, types.intp), emit
