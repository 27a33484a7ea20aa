"""Where plays can go, and the most that each place could be worth.

The empty squares of every line in reach are listed end to end as slots, with a dead slot after each line. A span
is some slots in a row: the squares that a play's new tiles cover. Its word also takes in every tile that they touch.
The loops over all slots take sixteen at a time, in 16 bits. A bound that outgrows those stays above TOP.
"""

import numpy as np

from wordrack.core.codes import CENT, KEY_LENGTH, KEY_LETTER_SHIFT, LETTER, MAX_SIDE, RACK_SIZE
from wordrack.core.kernels.crossword.board import DOWN, LINES, STRIDE, TWIN, anchors_of, columns
from wordrack.core.kernels.crossword.rack import ANY_TILES, FIRST, HOLDING, HOPELESS, completed_by
from wordrack.core.kernels.jit import Row, i64, inline, record, step, u
from wordrack.core.kernels.lanes import (
    LANES,
    Lanes,
    at_least,
    capped_product,
    capped_sum,
    exceeds,
    greater,
    highest,
    lesser,
    load,
    longs,
    shorts,
    spread,
    spread_long,
    spread_short,
    store,
    where,
)
from wordrack.core.kernels.machine import lowest
from wordrack.core.kernels.records import Search, Spans
from wordrack.core.kernels.tables import modulo_32

