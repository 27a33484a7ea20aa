"""The decorators that compile kernels, and the records that hold their state.

Kernels never allocate. Their state lives in NumPy records that Python owns, so they compile without
Numba's reference counting, which would otherwise cost more than most helpers do.

Numba mistypes `:=`, so kernels do without it.
"""

import mmap
import os
import secrets
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from wordrack.core.kernels import compiling, target
from wordrack.core.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
Row = Any  # an array inside a kernel
Box = np.ndarray[Any, np.dtype[np.void]]

u: Any = np.uint64  # `row[u(index)]` spares a hot loop the test for a negative index
u32: Any = np.uint32
i32: Any = np.int32
i64: Any = np.int64
_numba: Any = numba
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
target.choose()

# A child forked while another thread compiles would wait for that thread for ever.
_compiling: Any = global_compiler_lock
os.register_at_fork(before=_compiling.acquire, after_in_parent=_compiling.release, after_in_child=_compiling.release)
_loading: Any = _numba.core.event.TimingListener()
_numba.core.event.register("numba:compiler_lock", _loading)


def working_time() -> float:
    """Seconds on a clock that leaves out the compiling and loading of kernels, which happens at their first call."""
    return perf_counter() - (_loading.duration if _loading.done else 0.0)


def _widened(argument: Any) -> Any:
    plain = _numba.types.unliteral(argument)
    return _numba.int64 if isinstance(plain, _numba.types.Integer) else plain


def _compiler(**options: bool | str) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        if not options.get("nogil"):
            # Kernels compiled by different processes share one symbol table once loaded, and Numba's names for record
            # types differ between processes. So that no kernel links to the wrong helper, each is named afresh.
            function.__qualname__ = f"{function.__name__}_{secrets.token_hex(4)}"
        compiled = _numba.njit(function, pipeline_class=compiling.Compiler, **_OPTIONS, **options)
        # Every integer argument is an int64. Otherwise Numba compiles a copy for each width and each constant.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, keywords: resolve(tuple(map(_widened, args)), keywords)
        if options.get("nogil"):
            compiled._cache = KernelCache(function.__module__, function.__name__)
        return cast(Function, compiled)

    return decorate


kernel = _compiler(nogil=True)  # called from Python
step = _compiler(no_cpython_wrapper=True, forceinline=False)  # called from other kernels only
inline = _compiler(no_cpython_wrapper=True, forceinline=True)  # the same, and small enough to copy in
view = _compiler(no_cpython_wrapper=True, inline="always")  # the same, and returns part of an array


def record(**fields: Any) -> np.dtype[np.void]:
    """A record type; a field is a dtype, or a dtype and a shape."""
    return np.dtype(list(fields.items()), align=True)


def new(layout: np.dtype[np.void]) -> Box:
    """An array of one zeroed record, which enters a kernel much faster than a bare record does.

    Its pages cost nothing until a search touches them.
    """
    return np.frombuffer(mmap.mmap(-1, layout.itemsize, flags=mmap.MAP_PRIVATE), layout)


# An array that lives outside a record, such as a mapped table. Passing one record down the calls is much
# cheaper than passing a dozen arrays. Whoever calls `link` keeps the array alive.
LINK = record(address=np.int64, length=np.int64)


def link(array: np.ndarray[Any, Any]) -> tuple[int, int]:
    """The value for a LINK field that points at a contiguous array. The record's owner must keep the array alive."""
    return array.ctypes.data, array.size
