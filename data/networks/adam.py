"""The Adam optimiser, with weight decay and a rate that falls to nothing."""

import numpy as np


class Adam:
    """Changes `weights` in place. Slopes are sums over a batch, so those far below 1 are noise."""

    def __init__(self, weights: np.ndarray, steps: int, rate: float, decay: float) -> None:
        self.weights, self.steps, self.rate, self.decay = weights, steps, rate, decay
        self.mean, self.square, self.taken = np.zeros_like(weights), np.zeros_like(weights), 0

    def step(self, slope: np.ndarray) -> None:
        self.taken += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.001 * (slope**2 - self.square)
        rate = self.rate * (1 - self.taken / self.steps) * (1 - 0.999**self.taken) ** 0.5
        self.weights -= rate * (self.mean / (np.sqrt(self.square) + 1) + self.decay * self.weights)
