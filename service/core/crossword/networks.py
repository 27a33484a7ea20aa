"""The weights of the small learned models, which ship with the package."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core.storage import paths

BOARD_VALUE, OUTLOOK, UPSETS = (
    paths.DATA / "networks" / f"{name}.npy" for name in ("board_value", "outlook", "upsets")
)


@cache
def weights(network: Path) -> NDArray[Any]:
    """Mapped, so that workers share them."""
    return np.load(network, mmap_mode="r")  # type: ignore[no-any-return]
