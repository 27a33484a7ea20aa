"""The few machine operations that Numba lacks. LLVM picks the instructions, so they run on any processor."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils as _cgutils
from numba.extending import intrinsic

from wordrack.core.codes import TEXT_CHUNK

types: Any = numba.types
cgutils: Any = _cgutils
_WORD = ir.IntType(64)


def operation(define: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(define)


def address_of(context: Any, builder: Any, row_type: Any, row: Any, start: Any, count: int) -> Any:
    """The address of `count` items from `row[start]` on, checked if bounds checks are on."""
    array = context.make_array(row_type)(context, builder, row)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(start, _WORD(count - 1)), array.nitems)
    return builder.gep(array.data, [start])


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


@operation
def popcount(_: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@operation
def lowest(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit, or 64 if there is none."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.cttz(
        args[0], cgutils.false_bit
    )


@operation
def rotated(_: Any, bits: Any, places: Any) -> Any:
    """Moved down so many places, with the lowest bits coming in at the top."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return call_llvm(builder, "fshr.i64", _WORD, args[0], args[0], args[1])

    return types.int64(types.int64, types.int64), generate


@operation
def put(_: Any, out: Any, at: Any, text: Any) -> Any:
    """Write a string literal into the bytes `out` from `at` on, and return where it ends."""
    if not isinstance(text, types.StringLiteral):
        return None
    constant = cgutils.make_bytearray(text.literal_value.encode())

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        size = constant.type.count
        first = address_of(context, builder, out, args[0], args[1], size)
        builder.store(constant, builder.bitcast(first, constant.type.as_pointer()), align=1)
        return builder.add(args[1], _WORD(size))

    return types.int64(out, types.int64, text), generate


def _reader(item: Any) -> Any:
    """An operation that turns a LINK field back into an array of that item type."""
    array_type = types.Array(item, 1, "C")

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        fields = builder.bitcast(args[0], _WORD.as_pointer())
        address, length = (builder.load(builder.gep(fields, [_WORD(index)])) for index in range(2))
        array = context.make_array(array_type)(context, builder)
        size = _WORD(item.bitwidth // 8)
        data = builder.inttoptr(address, array.data.type)
        context.populate_array(array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return operation(lambda _, linked: (array_type(linked), generate))


int64s, int32s, int16s, octets = map(_reader, (types.int64, types.int32, types.int16, types.uint8))


@operation
def prefetch(_: Any, row: Any, index: Any) -> Any:
    """Start loading `row[index]` into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        number = ir.IntType(32)
        address = builder.bitcast(address_of(context, builder, row, args[0], args[1], 1), cgutils.voidptr_t)
        manner = number(0), number(3), number(1)  # to read, to keep, of data
        call_llvm(builder, "prefetch.p0", ir.VoidType(), address, *manner)
        return context.get_dummy_value()

    return types.none(row, types.int64), generate


@operation
def wipe(_: Any, row: Any) -> Any:
    """Fill an array with zeros. Numba's `row[:] = 0` takes many times as long."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        array = context.make_array(row)(context, builder, args[0])
        cgutils.memset(builder, array.data, builder.mul(array.nitems, array.itemsize), 0)
        return context.get_dummy_value()

    return types.none(row), generate


@operation
def copy_chunk(_: Any, out: Any, at: Any, source: Any, start: Any) -> Any:
    """Copy TEXT_CHUNK bytes in one move."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.VectorType(ir.IntType(8), TEXT_CHUNK).as_pointer()
        chunk = builder.load(
            builder.bitcast(address_of(context, builder, source, args[2], args[3], TEXT_CHUNK), kind), align=1
        )
        builder.store(
            chunk, builder.bitcast(address_of(context, builder, out, args[0], args[1], TEXT_CHUNK), kind), align=1
        )
        return context.get_dummy_value()

    return types.none(out, types.int64, source, types.int64), generate
