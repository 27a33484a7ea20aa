"""With few tiles in the bag, solve the endgames that the rollouts only played out by equity.

Each step takes one candidate through the deals again, with more effort than it had before. Those in front get the most.
Only a play that empties the bag is solved: after any other, the turns before the endgame are in more doubt than it is.
"""

from math import sqrt

import numpy as np

from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deals import Deals
from wordrack.core.crossword.endgame import search_on
from wordrack.core.crossword.engine import DeepEngine
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.race import Floats, merits
from wordrack.core.kernels.crossword import simulation as kernels
from wordrack.core.kernels.crossword.simulation import CHANCE, GAIN, LEAD

_DEALS, _BELIEF_IN_SAMPLE = 96, 0.6  # the rest of what solving changes in so few deals is luck
_FIRST_EFFORT, _GROWTH = 3000, 4  # for one endgame
_CONTENDERS = 12  # once these are proven, there is nothing more to do
_IN_REACH = (30, 45, 60, np.inf)  # by step: the leads, in units, that solving might overturn, which go first
_ERROR = 12  # units, of the outlook on an endgame. A short search errs about as much, but in other ways


class PreEndgame:
    """`estimates` has each candidate's chance of winning and equity, from its rollouts."""

    def __init__(self, engine: DeepEngine, leaves: Leaves, deals: Deals, estimates: Floats, clock: Clock) -> None:
        self.engine, self.leaves, self.deals, self.first, self.clock = engine, leaves, deals, estimates, clock
        self.unit = float(engine.simulation[0]["outlook"]["unit"])
        self.numbers = range(len(deals.known) if deals.is_complete else _DEALS)
        self.weights = deals.weights_of(self.numbers) / len(self.numbers)
        endings = [engine.reach_endgame(place, deals.known, 0) for place in range(len(estimates))]
        self.steps = np.where(endings, 0, np.inf)  # infinite once there is nothing more to solve
        self.rollouts: dict[int, Floats] = {}  # by candidate: their results, by deal
        self.changes = np.zeros((len(estimates), 2, len(self.numbers)))  # what solving did to chance and equity
        self.is_settled = np.zeros((len(estimates), len(self.numbers)), bool)
        self.effort = 0.0  # that is left

    def solve(self, effort: float, favoured: list[int]) -> Floats:
        """Returns better estimates. The `favoured` candidates get as much effort as the leader."""
        self.effort = effort
        while self._may_go_on():
            ranks = np.argsort(np.argsort(-merits(self._estimates()), kind="stable"))
            ranks[favoured] = 0
            if np.isinf(self.steps[ranks < _CONTENDERS]).all():
                break
            self._step(int((_GROWTH**self.steps * (1 + ranks) ** 1.5).argmin()))
        return self._estimates()

    def _may_go_on(self) -> bool:
        return self.effort > 0 and self.clock.seconds_left() > 0

    def _estimates(self) -> Floats:
        belief = 1 if self.deals.is_complete else _BELIEF_IN_SAMPLE
        return self.first + belief * (self.changes * self.weights).sum(axis=2)  # type: ignore[no-any-return]

    def _roll_out(self, place: int) -> None:
        self.engine.keep_to(self.clock, searches=len(self.numbers) * kernels.PLIES)
        results = self.engine.roll_out(self.leaves, np.array([place]), self.deals.known, self.numbers)[:, 0]
        self.rollouts[place] = results
        if self.deals.is_complete:  # it may have left the race before the last of them
            self.first[place] = (results[[CHANCE, GAIN]] * self.weights).sum(axis=1)

    def _step(self, place: int) -> None:
        if place not in self.rollouts:
            self._roll_out(place)
        step = int(self.steps[place])
        in_reach = abs(self.rollouts[place][LEAD]) <= self.unit * _IN_REACH[min(step, len(_IN_REACH) - 1)]
        for number in np.flatnonzero(in_reach & ~self.is_settled[place]).tolist():
            if self._may_go_on():
                self._solve_deal(place, number, step)
        self.steps[place] = np.inf if self.is_settled[place].all() else step + 1

    def _solve_deal(self, place: int, number: int, step: int) -> None:
        engine, solved = self.engine, self.engine.endgame[0]
        effort = min(_FIRST_EFFORT * _GROWTH**step, max(self.effort, _FIRST_EFFORT))
        self.effort -= effort
        engine.reach_endgame(place, self.deals.known, number)
        is_over = self.is_settled[place, number] = search_on(engine, self.clock, effort)
        if solved["exact"] or (not is_over and self.clock.seconds_left() > 0):
            gain = int(engine.simulation[0]["candidates"]["score"][place] - solved["value"])
            self._take_in(place, number, gain, unbelief=0.0 if solved["exact"] else 0.5 / (1 + step))

    def _take_in(self, place: int, number: int, gain: int, unbelief: float) -> None:
        """Blend a solved gain with the rollout's, which gets the share `unbelief`."""
        before, lead = self.rollouts[place][:, number], self.engine.simulation[0]["spread"] + gain
        chance = kernels.chance_of_winning(lead + unbelief * (before[LEAD] - lead), self.unit * _ERROR * sqrt(unbelief))
        self.changes[place, :, number] = chance - before[CHANCE], (1 - unbelief) * (gain - before[GAIN])
