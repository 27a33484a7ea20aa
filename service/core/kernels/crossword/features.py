"""What the board value is told about the position that a move leaves: the kinds of square around each anchor.

Nothing here names a letter or a square, so one set of weights serves every language and layout.
"""

import numpy as np

from wordrack.core.codes import BLANK, BLANKED, CENT, EMPTY, LETTER, MAX_SIDE, RACK_SIZE
from wordrack.core.kernels.crossword.board import LINES, STRIDE, anchors_of, columns
from wordrack.core.kernels.crossword.leaves import STEPS
from wordrack.core.kernels.crossword.rack import SUBSETS, tiles_in
from wordrack.core.kernels.jit import Row, i64, inline, record, step, u
from wordrack.core.kernels.machine import int16s, lowest, popcount, wipe
from wordrack.core.kernels.records import Features, Pool, Search


def _grades(*edges: int) -> Row:
    """A table of how many of the edges each number reaches."""
    return np.searchsorted(edges, np.arange(edges[-1] + 1), side="right")


REACH = RACK_SIZE  # squares on each side of an anchor that it sees
ONE = 256  # numbers are in fixed point, so that every machine agrees
_VALUE = _grades(1, 2, 4, 6)
_SHARE = _grades(3, 7)  # of a letter in the tile set, per cent
_CROSS_SCORE = _grades(1, 6, 11)  # counted from -1, which is no cross-word
_OPENNESS = _grades(1, 6, 13, 28, 60)  # the unseen tiles that fit, per cent
_BAG = _grades(*range(1, 16), 18, 22, 28, 36, 48, 64, 76)
_HEAVY, _HEAVIEST = 3, 8  # points
_PLANES = 5  # bits in a count of unseen tiles

# The kinds of square: the rim, then tiles by value and share, then empty squares by premium, cross-word and openness.
_PREMIUMS, _CROSSINGS, _OPENINGS, _SHARES = 5, _CROSS_SCORE[-1] + 1, _OPENNESS[-1] + 2, _SHARE[-1] + 1
_FIRST_EMPTY = 1 + (_VALUE[-1] + 1) * _SHARES
KINDS = _FIRST_EMPTY + _PREMIUMS * (_CROSSINGS * _OPENINGS + 1)
STAKES = _PREMIUMS * 2 * 3 * 4  # of an anchor: its premium, any cross-word, the best tile unseen and kept that fits
BAGS = _BAG[-1] + 1
NUMBERS = 10
assert KINDS <= 256, "a kind must fit in a byte"

POOL = record(
    counts=(np.int64, LETTER + 1),  # of the tiles that the mover cannot see
    total=np.int64,
    planes=(np.int64, _PLANES),  # for each bit of the counts, the letters that have it
    heavy=np.int64,  # letters
    heaviest=np.int64,
    face=np.int64,  # the mean value of a tile, in cents
    worth=np.int64,  # the mean leave value of one
    kinds=(np.uint8, 2 * BLANKED),  # of each tile on the board
)
FEATURES = record(
    count=np.int64,  # of anchors
    anchors=(np.int16, 2 * MAX_SIDE * MAX_SIDE),  # where each is in `kinds`
    stakes=(np.uint8, 2 * MAX_SIDE * MAX_SIDE),
    kinds=(np.uint8, 2 * MAX_SIDE * (MAX_SIDE + REACH) + REACH),  # the lines with anchors, with a rim between them
    bag=np.int64,  # a grade, after the draw
    kept=np.int64,  # tiles
    numbers=(np.int32, NUMBERS),
    leave=(np.int64, RACK_SIZE),
    kept_letters=(np.int64, 3),  # those that the leave can play: any, heavy, heaviest
)


@inline
def _grade(grades: Row, number: int) -> int:
    return grades[u(min(number, len(grades) - 1))]


@step
def count_pool(work: Search) -> None:
    """Note what is neither on the board nor on the rack."""
    pool, rules, board = work.pool, work.rules, work.board
    in_set = 1
    for tile in range(work.lexicon.letters + 1):
        pool.counts[tile] = rules.counts[tile]
        in_set += rules.counts[tile]
    for line in range(LINES):
        taken = i64(board.taken[line])
        while taken:
            tile = board.tiles[u(line * STRIDE + lowest(taken))]
            pool.counts[u(BLANK if tile >= BLANKED else tile)] -= 1
            taken &= taken - 1
    for place in range(work.rack.size):
        pool.counts[u(work.rack.tiles[place])] -= 1
    _sum_up_pool(work, pool, in_set)


