"""Try a list of words on a span, and score those that fit. Blanks are placed last, once a word is known to fit."""

import numpy as np

from wordrack.core.codes import KEY_LENGTH, LETTER, LETTERS, RACK_SIZE
from wordrack.core.kernels.crossword.evaluation import evaluate
from wordrack.core.kernels.crossword.filters import score_passes, word_passes
from wordrack.core.kernels.crossword.ranking import note_word, offer, play_code, with_blanks
from wordrack.core.kernels.crossword.spans import may_rank, price, weight_of
from wordrack.core.kernels.crossword.wordmap import (
    ROOM,
    entry_of,
    key_of,
    last_letter,
    other_letters,
    probe_of,
    subset_of,
    tile_offset,
    word_of,
)
from wordrack.core.kernels.jit import Row, i64, inline, record, step, u
from wordrack.core.kernels.lanes import merged, reader
from wordrack.core.kernels.machine import lowest, octets, popcount
from wordrack.core.kernels.records import Group, Search
from wordrack.core.kernels.tables import is_hidden

_SPAN_STEPS, _PLAY_STEPS = 10, 10  # what these take of a search's budget
_AT_ONCE = 8  # squares that a word is tried on
_load_squares = reader(_AT_ONCE, 64)
_EACH_BYTE = sum(1 << 8 * new for new in range(RACK_SIZE))
FITTING = record(
    offsets=(np.int64, RACK_SIZE),  # where each new tile is in a word's entry
    weights=(np.int64, RACK_SIZE),
    words=(np.int64, ROOM),
)


@inline
def _keep(work: Search, words: Row, start: int, stop: int, first: int, place: int) -> int:
    """Copy to `fitting.words` the words whose tiles from a place on suit their squares, and return how many."""
    entry_bytes, offset, kept = octets(work.lexicon.entry_bytes), tile_offset(work.lexicon, place), 0
    barred = -1 - _load_squares(work.board.cross_set, first + place) & LETTERS  # past its end, a word has no letters
    for index in range(start, stop):
        item = work.fitting.words[u(kept)] = words[u(index)]
        kept += merged(1 << _load_squares(entry_bytes, entry_of(item) + offset) & barred) == 0
    return kept


@inline
def fit(work: Search, group: Group, slot: int, blanks: int, start: int, stop: int) -> None:
    """Offer every play that puts one of `found.words[start:stop]` on a span, or count it if it cannot rank."""
    first = i64(work.spans.square[u(slot)])
    first -= work.board.before[u(first)]
    work.budget -= _SPAN_STEPS + stop - start
    count, place = _keep(work, work.found.words, start, stop, first, 0), _AT_ONCE
    while count and place < group.size + (group.through & KEY_LENGTH):
        count, place = _keep(work, work.fitting.words, 0, count, first, place), place + _AT_ONCE
    if count:
        _take_plays(work, group, slot, blanks, first, count)


@step
def _take_plays(work: Search, group: Group, slot: int, blanks: int, first: int, count: int) -> None:
    size, plays = i64(group.size), work.ranking.plays
    for new in range(size):
        work.fitting.offsets[new] = tile_offset(work.lexicon, work.spans.square[u(slot + new)] - first)
    choosy = work.lexicon.hidden.length | work.filter.active | work.distinct.active | (blanks > 2)
    if choosy or may_rank(work, slot, size):
        _score(work, group, slot, blanks, first, count)
        work.budget -= _PLAY_STEPS * (work.ranking.plays - plays)
    else:
        _count_plays(work, size, blanks, count)


@inline
def _new_tile(work: Search, item: int, new: int) -> int:
    return i64(octets(work.lexicon.entry_bytes)[u(entry_of(item) + work.fitting.offsets[u(new)])] & LETTER)


@inline
def _places_of(tiles: int, letter: int) -> int:
    """For new tiles at a byte each: the top bit of each byte that has the letter."""
    return 128 * _EACH_BYTE - (tiles ^ letter * _EACH_BYTE) & 128 * _EACH_BYTE


