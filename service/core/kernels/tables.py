"""A lexicon's tables as kernels see them, and the accessors that hide how they are packed."""

import numpy as np

from wordrack.core import codes
from wordrack.core.codes import CHILDREN_SHIFT, DEPTH_SHIFT, ENDS_SHIFT, INDEX, LETTER, WORD_SHIFT
from wordrack.core.kernels.jit import LINK, Row, inline, record, u, view
from wordrack.core.kernels.machine import int32s, int64s, octets, popcount, prefetch, rotated
from wordrack.core.kernels.records import Finder, Tables

LINKED = (
    *("trie", "letter_trie", "letter_trie_halves", "gaddag"),  # see lexicon/graphs.py
    *("spellings", "starts", "texts", "text_starts", "outlines", "pairs", "glyphs"),  # see lexicon/build.py
    *("common", "familiar"),  # a bit for each word that is not; empty if that is not known
    *("bloom", "near_bloom", "buckets", "entries", "entry_bytes", "stand_ins"),  # see lexicon/wordmap.py
)
LEXICON = record(
    **dict.fromkeys(LINKED, LINK),
    hidden=LINK,  # a bit for each word not to offer; empty if there are none
    keys=(np.int64, LETTER + 1),
    letters=np.int64,
)

bloom_places = inline(codes.bloom_places)
key_mark = inline(codes.key_mark)
slot_of = inline(codes.slot_of)


@inline
def first_child(node: int) -> int:
    return node >> CHILDREN_SHIFT & INDEX


@inline
def trie_child(node: int, letter: int) -> int:
    """Where the trie node's child for a letter is stored, if it has one."""
    return 2 * (first_child(node) + letter)


@inline
def child(node: int, letter: int) -> int:
    """The same for a GADDAG node."""
    return first_child(node) + popcount(node & ((1 << letter) - 1))


@inline
def ends_word(node: int) -> int:
    return node >> ENDS_SHIFT & 1


@inline
def follow(gaddag: Row, node: int, letter: int) -> int:
    """The GADDAG node after a letter, or 0: the node that leads nowhere."""
    present = -(node >> letter & 1)
    return gaddag[u(child(node, letter) & present)] & present


@inline
def needs_of(about: int) -> int:
    """From a trie node's second word: the letters, modulo 32, that every word below it still needs."""
    return about & 0xFFFFFFFF


@inline
def modulo_32(letters: int) -> int:
    return letters | letters >> 32


@inline
def word_of(about: int) -> int:
    return about >> WORD_SHIFT & INDEX


@inline
def depth_of(about: int) -> int:
    return about >> DEPTH_SHIFT & LETTER


@view
def spelling(lexicon: Tables, word: int) -> Row:
    """A word's tiles."""
    starts = int32s(lexicon.starts)
    return octets(lexicon.spellings)[u(starts[u(word)]) : u(starts[u(word + 1)] - 1)]


@inline
def is_hidden(lexicon: Tables, word: int) -> bool:
    return lexicon.hidden.length > 0 and int64s(lexicon.hidden)[u(word >> 6)] >> (word & 63) & 1 != 0


@inline
def keep_offered(work: Finder, count: int) -> int:
    """Take the hidden words out of the first `count` in `work.found`, and return how many are left."""
    if not work.lexicon.hidden.length:
        return count
    found, kept = int64s(work.found), 0
    for index in range(count):
        found[u(kept)] = found[index]
        kept += not is_hidden(work.lexicon, found[index] & INDEX)
    return kept


@inline
def fetch_slot(table: Row, key: int) -> int:
    """A key's slot, which starts on its way into the cache."""
    slot = slot_of(key, table)
    prefetch(table, slot)
    return slot


@inline
def may_be_word(lexicon: Tables, key: int, slot: int) -> bool:
    """False if some tiles surely make no word. `slot` is theirs in `bloom`."""
    (first, second, _), bits = bloom_places(key), int64s(lexicon.bloom)[u(slot)]
    return bits >> first & bits >> second & 1 != 0


@inline
def completions(lexicon: Tables, key: int, slot: int) -> int:
    """A bit for each letter that may make a word with some tiles; and bit 0, if a rack of them may be one already.

    `slot` is theirs in `near_bloom`.
    """
    (first, second, third), bits = bloom_places(key), int64s(lexicon.near_bloom)[u(slot)]
    return rotated(bits, first) & rotated(bits, second) & rotated(bits, third) & (2 << lexicon.letters) - 1
