"""Where compiled kernels are kept between runs.

Numba's own cache misses edits to helpers in other files and the bounds-check setting, has no checksum, and is passed
over when the home is read-only. This one takes its place, by way of two of Numba's internal calls.
"""

import logging
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
import xxhash
from numba.core import caching, compiler, serialize

from wordrack.core import codes
from wordrack.core.errors import StorageError
from wordrack.core.storage import files, paths, tablefile

_numba: Any = numba
log = logging.getLogger("wordrack")


@cache
def folder() -> Path:
    digest = xxhash.xxh3_64(f"{sys.version_info[:2]} {numba.__version__} {_numba.config.BOUNDSCHECK}".encode())
    for source in [*sorted(Path(__file__).parent.rglob("*.py")), Path(codes.__file__)]:
        digest.update(source.read_bytes())
    return paths.home() / "kernels" / digest.hexdigest()


class KernelCache(caching.NullCache):
    def __init__(self, module: str, function: str) -> None:
        self._name = f"{module.removeprefix(f'{__package__}.')}.{function}"
        self._folder = folder()

    def _path(self, signature: Any, context: Any) -> Path:
        """Machine code is for one kind of processor."""
        variant = xxhash.xxh3_64_hexdigest(f"{signature} {context.codegen().magic_tuple()}".encode())
        return self._folder / f"{self._name}.{variant}.kernel"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        path = self._path(sig, target_context)
        if stored := tablefile.read(path, path.name):
            loaded = compiler.CompileResult._rebuild(target_context, *pickle.loads(stored["code"].data))  # type: ignore[no-untyped-call]
            loaded.library._reload_init.update(loaded.reload_init)  # a kernel that calls this one needs its helpers too
            return loaded
        log.info("Compiling kernel %s (first run only)", self._name)
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        """Where the home cannot be written, the next run just compiles again."""
        if cres.library.has_dynamic_globals:
            raise TypeError(f"Kernel {self._name} holds addresses, such as a large global array's, and cannot be kept")
        path, code = self._path(sig, cres.target_context), serialize.dumps(cres._reduce())  # type: ignore[no-untyped-call]
        with suppress(StorageError), files.locked(self._folder / "lock"):
            tablefile.write(path, path.name, {"code": np.frombuffer(code, np.uint8)})
