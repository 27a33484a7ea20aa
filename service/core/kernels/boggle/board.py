"""The kernels that answer a request about one grid."""

from service.core.kernels.boggle import search
from service.core.kernels.boggle.cells import connect
from service.core.kernels.boggle.listing import ENTRY_ROOM, TOTALS, put_entry, put_in_order
from service.core.kernels.boggle.paths import find_path, put_path
from service.core.kernels.boggle.reading import read_grid
from service.core.kernels.jit import Box, Row, kernel
from service.core.kernels.machine import put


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
    work = box[0]
    connect(work.graph, work.grid)
    work.steps = work.rules.budget


@kernel
def trace(box: Box, letters: bytes, out: Row) -> int:
    """Write the path that spells 1 to MAX_WORD letters, and return its size in bytes; 0 if there is none."""
    work = box[0]
    work.trace.length = len(letters)
    for place, letter in enumerate(letters):
        work.trace.letters[place] = letter
    return put_path(work, out, 0) if find_path(work) else 0