BLOCK = 64  # slots whose bits share a mask
# The odd lanes keep rows from lying 4 KB apart, where they would all compete for one set of the cache.
SLOTS = (2 * MAX_SIDE * STRIDE // BLOCK + 2) * BLOCK + 2 * LANES
BOTTOM, TOP = -30_000, 30_000  # points: below every play, and above every bound that is worked out in full
_MODEST_PREMIUM = 9  # up to this, what a word's squares add to one tile fits in 16 bits

# A slot's mark is the number of tiles in the run after it, and these. A span's is the sum of its slots'.
_ANCHOR = KEY_LENGTH + 1  # it touches a tile, or is the start square
_DEAD = _ANCHOR * (RACK_SIZE + 1)  # no tile of the rack can go there

_COUNTING = np.arange(LANES, dtype=np.int16)
_LANE_BITS = 1 << _COUNTING
_BY_SLOT = (np.int16, SLOTS)
_BY_SPAN = (np.int16, (RACK_SIZE, SLOTS))
SPANS = record(
    allowed=(np.int32, SLOTS),  # letters, modulo 32
    opening=(np.int32, SLOTS),  # those that a span can start with here
    keys=(np.int64, SLOTS),  # of the runs after all earlier slots, added up
    square=_BY_SLOT,
    letter_premium=_BY_SLOT,
    word_premium=_BY_SLOT,
    before=_BY_SLOT,
    before_score=_BY_SLOT,
    after_score=_BY_SLOT,
    cross_score=_BY_SLOT,
    cross_weight=_BY_SLOT,  # how often a tile's value counts in its cross-word
    cross_fixed=_BY_SLOT,  # what the cross-word's other tiles score
    marks=_BY_SLOT,
    tiles=_BY_SLOT,  # a bit for each tile of the rack that is allowed
    opening_tiles=_BY_SLOT,
    main_most=_BY_SLOT,  # the most that its letter premium adds to the main word
    cross_most=_BY_SLOT,
    # By tiles played less one, and by first slot
    bounds=_BY_SPAN,  # in whole points
    premium=_BY_SPAN,  # of the word
    fixed=_BY_SPAN,  # what it scores before the values of the new tiles
    extra_weight=_BY_SPAN,  # how often those count in all, beyond the word's premium
    extra_most=_BY_SPAN,  # the most that this can add
    highest_lanes=(np.int16, (RACK_SIZE, LANES)),
    highest=(np.int64, RACK_SIZE),  # bound, by tiles played less one
    count=np.int64,
)


@inline
def may_rank(work: Search, slot: int, size: int) -> bool:
    """Whether a span's bound reaches the ranking's floor."""
    bound = work.spans.bounds[u(size - 1), u(slot)]
    return (bound >= TOP) | (bound * CENT >= work.ranking.floor)


@inline
def _anchors(work: Search, line: int) -> int:
    board, rules = work.board, work.rules
    if board.count:
        return anchors_of(work, line)
    # On a symmetric layout each first play down has a twin across, and only that one counts.
    start = rules.start if line < LINES or rules.symmetric else i64(TWIN[rules.start])
    return 1 << start % STRIDE if start // STRIDE == line else 0


@inline
def _list_gap(work: Search, square: int, length: int, slot: int, anchors: int, key: int) -> None:
    """List some empty squares in a row. It copies sixteen, and the next gap writes over those too many."""
    board, rules, spans = work.board, work.rules, work.spans
    store(spans.square, slot, shorts(_COUNTING, 0) + square)
    store(spans.letter_premium, slot, shorts(rules.letter_premium, square))
    store(spans.word_premium, slot, shorts(rules.word_premium, square))
    store(spans.before, slot, shorts(board.before, square))
    store(spans.before_score, slot, shorts(board.run_score, square - 1))
    store(spans.after_score, slot, shorts(board.run_score, square + 1))
    store(spans.cross_score, slot, shorts(board.cross_score, square))
    store(spans.marks, slot, shorts(board.after, square) + where(shorts(_LANE_BITS, 0) & anchors, _ANCHOR, 0))
    store(spans.keys, slot, spread_long(key))
    store(spans.allowed, slot, modulo_32(longs(board.cross_set, square)))
    store(spans.opening, slot, spread(-1))
    last = u(square + length - 1)
    spans.allowed[u(slot + length - 1)] = modulo_32(board.cross_set[last] & board.precedes[last])
    spans.opening[u(slot)] = modulo_32(board.follows[u(square)])


@inline
def _list_line(work: Search, line: int, slot: int, anchors: int) -> int:
    empty, key = columns(work.rules) & ~work.board.taken[u(line)], 0
    while empty:
        col = lowest(empty)
        square, length = line * STRIDE + col, min(lowest(~(empty >> col)), LANES)
        _list_gap(work, square, length, slot, anchors >> col, key)
        empty &= -1 << col + length
        slot, key = slot + length, key + work.board.run_key[u(square + length)]
    work.spans.allowed[u(slot)], work.spans.keys[u(slot)] = 0, key
    return slot + 1


@step
def list_slots(work: Search) -> None:
    spans, slot = work.spans, 0
    lines = (columns(work.rules) | columns(work.rules) << LINES) & (work.filter.lines if work.filter.active else -1)
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        anchors = _anchors(work, line)
        if anchors:
            slot = _list_line(work, line, slot, anchors)
    spans.count = (slot + LANES - 1) // LANES * LANES
    for spare in range(0, 2 * LANES, LANES):
        store(spans.allowed, slot + spare, spread(0))


@step
def match_rack(work: Search) -> None:
    """Note which tiles of the rack each slot takes, and the most that they can score there."""
    spans, rack = work.spans, work.rack
    for slot in range(0, spans.count + LANES, LANES):
        allowed = load(spans.allowed, slot)
        first_allowed = allowed & load(spans.opening, slot)
        tiles = opening = spread(0)
        for place in range(RACK_SIZE):
            tiles = tiles | where(allowed & rack.shows[place], 1 << place, 0)
            opening = opening | where(first_allowed & rack.shows[place], 1 << place, 0)
        store(spans.tiles, slot, tiles)
        store(spans.opening_tiles, slot, opening)
        _weigh_slots(work, slot, shorts(spans.tiles, slot))


@inline
def _weigh_slots(work: Search, slot: int, tiles: Lanes) -> None:
    spans, top = work.spans, spread_short(0)
    for place in range(RACK_SIZE):
        top = greater(top, where(tiles & 1 << place, work.rack.values[place], 0))
    letter_premium, cross_score = shorts(spans.letter_premium, slot), shorts(spans.cross_score, slot)
    crossing = where(cross_score + 1, shorts(spans.word_premium, slot), 0)
    store(spans.marks, slot, shorts(spans.marks, slot) & ~_DEAD | where(tiles, 0, _DEAD))
    store(spans.cross_weight, slot, crossing * letter_premium)
    store(spans.cross_fixed, slot, crossing * cross_score)
    store(spans.cross_most, slot, crossing * letter_premium * top)
    store(spans.main_most, slot, (letter_premium - 1) * top)


@inline
def _by_tiles_through(marks: Lanes, choices: Row) -> Lanes:
    """One of three numbers: for the spans through no tile, through one, and through more."""
    return where(marks & KEY_LENGTH - 1, choices[2], where(marks & 1, choices[1], choices[0]))


@inline
def _bound_sixteen(work: Search, slot: int) -> None:
    """Bound the spans of every size that start at sixteen slots. Below TOP, no part of a bound wraps round."""
    spans, rack, premium = work.spans, work.rack, spread_short(1)
    main = shorts(spans.before_score, slot)
    marks = shorts(spans.before, slot) + where(shorts(spans.opening_tiles, slot), 0, _DEAD)
    cross = letter_extra = cross_extra = main_most = cross_most = spread_short(0)
    for last in range(rack.size):
        at = slot + last
        premium, main = premium * shorts(spans.word_premium, at), main + shorts(spans.after_score, at)
        cross = capped_sum(cross, shorts(spans.cross_fixed, at))
        if last == RACK_SIZE - 1:
            cross = capped_sum(cross, work.rules.bingo_bonus)
        cross_extra, marks = cross_extra + shorts(spans.cross_weight, at), marks + shorts(spans.marks, at)
        letter_extra = letter_extra + shorts(spans.letter_premium, at) - 1
        main_most, cross_most = main_most + shorts(spans.main_most, at), cross_most + shorts(spans.cross_most, at)
        store(spans.premium[last], slot, premium)
        store(spans.fixed[last], slot, premium * main + cross)
        store(spans.extra_weight[last], slot, premium * letter_extra + cross_extra)
        store(spans.extra_most[last], slot, premium * main_most + cross_most)
        word = capped_product(premium, main + main_most + _by_tiles_through(marks, rack.best_face[last]))
        score = capped_sum(capped_sum(word, cross), cross_most)
        bound = capped_sum(score, _by_tiles_through(marks, rack.best_leave[last]))
        bound = where(exceeds(marks, _ANCHOR - 1) & exceeds(_DEAD, marks), bound, HOPELESS)
        store(spans.bounds[last], slot, bound)
        store(spans.highest_lanes[last], 0, greater(bound, shorts(spans.highest_lanes[last], 0)))


@step
def bound_spans(work: Search) -> None:
    """Bound the value of every span. One that can hold no play is HOPELESS, or near it."""
    spans = work.spans
    for last in range(RACK_SIZE):
        store(spans.highest_lanes[last], 0, spread_short(HOPELESS))
    for slot in range(0, spans.count, LANES):
        _bound_sixteen(work, slot)
    for last in range(RACK_SIZE):
        spans.highest[last] = highest(shorts(spans.highest_lanes[last], 0))
        for spare in range(0, BLOCK - LANES, LANES):
            store(spans.bounds[last], spans.count + spare, spread_short(HOPELESS))


@inline
def through_key(work: Search, slot: int, size: int) -> int:
    """The key of the board tiles in a span's word."""
    spans = work.spans
    return work.board.run_key[u(spans.square[u(slot)] - 1)] + spans.keys[u(slot + size)] - spans.keys[u(slot)]


@inline
def usable_subsets(work: Search, slot: int, size: int) -> int:
    """The subsets that have a tile for each slot of a span."""
    spans = work.spans
    subsets = HOLDING[u(size), u(spans.opening_tiles[u(slot)])]
    for later in range(1, RACK_SIZE):  # a fixed count, as spans of all sizes come mixed
        subsets &= HOLDING[u(size), u(spans.tiles[u(slot + min(later, size - 1))])]
    is_twin = (size == 1) & (spans.square[u(slot)] >= DOWN) & (spans.cross_score[u(slot)] >= 0)
    return subsets & i64(is_twin) - 1  # one tile that makes two words counts once, as across


@inline
def price(work: Search, slot: int, size: int) -> tuple[int, int]:
    """A span's word premium, and what it scores before the values of the new tiles."""
    spans, premium = work.spans, i64(work.spans.premium[u(size - 1), u(slot)])
    fixed = premium * spans.before_score[u(slot)] + (work.rules.bingo_bonus if size == RACK_SIZE else 0)
    for at in range(slot, slot + size):
        fixed += premium * spans.after_score[u(at)] + spans.cross_fixed[u(at)]
    return premium, fixed


@inline
def weight_of(spans: Spans, slot: int, premium: int) -> int:
    """How often the value of a tile in this slot counts, in a word with that premium."""
    return spans.letter_premium[u(slot)] * premium + spans.cross_weight[u(slot)]


@inline
def promising_subsets(work: Search, slot: int, size: int, through: int, floor: int) -> int:
    """The subsets that may make a word with a span's board tiles, and whose own bound there reaches the floor."""
    spans, rack, first, span = work.spans, work.rack, FIRST[u(size)], (u(size - 1), u(slot))
    modest = (spans.premium[span] <= _MODEST_PREMIUM) & (spans.bounds[span] < TOP)
    premium, weights, most = spans.premium[span] * modest, spans.extra_weight[span] * modest, spans.extra_most[span]
    needed = max(floor - spans.fixed[span], BOTTOM) if modest else BOTTOM
    row, bit = completed_by(through >> KEY_LETTER_SHIFT & LETTER if through & KEY_LENGTH <= 1 else ANY_TILES)
    promising = 0
    for lane in range(0, 3 * LANES, LANES):
        at = first + lane
        extras = lesser(most * modest, weights * shorts(rack.top, at))
        bounds = premium * shorts(rack.face, at) + extras + shorts(rack.ceiling, at)
        promising |= at_least(where(shorts(rack.completions[u(row)], at) & bit, bounds, HOPELESS), needed) << lane
    return promising & rack.distinct[u(size)]
