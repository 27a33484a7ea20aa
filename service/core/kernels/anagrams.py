"""Every word that a rack spells, by a walk of the trie.

The walk keeps a stack of states and advances a slice of them at a time. Each step writes its result and moves the
write index by a condition, so the processor has no branch to guess and can wait on many cache misses at once.
"""

import numpy as np

from service.core.codes import BLANK, BRACKETED, INDEX, INDEX_BITS, LETTER, LETTERS, MAX_LETTERS, MAX_WORD
from service.core.kernels.jit import LINK, Box, Record, Row, i64, inline, kernel, record, step, u
from service.core.kernels.machine import int64s, lowest, popcount, put
from service.core.kernels.tables import (
    LEXICON,
    child,
    depth_of,
    ends_word,
    is_hidden,
    modulo_32,
    needs_of,
    spelling,
    word_of,
)
from service.core.kernels.text import WORD_ROOM, put_number, put_tile, put_word

SLICE = 128
# Slices are taken from the top, where the deepest states are; one that only branches adds a slice a level.
STACK = SLICE * MAX_WORD * 4

STATE = record(
    node=np.int64,
    untried=np.int64,  # letters still to try from the node
    left=np.int64,  # a bit for each tile of the rack that is not used yet
    offered=np.int64,  # the letters on those tiles
    score=np.int64,
)
ANAGRAMS = record(
    lexicon=LEXICON,
    values=(np.int64, LETTER + 1),
    places=(np.int64, MAX_LETTERS + 1),  # the rack's tiles that show each letter
    found=LINK,  # room for every word and one more; sorting the entries puts the best first
    count=np.int64,
    taken=(STATE, SLICE),
    stack=(STATE, STACK),
)


@inline
def _use(work: Record, left: int, letter: int) -> int:
    """The tile that plays a letter: a real one if any is left, as that scores more, or else a blank."""
    tiles = left & work.places[u(letter)]
    tiles = tiles or left & work.places[BLANK]
    return tiles & -tiles


@inline
def _push(work: Record, top: int, node: int, left: int, offered: int, score: int, needs: int) -> int:
    blanks = popcount(left & work.places[BLANK])
    state = work.stack[u(top)]
    state.node, state.left, state.offered, state.score = node, left, offered, score
    untried = node & (LETTERS if blanks else offered)
    state.untried = untried
    return top + ((untried != 0) & (popcount(needs & ~modulo_32(offered)) <= blanks))


@step
def _advance(work: Record, top: int, shortest: int) -> int:
    """Try one more letter from each state of the top slice. Returns the stack's new height."""
    trie, found, count = int64s(work.lexicon.trie), int64s(work.found), work.count
    size = min(top, SLICE)
    top = base = top - size
    for index in range(size):
        state = work.stack[u(base + index)]
        work.taken[index] = state
        untried = state.untried & (state.untried - 1)
        work.stack[u(top)] = work.taken[index]
        work.stack[u(top)].untried = untried
        top += untried != 0
    for index in range(size):
        state = work.taken[index]
        letter = lowest(state.untried)
        place = child(state.node, letter) * 2
        node, about = trie[u(place)], trie[u(place + 1)]
        left = state.left ^ _use(work, state.left, letter)
        score = state.score + work.values[u(letter)] * (state.offered >> letter & 1)
        offered = state.offered & ~(i64(left & work.places[u(letter)] == 0) << letter)
        found[u(count)] = -score << INDEX_BITS | word_of(about)
        count += ends_word(node) & (depth_of(about) >= shortest)
        top = _push(work, top, node, left, offered, score, needs_of(about))
    work.count = count
    return top


@kernel
def find(box: Box, rack: bytes, shortest: int) -> int:
    """Fill `found` with the words of at least `shortest` tiles, in no order, and return how many there are."""
    work = box[0]
    work.places[:] = 0
    offered = 0
    for place, tile in enumerate(rack):
        work.places[tile] |= 1 << place
        offered |= 1 << tile
    work.count = 0
    root = int64s(work.lexicon.trie)[0]
    top = _push(work, 0, root, (1 << len(rack)) - 1, offered & LETTERS, 0, 0)
    while top:
        top = _advance(work, top, shortest)
    found, count = int64s(work.found), 0
    for index in range(work.count):
        found[count] = found[index]
        count += not is_hidden(work.lexicon, found[index] & INDEX)
    return count


@step
def _put_blanks(work: Record, out: Row, at: int, word: int) -> int:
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
