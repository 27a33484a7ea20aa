"""Keep the search to the plays that a request asks for. Each test comes as early as it can: line, span, word, play."""

import numpy as np

from wordrack.core.codes import CENT, LETTER, RACK_SIZE
from wordrack.core.kernels.crossword.board import DOWN, LINES, STRIDE
from wordrack.core.kernels.crossword.rack import COUNT, FIRST, SUBSETS, WIDEST, reaching
from wordrack.core.kernels.crossword.spans import price
from wordrack.core.kernels.jit import i64, inline, record, step, u
from wordrack.core.kernels.records import Filter, Search
from wordrack.core.kernels.tables import spelling
from wordrack.core.kernels.words.patterns import PATTERN

FILTER = record(
    active=np.int64,
    lines=np.int64,  # a bit for each line that a play may be on
    covered=(np.int64, 2),  # across, then down: a bit for each column that its word must lie on
    avoided=(np.int32, 2 * LINES),  # by line: the columns that must stay as they are
    uses=np.int64,  # a bit for each tile of the rack
    keeps=np.int64,
    least=np.int64,  # points
    most=np.int64,
    pattern=PATTERN,
    advances=(np.int64, COUNT),  # the pattern's, for any of some tiles of the rack
)


@step
def restrict_rack(work: Search) -> None:
    """Drop the subsets that play the wrong tiles."""
    rack, wanted = work.rack, work.filter
    for subset in range(COUNT):
        tiles = SUBSETS[subset]
        rack.scratch[subset] = (tiles & wanted.uses == wanted.uses) & (tiles & wanted.keeps == 0)
    for size in range(1, RACK_SIZE + 1):
        rack.distinct[size] &= reaching(rack.scratch, FIRST[size], 1)
    for place in range(rack.size):
        advances = wanted.pattern.advances[u(rack.tiles[place])] if rack.tiles[place] else -1
        for others in range(1 << place):
            wanted.advances[u(others | 1 << place)] = wanted.advances[others] | advances


@inline
def lowest_value(work: Search) -> int:
    """No play that passes is worth less."""
    least = work.rack.leave_value[0]
    for subset in range(COUNT):
        least = min(least, work.rack.leave_value[subset])
    return work.filter.least * CENT + least


@inline
def _advance(wanted: Filter, state: int, advances: int) -> int:
    return state << 1 & advances | state & wanted.pattern.loops


@inline
def _might_match(work: Search, slot: int, first: int, length: int) -> bool:
    """Whether the pattern fits a span, if each slot may have any tile of the rack that it allows."""
    wanted, state = work.filter, 1
    for square in range(first, first + length):
        tile = work.board.tiles[u(square)] & LETTER
        from_rack = wanted.advances[u(work.spans.tiles[u(slot)])]
        state = _advance(wanted, state, wanted.pattern.advances[u(tile)] if tile else from_rack)
        slot += tile == 0
    return state & wanted.pattern.final != 0


@inline
def _too_rich(work: Search, slot: int, size: int) -> int:
    """The subsets that are sure to score too much on a span."""
    rack, (premium, fixed) = work.rack, price(work, slot, size)
    for bit in range(WIDEST):
        rack.scratch[bit] = premium * rack.face[u(FIRST[u(size)] + bit)] + fixed > work.filter.most
    return reaching(rack.scratch, 0, 1)


@step
def passing_subsets(work: Search, slot: int, size: int) -> int:
    """Those that might make a play that passes, on a span."""
    board, wanted = work.board, work.filter
    first, last = i64(work.spans.square[u(slot)]), i64(work.spans.square[u(slot + size - 1)])
    first -= board.before[u(first)]
    length, line = last + board.after[u(last)] - first + 1, u(first) // u(STRIDE)
    columns = (1 << length) - 1 << i64(u(first) % u(STRIDE))
    strays = wanted.covered[u(first >= DOWN)] & ~columns | wanted.avoided[line] & columns & ~board.taken[line]
    if strays or not wanted.pattern.shortest <= length <= wanted.pattern.longest:
        return 0
    return ~_too_rich(work, slot, size) if _might_match(work, slot, first, length) else 0


@step
def word_passes(work: Search, word: int) -> bool:
    wanted, state = work.filter, 1
    for letter in spelling(work.lexicon, word):
        state = _advance(wanted, state, wanted.pattern.advances[u(letter)])
    return state & wanted.pattern.final != 0


@inline
def score_passes(wanted: Filter, score: int) -> bool:
    return wanted.least <= score <= wanted.most
