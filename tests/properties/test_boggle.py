"""The Boggle solver against the word-by-word oracle."""

import random

import pytest

from tests.oracles.boggle import adjacent, read_path, solve
from tests.oracles.english import BAG
from tests.support import wordlists

PLAIN_FACES = [tile for tile in BAG if tile not in "?Q"]
ODD_FACES = ["QU", "QU", "TH", "IN", "ER", "HE", "AN", "#", "#", "#"]
# Grids on both sides of 64 cells, where a set of cells outgrows one machine word.
SHAPES = [(1, 1), (1, 2), (1, 9), (1, 10), (10, 1), (2, 2), (2, 10), (10, 2), (3, 4), (4, 3), (7, 9), (7, 10), (10, 7)]
SHAPES += [(size, size) for size in range(3, 11)]


def random_grid(chance, shape, faces):
    return [chance.choices(faces, k=shape[1]) for _ in range(shape[0])]


def plant(chance, grid, word):
    """Lay as much of a word as fits along a random walk, since long words seldom come up by chance."""
    free = [(row, col) for row, line in enumerate(grid) for col in range(len(line))]
    choices = free
    for face in "".join(word).replace("QU", "Q"):
        if not choices:
            return
        row, col = cell = chance.choice(choices)
        grid[row][col] = "QU" if face == "Q" else face
        free.remove(cell)
        choices = [other for other in free if adjacent(cell, other)]


def assert_solved(api, grid, kind, lexicons, **options):
    right = solve(grid, wordlists.words(kind))
    answer = api.boggle(grid, lexicon=lexicons[kind], **options)
    ranked = sorted(right.items(), key=lambda found: (-found[1], found[0]))
    assert [(found["word"], found["score"]) for found in answer["words"]] == ranked, grid
    assert (answer["count"], answer["score"]) == (len(right), sum(right.values()))
    for found in answer["words"]:
        assert read_path(grid, found["path"]) == found["word"], grid


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("odd_faces", [[], ODD_FACES * 3], ids=["letters", "odd faces"])
def test_words_are_the_oracles(api, lexicons, shape, odd_faces):
    chance = random.Random(f"{shape} {len(odd_faces)}")
    grid = random_grid(chance, shape, PLAIN_FACES + odd_faces)
    plant(chance, grid, chance.choice(sorted(word for word in wordlists.words("sample") if len(word) > 6)))
    assert_solved(api, grid, "sample", lexicons)


@pytest.mark.parametrize("shape", [(1, 1), (1, 10), (2, 2), (3, 3), (4, 4), (3, 6), (5, 5)], ids=str)
@pytest.mark.parametrize("odd_faces", [[], ["AN", "NA", "TT", "EN", "#"]], ids=["letters", "odd faces"])
def test_grids_where_words_have_many_paths(api, lexicons, shape, odd_faces):
    chance = random.Random(f"{shape} {len(odd_faces)}")
    assert_solved(api, random_grid(chance, shape, [*wordlists.DENSE_LETTERS * 2, *odd_faces]), "dense", lexicons)


@pytest.mark.parametrize("seed", range(4))
def test_plain_q_beside_u(api, lexicons, seed):
    chance = random.Random(seed)
    assert_solved(api, random_grid(chance, (5, 5), "QQUUAEIST"), "sample", lexicons, plain_q=True)
