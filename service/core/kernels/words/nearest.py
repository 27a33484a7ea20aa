"""The words within two edits of some text: a walk of the trie with Wu and Manber's automaton.

An edit adds, drops or changes a tile, or swaps two neighbours.
"""

import numpy as np

from wordrack.core.codes import INDEX_BITS, LETTER, LETTERS, MAX_WORD
from wordrack.core.kernels.jit import Box, Row, inline, kernel, record, u
from wordrack.core.kernels.machine import int64s, lowest
from wordrack.core.kernels.tables import ends_word, is_hidden, trie_child, word_of

EDITS = 2
LONGEST = MAX_WORD - EDITS - 1

LEVEL = record(
    node=np.int64,
    untried=np.int64,
    places=np.int64,  # where the text has the letter that led here
    # Bit i of `within[edits]` is set if the path is within that many edits of the text's first i tiles.
    within=(np.int64, EDITS + 1),
)
NEAREST = record(places=(np.int64, LETTER + 1), levels=(LEVEL, MAX_WORD + 3))


@inline
def _step(levels: Row, depth: int, places: int) -> None:
    before, last, here = levels[u(depth - 2)], levels[u(depth - 1)], levels[u(depth)]
    here.places = places
    here.within[0] = last.within[0] << 1 & places
    for edits in range(1, EDITS + 1):
        fewer = last.within[edits - 1]
        swapped = before.within[edits - 1] << 2 & places << 1 & last.places
        here.within[edits] = last.within[edits] << 1 & places | fewer | (fewer | here.within[edits - 1]) << 1 | swapped


@kernel
def find(box: Box, text: bytes) -> int:
    """Fill `found` with each near word below its number of edits, and return how many there are."""
    work = box[0]
    near, trie, found = work.nearest, int64s(work.lexicon.trie), int64s(work.found)
    near.places[:] = 0
    letters = 0
    for place, tile in enumerate(text):
        if tile <= LETTER:
            near.places[tile] |= 2 << place
            letters |= 1 << tile
    levels, final, count, depth = near.levels, 1 << len(text), 0, 1  # the root is level 1, above an empty one
    levels[1].node, levels[1].untried = trie[0], trie[0] & LETTERS
    for edits in range(EDITS + 1):
        levels[1].within[edits] = (2 << edits) - 1
    while depth:
        level = levels[u(depth)]
        if not level.untried:
            depth -= 1
            continue
        letter = lowest(level.untried)
        level.untried &= level.untried - 1
        _step(levels, depth + 1, near.places[u(letter)])
        deeper = levels[u(depth + 1)]
        if deeper.within[EDITS] & (2 * final - 1):
            place = trie_child(level.node, letter)
            deeper.node, word = trie[u(place)], word_of(trie[u(place + 1)])
            # With no edit to spare, only a letter of the text can follow.
            deeper.untried = deeper.node & (LETTERS if deeper.within[EDITS - 1] else letters)
            if ends_word(deeper.node) and deeper.within[EDITS] & final and not is_hidden(work.lexicon, word):
                edits = (deeper.within[0] & final == 0) + (deeper.within[1] & final == 0)
                found[count] = edits << INDEX_BITS | word
                count += 1
            depth += 1
    return count
