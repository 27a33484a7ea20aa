"""Look-ups in the word map: which words use some of the rack's tiles and some given board tiles.

Many look-ups go through each stage together, in a loop with no branch to guess. Each table is read in two loops: the
first only sends for its slots, so that the waits for memory overlap.

- A look-up is a group of spans and a subset of the rack.
- A probe is a look-up with letters for all its blanks but the last.
- A hit is a probe with a letter for the last blank, if it has one, that a Bloom filter let through.
- A word is an entry in a hit's bucket, above that hit.

A bucket may also hold words of other tiles. Few of them fit the board, so `word_of` turns them away only after that.
"""

import numpy as np

from wordrack.core.codes import ENTRY_BYTES, ENTRY_TILES, INDEX, LETTER, LETTERS, RACK_SIZE
from wordrack.core.kernels.crossword.rack import COUNT
from wordrack.core.kernels.jit import Row, i64, inline, record, step, u
from wordrack.core.kernels.lanes import LISTED_BITS, list_bits, reader, store
from wordrack.core.kernels.machine import int32s, int64s, octets, prefetch
from wordrack.core.kernels.records import Probe, Search, Tables
from wordrack.core.kernels.tables import completions, fetch_slot, key_mark, may_be_word, slot_of

ROOM = 260_000  # for the hits of one batch, and for its words; four blanks in Polish fill a fraction of it
BATCH = 256  # probes, after which a batch takes no more groups
_SPARE = 64  # of the room, for what is listed without a check
_PROBE_STEPS, _HIT_STEPS = 3, 10  # what these take of a search's budget
_ENTRY_WORDS = ENTRY_BYTES // 8
_LETTER_BITS = LETTER.bit_length()
_HIT_BITS = 32
_CHOICE = 3  # numbers in a row of `stand_ins`
_USUAL = 4  # few buckets have more entries
_NEXT_ENTRIES = np.arange(_USUAL) << _HIT_BITS
_load_usual = reader(_USUAL, 64)
assert LETTERS < 1 << LISTED_BITS, "a set of letters must be short enough to list"

PROBE = record(key=np.int64, look_up=np.int32, choice=np.int32)  # `choice` is a row of `stand_ins`
SHARE = record(group=np.int32, stop=np.int32)  # where a group's words stop
WORDS = record(
    look_ups=(np.int32, BATCH + _SPARE),
    probes=(PROBE, ROOM),  # four blanks fill under an eighth
    slots=(np.int32, ROOM),  # in a table, for each probe or hit
    last_letters=(np.int64, ROOM),  # that the last blank may stand for, below the number of their probe
    hits=(np.int32, ROOM),
    words=(np.int64, ROOM),
    shares=(SHARE, BATCH + _SPARE),
)


@inline
def group_of(probe: Probe) -> int:
    return probe.look_up >> RACK_SIZE


@inline
def subset_of(probe: Probe) -> int:
    return probe.look_up & COUNT - 1


@inline
def probe_of(work: Search, hit: int) -> Probe:
    """For a hit, or for one of its words."""
    return work.found.probes[u((hit & (1 << _HIT_BITS) - 1) >> _LETTER_BITS)]


@inline
def last_letter(hit: int) -> int:
    """What the last blank stands for, or 0."""
    return hit & LETTER


@inline
def other_letters(work: Search, hit: int) -> int:
    """A bit for each letter that the other blanks stand for."""
    return int64s(work.lexicon.stand_ins)[u(probe_of(work, hit).choice + 1)]


@inline
def key_of(work: Search, hit: int) -> int:
    return probe_of(work, hit).key + work.lexicon.keys[u(last_letter(hit))]


@inline
def entry_of(item: int) -> int:
    """Where a word's entry starts, in bytes."""
    return (item >> _HIT_BITS) * ENTRY_BYTES


@inline
def tile_offset(lexicon: Tables, place: int) -> int:
    """How far a word's tile is from the start of its entry."""
    place += ENTRY_TILES
    return place if place < ENTRY_BYTES else place - ENTRY_BYTES + (lexicon.entry_bytes.length >> 1)


@inline
def _number_if(lexicon: Tables, entry: int, key: int) -> int:
    """The number of an entry's word if it has that key, or else -1."""
    number = int64s(lexicon.entries)[u(entry * _ENTRY_WORDS)] ^ key_mark(key)
    return number if u(number) <= u(INDEX) else -1


@inline
def word_of(work: Search, item: int) -> int:
    """The number of a word, or -1 if it only shares a bucket with those of its hit."""
    return _number_if(work.lexicon, item >> _HIT_BITS, key_of(work, item))


