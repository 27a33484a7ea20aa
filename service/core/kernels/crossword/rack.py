"""The rack, and what each of its 128 subsets holds.

A subset has a bit for each tile that is played. Subsets are listed by size, and a set of subsets of one size is a
mask with a bit for each, counted from FIRST[size].
"""

from itertools import pairwise
from math import comb

import numpy as np

from wordrack.core.codes import BLANK, CENT, LETTER, MAX_BLANKS, MAX_LETTERS, RACK_SIZE
from wordrack.core.kernels.jit import Row, i32, inline, record, step, u, u32
from wordrack.core.kernels.lanes import (
    LANES,
    LISTED_BITS,
    MOST_SHORT,
    Lanes,
    at_least,
    greater,
    highest,
    shorts,
    spread_short,
    store,
    where,
)
from wordrack.core.kernels.machine import int64s, popcount, wipe
from wordrack.core.kernels.records import Rack, Search
from wordrack.core.kernels.tables import completions, fetch_slot

COUNT = 1 << RACK_SIZE
WIDEST = 3 * LANES  # room for the 35 subsets of one size
HOPELESS = -MOST_SHORT - 1
_LETTER_ROWS = 3  # of `completions`, at 16 letters each
ANY_TILES = 16 * _LETTER_ROWS - 1  # in place of a letter: several board tiles, with which any subset may make a word
assert comb(RACK_SIZE, RACK_SIZE // 2) <= LISTED_BITS <= WIDEST < 64, "the subsets of one size must fit in a mask"
assert MAX_LETTERS < ANY_TILES, "each letter needs a bit of its own"

SUBSETS = np.array(sorted(range(COUNT), key=int.bit_count), np.int32)
FIRST = np.searchsorted(np.bitwise_count(SUBSETS), np.arange(RACK_SIZE + 2))
_SHORT_SUBSETS = SUBSETS.astype(np.int16)
_LANE_BITS = 1 << np.arange(LANES, dtype=np.int16)
_LIFT = 1 << 20  # points; no leave costs more
# Each subset is its first tile and a smaller subset.
_FIRST_TILE = np.bitwise_count(~SUBSETS & SUBSETS - 1 & COUNT - 1)
_SMALLER = SUBSETS.argsort()[SUBSETS & SUBSETS - 1]
# HOLDING[size, tiles]: the subsets of that size with at least one of those tiles
HOLDING = np.array(
    [
        [
            sum(1 << bit for bit, subset in enumerate(SUBSETS[first:end].tolist()) if subset & tiles)
            for tiles in range(COUNT)
        ]
        for first, end in pairwise(FIRST)
    ],
    np.int64,
)

_BY_SUBSET = (np.int16, COUNT + WIDEST)
_CENTS = (np.int32, COUNT)
_BY_SIZE = (np.int64, RACK_SIZE + 1)
RACK = record(
    size=np.int64,
    tiles=(np.int64, RACK_SIZE + 1),  # in order of code, so that like tiles are neighbours
    shows=(np.int32, RACK_SIZE),  # the letters that each tile can play, modulo 32
    values=(np.int16, RACK_SIZE),
    repeats=np.int64,  # a bit for each tile that is like the one before
    keys=(np.int64, RACK_SIZE),
    key=(np.int64, COUNT),  # of the real tiles
    slot=(np.int32, COUNT),  # of that key, among those a letter short of a word
    blanks=_BY_SUBSET,
    face=_BY_SUBSET,  # the tiles' values added up
    top=_BY_SUBSET,  # the highest of them
    leave_value=_CENTS,  # what the strategy adds, in cents, to a move that uses the subset
    ceiling=_BY_SUBSET,  # the same in whole points, rounded up
    exchange_value=_CENTS,  # for equity with tiles in the bag: what exchanging the subset is worth, in cents
    scratch=_BY_SUBSET,
    distinct=_BY_SIZE,  # one subset for each choice of letters
    blank_count=np.int64,
    with_blanks=(np.int64, (MAX_BLANKS + 1, RACK_SIZE + 1)),  # those with just so many, by size
    completions=(np.int16, (_LETTER_ROWS, COUNT + WIDEST)),  # the board tiles that may make a word of it; 0 is none
    # By size less one, for words through no tile, one and more: the most face, and what a leave can add to that.
    best_face=(np.int16, (RACK_SIZE, 3)),
    best_leave=(np.int16, (RACK_SIZE, 3)),
)


@inline
def reaching(row: Row, first: int, threshold: int) -> int:
    """A bit for each of the WIDEST values from `row[first]` on that reaches the threshold."""
    bits = 0
    for lane in range(0, WIDEST, LANES):
        bits |= at_least(shorts(row, first + lane), threshold) << lane
    return bits


@inline
def tiles_in(subset: int) -> int:
    return popcount(SUBSETS[u(subset)])


@inline
def add_tile(rack: Rack, tile: int) -> None:
    place = rack.size
    while place and rack.tiles[u(place - 1)] > tile:
        rack.tiles[u(place)] = rack.tiles[u(place - 1)]
        place -= 1
    rack.tiles[u(place)] = tile
    rack.size += 1


@step
def hold(rack: Rack, tiles: bytes) -> None:
    rack.size = 0
    for tile in tiles:
        add_tile(rack, tile)


@inline
def _add_up(rack: Rack, index: int, blanks: int) -> None:
    """For sixteen subsets. `scratch` says which are distinct: of like tiles, those take the first ones."""
    subsets = shorts(_SHORT_SUBSETS, index)
    count = face = top = spread_short(0)
    for place in range(RACK_SIZE):
        value = where(subsets & 1 << place, rack.values[place], 0)
        count, face, top = count + where(subsets & (blanks & 1 << place), 1, 0), face + value, greater(top, value)
    store(rack.blanks, index, count)
    store(rack.face, index, face)
    store(rack.top, index, top)
    strays = subsets & (-1 << rack.size | rack.repeats & -1 - subsets * 2)
    store(rack.scratch, index, where(strays, 0, 1))


@step
def list_subsets(work: Search) -> None:
    """Work out what each subset of the rack's tiles holds. Every leave value starts at 0."""
    rack = work.rack
    rack.repeats = rack.key[0] = 0
    wipe(rack.shows)
    wipe(rack.leave_value)
    blanks = 0
    for place in range(RACK_SIZE):
        tile, held = rack.tiles[place] & LETTER, place < rack.size
        rack.shows[place] = held * (-1 if tile == BLANK else 1 << (tile & 31))
        rack.values[place] = held * work.rules.values[u(tile)]
        rack.repeats |= (held and place > 0 and tile == rack.tiles[place - 1]) << place
        blanks |= (held and tile == BLANK) << place
        rack.keys[place] = held * work.lexicon.keys[u(tile)]
    for index in range(1, COUNT):
        rack.key[index] = rack.key[u(_SMALLER[index])] + rack.keys[u(_FIRST_TILE[index])]
    for index in range(FIRST[u(rack.size)] + 1):
        rack.slot[index] = fetch_slot(int64s(work.lexicon.near_bloom), rack.key[index])
    for index in range(0, COUNT, LANES):
        _add_up(rack, index, blanks)
    rack.blank_count = popcount(blanks)
    for size in range(RACK_SIZE + 1):
        rack.distinct[size] = reaching(rack.scratch, FIRST[size], 1) & ((1 << FIRST[size + 1] - FIRST[size]) - 1)
        enough = -1
        for count in range(rack.blank_count + 1):
            more = reaching(rack.blanks, FIRST[size], count + 1) if count < rack.blank_count else 0
            rack.with_blanks[count, size], enough = enough & ~more, more


@inline
def distinct_form(rack: Rack, tiles: int) -> int:
    """The bits of the distinct subset with the same letters as some tiles."""
    while tiles & rack.repeats & ~(tiles << 1):
        late = tiles & rack.repeats & ~(tiles << 1)
        tiles ^= late | late >> 1
    return tiles


@inline
def completed_by(letter: int) -> tuple[int, int]:
    """A letter's row of `completions`, and its bit there."""
    return letter >> 4, 1 << (letter & 15)


@inline
def _find_completions(work: Search) -> None:
    """With blanks, all that is known is whether one blank makes a word with no help from the board."""
    rack = work.rack
    for subset in range(FIRST[u(rack.size)] + 1):
        letters, blanks = completions(work.lexicon, rack.key[subset], rack.slot[subset]), rack.blanks[subset]
        with_blanks = -2 | (letters > 1) | (blanks > 1)
        letters = (with_blanks if blanks else letters) | 1 << ANY_TILES
        for row in range(_LETTER_ROWS):
            rack.completions[row, subset] = letters >> 16 * row


@inline
def _best_among(chosen: Lanes, faces: Lanes, totals: Lanes, best: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    return greater(best[0], where(chosen, faces, 0)), greater(best[1], where(chosen, totals, HOPELESS))


@inline
def _note_best(rack: Rack, size: int, through: int, best: tuple[Lanes, Lanes]) -> None:
    face = rack.best_face[u(size - 1), u(through)] = highest(best[0])
    rack.best_leave[u(size - 1), u(through)] = highest(best[1]) - face


@inline
def _weigh_size(rack: Rack, size: int) -> None:
    alone = with_one = with_more = spread_short(0), spread_short(HOPELESS)
    for lane in range(0, WIDEST, LANES):
        at = FIRST[u(size)] + lane
        distinct, faces = shorts(_LANE_BITS, 0) & rack.distinct[u(size)] >> lane, shorts(rack.face, at)
        totals, low = faces + shorts(rack.ceiling, at), shorts(rack.completions[0], at)
        letters = low & -2 | shorts(rack.completions[1], at) | shorts(rack.completions[2], at) & MOST_SHORT
        alone = _best_among(where(distinct, low & 1, 0), faces, totals, alone)
        with_one = _best_among(where(distinct, letters, 0), faces, totals, with_one)
        with_more = _best_among(distinct, faces, totals, with_more)
    _note_best(rack, size, 0, alone)
    _note_best(rack, size, 1, with_one)
    _note_best(rack, size, 2, with_more)


@step
def weigh_subsets(work: Search) -> None:
    """Find the best that each number of tiles can bring to a play, once the strategy has set their leave values."""
    rack = work.rack
    _find_completions(work)
    for index in range(COUNT):  # in 32 bits and from above 0, the division is a vector's
        rack.ceiling[index] = i32(u32(rack.leave_value[index] + i32(_LIFT * CENT + CENT - 1)) // u32(CENT)) - _LIFT
    for size in range(1, rack.size + 1):
        _weigh_size(rack, size)
