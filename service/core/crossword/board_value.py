"""The weights of the board value, which ship with the package."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from wordrack.core.storage import paths

PATH = paths.DATA / "board_value" / "weights.npy"


@cache
def weights() -> NDArray[np.int16]:
    """Mapped, so that workers share them."""
    return np.load(PATH, mmap_mode="r")  # type: ignore[no-any-return]
