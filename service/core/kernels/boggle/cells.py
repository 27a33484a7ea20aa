"""A grid as the solver walks it: cells of one letter each, with a lane for each of a cell's neighbours.

The first letter of a face such as Qu is a cell of its own, whose one neighbour is the die's cell, and on which no word
may end. So the search needs no case for such faces. A set of dice is one 32-bit part, or PARTS for a large grid.
"""

import numpy as np

from wordrack.core.codes import DEPTH_SHIFT, MAX_WORD
from wordrack.core.kernels.boggle.reading import CELLS
from wordrack.core.kernels.eights import EIGHT
from wordrack.core.kernels.jit import inline, record, step, u
from wordrack.core.kernels.machine import wipe
from wordrack.core.kernels.records import Cell, Graph, Grid

PARTS = 4
WIDE_PARTS = PARTS // 2  # of 64 bits, which is how a word is traced
CELL_BITS = 8
CELL_MASK = (1 << CELL_BITS) - 1
NOWHERE = CELLS  # the neighbour of a cell that has fewer than eight; its letter is 0, like a blocked cell's
assert CELLS <= 32 * PARTS, "a die must have a bit in a set"
assert 2 * CELLS <= 1 << CELL_BITS, "a cell's number must fit in a link"

CELL = record(
    # A lane for each neighbour: the link to it, its letter's bit in each half of a trie node, and its bit in a set.
    links=(np.int32, EIGHT),
    low_letters=(np.int32, EIGHT),
    high_letters=(np.int32, EIGHT),
    neighbours=(np.int32, PARTS * EIGHT),
    own=(np.int32, PARTS),  # the set of just this die
    least_word=np.int64,  # what a trie node's second word must reach for a word to end here
    padding=np.int64,
)
GRAPH = record(
    cells=(CELL, 2 * CELLS),  # the dice's, then one for the first letter of each
    around=(np.uint8, (CELLS, EIGHT)),  # each die's neighbours in reading order, on a grid of this shape
    touching=(np.int64, (WIDE_PARTS, CELLS)),  # the same as a set
    links=(np.int32, CELLS + 1),  # to each die: its first letter, above the number of that letter's cell
    rows=np.int64,
    cols=np.int64,
    letters=np.int64,  # a bit for each letter on the grid
)
assert CELL.itemsize == 256, "so that lanes stay within a cache line, and a cell is found by a shift"


@inline
def is_small(graph: Graph) -> bool:
    """Whether its dice, and its letters, each fit in 32 bits."""
    return graph.rows * graph.cols <= 32 and graph.letters >> 32 == 0


@step
def _reshape(graph: Graph, rows: int, cols: int) -> None:
    graph.rows, graph.cols = rows, cols
    wipe(graph.touching)
    for die in range(rows * cols):
        cell, lane = graph.cells[die], 0
        cell.own[die >> 5] = 1 << (die & 31)
        wipe(cell.neighbours)
        for other in range(rows * cols):
            if die != other and abs(die // cols - other // cols) <= 1 and abs(die % cols - other % cols) <= 1:
                graph.around[die, lane] = other
                cell.neighbours[(other >> 5) * EIGHT + lane] = 1 << (other & 31)
                graph.touching[other >> 6, die] |= 1 << (other & 63)
                lane += 1
        for unused in range(lane, EIGHT):
            graph.around[die, unused] = NOWHERE


@inline
def shape(graph: Graph, grid: Grid) -> None:
    """Note which dice touch."""
    if grid.rows != graph.rows or grid.cols != graph.cols:
        _reshape(graph, grid.rows, grid.cols)


@inline
def _link(cell: Cell, lane: int, link: int) -> None:
    letter = 1 << (link >> CELL_BITS)
    cell.links[lane], cell.low_letters[lane], cell.high_letters[lane] = link, letter, letter >> 32


@step
def connect(graph: Graph, grid: Grid, shortest: int) -> None:
    """Lay out the grid's letters, for a search for words of at least that many."""
    shape(graph, grid)
    letters = 0
    for die in range(grid.rows * grid.cols):
        first, second = grid.faces[die, 0], grid.faces[die, 1]
        letters |= 1 << first | 1 << second
        graph.links[die] = first << CELL_BITS | (CELLS + die if second else die)
        if second:
            graph.cells[CELLS + die].least_word = MAX_WORD + 1 << DEPTH_SHIFT
            for lane in range(EIGHT):
                _link(graph.cells[CELLS + die], lane, 0 if lane else second << CELL_BITS | die)
    graph.letters = letters & ~1
    for die in range(grid.rows * grid.cols):
        cell = graph.cells[die]
        cell.least_word = min(max(shortest, 1), MAX_WORD + 1) << DEPTH_SHIFT
        for lane in range(EIGHT):
            _link(cell, lane, graph.links[u(graph.around[die, lane])])