@inline
def _sum_up_pool(work: Search, pool: Pool, in_set: int) -> None:
    rules, singles = work.rules, int16s(work.leaves.values)[work.leaves.starts[1] :]
    wipe(pool.planes)
    total = face = worth = heavy = heaviest = 0
    for tile in range(work.lexicon.letters + 1):
        count = pool.counts[tile] = max(pool.counts[tile], 0)  # a board may hold more than the set has
        total, face, worth = total + count, face + count * rules.values[tile], worth + count * singles[tile]
        for plane in range(_PLANES):
            pool.planes[plane] |= (min(count, (1 << _PLANES) - 1) >> plane & 1) << tile
        heavy |= ((count > 0) & (rules.values[tile] >= _HEAVY)) << tile
        heaviest |= ((count > 0) & (rules.values[tile] >= _HEAVIEST)) << tile
        share = _grade(_SHARE, 100 * rules.counts[tile] // in_set)
        pool.kinds[tile] = 1 + _grade(_VALUE, rules.values[tile]) * _SHARES + share
        pool.kinds[BLANKED + tile] = 1 + share
    pool.total, pool.heavy, pool.heaviest = max(total, 1), heavy, heaviest
    pool.face, pool.worth = face * CENT // pool.total, worth // pool.total


@inline
def _drift(work: Search, features: Features, value: int) -> int:
    """How much one tile from the pool adds to the leave's value, on average. From a usual pool it adds nothing."""
    leave, size, values = features.leave, features.kept, int16s(work.leaves.values)
    if size >= RACK_SIZE - 1:
        return 0
    rank, before, total = work.leaves.starts[u(size + 1)], 0, 0
    for place in range(size):
        rank += STEPS[u(leave[place]), u(place + 1)]
    for tile in range(work.lexicon.letters + 1):
        while before < size and leave[u(before)] < tile:
            rank += STEPS[u(leave[u(before)]), u(before)] - STEPS[u(leave[u(before)]), u(before + 1)]
            before += 1
        total += work.pool.counts[tile] * (values[u(rank + STEPS[tile, u(before)])] - value)
    return total // work.pool.total


@inline
def _describe_leave(work: Search, features: Features, subset: int, drawn: int) -> None:
    rack, pool, numbers = work.rack, work.pool, features.numbers
    wipe(features.kept_letters)
    features.kept = face = blanks = 0
    for place in range(rack.size):
        if not SUBSETS[u(subset)] >> place & 1:
            tile, value = rack.tiles[place], work.rules.values[u(rack.tiles[place])]
            features.leave[u(features.kept)] = tile
            features.kept, face, blanks = features.kept + 1, face + value, blanks + (tile == BLANK)
            features.kept_letters[0] |= 1 << tile
            features.kept_letters[1] |= (value >= _HEAVY) << tile
            features.kept_letters[2] |= (value >= _HEAVIEST) << tile
    worth = i64(rack.exchange_value[u(subset)])
    drift = _drift(work, features, worth)
    cents = (worth // 16, face * CENT // 8, blanks * CENT, drift // 2, drift * drawn // 8, pool.worth)
    more = (pool.worth * drawn // 4, pool.face - 2 * CENT, 16 * CENT * pool.counts[BLANK] // pool.total, drawn * 25)
    for index, number in enumerate(cents + more):
        numbers[index] = min(max(number * ONE // CENT, -8 * ONE), 8 * ONE)


@inline
def _premium(work: Search, square: int) -> int:
    letter, word = work.rules.letter_premium[u(square)], work.rules.word_premium[u(square)]
    return (letter > 1) + (letter > 2) + (word > 1) * 3 + (word > 2)


@inline
def _describe_anchor(work: Search, features: Features, square: int, at: int, per_tile: int) -> None:
    board, pool, premium, kept = work.board, work.pool, _premium(work, square), features.kept_letters
    letters = board.cross_set[u(square)] & board.follows[u(square)] & board.precedes[u(square)] & ~1
    fitting = 0
    for plane in range(_PLANES):
        fitting += popcount(letters & pool.planes[plane]) << plane
    opening = (letters != 0) + _grade(_OPENNESS, (fitting * per_tile + 0xFFFF) >> 16)
    crossing = _grade(_CROSS_SCORE, board.cross_score[u(square)] + 1)
    features.kinds[u(at)] = _FIRST_EMPTY + _PREMIUMS * (1 + crossing * _OPENINGS + opening) + premium
    theirs = (letters & pool.heavy != 0) + (letters & pool.heaviest != 0)
    mine = (letters & kept[0] != 0) + (letters & kept[1] != 0) + (letters & kept[2] != 0)
    features.anchors[u(features.count)] = at
    features.stakes[u(features.count)] = ((premium * 2 + (crossing > 0)) * 3 + theirs) * 4 + mine
    features.count += 1


@inline
def _describe_line(work: Search, features: Features, line: int, anchors: int, at: int) -> None:
    size, per_tile = work.rules.size, (100 << 16) // work.pool.total
    for col in range(size):
        square = line * STRIDE + 1 + col
        tile, empty = work.board.tiles[u(square)], _FIRST_EMPTY + _premium(work, square)
        features.kinds[u(at + col)] = empty if tile == EMPTY else work.pool.kinds[u(tile)]
    for col in range(REACH):
        features.kinds[u(at + size + col)] = 0
    while anchors:
        _describe_anchor(work, features, line * STRIDE + lowest(anchors), at + lowest(anchors) - 1, per_tile)
        anchors &= anchors - 1


@step
def describe(work: Search, subset: int, bag: int, exchanging: bool) -> None:
    """For a move that is on the board. The pool was counted, and the leaves valued, before it."""
    features, at = work.features, REACH
    drawn = min(tiles_in(subset), bag)
    features.bag, features.count = _grade(_BAG, bag if exchanging else bag - drawn), 0
    _describe_leave(work, features, subset, drawn)
    lines = columns(work.rules) | columns(work.rules) << LINES
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        anchors = anchors_of(work, line)
        if anchors:
            _describe_line(work, features, line, anchors, at)
            at += work.rules.size + REACH
