"""Find every word on a grid, by walking the grid and the trie together.

Depth-first search spends its time on branches that the processor cannot guess, and waits on one cache miss at a time.
This keeps a queue of paths, and tries all eight ways on from one at once, in lanes. It writes those that spell the
start of a word, and moves the write index by their number, so there is no branch.
"""

import numpy as np

from wordrack.core.codes import CHILDREN_SHIFT, LETTER, MAX_WORD
from wordrack.core.kernels.boggle.cells import CELL_BITS, CELL_MASK, GRAPH, PARTS, connect, is_small
from wordrack.core.kernels.boggle.dice import DICE, TRAY
from wordrack.core.kernels.boggle.listing import FEW
from wordrack.core.kernels.boggle.paths import TRACE
from wordrack.core.kernels.boggle.reading import GRID, READER, TOO_COMPLEX
from wordrack.core.kernels.eights import EIGHT, load_eight, spread_eight, store_chosen, zeros_among
from wordrack.core.kernels.jit import LINK, i64, inline, record, step, u, u32
from wordrack.core.kernels.lanes import LANES, store
from wordrack.core.kernels.machine import int32s, int64s, popcount, prefetch
from wordrack.core.kernels.records import Solver
from wordrack.core.kernels.tables import LEXICON, depth_of, first_child, is_hidden, modulo_32, word_of

SLICE = 1024  # paths that are taken in one go: enough for most 4x4 grids
STACK = (MAX_WORD + 2) * SLICE * EIGHT  # what a slice leaves waiting is a letter longer at least
FOUND = 1 << 17  # distinct words on one grid
_AHEAD = 8  # paths, between asking for a trie node and using it
assert CHILDREN_SHIFT == 32 + CELL_BITS, "a node's upper half and a link add up to a path's end"

RULES = record(
    shortest=np.int64,
    scores=(np.int64, LETTER + 1),  # by length
    ranks=(np.int64, LETTER + 1),  # of those scores, from 0 for the highest
    budget=np.int64,  # steps for one grid
)
SOLVER = record(
    graph=GRAPH,  # first, which aligns its lanes
    lexicon=LEXICON,
    rules=RULES,
    reader=READER,
    grid=GRID,
    trace=TRACE,
    detail=np.int64,
    after_board=np.bool_,  # where cutting a batch has got to
    in_long_run=np.bool_,
    rng=np.int64,
    dice=DICE,
    tray=TRAY,
    trays=(TRAY, 2),
    seen=LINK,  # a bit for each word of the lexicon, clear between grids
    steps=np.int64,  # left of the budget
    count=np.int64,
    score=np.int64,
    # A path is its end, which is a trie node above a cell, and the set of the dice before that cell.
    ends=(np.int32, STACK + 80),
    used=(np.int32, (PARTS, STACK + 80)),
    waiting=(np.int64, (MAX_WORD + 2, 2)),  # where each run of paths that wait starts and stops
    found=(np.int64, FOUND + 3 * SLICE),  # the second word of each word's trie node
    spare=(np.int64, FOUND + 3 * SLICE),  # for sorting
    keys=(np.int32, FEW + LANES),
    places=(np.int32, FEW + LANES),
    starts=(np.int32, 256),
)


@inline
def _start(work: Solver) -> int:
    """List the paths of one letter, and return how many there are."""
    root, top = int64s(work.lexicon.letter_trie)[0], 0
    for die in range(work.graph.rows * work.graph.cols):
        link = work.graph.links[die]
        work.ends[u(top)] = (first_child(root) << CELL_BITS) + link
        for part in range(PARTS):
            work.used[part, die] = 0
        top += root >> (link >> CELL_BITS) & 1
    return top


@inline
def _extend(work: Solver, parts: tuple[int, ...], first: int, stop: int, top: int, found: int) -> tuple[int, int]:
    """Note the words that some paths spell, and queue the paths that go on from them. Returns both new heights."""
    trie, halves = int64s(work.lexicon.letter_trie), int32s(work.lexicon.letter_trie_halves)
    missing = ~modulo_32(work.graph.letters)
    for path in range(first, stop):
        prefetch(trie, 2 * (u32(work.ends[u(path + _AHEAD)]) >> CELL_BITS))
        end = i64(u32(work.ends[u(path)]))
        cell, node = work.graph.cells[u(end & CELL_MASK)], end >> CELL_BITS
        low, high = spread_eight(halves[u(4 * node)]), spread_eight(halves[u(4 * node + 1)])
        needs, about = spread_eight(halves[u(4 * node + 2)]), trie[u(2 * node + 1)]
        barred = load_eight(cell.low_letters, 0) & (-1 - low) | needs & missing
        if len(parts) > 1:
            barred = barred | load_eight(cell.high_letters, 0) & (-1 - high)
        for part in range(len(parts)):
            used = spread_eight(work.used[part, u(path)])
            barred = barred | used & load_eight(cell.neighbours, part * EIGHT)
            store(work.used[part], top, used | cell.own[part])
        ways = zeros_among(barred)
        store_chosen(work.ends, top, (high & ~CELL_MASK) + load_eight(cell.links, 0), ways)
        work.found[u(found)] = about
        top, found = top + popcount(ways), found + (u(about) >= u(cell.least_word))
    return top, found


@step
def _tally(work: Solver, found: int) -> None:
    """Of the words found since the last tally, keep the new ones that are not hidden."""
    seen, count = int64s(work.seen), work.count
    hiding = work.lexicon.hidden.length > 0
    for index in range(count, found):
        about = work.found[u(index)]
        word = word_of(about)
        if hiding and is_hidden(work.lexicon, word):
            continue
        bits, bit = seen[u(word >> 6)], 1 << (word & 63)
        seen[u(word >> 6)], work.found[u(count)] = bits | bit, about
        count += bits & bit == 0
    work.count = count


@step
def _walk(work: Solver, parts: tuple[int, ...]) -> bool:
    """Numba compiles this once for each length of `parts`, so that small grids pay nothing for large ones.

    It goes breadth first for a slice, and then on from the newest paths, which bounds how many wait.
    """
    waiting, runs = work.waiting, 1
    waiting[0, 0], waiting[0, 1] = 0, _start(work)
    while runs and work.steps > 0 and work.count < FOUND:
        start, top, found = waiting[u(runs - 1), 0], waiting[u(runs - 1), 1], work.count
        path = first = waiting[u(runs - 1), 1] = max(start, top - SLICE)
        while path < min(top, first + SLICE):
            stop = min(top, first + SLICE)
            top, found = _extend(work, parts, path, stop, top, found)
            path = stop
        work.steps -= path - first
        runs -= first == start
        waiting[u(runs), 0], waiting[u(runs), 1] = path, top
        runs += path < top
        _tally(work, found)
    return runs == 0


@step
def solve(work: Solver) -> bool:
    """Fill `found`, `count` and `score` for the grid. False, with the grid's problem set, if it is too much work."""
    connect(work.graph, work.grid, work.rules.shortest)
    work.count = 0
    work.steps = work.rules.budget
    finished = _walk(work, (0,)) if is_small(work.graph) else _walk(work, (0, 1, 2, 3))
    seen, score = int64s(work.seen), 0
    for index in range(work.count):
        about = work.found[index]
        seen[u(word_of(about) >> 6)] = 0
        score += work.rules.scores[u(depth_of(about))]
    work.score = score
    if not finished:
        work.grid.problem = TOO_COMPLEX
    return finished
