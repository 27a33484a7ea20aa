"""The decorators that compile kernels, and the records that hold their state.

Kernels never allocate. Their state lives in NumPy records that Python owns, so they compile without
Numba's reference counting, which would otherwise cost more than most helpers do.

Numba mistypes `:=`, so kernels do without it.
"""

import logging
import mmap
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import xxhash
from numba.core import event

from service.core import codes, paths

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # a NumPy record inside a kernel; its fields are declared with `record`
Row = Any  # an array inside a kernel
Box = np.ndarray[Any, np.dtype[np.void]]

u: Any = np.uint64  # `row[u(index)]` spares a hot loop the test for a negative index
u32: Any = np.uint32
i32: Any = np.int32
i64: Any = np.int64
_numba: Any = numba


def _cache_folder() -> Path:
    """Numba's own key misses edits to helpers in other files, and the bounds-check setting."""
    digest = xxhash.xxh3_64(f"{numba.__version__} {_numba.config.BOUNDSCHECK}".encode())
    for source in [*sorted(Path(__file__).parent.rglob("*.py")), Path(codes.__file__)]:
        digest.update(source.read_bytes())
    return paths.home() / "kernels" / digest.hexdigest()


CACHE = _cache_folder()
_numba.config.CACHE_DIR = str(CACHE)


def _widened(argument: Any) -> Any:
    plain = _numba.types.unliteral(argument)
    return _numba.int64 if isinstance(plain, _numba.types.Integer) else plain


def _compiler(**options: bool | str) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        compiled = _numba.njit(function, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
        # Every integer argument is an int64. Otherwise Numba compiles a copy for each width and each constant.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, keywords: resolve(tuple(map(_widened, args)), keywords)
        return cast(Function, compiled)

    return decorate


kernel = _compiler(cache=True, nogil=True)  # called from Python
step = _compiler(no_cpython_wrapper=True)  # called from other kernels only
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
    """The value for a LINK field that points at a contiguous array."""
    return array.ctypes.data, array.size


class _Progress(event.Listener):
    """Say what is being compiled, since a first run waits some seconds for it."""

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if started.data["dispatcher"].targetoptions.get("nogil") and function.__module__.startswith(__package__):
            name = f"{function.__module__.removeprefix(f'{__package__}.')}.{function.__name__}"
            logging.getLogger("wordrack").info("Compiling kernel %s (first run only)", name)

    def on_end(self, ended: Any) -> None:
        pass


_numba.core.event.register("numba:compile", _Progress())
