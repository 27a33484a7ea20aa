"""Several integers as one value, for loops that must compile to vector instructions.

LLVM vectorises only the plainest loops over the fields of a record. Lanes have `+`, `-`, `*`, `&`, `|`, `<<` and `>>`,
and an integer stands for itself in every lane. Their number and width are those of the operation that read them:
`load` gives sixteen of 32 bits, and `shorts` sixteen of 16. LLVM splits them to fit any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending as _extending

from wordrack.core.kernels.jit import Row, inline
from wordrack.core.kernels.machine import address_of, call_llvm, operation, popcount, types

extending: Any = _extending
Lanes = Any
LANES = 16
MOST_SHORT = (1 << 15) - 1
_WORD = ir.IntType(64)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, count: int, bits: int) -> None:
        self.count, self.bits = count, bits
        super().__init__(f"v{count}i{bits}")  # as LLVM names it

    def vector(self, bits: int = 0) -> Any:
        return ir.VectorType(ir.IntType(bits or self.bits), self.count)


@extending.register_model(LanesType)
class _Model(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector())


def _kind_of(*arguments: Any) -> Any:
    """That of the first lanes among them."""
    return next((argument for argument in arguments if isinstance(argument, LanesType)), None)


def _resized(builder: Any, values: Any, vector: Any, signed: bool = True) -> Any:
    if values.type.element.width > vector.element.width:
        return builder.trunc(values, vector)
    return builder.sext(values, vector) if signed else builder.zext(values, vector)


def lowered(build: Callable[..., Any]) -> Callable[..., Any]:
    """`build` takes the builder and vectors. Integers are spread to match the result, or else the first lanes."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = _kind_of(signature.return_type, *signature.args)

        def as_vector(value: Any, kind: Any) -> Any:
            if isinstance(kind, LanesType):
                return value
            item = context.cast(builder, value, kind, types.Integer.from_bitwidth(lanes.bits))
            one = builder.insert_element(lanes.vector()(None), item, _WORD(0))
            return builder.shuffle_vector(one, one, lanes.vector(32)(None))

        return build(builder, *map(as_vector, args, signature.args))

    return generate


def _define(function: Callable[..., Any], build: Callable[..., Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        return _kind_of(left, right)

    extending.type_callable(function)(lambda _: typer)
    for sides in [(LanesType, LanesType), (LanesType, types.Integer), (types.Integer, LanesType)]:
        extending.lower_builtin(function, *sides)(lowered(build))


for _name in ("add", "sub", "mul", "and_", "or_"):
    _define(getattr(operator, _name), getattr(ir.IRBuilder, _name))
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)  # with zeros coming in


def _chosen(comparison: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.select(builder.icmp_signed(comparison, left, right), left, right)


def _spreader(count: int, bits: int) -> Any:
    """An operation that puts a number in every lane."""
    return operation(lambda _, number: (LanesType(count, bits)(number), lowered(lambda _builder, value: value)))


spread, spread_short, spread_long = (_spreader(LANES, bits) for bits in (32, 16, 64))


@operation
def greater(_: Any, left: Any, right: Any) -> Any:
    return _kind_of(left, right)(left, right), lowered(_chosen(">"))


@operation
def lesser(_: Any, left: Any, right: Any) -> Any:
    return _kind_of(left, right)(left, right), lowered(_chosen("<"))


@operation
def capped_sum(_: Any, left: Any, right: Any) -> Any:
    """A sum that stops at the ends of its range, where `+` would wrap round."""
    kind = _kind_of(left, right)
    return kind(left, right), lowered(
        lambda builder, *sides: call_llvm(builder, f"sadd.sat.{kind}", kind.vector(), *sides)
    )


@operation
def capped_product(_: Any, left: Any, right: Any) -> Any:
    """The same for the product of shorts that are not negative."""
    kind = _kind_of(left, right)

    def build(builder: Any, left: Any, right: Any) -> Any:
        wide = kind.vector(32)
        twice = builder.mul(builder.zext(left, wide), builder.zext(builder.add(right, right), wide))
        high = builder.trunc(builder.lshr(twice, wide(16)), left.type)
        fits = builder.icmp_signed("==", high, left.type(None))
        return builder.select(fits, builder.mul(left, right), left.type(MOST_SHORT))

    return kind(left, right), lowered(build)


@operation
def exceeds(_: Any, left: Any, right: Any) -> Any:
    """-1 in the lanes where it does, and 0 in the others."""
    return _kind_of(left, right)(left, right), lowered(
        lambda builder, *sides: builder.sext(builder.icmp_signed(">", *sides), sides[0].type)
    )


@operation
def where(_: Any, test: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where the test is not 0."""

    def build(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.icmp_signed("!=", test, test.type(None)), then, otherwise)

    return _kind_of(then, otherwise, test)(test, then, otherwise), lowered(build)


@operation
def at_least(_: Any, values: Any, threshold: Any) -> Any:
    """A bit for each lane that reaches the threshold."""

    def build(builder: Any, values: Any, threshold: Any) -> Any:
        reached = builder.bitcast(builder.icmp_signed(">=", values, threshold), ir.IntType(values.type.count))
        return builder.zext(reached, _WORD)

    return types.int64(values, threshold), lowered(build)


def _reducer(name: str) -> Any:
    def define(_: Any, values: Any) -> Any:
        def build(builder: Any, vector: Any) -> Any:
            return builder.sext(
                call_llvm(builder, f"vector.reduce.{name}.{values}", vector.type.element, vector), _WORD
            )

        return types.int64(values), lowered(build)

    return operation(define)


highest = _reducer("smax")
merged = _reducer("or")  # the bits of all the lanes


def vector_at(context: Any, builder: Any, signature: Any, args: Any, lanes: Any) -> tuple[Any, Any]:
    """The address of `row[start]`, and the vector that lies there."""
    row = signature.args[0]
    first, vector = address_of(context, builder, row, args[0], args[1], lanes.count), lanes.vector(row.dtype.bitwidth)
    return builder.bitcast(first, vector.as_pointer()), vector


def reader(count: int, bits: int) -> Any:
    """An operation that reads so many integers from `row[start]` on, and cuts or widens them to so many bits."""
    lanes = LanesType(count, bits)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.load(vector_at(context, builder, signature, args, lanes)[0], align=1)
        return _resized(builder, values, lanes.vector(), signature.args[0].dtype.signed)

    return operation(lambda _, row, start: (lanes(row, types.int64), generate))


load, shorts, longs = (reader(LANES, bits) for bits in (32, 16, 64))


@operation
def store(_: Any, row: Any, start: Any, values: Any) -> Any:
    """From `row[start]` on, cut or widened to fit."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address, vector = vector_at(context, builder, signature, args, values)
        builder.store(_resized(builder, args[2], vector), address, align=1)
        return context.get_dummy_value()

    return types.none(row, types.int64, values), generate


LISTED_BITS = 40
# For each byte, the places of its set bits, and then of the others
PLACES = np.array([sorted(range(8), key=lambda bit: ~byte >> bit & 1) for byte in range(256)], np.uint8).ravel()
_load_eight = reader(8, 32)


@inline
def list_bits(row: Row, count: int, bits: int, offset: int) -> int:
    """Add to `row[:count]` the place of each bit, plus an offset, with no branch. Returns the new count.

    It reads the lowest LISTED_BITS, and scribbles on the eight items after the last.
    """
    for shift in range(0, LISTED_BITS, 8):
        byte = bits >> shift & 255
        store(row, count, _load_eight(PLACES, 8 * byte) + offset + shift)
        count += popcount(byte)
    return count
