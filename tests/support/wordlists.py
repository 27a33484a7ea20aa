"""Word lists for the oracles: small, because the oracles try every word."""

import random
from functools import cache

from tests.support import ROOT

KINDS = ("sample", "dense")
SAMPLE_SIZES = {2: 100, 3: 600, 4: 500, 5: 300, 6: 200, 7: 200, 8: 150} | dict.fromkeys(range(9, 17), 15)
DENSE_LETTERS = "AENT"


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
def words(kind):
    """One of KINDS, as tuples of tiles."""
    return frozenset(map(tuple, {"sample": sample, "dense": dense}[kind]()))
