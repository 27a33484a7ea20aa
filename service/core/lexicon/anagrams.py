"""The words that a rack spells."""

import msgspec
import numpy as np

from service.core import limits
from service.core.errors import InputError, check_limit
from service.core.kernels import anagrams as kernels
from service.core.kernels import jit
from service.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon
from service.core.scratch import Scratch, page, written


class Anagram(msgspec.Struct):
    """`blanks` holds the letters that blanks stand for, which score 0."""

    word: str
    score: int
    blanks: str


class Anagrams(msgspec.Struct):
    """By score, then alphabet. `ignored` holds what was typed in the rack but is no tile."""

    count: int
    words: list[Anagram]
    ignored: str
    lexicon: str


class _Finder(Scratch):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon, kernels.ANAGRAMS)
        self.found = np.empty(len(lexicon) + 1, np.int64)
        self.record["found"] = jit.link(self.found)
        self.record["values"][: len(lexicon.language.values)] = list(lexicon.language.values)


def find(
    lexicon: Lexicon,
    rack: str,
    *,
    exact: bool = False,
    min_length: int = 2,
    limit: int | None = None,
    offset: int = 0,
    hidden: Hidden = NOTHING_HIDDEN,
) -> Anagrams:
    """With `exact`, only the words that use every tile. Lengths count tiles."""
    if not rack.strip():
        raise InputError("bad_rack", "The rack is empty.", "rack")
    check_limit(len(rack), limits.RACK_CHARACTERS, "characters in the rack", "rack")
    tiles, ignored = lexicon.language.sort_out(rack)
    check_limit(len(tiles), limits.ANAGRAM_TILES, "tiles in the rack", "rack")
    with lexicon.lend(_Finder) as finder:
        finder.hide(hidden)
        count = kernels.find(finder.box, tiles, max(min_length, len(tiles) if exact else 0))
        finder.found[:count].sort()
        words = finder.json_list(kernels.write, *page(count, offset, limit))
    return Anagrams(count, written(words), "".join(ignored), lexicon.name)
