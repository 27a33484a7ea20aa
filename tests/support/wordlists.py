"""Word lists for the oracles: small, because the oracles try every word."""

import random
from functools import cache

from tests.support import ROOT, languages

KINDS = ("sample", "dense")
SAMPLE_SIZES = {2: 100, 3: 600, 4: 500, 5: 300, 6: 200, 7: 200, 8: 150} | dict.fromkeys(range(9, 17), 15)
DENSE_LETTERS = "AENT"
# Tiles that could be mistaken for each other, and both ends of the longest alphabets
FOREIGN_TILES = {
    "spanish": ["A", "C", "CH", "H", "L", "LL", "Ñ"],
    "polish": ["A", "Ą", "Ł", "Z", "Ź", "Ż"],
    languages.WIDE: [*languages.WIDE_TILES[:2], *languages.WIDE_TILES[31:34], languages.WIDE_TILES[-1]],
}
EVERY_KIND = (*KINDS, "ranked", *FOREIGN_TILES)


@cache
def english():
    return frozenset((ROOT / "data" / "english" / "words.txt").read_text("utf-8").split())


def sample():
    """English words, mostly short so that plays can cross."""
    chance = random.Random("sample")
    ordered = sorted(english())
    for length, size in SAMPLE_SIZES.items():
        yield from chance.sample([word for word in ordered if len(word) == length], size)


def dense():
    """Made-up words on four letters, for the bingos, long overlaps and repeats that a sample of English lacks."""
    chance = random.Random("dense")
    for length in range(2, 16):
        for _ in range(12 if length == 2 else 25):
            yield "".join(chance.choices(DENSE_LETTERS, k=length))


@cache
def vocabulary(name):
    files = {"common": ["common"], "familiar": ["common", "familiar"], "all": ["words"]}[name]
    return frozenset(word for file in files for word in (ROOT / "data/english" / f"{file}.txt").read_text().split())


def ranked():
    """Short English words, a good share of them in each vocabulary."""
    chance = random.Random("ranked")
    for name in ("common", "familiar", "all"):
        yield from (word for word in vocabulary(name) if len(word) == 2)
        yield from chance.sample(sorted(word for word in vocabulary(name) if 2 < len(word) < 6), 300)


def foreign(language):
    """Made-up words, long enough for the largest board."""
    chance = random.Random(language)
    for length in range(2, 22):
        for _ in range(25 if length < 8 else 4):
            word = languages.tiles_in("".join(chance.choices(FOREIGN_TILES[language], k=length)), language)
            if len(word) > 1:
                yield word


def language_of(kind):
    return kind if kind in FOREIGN_TILES else "english"


@cache
def words(kind):
    """One of EVERY_KIND, as tuples of tiles."""
    listed = foreign(kind) if kind in FOREIGN_TILES else {"sample": sample, "dense": dense, "ranked": ranked}[kind]()
    return frozenset(map(tuple, listed))
