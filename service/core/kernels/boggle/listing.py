"""Put a grid's words in order, and write them as JSON."""

from wordrack.core.codes import INDEX, INDEX_BITS, LETTER
from wordrack.core.kernels.boggle.paths import begin, find_path, put_path, spell
from wordrack.core.kernels.jit import Row, inline, step, u
from wordrack.core.kernels.lanes import LANES, exceeds, load, spread, store
from wordrack.core.kernels.machine import int32s, prefetch, put, wipe
from wordrack.core.kernels.records import Solver
from wordrack.core.kernels.tables import depth_of, word_of
from wordrack.core.kernels.text import WORD_ROOM, put_number, put_word

TOTALS, WORDS, PATHS = range(3)
ENTRY_ROOM = 2 * WORD_ROOM

# Once in order, an entry of `found` holds the rank of its score, the word, and its length.
LENGTH_BITS = 6
FEW = 208  # words, up to which comparing every pair is quicker than a radix sort


@inline
def _sort_by_byte(work: Solver, source: Row, target: Row, shift: int) -> None:
    starts = work.starts
    wipe(starts)
    for index in range(work.count):
        starts[u(source[index] >> shift & 255)] += 1
    total = 0
    for byte in range(256):
        total, starts[byte] = total + starts[byte], total
    for index in range(work.count):
        byte = u(source[index] >> shift & 255)
        target[u(starts[byte])] = source[index]
        starts[byte] += 1


@inline
def _sort_by_counting(work: Solver) -> None:
    """An entry's place is the number of those below it."""
    for index in range(work.count):
        work.spare[index], work.keys[index] = work.found[index], work.found[index] >> LENGTH_BITS
    for first in range(0, work.count, LANES):
        keys, places = load(work.keys, first), spread(0)
        for index in range(work.count):
            places = places - exceeds(keys, work.keys[index])
        store(work.places, first, places)
    for index in range(work.count):
        work.found[u(work.places[index])] = work.spare[index]


@step
def put_in_order(work: Solver) -> None:
    """Order `found` by score, then alphabet, with no branch on a comparison, which would be mispredicted."""
    for index in range(work.count):
        word, length = word_of(work.found[index]), depth_of(work.found[index])
        work.found[index] = (work.rules.ranks[u(length)] << INDEX_BITS | word) << LENGTH_BITS | length
        prefetch(int32s(work.lexicon.text_starts), word)
    if work.count <= FEW:
        _sort_by_counting(work)
    for shift in range(LENGTH_BITS, LENGTH_BITS + 32 * (work.count > FEW), 16):
        _sort_by_byte(work, work.found, work.spare, shift)
        _sort_by_byte(work, work.spare, work.found, shift + 8)
    begin(work)


@inline
def put_bare_word(work: Solver, out: Row, at: int, entry: int) -> int:
    return put_word(work.lexicon, out, at, entry >> LENGTH_BITS & INDEX)


@inline
def put_entry(work: Solver, out: Row, at: int, entry: int, detail: int) -> int:
    """Write a word. If tracing it runs out of budget, the grid's problem says so."""
    at = put_bare_word(work, out, put(out, at, '{"word":"'), entry)
    at = put_number(out, put(out, at, '","score":'), work.rules.scores[u(entry & LETTER)])
    if detail == PATHS:
        spell(work, entry >> LENGTH_BITS & INDEX)
        if find_path(work):
            at = put_path(work, out, put(out, at, ',"path":'))
    return put(out, at, "}")
