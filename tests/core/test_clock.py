"""What counts as a deep search's time."""

import time

from numba.core.compiler_lock import global_compiler_lock

import wordrack
from wordrack.core import limits
from wordrack.core.kernels.crossword import simulation


def test_compiling_does_not_use_up_a_search(home, monkeypatch):
    """Or else a first start would fail on a slow machine."""
    request = {"rack": "AEINRSU", "strategy": "deep", "iterations": 3, "seed": 1}
    usual, take_candidates = wordrack.best_move(**request), simulation.take_candidates

    def compile_and_take(*arguments):
        with global_compiler_lock:
            time.sleep(1.1)
        return take_candidates(*arguments)

    monkeypatch.setattr(limits, "DEEP_MS", 1000)
    monkeypatch.setattr(simulation, "take_candidates", compile_and_take)
    assert wordrack.best_move(**request) == usual
