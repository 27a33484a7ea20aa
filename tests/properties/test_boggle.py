"""The Boggle solver against the word-by-word oracle."""

import random

import pytest

from tests.oracles.boggle import adjacent, read_path, solve
from tests.oracles.english import BAG
from tests.support import wordlists
from tests.support.languages import WIDE, alphabetical

PLAIN_FACES = [tile for tile in BAG if tile not in "?Q"]
ODD_FACES = ["QU", "QU", "TH", "IN", "ER", "HE", "AN", "#", "#", "#"]
# Grids on both sides of 32 and 64 dice, where a set of them outgrows a lane and then a machine word.
SHAPES = [(1, 1), (1, 2), (1, 9), (1, 10), (10, 1), (2, 2), (2, 10), (10, 2), (3, 4), (4, 3), (7, 9), (7, 10), (10, 7)]
SHAPES += [(4, 8), (7, 5), *((size, size) for size in range(3, 11))]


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
    order = alphabetical(wordlists.language_of(kind))
    ranked = sorted(right.items(), key=lambda found: (-found[1], order(found[0])))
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


@pytest.mark.parametrize("shape", [(4, 4), (6, 6)], ids=str)
@pytest.mark.parametrize("letters", [2, 3, 6])  # below the 32nd, up to it, and up to the last that a language can have
def test_longest_alphabet(api, lexicons, shape, letters):
    grid = random_grid(random.Random(letters), shape, wordlists.FOREIGN_TILES[WIDE][:letters])
    assert_solved(api, grid, WIDE, lexicons)


def test_grid_with_more_paths_than_are_taken_at_once(api, lexicons):
    assert_solved(api, random_grid(random.Random(1), (10, 10), wordlists.DENSE_LETTERS), "dense", lexicons)


@pytest.mark.parametrize("seed", range(4))
def test_plain_q_beside_u(api, lexicons, seed):
    chance = random.Random(seed)
    assert_solved(api, random_grid(chance, (5, 5), "QQUUAEIST"), "sample", lexicons, plain_q=True)