@step
def word_through(lexicon: Tables, key: int, tiles: Row, letter: int) -> int:
    """The number of the word that the board's `tiles` spell with a letter in their gap. It must be a word."""
    buckets, entry_bytes = int32s(lexicon.buckets), octets(lexicon.entry_bytes)
    entry, alike = i64(buckets[slot_of(key, buckets)]) - 1, False
    while not alike:
        entry += 1
        alike = True
        for place in range(len(tiles)):
            alike &= entry_bytes[entry * ENTRY_BYTES + tile_offset(lexicon, place)] == (tiles[place] & LETTER or letter)
    return _number_if(lexicon, entry, key)


@inline
def probes_for(lexicon: Tables, blanks: int) -> int:
    """How many probes a look-up with so many blanks takes."""
    choices = int64s(lexicon.stand_ins)
    return (choices[u(blanks)] - choices[u(blanks - 1)]) // _CHOICE if blanks > 1 else 1


@inline
def _tiles_key(work: Search, look_up: int) -> int:
    return work.wave.groups[u(look_up >> RACK_SIZE)].through + work.rack.key[u(look_up & COUNT - 1)]


@inline
def probe_plain(work: Search, look_ups: int) -> int:
    """List the hits of look-ups without blanks, and return how many there are."""
    found, bloom, hits = work.found, int64s(work.lexicon.bloom), 0
    work.budget -= _PROBE_STEPS * look_ups
    for index in range(look_ups):
        probe, look_up = found.probes[index], found.look_ups[index]
        key = _tiles_key(work, look_up)
        probe.key, probe.look_up, found.slots[index] = key, look_up, fetch_slot(bloom, key)
    for index in range(look_ups):
        found.hits[u(hits)] = index << _LETTER_BITS
        hits += may_be_word(work.lexicon, found.probes[index].key, found.slots[index])
    return hits


@inline
def _list_probes(work: Search, look_ups: int, blanks: int) -> int:
    found, choices, bloom, probes = work.found, int64s(work.lexicon.stand_ins), int64s(work.lexicon.near_bloom), 0
    first, stop = choices[u(blanks - 1)], choices[u(blanks)]
    for index in range(look_ups):
        look_up, choice = found.look_ups[index], first
        tiles_key = _tiles_key(work, look_up)
        while choice < stop:
            probe, key = found.probes[u(probes)], tiles_key + choices[u(choice)]
            probe.key, probe.look_up, probe.choice = key, look_up, choice
            found.slots[u(probes)] = fetch_slot(bloom, key)
            probes, choice = probes + 1, choice + _CHOICE
    return probes


@step
def probe_blanks(work: Search, look_ups: int, blanks: int) -> int:
    """List the hits of look-ups with so many blanks, and return how many there are."""
    found, choices, kept, hits = work.found, int64s(work.lexicon.stand_ins), 0, 0
    probes = _list_probes(work, look_ups, blanks)
    work.budget -= _PROBE_STEPS * probes
    for index in range(probes):
        probe = found.probes[index]
        letters = completions(work.lexicon, probe.key, found.slots[index]) & choices[u(probe.choice + 2)]
        found.last_letters[u(kept)] = index << LISTED_BITS | letters
        kept += letters != 0
    for index in range(kept):
        if hits > ROOM - _SPARE:
            work.budget = -1
            return 0
        letters = found.last_letters[index]
        hits = list_bits(found.hits, hits, letters, letters >> LISTED_BITS << _LETTER_BITS)
    return hits


@inline
def locate(work: Search, hits: int) -> None:
    """Find each hit's bucket."""
    work.budget -= _HIT_STEPS * hits
    for index in range(hits):
        work.found.slots[index] = fetch_slot(int32s(work.lexicon.buckets), key_of(work, work.found.hits[index]))


@inline
def gather(work: Search, first: int, hits: int) -> tuple[int, int]:
    """List the words in the buckets of `hits[first:]`, as far as the room goes, and each group's share of them.

    Returns where those hits stop, and how many shares there are.
    """
    found, buckets, entries = work.found, int32s(work.lexicon.buckets), int64s(work.lexicon.entries)
    words, share, last_group = 0, -1, -1
    for index in range(first, hits):
        hit, slot = i64(found.hits[u(index)]), found.slots[u(index)]
        entry, count = i64(buckets[u(slot)]), buckets[u(slot + 1)] - buckets[u(slot)]
        if words + count > ROOM - _SPARE:
            work.budget = work.budget if words else -1
            return index, share + 1
        prefetch(entries, entry * _ENTRY_WORDS)
        items, listed = _load_usual(_NEXT_ENTRIES, 0) + (entry << _HIT_BITS | hit), _USUAL
        store(found.words, words, items)
        while listed < count:
            store(found.words, words + listed, items + (listed << _HIT_BITS))
            listed += _USUAL
        group = group_of(probe_of(work, hit))
        words, share, last_group = words + count, share + (group != last_group), group
        found.shares[u(share)].group, found.shares[u(share)].stop = group, words
    return hits, share + 1