@inline
def _count_plays(work: Search, size: int, blanks: int, count: int) -> None:
    """For words with up to two blanks."""
    for index in range(count):
        item, tiles, ways = work.fitting.words[index], 0, 1
        if blanks:
            for new in range(size):
                tiles |= _new_tile(work, item, new) << 8 * new
            ways = popcount(_places_of(tiles, last_letter(item)))
        if blanks == 2:
            other = lowest(other_letters(work, item))
            ways = ways * (ways - 1) >> 1 if other == last_letter(item) else ways * popcount(_places_of(tiles, other))
        work.ranking.plays += ways * (word_of(work, item) >= 0)


@inline
def _offer_play(work: Search, score: int, code: int, subset: int) -> None:
    if work.filter.active and not score_passes(work.filter, score):
        work.budget -= _PLAY_STEPS
        return
    work.ranking.plays += 1
    if work.distinct.active:
        note_word(work.distinct, evaluate(work, score, subset), code, score)
    else:
        offer(work.ranking, evaluate(work, score, subset), code, score)


@inline
def _score(work: Search, group: Group, slot: int, blanks: int, first: int, count: int) -> None:
    fitting, size = work.fitting, i64(group.size)
    premium, fixed = price(work, slot, size)
    for new in range(size):
        fitting.weights[new] = weight_of(work.spans, slot + new, premium)
    for index in range(count):
        item = fitting.words[index]
        word, subset = word_of(work, item), subset_of(probe_of(work, item))
        if word < 0 or is_hidden(work.lexicon, word) or (work.filter.active and not word_passes(work, word)):
            continue
        score, tiles, code = fixed, 0, play_code(word, first, subset)
        for new in range(size):
            letter = _new_tile(work, item, new)
            score, tiles = score + work.rules.values[u(letter)] * fitting.weights[new], tiles | letter << 8 * new
        if blanks == 0:
            _offer_play(work, score, code, subset)
        elif blanks <= 2:
            other = lowest(other_letters(work, item)) if blanks == 2 else 0
            _place_few_blanks(work, tiles, last_letter(item), other, score, code, subset)
        else:
            _place_many_blanks(work, group, item, tiles, score, code)


@inline
def _lost(work: Search, letter: int, new: int) -> int:
    """The points that a blank costs in place of a new tile."""
    return work.rules.values[u(letter)] * work.fitting.weights[u(new)]


@inline
def _place_few_blanks(work: Search, tiles: int, last: int, other: int, score: int, code: int, subset: int) -> None:
    """Offer a play for each place of a blank that stands for `last`, and of one for `other` unless that is 0."""
    places = _places_of(tiles, last)
    while places:
        new = lowest(places) >> 3
        places &= places - 1
        rest = score - _lost(work, last, new)
        if not other:
            _offer_play(work, rest, with_blanks(code, 1 << new), subset)
            continue
        others = places if other == last else _places_of(tiles, other)
        while others:
            second = lowest(others) >> 3
            others &= others - 1
            _offer_play(work, rest - _lost(work, other, second), with_blanks(code, 1 << new | 1 << second), subset)


@step
def _place_many_blanks(work: Search, group: Group, item: int, tiles: int, score: int, code: int) -> None:
    """Offer a play for each choice of new tiles that has just the letters that the blanks stand for."""
    subset, letters, maybe = subset_of(probe_of(work, item)), other_letters(work, item) | 1 << last_letter(item), 0
    wanted = key_of(work, item) - group.through - work.rack.key[u(subset)]
    for new in range(group.size):
        maybe |= (letters >> (tiles >> 8 * new & LETTER) & 1) << new
    blanks = maybe
    while blanks:
        if popcount(blanks) == wanted & KEY_LENGTH:
            key, lost, rest = 0, 0, blanks
            while rest:
                letter = tiles >> 8 * lowest(rest) & LETTER
                key, lost = key + work.lexicon.keys[u(letter)], lost + _lost(work, letter, lowest(rest))
                rest &= rest - 1
            if key == wanted:
                _offer_play(work, score - lost, with_blanks(code, blanks), subset)
        blanks = (blanks - 1) & maybe
