"""Which processors the kernels are compiled for.

Code for one model would be compiled again on every other. So on x86-64 it is for the highest level of the instruction
set that the processor has, and on aarch64 for the base one, which has the same vector instructions as any.
"""

import os
import platform
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from numba.core.registry import cpu_target

from wordrack.core.kernels import cache

VARIABLE = "_WORDRACK_TARGET"  # by which `prepare` has other processes compile for other levels
_V2 = {"cx16", "popcnt", "sse4.1", "sse4.2", "ssse3"}
_V3 = _V2 | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe"}
_V4 = _V3 | {"avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl"}
_LEVELS: dict[str, dict[str, set[str]]] = {
    "x86_64": {"x86-64-v4": _V4, "x86-64-v3": _V3, "x86-64-v2": _V2},
    "aarch64": {"generic": set()},
}
_config: Any = numba.config


def _features() -> set[str]:
    given = llvmlite.binding.get_host_cpu_features().flatten() if _config.CPU_FEATURES is None else _config.CPU_FEATURES
    return {feature[1:] for feature in given.split(",") if feature.startswith("+")}


def _levels() -> list[str]:
    """Those that this processor can run, highest first."""
    features = _features()
    return [level for level, needs in _LEVELS.get(platform.machine(), {}).items() if needs <= features]


def mark_of(level: str) -> Path:
    """The file that says that `prepare --portable` has compiled for a level."""
    return cache.folder() / f"{level}.prepared"


RUNNABLE = _levels()


def has_avx2() -> bool:
    """Whether the code that is being compiled may use it."""
    _, level, features = cpu_target.target_context.codegen().magic_tuple()
    return "avx2" in _LEVELS["x86_64"].get(level, ()) or "+avx2" in features.split(",")


def choose() -> None:
    """Numba has one target for a whole process. In a program that has compiled something already, that one stays."""
    if "_toplevel_target_context" in vars(cpu_target):
        return
    prepared = [level for level in RUNNABLE if mark_of(level).exists()]  # an image's builder may lack the highest
    if level := os.environ.get(VARIABLE) or next(iter(prepared or RUNNABLE), None):
        _config.CPU_NAME, _config.CPU_FEATURES = level, ""
