"""The weights of the small learned models, which ship with the package."""

from functools import cache
from operator import mul
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core.crossword.rules import Rules
from wordrack.core.storage import paths

BOARD_VALUE, OUTLOOK, UPSETS = (
    paths.DATA / "networks" / f"{name}.npy" for name in ("board_value", "outlook", "upsets")
)
# A move scores about so many times a tile's mean value, and so many bingo bonuses.
_TILES_A_MOVE, _BINGOS_A_MOVE = 14, 0.16
_RICHEST_MOVE = 40  # points, by that reckoning, under any rules that they were trained on


@cache
def weights(network: Path) -> NDArray[Any]:
    """Mapped, so that workers share them."""
    return np.load(network, mmap_mode="r")  # type: ignore[no-any-return]


def unit_of(rules: Rules) -> float:
    """How many points the outlook and the upsets take for one, so that rules with high scores look familiar."""
    mean_value = sum(map(mul, rules.values, rules.counts)) / rules.tile_total
    return max((_TILES_A_MOVE * mean_value + _BINGOS_A_MOVE * rules.bingo_bonus) / _RICHEST_MOVE, 1.0)
