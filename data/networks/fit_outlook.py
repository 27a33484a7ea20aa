"""The network of `kernels/crossword/outlook.py` in floating point, with its gradient, fitted by Adam."""

import numpy as np
from adam import Adam

from wordrack.core.kernels.crossword.outlook import INPUTS, POINTS, WIDTH

EXAMPLE = np.dtype([("inputs", np.int32, INPUTS), ("lead", np.float32), ("result", np.float32)])  # final leads, both
STEPS, BATCH, RATE, DECAY = 60_000, 256, 0.003, 0.04
# Each game also counts as won or lost with these head starts, which tell more than its one result does.
HANDICAPS = np.array([-23.5, -15.5, -7.5, -2.5, 2.5, 7.5, 15.5, 23.5], np.float32)


def slope_of(weights: np.ndarray, inputs: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """Of the cross-entropy of the chances of winning."""
    hidden = np.maximum(inputs @ weights[:INPUTS], 0)
    points, log_doubt = weights[INPUTS:] @ hidden.T
    log_odds = ((examples["lead"] + HANDICAPS[:, None]) / POINTS + points) / np.exp(log_doubt)
    errors = 0.5 + 0.5 * np.tanh(log_odds / 2) - (examples["result"] + HANDICAPS[:, None] > 0)
    pulls = np.stack([errors.sum(axis=0) / np.exp(log_doubt), -(errors * log_odds).sum(axis=0)])
    return np.vstack([inputs.T @ (pulls.T @ weights[INPUTS:] * (hidden > 0)), pulls @ hidden])


def fit(examples: np.ndarray) -> np.ndarray:
    rng = np.random.default_rng(1)
    sizes = np.sqrt((examples["inputs"] ** 2).mean(axis=0, dtype=np.float32)).clip(1)
    inputs, weights = (examples["inputs"] / sizes).astype(np.float32), rng.normal(0, 0.06, (INPUTS + 2, WIDTH))
    adam = Adam(weights := weights.astype(np.float32), STEPS, RATE, DECAY)
    for batch in rng.integers(len(examples), size=(STEPS, BATCH)):
        adam.step(slope_of(weights, inputs[batch], examples[batch]))
    return np.vstack([weights[:INPUTS] / sizes[:, None], weights[INPUTS:]])
