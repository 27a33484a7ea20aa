"""Trace one word on a grid. The search keeps no paths, so that totals cost nothing for them."""

import numpy as np

from wordrack.core.codes import LETTER, MAX_GRID_SIDE, MAX_LETTERS, MAX_WORD
from wordrack.core.kernels.boggle.cells import WIDE_PARTS, shape
from wordrack.core.kernels.boggle.reading import TOO_COMPLEX
from wordrack.core.kernels.jit import Row, inline, record, step, u, u32
from wordrack.core.kernels.machine import lowest, put, wipe
from wordrack.core.kernels.records import Solver, Trace
from wordrack.core.kernels.tables import spelling
from wordrack.core.kernels.text import put_comma

assert MAX_GRID_SIDE <= 10, "a row or a column is written as one digit"
TILE_LETTERS = 3
TRACE = record(
    letters_on=(np.uint8, (LETTER + 1, TILE_LETTERS + 1)),  # each tile's letters, then zeros
    showing=(np.int64, (WIDE_PARTS, MAX_LETTERS + 1)),  # the dice whose faces start with each letter
    length=np.int64,
    letters=(np.int64, MAX_WORD + 1),
    # The path: its dice, and for each the place of its letter in the word and the others that might take its place.
    size=np.int64,
    dice=(np.int64, MAX_WORD + 1),
    places=(np.int64, MAX_WORD + 1),
    untried=(np.int64, (MAX_WORD + 1, WIDE_PARTS)),
    used=(np.int64, WIDE_PARTS),
)


@step
def begin(work: Solver) -> None:
    """Get ready to trace words on the grid."""
    shape(work.graph, work.grid)
    wipe(work.trace.showing)
    for die in range(work.grid.rows * work.grid.cols):
        work.trace.showing[u(die >> 6), work.grid.faces[die, 0]] |= 1 << (die & 63)
    work.steps = work.rules.budget


@inline
def spell(work: Solver, word: int) -> None:
    """Make a word of the lexicon the one to trace."""
    trace, length = work.trace, 0
    for tile in spelling(work.lexicon, word):
        place = 0
        while trace.letters_on[tile, place]:
            trace.letters[u(length)] = trace.letters_on[tile, place]
            length, place = length + 1, place + 1
    trace.length = length


@inline
def _parts(work: Solver) -> int:
    return 1 if work.grid.rows * work.grid.cols <= 64 else WIDE_PARTS


@inline
def _open(work: Solver, depth: int, place: int, die: int) -> None:
    trace = work.trace
    trace.places[u(depth)] = place
    for part in range(_parts(work)):
        showing = trace.showing[part, u(trace.letters[u(place)])] & ~trace.used[part]
        trace.untried[u(depth), part] = showing & work.graph.touching[part, u(die)] if depth else showing


@inline
def _next_die(work: Solver, depth: int) -> int:
    for part in range(_parts(work)):
        untried = work.trace.untried[u(depth), part]
        if untried:
            work.trace.untried[u(depth), part] = untried & (untried - 1)
            return 64 * part + lowest(untried)
    return -1


@inline
def _flip(trace: Trace, die: int) -> None:
    trace.used[u(die >> 6)] ^= 1 << (die & 63)


@step
def find_path(work: Solver) -> bool:
    """Fill `trace.dice` with the first path, in reading order, that spells `trace.letters`, if there is one."""
    trace, depth = work.trace, 0
    wipe(trace.used)
    _open(work, 0, 0, 0)
    while work.steps > 0:
        work.steps -= 1
        die = trace.dice[u(depth)] = _next_die(work, depth)
        if die < 0:
            if depth == 0:
                return False
            depth -= 1
            _flip(trace, trace.dice[u(depth)])
            continue
        place, second = trace.places[u(depth)] + 1, work.grid.faces[u(die), 1]
        if second:
            if place == trace.length or trace.letters[u(place)] != second:
                continue
            place += 1
        depth += 1
        if place == trace.length:
            trace.size = depth
            return True
        _flip(trace, die)
        _open(work, depth, place, die)
    work.grid.problem = TOO_COMPLEX
    return False


@step
def put_path(work: Solver, out: Row, at: int) -> int:
    """Write the traced path as pairs of row and column, which have one digit each."""
    at, cols = put(out, at, "["), u32(work.grid.cols)
    for depth in range(work.trace.size):
        die = u32(work.trace.dice[depth])
        at = put(out, put_comma(out, at, depth > 0), "[0,0]")
        out[u(at - 4)] += die // cols
        out[u(at - 2)] += die % cols
    return put(out, at, "]")
