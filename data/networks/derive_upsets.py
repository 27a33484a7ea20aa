"""Fit how often unproven endgame values are wrong, by logistic regression: `python data/networks/derive_upsets.py`."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
from adam import Adam
from endgames import unproven_turns
from sources import TURNS, match_of

from wordrack.core.crossword import networks, upsets

GAMES_BY_ITERATIONS = {40: 400, 250: 150, 1000: 50}  # for each of the TURNS: about 20, 125 and 500 ms a move
MARGINS = np.array([0, 1, 2, 4, 6, 9, 13, 18, 25]) + 0.5
STEPS, RATE = 3000, 0.1


def examples(seed: int, source: tuple[str, str]) -> list[np.ndarray]:
    """The signs of each unproven turn, and then its surprise."""
    return [
        np.r_[upsets.signs(position, solved), surprise]
        for iterations, games in GAMES_BY_ITERATIONS.items()
        for position, solved, surprise in unproven_turns(
            replace(match_of(*source, seed * 10_000 + iterations), iterations=iterations), range(games)
        )
    ]


def fit(turns: np.ndarray) -> np.ndarray:
    surprises, margins = turns[:, -1].repeat(len(MARGINS)), np.tile(MARGINS, len(turns))
    inputs = np.c_[turns[:, :-1].repeat(len(MARGINS), axis=0), margins / upsets.MARGIN]
    happened = np.stack([surprises < -margins, surprises > margins])
    adam = Adam(weights := np.zeros((2, inputs.shape[1])), STEPS, RATE, decay=0)
    for _ in range(STEPS):
        adam.step((0.5 + 0.5 * np.tanh(weights @ inputs.T / 2) - happened) @ inputs)
    return weights


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        gathered = np.array([turn for some in pool.map(examples, range(len(TURNS)), TURNS) for turn in some])
    np.save(networks.UPSETS, fit(gathered).round(3))
