"""How tiles are numbered and tables are packed: what the builder and the kernels must agree on.

Importing this loads no compiler.
"""

from typing import Any

# Letters are numbered from 1 in alphabetical order, so that spellings sort as words do.
MAX_LETTERS = 38
BLANK = 0  # on a rack
EMPTY = 0  # on a board
BLANKED = 64  # added to the letter that a blank on the board stands for
BRACKETED = 128  # added to a tile to look up how it is written among other tiles: [CH]
LETTER = BLANKED - 1  # masks both away
NO_TILE = 255  # a character that no tile shows
GLYPH_BYTES = 16  # room for a tile's text, after a byte that gives its length
TEXT_CHUNK = 16  # bytes of a word's text that are copied at once, and so the padding after the last

MAX_WORD = 63  # characters, and so tiles too
MAX_SIDE = 21  # squares on a side of a crossword board
RACK_SIZE = 7
MAX_BLANKS = 4  # on a crossword rack
MAX_TILE_COUNT = 100  # copies of one tile
MAX_PLAYERS = 4
MAX_SCORELESS = 100  # turns in a row, which end a game even where its rules would let it go on for ever
MAX_GRID_SIDE = 10  # cells on a side of a Boggle grid

SCORE, EQUITY, BEGINNER, CASUAL, DEEP, POSITIONAL = range(6)  # the strategies
PLAY, EXCHANGE, PASS = range(3)  # the kinds of move
CENT = 100  # equities and leave values are whole hundredths of a point

# A node of the trie or the GADDAG is 64 bits: a bit for each letter that leaves it, whether a word
# ends at it, and where its children start. In the GADDAG they lie side by side, in the order of their letters. The
# trie is a double array: a child lies as far from the start as its letter's number, among the children of other nodes.
TURN = 0  # the GADDAG's separator: from the reversed start of a word to its rest
LETTERS = (1 << MAX_LETTERS + 1) - 2
ENDS_SHIFT = MAX_LETTERS + 1
CHILDREN_SHIFT = ENDS_SHIFT + 1
INDEX_BITS = 64 - CHILDREN_SHIFT  # of a node, and of a word
INDEX = (1 << INDEX_BITS) - 1

# The trie has a second 64 bits a node: the letters that every word below it still needs (modulo 32),
# and the number and length of the word that ends at it, if one does.
WORD_SHIFT = 32
DEPTH_SHIFT = WORD_SHIFT + INDEX_BITS

# A tile's key is 1 in the bits of KEY_LENGTH, then its letter, then random bits. Several tiles have the sum of theirs.
KEY_LETTER_SHIFT = 5
KEY_LENGTH = (1 << KEY_LETTER_SHIFT) - 1
KEY_RANDOM_SHIFT = KEY_LETTER_SHIFT + LETTER.bit_length()

# An entry of the word map is 16 bytes: the middle of the word's key above its number, and its first tiles.
# Its other tiles are at the same place in the second half of the table, where few searches go.
ENTRY_BYTES = 16
ENTRY_TILES = 8  # where they start

# A word's outline is 64 bits: a bit for each of its letters, then its length, then its last tiles from the end.
OUTLINE_LENGTH_SHIFT = MAX_LETTERS + 1
OUTLINE_TAIL_SHIFT = OUTLINE_LENGTH_SHIFT + 6
OUTLINE_TAIL = 3

assert MAX_LETTERS < LETTER, "a letter's code must leave the bits of BLANKED and BRACKETED free"
assert MAX_WORD <= LETTER, "a word's length is kept in six bits"
assert DEPTH_SHIFT + 6 < 64, "a node's word and depth must fit beside the letters that it needs"
assert ENTRY_TILES + MAX_SIDE <= 2 * ENTRY_BYTES, "an entry must hold a word as long as the board"
assert MAX_SIDE <= KEY_LENGTH, "a key must count the tiles of a word as long as the board"
assert OUTLINE_TAIL_SHIFT + 6 * OUTLINE_TAIL < 64, "an outline must fit in 63 bits"


def constants() -> str:
    """All the numbers above. What is built from them is stored under a name that depends on this."""
    return repr(sorted((name, value) for name, value in globals().items() if name.isupper()))


def pair_bit(first: Any, second: Any) -> Any:
    """The bit of a word's `pairs` that says these two tiles may stand side by side in it."""
    return 1 << (first * 29 + second * 11) % 63


def slot_of(key: Any, table: Any) -> Any:
    """Where a key, or each of an array of them, belongs in a table that opens with where each length's part starts."""
    start, stop = table[key & KEY_LENGTH], table[(key & KEY_LENGTH) + 1]
    return start + ((key >> 32 & 0xFFFFFFFF) * (stop - start) >> 32)


def bloom_places(key: Any) -> tuple[Any, Any, Any]:
    """Three places among the 64 bits of a key's slot in a Bloom filter."""
    return key >> KEY_RANDOM_SHIFT & 63, key >> KEY_RANDOM_SHIFT + 6 & 63, key >> KEY_RANDOM_SHIFT + 12 & 63


def key_mark(key: Any) -> Any:
    """The part of a key that the word map keeps, with room below it for a word's number."""
    return key >> KEY_LETTER_SHIFT << INDEX_BITS
