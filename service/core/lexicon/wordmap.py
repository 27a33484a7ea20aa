"""Build the word map, which answers "what words use exactly these tiles?" in one look-up.

Each letter has a random 64-bit key, and a set of tiles has the sum of theirs, so adding a tile is one addition. Two
Bloom filters turn away most sets without touching the map: one holds the words, and the other gives the letters that
turn a set into a word. Every table has a part for each length, so that short words, which are most of what a search
meets, lie together and stay in the cache.
"""

import random
from itertools import combinations_with_replacement

import numpy as np

from wordrack.core import codes
from wordrack.core.lexicon.graphs import Ints

_LENGTHS = np.arange(codes.KEY_LENGTH + 1)
_IS_SHORT = _LENGTHS <= codes.RACK_SIZE + 1
# By length, the slots for each word. Long words are seldom asked for, so they get less room.
_BUCKETS = np.select([_LENGTHS < codes.RACK_SIZE, _IS_SHORT], [4, 2], 1)
_BLOOM_SLOTS = 24 / 64
_NEAR_SLOTS = np.where(_IS_SHORT, 28, 10) * _LENGTHS / 64
_CHUNK = 1 << 13  # words at a time, so that the work stays in the cache


def build(spellings: Ints, starts: Ints, letters: int) -> dict[str, Ints]:
    """The tables, for words given as `spellings[starts[word]:]` up to a 0."""
    keys = _tile_keys()
    words = np.flatnonzero(np.diff(starts) - 1 <= codes.MAX_SIDE)
    entries = np.zeros((len(words), 2, codes.ENTRY_BYTES // 8), np.int64)
    tiles = entries.view(np.uint8).reshape(len(words), 2 * codes.ENTRY_BYTES)[:, codes.ENTRY_TILES :]
    word_keys, firsts, ends = np.zeros(len(words), np.int64), starts[words], starts[words + 1] - 1
    for place in range(codes.MAX_SIDE):
        tiles[:, place] = spellings[np.minimum(firsts + place, ends)]
        word_keys += keys[tiles[:, place]]
    entries[:, 0, 0] = codes.key_mark(word_keys) | words

    counts = np.bincount(word_keys & codes.KEY_LENGTH, minlength=len(_LENGTHS))
    buckets = _empty_table(counts * _BUCKETS)
    slots, first = codes.slot_of(word_keys, buckets), buckets[0]
    buckets[first + 1 :] = np.cumsum(np.bincount(slots, minlength=len(buckets) - 1)[first:])
    return {
        "keys": keys,
        "entries": entries[np.argsort(slots, kind="stable")].transpose(1, 0, 2).ravel(),
        "buckets": buckets.astype(np.int32),
        "stand_ins": _stand_ins(keys, letters),
        "bloom": _bloom(word_keys, counts),
        "near_bloom": _near_bloom(word_keys, counts, tiles, keys),
    }


def _tile_keys() -> Ints:
    draw = random.Random(0).getrandbits
    keys = [
        draw(64 - codes.KEY_RANDOM_SHIFT) << codes.KEY_RANDOM_SHIFT | letter << codes.KEY_LETTER_SHIFT | 1
        for letter in range(1, codes.LETTER + 1)
    ]
    return np.array([0, *keys], np.uint64).view(np.int64)


def _empty_table(slots: Ints) -> Ints:
    """With about so many slots for each length, and one after the last."""
    starts = np.cumsum([len(slots) + 1, *slots.astype(np.int64) + 1])
    return np.concatenate([starts, np.zeros(starts[-1] + 1 - len(starts), np.int64)])


def _bloom(word_keys: Ints, counts: Ints) -> Ints:
    bloom = _empty_table(counts * _BLOOM_SLOTS)
    first, second, _ = codes.bloom_places(word_keys)
    np.bitwise_or.at(bloom, codes.slot_of(word_keys, bloom), 1 << first | 1 << second)
    return bloom


def _near_bloom(word_keys: Ints, counts: Ints, tiles: Ints, keys: Ints) -> Ints:
    """A word is filed without each of its letters in turn, with its bits moved up by that letter.

    So one slot answers for every letter at once. Letter 0 stands for none, in the words that a rack can hold.
    """
    bloom = _empty_table(np.roll(counts * _NEAR_SLOTS, -1) + counts * _BLOOM_SLOTS * _IS_SHORT)
    _add_near(bloom, word_keys[word_keys & codes.KEY_LENGTH <= codes.RACK_SIZE], 0)
    for start in range(0, len(word_keys), _CHUNK):
        some, whole = tiles[start : start + _CHUNK], word_keys[start : start + _CHUNK]
        letters = some[some != 0].astype(np.int64)
        _add_near(bloom, whole.repeat(whole & codes.KEY_LENGTH) - keys[letters], letters)
    return bloom


def _add_near(bloom: Ints, keys: Ints, letters: Ints | int) -> None:
    first, second, third = (1 << (place + letters & 63) for place in codes.bloom_places(keys))
    np.bitwise_or.at(bloom, codes.slot_of(keys, bloom), first | second | third)


def _stand_ins(keys: Ints, letters: int) -> Ints:
    """What all but the last of a play's blanks can stand for; the kernel tries the last one itself.

    First comes where the rows for 1, 2... blanks start. A row is the choice's key, its set of letters, and
    the set left for the last blank: those from its highest on, so that no choice is met twice.
    """
    rows: list[int] = []
    starts = [codes.MAX_BLANKS + 1]
    for others in range(codes.MAX_BLANKS):
        for choice in combinations_with_replacement(range(1, letters + 1), others):
            key = sum(int(keys[letter]) for letter in choice) % 2**64
            rows += [key, sum({1 << letter for letter in choice}), codes.LETTERS & -1 << max(choice, default=1)]
        starts.append(starts[0] + len(rows))
    return np.array(starts + rows, np.uint64).view(np.int64)
