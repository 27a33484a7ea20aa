"""More operations for eight lanes of 32 bits: one AVX2 register, and as many as a cell of a grid has neighbours."""

from typing import Any

from llvmlite import ir

from wordrack.core.kernels import target
from wordrack.core.kernels.lanes import PLACES, LanesType, lowered, reader, vector_at
from wordrack.core.kernels.machine import call_llvm, operation, types

EIGHT = 8
_eight = LanesType(EIGHT, 32)
_VECTOR = _eight.vector()
_ITEM = _VECTOR.element

load_eight = reader(EIGHT, 32)


@operation
def spread_eight(_: Any, number: Any) -> Any:
    """The number in each lane. Without a fence, LLVM would do later arithmetic first, and spread each result."""

    def build(builder: Any, values: Any) -> Any:
        floats = builder.bitcast(values, ir.VectorType(ir.FloatType(), EIGHT))
        return builder.bitcast(call_llvm(builder, "arithmetic.fence.v8f32", floats.type, floats), _VECTOR)

    return _eight(number), lowered(build)


@operation
def zeros_among(_: Any, values: Any) -> Any:
    """A bit for each lane that is 0."""

    def build(builder: Any, values: Any) -> Any:
        zeros = builder.icmp_signed("==", values, _VECTOR(None))
        return builder.zext(builder.bitcast(zeros, ir.IntType(EIGHT)), ir.IntType(64))

    return types.int64(_eight), lowered(build)


def _store_permuted(context: Any, builder: Any, place: Any, values: Any, chosen: Any) -> None:
    """AVX2 moves the lanes in one step, given their order, but LLVM does not find that instruction by itself."""
    orders = ir.Constant.literal_array([*map(_VECTOR, PLACES.reshape(-1, EIGHT).tolist())])
    order = builder.load(builder.gep(context.insert_unique_const(builder.module, "orders", orders), [_ITEM(0), chosen]))
    builder.store(call_llvm(builder, "x86.avx2.permd", _VECTOR, values, order), place, align=4)


def _store_singly(_context: Any, builder: Any, place: Any, values: Any, chosen: Any) -> None:
    """Each lane overwrites the last, unless that was chosen."""
    place = builder.bitcast(place, _ITEM.as_pointer())
    for lane in range(EIGHT):
        builder.store(builder.extract_element(values, _ITEM(lane)), place)
        place = builder.gep(place, [builder.and_(builder.lshr(chosen, chosen.type(lane)), chosen.type(1))])


@operation
def store_chosen(_: Any, row: Any, start: Any, values: Any, chosen: Any) -> Any:
    """Store side by side the lanes whose bits are set. The rest of the eight places may be overwritten too."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        store = _store_permuted if target.has_avx2() else _store_singly
        store(context, builder, vector_at(context, builder, signature, args, _eight)[0], args[2], args[3])
        return context.get_dummy_value()

    return (types.none(row, types.int64, _eight, types.int64), generate) if row.dtype == types.int32 else None
