"""The standings of candidates that are rolled out on the same deals.

So their differences are known far better than their chances are. Each difference starts at what equity and the board
value predict, and moves from there as rollouts come in. The field thins out as the time runs down, from the back.
"""

from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
_FINALISTS = 2
_FEW_DEALS = 12  # below this, the leader's chance leans on its prior, so that a lucky deal is not taken for a sure win
_POINT = 1e-5  # what a point adds to a chance of winning, so that a sure win or loss is still played for spread


def merits(estimates: Floats) -> Floats:
    return estimates[:, 0] + _POINT * estimates[:, 1]


class Race:
    """Rows are candidates. The two columns of `priors`, `sums` and estimates are chance of winning and equity."""

    def __init__(self, priors: Floats, trust: float, protected: list[int]) -> None:
        self.priors, self.trust, self.protected = priors, trust, protected  # those never drop out
        self.running = np.arange(len(priors))
        self.rollouts = np.zeros(len(priors), np.int64)
        self.weight = 0.0  # of the deals so far
        self.sums = np.zeros_like(priors)
        self.dropped: list[tuple[Floats, int, Floats]] = []  # some candidates, the leader then, and their gaps to it

    def add(self, results: Floats, weights: Floats) -> None:
        """`results` is by column, running candidate and deal."""
        self.rollouts[self.running] += len(weights)
        self.sums[self.running] += (results * weights).sum(axis=2).T
        self.weight += weights.sum()

    def _standings(self) -> tuple[int, Floats]:
        """The leader, and how far each running candidate is ahead of it."""
        estimates = (self.sums + self.trust * self.priors)[self.running] / (self.weight + self.trust)
        best = merits(estimates).argmax()
        return int(self.running[best]), estimates - estimates[best]

    def thin_out(self, field: int) -> None:
        if field >= len(self.running):
            return
        leader, gaps = self._standings()
        stays = np.zeros(len(self.priors), bool)
        stays[self.running[np.argsort(-merits(gaps), kind="stable")[:field]]] = stays[self.protected] = True
        leaving = ~stays[self.running]
        self.dropped.append((self.running[leaving], leader, gaps[leaving]))
        self.running = self.running[~leaving]

    def estimates(self) -> Floats:
        leader, gaps = self._standings()
        final = np.zeros_like(self.sums)
        trust = np.array([min(self.trust, max(_FEW_DEALS - self.weight, 0) / 4), 0])
        final[self.running] = (self.sums[leader] + trust * self.priors[leader]) / (self.weight + trust) + gaps
        for candidates, ahead, gaps in reversed(self.dropped):
            final[candidates] = final[ahead] + np.minimum(gaps, [0, np.inf])
        return final


def affordable_field(running: int, done: int, most: int, rollouts: float) -> int:
    """How many can go on, if the field is to halve whenever the deals double, and so many rollouts are left.

    There are at most so many deals.
    """
    while running > _FINALISTS and running * done * log(min(most / done, running / _FINALISTS)) > rollouts:
        running -= 1
    return running
