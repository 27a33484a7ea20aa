"""The kernels that answer a request about one grid."""

from wordrack.core.codes import INDEX, MAX_WORD
from wordrack.core.kernels.boggle import search
from wordrack.core.kernels.boggle.listing import ENTRY_ROOM, LENGTH_BITS, TOTALS, put_entry, put_in_order
from wordrack.core.kernels.boggle.paths import begin, find_path, spell
from wordrack.core.kernels.boggle.reading import read_grid
from wordrack.core.kernels.jit import Box, Row, inline, kernel, u
from wordrack.core.kernels.machine import put
from wordrack.core.kernels.records import Solver

END_OF_PATH = 255


@kernel
def read(box: Box, text: bytes, plain_q: bool) -> bool:
    work = box[0]
    work.reader.plain_q = plain_q
    return read_grid(work.reader, work.grid, text, 0, len(text))


@kernel
def solve(box: Box, detail: int) -> tuple[int, int]:
    """The count and score of the grid that was read; a count of -1 if it has a problem."""
    work = box[0]
    work.detail = detail
    if not search.solve(work):
        return -1, 0
    if detail != TOTALS:
        put_in_order(work)
    return work.count, work.score


@kernel
def write(box: Box, first: int, stop: int, out: Row) -> tuple[int, int]:
    """Write `found[first:stop]` as JSON objects, each after a comma, while they fit: (next word, bytes written)."""
    work, at = box[0], 0
    while first < stop and at + ENTRY_ROOM < len(out):
        at = put_entry(work, out, put(out, at, ","), work.found[first], work.detail)
        first += 1
    return first, at


@kernel
def begin_tracing(box: Box) -> None:
    begin(box[0])


@inline
def _copy_path(work: Solver, out: Row, at: int) -> int:
    """The traced path's dice, and then END_OF_PATH."""
    for depth in range(work.trace.size):
        out[u(at + depth)] = work.trace.dice[depth]
    out[u(at + work.trace.size)] = END_OF_PATH
    return at + work.trace.size + 1


@kernel
def trace(box: Box, letters: bytes, out: Row) -> int:
    """Write the path that spells 1 to MAX_WORD letters, a byte a cell, and return its size; 0 if there is none."""
    work = box[0]
    work.trace.length = len(letters)
    for place, letter in enumerate(letters):
        work.trace.letters[place] = letter
    return _copy_path(work, out, 0) if find_path(work) else 0


@kernel
def trace_found(box: Box, first: int, stop: int, out: Row) -> tuple[int, int]:
    """The same for each word of `found[first:stop]`, while they fit: (next word, bytes written)."""
    work, at = box[0], 0
    while first < stop and at + MAX_WORD + 1 < len(out):
        spell(work, work.found[first] >> LENGTH_BITS & INDEX)
        at = _copy_path(work, out, at) if find_path(work) else at
        first += 1
    return first, at
