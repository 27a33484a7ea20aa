"""The move search. One routine lists every play or finds only the best ones.

It departs from Appel and Jacobson, and from Gordon, in not spelling words out from anchors. It takes each span of
squares with each subset of the rack, and asks the word map for the words with just those tiles, as MAGPIE and wolges
do for the best move. Spans that play through the same tiles share one look-up. The GADDAG says what each square allows.

To find the best plays it tries the bingos, then takes the other spans in waves, highest bounds first, and stops when
none left can reach the floor. To list every play, it takes them all in one wave with no floor.
"""

import numpy as np

from wordrack.core.codes import CENT, RACK_SIZE
from wordrack.core.kernels.crossword.board import BOARD, HOOKS, REMEMBERED, RULES
from wordrack.core.kernels.crossword.features import FEATURES, POOL
from wordrack.core.kernels.crossword.filters import FILTER, passing_subsets
from wordrack.core.kernels.crossword.fitting import FITTING, fit
from wordrack.core.kernels.crossword.leaves import LEAVES
from wordrack.core.kernels.crossword.network import LAYERS
from wordrack.core.kernels.crossword.rack import COUNT, FIRST, HOPELESS, RACK, weigh_subsets
from wordrack.core.kernels.crossword.ranking import DISTINCT, RANKING
from wordrack.core.kernels.crossword.spans import (
    BLOCK,
    BOTTOM,
    SLOTS,
    SPANS,
    TOP,
    bound_spans,
    list_slots,
    match_rack,
    may_rank,
    promising_subsets,
    through_key,
    usable_subsets,
)
from wordrack.core.kernels.crossword.wordmap import BATCH, WORDS, gather, locate, probe_blanks, probe_plain, probes_for
from wordrack.core.kernels.jit import LINK, Row, i64, inline, record, step, u
from wordrack.core.kernels.lanes import at_least, list_bits, reader
from wordrack.core.kernels.machine import lowest, popcount, wipe
from wordrack.core.kernels.records import Group, Search, Wave
from wordrack.core.kernels.tables import LEXICON

_LEAST_DROP, _LAST_CUT = 5, -20  # in points
_GUESSES = 1024
_SIZE_SHIFT = SLOTS.bit_length()  # a span is its size above its first slot
_load_block = reader(BLOCK, 16)

