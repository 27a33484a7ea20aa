"""Numba's compiler, less the work that it would repeat, which is half of a first start.

Numba optimises each function together with all that it calls, and makes machine code of the lot. So a search would be
compiled again for every function above it. Here a small helper stays as LLVM's intermediate code, for its callers to
copy in, and a large one becomes machine code once, for them to call.
"""

from functools import cache, partial
from types import SimpleNamespace
from typing import Any

import numba
from numba.core.registry import cpu_target

_core: Any = numba.core
_LARGE = 1000  # lines of intermediate code: more than LLVM would copy in, and so many that a call costs little


class _Unit(_core.codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function, optimised together with the small helpers below it."""

    def _callees(self, found: dict[Any, None]) -> dict[Any, None]:
        """Each one after those that it calls."""
        for callee in self._linking_libraries:
            if callee not in found and _is_small(callee):
                callee._callees(found)
            found[callee] = None
        return found

    def finalize(self) -> None:
        self._linking_libraries: list[Any] = [*reversed(self._callees({}))]  # LLVM links only what is called so far
        super().finalize()
        self._dynamic_globals.extend(name for callee in self._linking_libraries for name in callee._dynamic_globals)

    def _optimize_final_module(self) -> None:
        """Numba would first make a pass for the sake of reference counts, which kernels do not have."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Helper(_Unit):
    codegen = SimpleNamespace(set_env=lambda *_: None)  # only a call from Python needs an environment
    forced_in = False

    def get_pointer_to_function(self, _name: str) -> int:
        return 0

    def finalize(self) -> None:
        self.lines = str(self._final_module).count("\n")
        lines = self.lines + sum(callee.lines for callee in filter(_is_small, self._callees({})))
        self._finalized = self.is_small = self.forced_in or lines < _LARGE
        if self.is_small:
            return
        names = {function.name for function in self._final_module.functions if not function.is_declaration}
        super().finalize()
        self._shared_module = _Unit(self._codegen, self.name)._final_module  # empty: callers copy nothing
        # Numba stores this with each kernel above, and calls it before it loads one.
        self._reload_init: set[Any] = {partial(_load, names, self.serialize_using_object_code(), self._reload_init)}


def _is_small(library: Any) -> bool:
    return isinstance(library, _Helper) and library.is_small


def _load(names: set[str], code: Any, callees: set[Any]) -> None:
    """Load a large helper and those that it calls, unless another kernel has."""
    machine = cpu_target.target_context.codegen()
    if not names <= machine._engine._defined_symbols:
        for load in callees:
            load()
        machine.unserialize_library(code)
        machine._engine._defined_symbols |= names


class _Flags(_core.compiler.Flags):  # type: ignore[misc]
    def values(self) -> Any:
        """Numba compares these for every operator that it types. Leaving out the defaults is much quicker."""
        return self._values


class Compiler(_core.compiler.Compiler):  # type: ignore[misc]
    def _compile_core(self) -> Any:
        state = self.state
        state.flags = _Flags(state.flags)
        kind = _Helper if state.flags.no_cpython_wrapper else _Unit
        state.library = kind(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.forced_in = state.flags.forceinline
        state.library.enable_object_caching()
        return super()._compile_core()


_core.types.Record.__repr__ = cache(_core.types.Record.__repr__)  # each pass describes its arguments, at length
