"""The move search at the ends of its packing: the longest words, the fullest buckets and the largest scores."""

from itertools import permutations, product
from math import factorial

import numpy as np
import pytest

from tests.oracles.crossword import Rules, legal_plays
from tests.oracles.english import VALUES
from tests.support.boards import board_of, placed_by, rows_of
from wordrack.core import codes
from wordrack.core.crossword.board import read_board
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import read_rack
from wordrack.core.crossword.rules import resolve
from wordrack.core.kernels.crossword import wordmap
from wordrack.core.lexicon import language as languages
from wordrack.core.lexicon.store import unstored

LONGEST = "ABCDEFGHIJKLMNOPQRSTU"
# Anagrams that differ in only two neighbouring places, at each place in turn
SWAPPED = [LONGEST[:at] + LONGEST[at + 1] + LONGEST[at] + LONGEST[at + 2 :] for at in range(len(LONGEST) - 1)]


@pytest.mark.parametrize(("mark", "value"), [(".", 1), ("Q", 100)])
@pytest.mark.parametrize(
    ("row", "rack"),
    [
        (".BCD.FGH.JKL.NOP.RS..", "AEIMQTU"),
        ("ABCDEFG..JKLMNO..RS..", "HIPQT??"),
        ("ABCDEFGHIJKLMNOPQ....", "RSTU"),
        ("....EFGHIJKLMNOPQRSTU", "A???"),
    ],
)
def test_words_as_long_as_the_board(api, add_lexicon, row, rack, mark, value):
    words, board = [LONGEST, *SWAPPED], board_of([row], (20, 0))
    rules = Rules(dict.fromkeys(VALUES, value), [mark * 21] * 21, 1000)
    request = {"lexicon": add_lexicon("longest", words), "board": rows_of(board, 21), "rack": rack}
    request["rules"] = {"layout": rules.layout, "values": rules.values, "bingo_bonus": 1000, "counts": {"?": 4}}
    plays, moves = legal_plays(rules, set(map(tuple, words)), board, list(rack)), api.plays(**request)
    assert len(moves) == len(plays) > 0
    assert {frozenset(placed_by(move).items()): move["score"] for move in moves} == {p.tiles: p.score for p in plays}
    assert api.best(**request) == moves[0]


@pytest.mark.usefixtures("home")
def test_batch_with_more_words_than_its_room():
    """Every order of ABCDEFG with one of seven letters more is a word, and one batch looks them all up."""
    language, extras = languages.load("english"), "HIJKLMN"
    lexicon = unstored(["".join(order) for extra in extras for order in permutations("ABCDEFG" + extra)], language)
    assert len(lexicon) > wordmap.ROOM
    rules, engine = resolve("scrabble", language), Engine(lexicon)
    rows = ["." * 15] * 15
    rows[::2] = [f".......{extra}......." for extra in extras] + ["." * 15]
    engine.use(rules)
    position = Position(lexicon, read_board(rows, rules), read_rack("ABCDEFG", language), 0)
    # Across, each tile takes any place in any order of the rack. Down, any word would run through two.
    assert engine.rank(position, "score", 1, prune=False)[0] == len(extras) * factorial(8)


def test_no_two_racks_can_be_taken_for_each_other():
    """A word that fits has the board's tiles, so only its new ones can differ from those that were looked up.

    The map compares a part of their keys. Where that is the same, the rest puts them in buckets far apart.
    """
    racks = [np.zeros(1, np.int64), *[np.zeros(0, np.int64)] * codes.RACK_SIZE]  # their keys, by size
    keys = unstored(["AA"], languages.load("english")).tables["keys"]
    for key, size in product(keys[1:27], range(1, codes.RACK_SIZE + 1)):
        racks[size] = np.concatenate([racks[size], racks[size - 1] + key])
    full = racks[-1]
    ordered = np.sort(codes.key_mark(full) | full >> 64 - codes.INDEX_BITS & codes.INDEX)
    alike = ordered[1:] >> codes.INDEX_BITS == ordered[:-1] >> codes.INDEX_BITS
    assert len(full) == 3_365_856
    assert np.all(np.diff(ordered)[alike] > codes.INDEX // 20)
