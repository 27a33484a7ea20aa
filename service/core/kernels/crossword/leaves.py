"""What the tiles kept are worth: looked up while there are tiles to draw, and reckoned from their values after that.

A leave's place in the table is its rank among all sorted choices of tiles, shorter ones first.
"""

from math import comb

import numpy as np

from wordrack.core.codes import CENT, MAX_LETTERS, RACK_SIZE
from wordrack.core.kernels.crossword.rack import COUNT, FIRST, SUBSETS
from wordrack.core.kernels.jit import LINK, Row, i64, inline, kernel, record, step, u
from wordrack.core.kernels.machine import int16s, popcount
from wordrack.core.kernels.records import Leaves, Rack, Search

# STEPS[tile, before]: what a tile adds to the rank of a sorted leave, when that many tiles come before it
STEPS = np.array(
    [[comb(tile + before, before + 1) for before in range(RACK_SIZE + 1)] for tile in range(MAX_LETTERS + 1)]
)

# With the bag empty, a play that does not go out gives the opponent a turn, and risks being caught with the rest.
_NOT_OUT = 10 * CENT
_CAUGHT = 3 * CENT // 2  # for each point left on the rack

LEAVES = record(
    values=LINK,  # in cents
    starts=(np.int64, RACK_SIZE + 1),  # where the leaves of each size start
    ranks=(np.int64, COUNT),  # of each choice from the rack, by its bits
)


@inline
def rank_choices(leaves: Leaves, tiles: Row, size: int) -> None:
    """Fill `ranks` for the first `size` of some sorted tiles."""
    for place in range(size):
        steps = STEPS[u(tiles[place])]
        for earlier in range(1 << place):
            leaves.ranks[u(earlier + (1 << place))] = leaves.ranks[earlier] + steps[u(popcount(earlier))]


@inline
def place_of(leaves: Leaves, kept: int) -> int:
    """Where the table has the choice of fewer than seven tiles whose bits are set."""
    return leaves.starts[u(popcount(kept))] + leaves.ranks[u(kept)]


@inline
def value_of(leaves: Leaves, tiles: Row) -> int:
    """Of fewer than seven sorted tiles."""
    place = leaves.starts[len(tiles)]
    for before in range(len(tiles)):
        place += STEPS[u(tiles[before]), before]
    return i64(int16s(leaves.values)[u(place)])


@inline
def _value_endgame(rack: Rack, others: int) -> None:
    whole = FIRST[u(rack.size)]
    for subset in range(COUNT):
        rack.leave_value[subset] = -_NOT_OUT - _CAUGHT * (rack.face[whole] - rack.face[subset])
    rack.leave_value[whole] = 2 * others * CENT


@step
def value_leaves(work: Search, bag: int, others: int) -> None:
    """Give each subset the value of what it leaves. `others` is the value of the other racks, if the bag is empty."""
    rack, leaves, held = work.rack, work.leaves, (1 << work.rack.size) - 1
    if bag == 0:
        _value_endgame(rack, others)
        return
    rank_choices(leaves, rack.tiles, rack.size)
    values = int16s(leaves.values)
    for subset in range(1, COUNT):  # a pass is left at 0: the table has no leaves of seven
        rack.leave_value[subset] = rack.exchange_value[subset] = values[u(place_of(leaves, held & ~SUBSETS[subset]))]
    # What is kept when a play empties the bag is not refilled again, and matters about half as much.
    for subset in range(FIRST[u(min(bag, RACK_SIZE))], COUNT):
        rack.leave_value[subset] //= 2


@kernel
def mean_inside(tiles: Row, smaller: Row, means: Row) -> None:
    """For each leave of a size, the mean of what `smaller` has for it without each of its tiles in turn.

    `tiles` is scratch: as many zeros as the size.
    """
    size = len(tiles)
    for rank in range(len(means)):
        total, inside = 0.0, 0
        for place in range(1, size):
            inside += STEPS[u(tiles[place]), u(place - 1)]
        for gone in range(size - 1):
            total += smaller[u(inside)]
            inside += STEPS[u(tiles[gone]), gone] - STEPS[u(tiles[gone + 1]), gone]
        means[rank] = (total + smaller[u(inside)]) / size
        place = 0  # the next leave raises the first tile that can rise, and starts those before it again
        while place < size - 1 and tiles[u(place)] == tiles[u(place + 1)]:
            tiles[u(place)] = 0
            place += 1
        tiles[u(place)] += 1
