"""The trie's double array, read back without a kernel."""

import random
from itertools import product

import numpy as np
import pytest

from wordrack.core import codes
from wordrack.core.lexicon import graphs

LETTERS = range(1, codes.MAX_LETTERS + 1)
CHANCE = random.Random(1)
LISTS = {
    "one word": [(codes.MAX_LETTERS,)],
    "no forks": [(1,) * length for length in range(1, codes.MAX_WORD + 1)],
    "full nodes": [*product(LETTERS, repeat=2)],
    "far apart": [*product([1, codes.MAX_LETTERS], repeat=10)],
    "random": [tuple(CHANCE.choices(LETTERS, k=CHANCE.randint(1, 6))) for _ in range(5000)],
}


def words_below(nodes, place, start):
    node, about = nodes[place]
    if node >> codes.ENDS_SHIFT & 1:
        yield start, about >> codes.WORD_SHIFT & codes.INDEX, about >> codes.DEPTH_SHIFT
    base = node >> codes.CHILDREN_SHIFT
    assert base + codes.MAX_LETTERS < len(nodes), "a search may look where any letter would lead"
    for letter in LETTERS:
        if node >> letter & 1:
            yield from words_below(nodes, base + letter, (*start, letter))


@pytest.mark.parametrize("name", LISTS)
def test_trie_holds_just_its_words_with_their_numbers_and_lengths(name):
    words = sorted(set(LISTS[name]))
    starts = np.cumsum([0, *(len(word) + 1 for word in words[:-1])])
    tree = graphs.grow(starts, np.array([letter for word in words for letter in (*word, 0)], np.uint8))
    nodes = graphs.trie(tree).reshape(-1, 2).tolist()
    assert [*words_below(nodes, 0, ())] == [(word, number, len(word)) for number, word in enumerate(words)]
    assert len(nodes) < 1.5 * len(tree.parent) + 200
