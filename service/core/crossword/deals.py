"""The ways that the unseen tiles may lie: every one if the bag is nearly empty, or else a sample."""

from collections import Counter
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordrack.core.crossword import inference
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.position import Position
from wordrack.core.kernels.crossword import inference as kernels

EVERY_DRAW = 2  # tiles in the bag. Three would have 720 draws
_FEWEST_LEAVES, _MOST_LEAVES = 48, 1024  # to infer from
_INFERRING, _INFERRING_ALL = 0.06, 0.25  # shares of the time
_GOLDEN = (5**0.5 - 1) / 2  # its multiples are spread evenly over 0 to 1, however few are taken


class Deals(NamedTuple):
    """A deal starts with a row of `known` tiles, the opponent's first. The rows are taken in turn."""

    known: NDArray[np.uint8]
    weights: NDArray[Any]  # of the rows; their mean is 1
    is_complete: bool = False  # whether the rows are all the deals that there are

    def weights_of(self, numbers: range) -> NDArray[Any]:
        return self.weights.take(numbers, mode="wrap")


AT_RANDOM = Deals(np.empty((1, 0), np.uint8), np.ones(1))


def deal(engine: Engine, position: Position, seed: int, clock: Clock) -> Deals:
    unseen = np.frombuffer(bytearray(position.unseen_tiles()), np.uint8)
    if position.bag <= EVERY_DRAW:
        return _every_draw(engine, position, unseen, clock.part(_INFERRING_ALL))
    if not (kept := inference.tiles_kept(position)):
        return AT_RANDOM
    kernels.sample_leaves(engine.box, seed, unseen, leaves := np.empty((_MOST_LEAVES, kept), np.uint8))
    leaves.sort()
    leaves = _resample(leaves, inference.priors(engine, leaves))
    if inference.is_informed(position):
        wanted = max(2 * (clock.iterations or _MOST_LEAVES), _FEWEST_LEAVES)
        odds = inference.likelihoods(engine, position, leaves[:wanted], clock.part(_INFERRING))
        leaves = _resample(leaves, odds) if len(odds) >= _FEWEST_LEAVES else leaves
    return Deals(leaves, np.ones(_MOST_LEAVES))


def _resample(leaves: NDArray[np.uint8], odds: NDArray[Any]) -> NDArray[np.uint8]:
    """Each of the first leaves, about as often as its odds say."""
    rows: NDArray[np.intp] = odds.cumsum().searchsorted(np.arange(_MOST_LEAVES) * _GOLDEN % 1 * odds.sum())
    return leaves[rows]


def _every_draw(engine: Engine, position: Position, unseen: NDArray[np.uint8], clock: Clock) -> Deals:
    places, tiles = range(len(unseen)), unseen.tolist()
    draws = np.array([*permutations(places, position.bag)])
    odds = np.ones(len(draws))
    if inference.is_informed(position) and (kept := inference.tiles_kept(position)):
        leaves = np.array([*combinations(places, kept)])
        likelihoods = inference.likelihoods(engine, position, unseen[leaves], clock)
        if len(likelihoods) == len(leaves):  # a draw is as likely as the leaves that lack its tiles
            likelihoods *= inference.priors(engine, unseen[leaves])
            odds = (((1 << draws).sum(1)[:, None] & (1 << leaves).sum(1) == 0) * likelihoods).sum(1)
    rows = Counter[tuple[int, ...]]()
    for index in np.argsort(np.arange(len(draws)) * _GOLDEN % 1).tolist():  # any first few are then a fair sample
        bag = draws[index].tolist()
        rows[*(tiles[place] for place in places if place not in bag), *(tiles[place] for place in bag)] += odds[index]
    weights = np.array([*rows.values()])
    return Deals(np.array([*rows], np.uint8), weights / weights.mean(), True)