CHANCE = record(through=np.int64, subsets=np.int64, span=np.int64)  # a span, and the subsets worth trying on it
# Spans of one size that play through the same tiles. `slot` starts a chain through `next`.
GROUP = record(through=np.int64, subsets=np.int64, size=np.int32, slot=np.int32)
WAVE = record(
    done=(np.int64, (RACK_SIZE, SLOTS // BLOCK)),
    guesses=(np.int16, _GUESSES),  # at the group for a key; stale ones only cost a second look-up
    spans=(np.int16, RACK_SIZE * SLOTS),
    next=(np.int16, (RACK_SIZE, SLOTS)),
    chances=(CHANCE, RACK_SIZE * SLOTS),
    groups=(GROUP, RACK_SIZE * SLOTS),
)
SEARCH = record(
    spans=SPANS,  # first, so that its rows start on lines of the cache
    allowance=np.int64,  # steps that one search may take, of about a nanosecond each
    budget=np.int64,  # what is left of that; below 0, the search gave up
    strategy=np.int64,
    rng=np.int64,
    distinct=DISTINCT,
    filter=FILTER,
    leaves=LEAVES,
    lexicon=LEXICON,
    ranking=RANKING,
    rack=RACK,
    rules=RULES,
    board=BOARD,
    hooks=(HOOKS, REMEMBERED),
    wave=WAVE,
    fitting=FITTING,
    found=WORDS,
    pool=POOL,
    features=FEATURES,
    layers=LAYERS,
    weights=LINK,  # of the board value
    spare=BOARD,
)


@inline
def _floor(work: Search, prune: bool) -> int:
    """The lowest bound, in points, that is still worth a look."""
    return min(max(-(-work.ranking.floor // CENT), BOTTOM), TOP) if prune else BOTTOM


@inline
def _list_few_bits(row: Row, count: int, bits: int, offset: int) -> int:
    """Most blocks have only a few, so the first four are written without asking."""
    total = count + popcount(bits)
    while True:
        for place in range(4):
            row[u(count + place)] = offset + lowest(bits)
            bits &= bits - 1
        if not bits:
            return total
        count += 4


@inline
def _take_spans(work: Search, fewest: int, most: int, cut: int) -> int:
    """List the spans that reach the cut, and that no earlier wave took. Returns how many there are."""
    spans, wave, count = work.spans, work.wave, 0
    for last in range(most - 1, fewest - 2, -1):
        if spans.highest[u(last)] >= cut:
            for block in range((spans.count + BLOCK - 1) // BLOCK):
                reached = at_least(_load_block(spans.bounds[u(last)], block * BLOCK), cut)
                fresh, wave.done[u(last), block] = reached & ~wave.done[u(last), block], reached
                count = _list_few_bits(wave.spans, count, fresh, (last + 1 << _SIZE_SHIFT) + block * BLOCK)
    return count


@inline
def _size_and_slot(span: int) -> tuple[int, int]:
    return span >> _SIZE_SHIFT, span & (1 << _SIZE_SHIFT) - 1


@inline
def _list_chances(work: Search, spans: int, floor: int) -> int:
    """Keep the spans on which some subset might reach the floor, and return how many there are."""
    count = 0
    for index in range(spans):
        size, slot = _size_and_slot(work.wave.spans[index])
        chance, through = work.wave.chances[u(count)], through_key(work, slot, size)
        subsets = promising_subsets(work, slot, size, through, floor)
        chance.through, chance.subsets, chance.span = through, subsets, work.wave.spans[index]
        count += subsets != 0
    return count


@inline
def _join_group(wave: Wave, groups: int, through: int, size: int, slot: int, subsets: int) -> int:
    guess = u(through >> 32 & _GUESSES - 1)
    index = i64(wave.guesses[guess])
    known = (index < groups) & (wave.groups[u(index)].through == through) & (wave.groups[u(index)].size == size)
    index = index if known else groups
    group = wave.groups[u(index)]
    wave.guesses[guess], wave.next[u(size - 1), u(slot)] = index, group.slot | (i64(known) - 1)
    group.through, group.size, group.slot, group.subsets = through, size, slot, subsets | group.subsets & -i64(known)
    return groups + (not known)


@inline
def _group_chances(work: Search, chances: int) -> int:
    """Returns how many groups they make."""
    groups = 0
    for index in range(chances):
        chance = work.wave.chances[index]
        size, slot = _size_and_slot(chance.span)
        subsets = chance.subsets & usable_subsets(work, slot, size)
        if work.filter.active and subsets:
            subsets &= passing_subsets(work, slot, size)
        if subsets:
            groups = _join_group(work.wave, groups, chance.through, size, slot, subsets)
    return groups


@inline
def _fit_group(work: Search, group: Group, blanks: int, start: int, stop: int, prune: bool) -> None:
    slot, last = i64(group.slot), u(group.size - 1)
    while slot >= 0 and work.budget >= 0:
        if not prune or may_rank(work, slot, group.size):
            fit(work, group, slot, blanks, start, stop)
        slot = i64(work.wave.next[last, u(slot)])


@inline
def _list_look_ups(work: Search, first: int, groups: int, blanks: int) -> tuple[int, int]:
    """Those with so many blanks, for some groups from the first on. Returns where the groups stop, and the count."""
    count, probes = 0, probes_for(work.lexicon, blanks)
    while first < groups and count * probes < BATCH:
        group = work.wave.groups[u(first)]
        subsets = group.subsets & work.rack.with_blanks[u(blanks), u(group.size)]
        count = list_bits(work.found.look_ups, count, subsets, first * COUNT + FIRST[u(group.size)])
        first += 1
    return first, count


@inline
def _search_batch(work: Search, look_ups: int, blanks: int, prune: bool) -> None:
    first, hits = 0, probe_blanks(work, look_ups, blanks) if blanks else probe_plain(work, look_ups)
    locate(work, hits)
    while first < hits and work.budget >= 0:
        (first, shares), start = gather(work, first, hits), 0
        for index in range(shares):
            share = work.found.shares[index]
            _fit_group(work, work.wave.groups[u(share.group)], blanks, start, share.stop, prune)
            start = i64(share.stop)


@step
def find_sizes(work: Search, fewest: int, most: int, cut: int, prune: bool) -> None:
    """Offer the plays of so many tiles on the spans that reach the cut, and that were not searched before."""
    floor = _floor(work, prune)
    spans = _take_spans(work, fewest, most, min(max(cut, floor), TOP))
    groups = _group_chances(work, _list_chances(work, spans, floor))
    for blanks in range(work.rack.blank_count + 1):
        first = 0
        while first < groups and work.budget >= 0:
            first, look_ups = _list_look_ups(work, first, groups, blanks)
            _search_batch(work, look_ups, blanks, prune)


@inline
def _highest_bound(work: Search, most: int) -> int:
    highest = HOPELESS
    for last in range(most):
        highest = max(highest, work.spans.highest[last])
    return highest


@inline
def _next_cut(cut: int) -> int:
    """Each wave reaches a fifth lower than the last. Far below zero, one last wave takes all that is left."""
    return cut - max(cut // 5, _LEAST_DROP) if cut > _LAST_CUT else BOTTOM


@step
def lay_out(work: Search) -> None:
    """Bound the spans. The board's slots are listed, and so are the rack's subsets, with their leave values."""
    weigh_subsets(work)
    match_rack(work)
    bound_spans(work)
    wipe(work.wave.done)


@step
def find_plays(work: Search, prune: bool) -> None:
    """Offer the ranking, which is begun, every play; if pruning, only those that might get in."""
    list_slots(work)
    lay_out(work)
    find_sizes(work, RACK_SIZE, RACK_SIZE, BOTTOM, prune)  # bingos take few look-ups, and one may spare all the rest
    most = RACK_SIZE - 1
    cut = _highest_bound(work, most) if prune else BOTTOM
    while work.budget >= 0:
        cut = _next_cut(cut)
        find_sizes(work, 1, most, cut, prune)
        if cut <= _floor(work, prune):
            break
