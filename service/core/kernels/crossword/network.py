"""The board value: what the position that a move leaves is worth to the mover, beyond the score and the leave.

It is a small neural network. Each anchor adds up a row of weights for every square in its reach. Half of its units are
then summed over the anchors, and half take the highest, since only the best place gets played. One more layer joins
those with what is known of the leave and the bag. Only the differences between the moves of a position mean anything.
"""

from math import prod

import numpy as np

from wordrack.core.codes import CENT, EXCHANGE, PLAY, RACK_SIZE
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import make_play
from wordrack.core.kernels.crossword.features import BAGS, KINDS, NUMBERS, ONE, REACH, STAKES, count_pool, describe
from wordrack.core.kernels.jit import Row, i64, inline, record, step, u
from wordrack.core.kernels.lanes import LANES, capped_sum, greater, load, reader, spread, store
from wordrack.core.kernels.machine import int16s
from wordrack.core.kernels.records import Search

WIDTH = 2 * LANES  # of both layers
SCALE = 1024  # of the weights
SUM_SHARE = 8  # what the sums over the anchors are divided by
POINTS = 8  # for an output of 1
SHAPES = {  # the weights lie end to end, in this order
    "squares": (2 * REACH + 1, KINDS, WIDTH),
    "stakes": (STAKES, WIDTH),
    "inputs": (WIDTH + NUMBERS, WIDTH),
    "bags": (BAGS, WIDTH),
    "kept": (RACK_SIZE + 1, WIDTH),
    "output": (WIDTH,),
}
_STAKES, _INPUTS, _BAGS, _KEPT, _OUTPUT, WEIGHTS = np.cumsum([*map(prod, SHAPES.values())]).tolist()
LAYERS = record(anchor=(np.int16, WIDTH), inputs=(np.int32, WIDTH + NUMBERS), hidden=(np.int32, WIDTH))
_load_row = reader(WIDTH, 16)


@inline
def _pool_anchors(work: Search, weights: Row) -> None:
    features, anchor, inputs = work.features, work.layers.anchor, work.layers.inputs
    total = most = spread(0)
    for index in range(features.count):
        first, units = features.anchors[index] - REACH, _load_row(weights, _STAKES + features.stakes[index] * WIDTH)
        for offset in range(2 * REACH + 1):
            units = capped_sum(units, _load_row(weights, (offset * KINDS + features.kinds[u(first + offset)]) * WIDTH))
        store(anchor, 0, greater(units, 0))
        total, most = total + load(anchor, 0), greater(most, load(anchor, LANES))
    store(inputs, 0, total)
    store(inputs, LANES, most)
    for unit in range(LANES):
        inputs[unit] //= SCALE // ONE * SUM_SHARE
        inputs[LANES + unit] //= SCALE // ONE
    for index in range(NUMBERS):
        inputs[WIDTH + index] = features.numbers[index]


@step
def board_value(work: Search, code: int, bag: int) -> int:
    """In cents, for a move that is on the board. The pool was counted, and the leaves valued, before it."""
    describe(work, ranking.subset_of(code), bag, ranking.kind_of(code) == EXCHANGE)
    weights, features, layers = int16s(work.weights), work.features, work.layers
    _pool_anchors(work, weights)
    for lane in range(0, WIDTH, LANES):
        hidden = load(weights, _BAGS + features.bag * WIDTH + lane)
        hidden = (hidden + load(weights, _KEPT + features.kept * WIDTH + lane)) * ONE
        for index in range(WIDTH + NUMBERS):
            hidden = hidden + load(weights, _INPUTS + index * WIDTH + lane) * layers.inputs[index]
        store(layers.hidden, lane, greater(hidden, 0))
    value = 0
    for unit in range(WIDTH):
        value += i64(layers.hidden[unit]) * weights[_OUTPUT + unit]
    return value * POINTS * CENT // (ONE * SCALE * SCALE)


@inline
def _try_move(work: Search, code: int, bag: int) -> int:
    if ranking.kind_of(code) == PLAY:
        make_play(work, code)
    value = board_value(work, code, bag)
    work.board = work.spare
    return value


@step
def add_board_values(work: Search, bag: int, count: int) -> int:
    """Add theirs to the first moves of a sorted ranking by equity, less that of the very first. Returns that one's.

    The moves after them get the lowest of these, so that they stay behind.
    """
    count_pool(work)
    work.spare = work.board
    usual, least = _try_move(work, ranking.move_at(work.ranking, 0)[1], bag), 0
    for place in range(1, work.ranking.kept):
        value, code, _ = ranking.move_at(work.ranking, place)
        gain = _try_move(work, code, bag) - usual if place < count else least
        ranking.revalue(work.ranking, place, value + gain)
        least = min(least, gain)
    return usual
