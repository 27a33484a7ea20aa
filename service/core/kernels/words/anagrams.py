"""Every word that a rack spells, by a walk of the trie.

The walk keeps a stack of states and advances a slice of them at a time. Each step writes its result and moves the
write index by a condition, so the processor has no branch to guess and can wait on many cache misses at once.
"""

import numpy as np

from wordrack.core.codes import BLANK, BRACKETED, INDEX, INDEX_BITS, LETTER, LETTERS, MAX_LETTERS, MAX_WORD
from wordrack.core.kernels.jit import Box, Row, i64, inline, kernel, step, u
from wordrack.core.kernels.machine import int64s, lowest, popcount, prefetch, put
from wordrack.core.kernels.records import Finder
from wordrack.core.kernels.tables import (
    depth_of,
    ends_word,
    keep_offered,
    modulo_32,
    needs_of,
    spelling,
    trie_child,
    word_of,
)
from wordrack.core.kernels.text import WORD_ROOM, put_number, put_tile, put_word

SLICE = 128
# Slices are taken from the top, where the deepest states are; one that only branches adds a slice a level.
STACK = SLICE * MAX_WORD * 4

# A state is a trie node, the letters still to try from it, the letters that the rack's unused tiles show, and a tally:
# a bit for each unused tile, with the score so far above those.
SCORE_SHIFT = 32  # which bounds the rack
ANAGRAMS = {
    "values": (np.int64, LETTER + 1),
    "places": (np.int64, MAX_LETTERS + 1),  # the rack's tiles that show each letter
    "count": np.int64,
    **dict.fromkeys(["entered", "entered_offered", "entered_tally"], (np.int64, SLICE + 8)),
    **dict.fromkeys(["node", "untried", "offered", "tally"], (np.int64, STACK + 8)),
}


@inline
def _use(work: Finder, left: int, letter: int) -> int:
    """The tile that plays a letter: a real one if any is left, as that scores more, or else a blank."""
    real = left & work.places[u(letter)]
    tiles = real | left & work.places[BLANK] & -i64(real == 0)
    return tiles & -tiles


@inline
def _stack(work: Finder, top: int, node: int, untried: int, offered: int, tally: int) -> None:
    work.node[u(top)], work.untried[u(top)], work.offered[u(top)], work.tally[u(top)] = node, untried, offered, tally


@inline
def _push(work: Finder, top: int, node: int, offered: int, tally: int, needs: int) -> int:
    blanks = popcount(tally & work.places[BLANK])
    untried = node & (offered | LETTERS & -i64(blanks > 0))
    _stack(work, top, node, untried, offered, tally)
    return top + ((untried != 0) & (popcount(needs & ~modulo_32(offered)) <= blanks))


@inline
def _branch(work: Finder, base: int, size: int) -> int:
    """Play the first untried letter of each state in a slice. Those with more stay; returns the stack's height."""
    trie, top = int64s(work.lexicon.trie), base
    for index in range(size):
        at = u(base + index)
        node, untried, offered, tally = work.node[at], work.untried[at], work.offered[at], work.tally[at]
        letter = lowest(untried)
        work.entered[index] = entered = trie_child(node, letter)
        prefetch(trie, entered)
        left = tally ^ _use(work, tally, letter)
        work.entered_tally[index] = left + (work.values[u(letter)] * (offered >> letter & 1) << SCORE_SHIFT)
        work.entered_offered[index] = offered & ~(i64(left & work.places[u(letter)] == 0) << letter)
        untried &= untried - 1
        _stack(work, top, node, untried, offered, tally)
        top += untried != 0
    return top


@step
def _advance(work: Finder, top: int, shortest: int) -> int:
    """Take one step from each state of the top slice. Returns the stack's new height."""
    trie, found, count = int64s(work.lexicon.trie), int64s(work.found), work.count
    size = min(top, SLICE)
    top = _branch(work, top - size, size)
    for index in range(size):
        node, about = trie[u(work.entered[index])], trie[u(work.entered[index] + 1)]
        tally = work.entered_tally[index]
        found[u(count)] = -(tally >> SCORE_SHIFT) << INDEX_BITS | word_of(about)
        count += ends_word(node) & (depth_of(about) >= shortest)
        top = _push(work, top, node, work.entered_offered[index], tally, needs_of(about))
    work.count = count
    return top


@kernel
def find(box: Box, rack: bytes, shortest: int, steps: int) -> int:
    """Fill `found` with the words of at least `shortest` tiles. Sorted, the best come first.

    Returns how many there are, or -1 if that takes more steps than so many.
    """
    work = box[0]
    work.places[:] = 0
    offered = 0
    for place, tile in enumerate(rack):
        work.places[tile] |= 1 << place
        offered |= 1 << tile
    work.count = 0
    root = int64s(work.lexicon.trie)[0]
    top = _push(work, 0, root, offered & LETTERS, (1 << len(rack)) - 1, 0)
    while top and steps > 0:
        steps -= min(top, SLICE)
        top = _advance(work, top, shortest)
    return -1 if top else keep_offered(work, work.count)


@step
def _put_blanks(work: Finder, out: Row, at: int, word: int) -> int:
    left = -1
    for letter in spelling(work.lexicon, word):
        if not left & work.places[letter]:
            at = put_tile(work.lexicon, out, at, letter + BRACKETED)
        left ^= _use(work, left, letter)
    return at


@kernel
def write(box: Box, first: int, stop: int, out: Row) -> tuple[int, int]:
    """Write `found[first:stop]` as JSON objects, each after a comma, while they fit: (next item, bytes written)."""
    work, at = box[0], 0
    while first < stop and at + 3 * WORD_ROOM < len(out):
        entry = int64s(work.found)[first]
        at = put_word(work.lexicon, out, put(out, at, ',{"word":"'), entry & INDEX)
        at = put_number(out, put(out, at, '","score":'), -(entry >> INDEX_BITS))
        at = put(out, at, ',"blanks":"')
        if work.places[BLANK]:
            at = _put_blanks(work, out, at, entry & INDEX)
        at = put(out, at, '"}')
        first += 1
    return first, at
