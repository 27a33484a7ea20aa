"""Illegal plays, which are answers and not errors."""

import pytest

from tests.support.boards import CAT, EMPTY, draw, tiles

CAT_IN_CORNER = draw("M15", "CAT")

MISPLACED = [
    ("misses_start", EMPTY, {"at": "1A", "word": "DOG"}),
    ("misses_start", EMPTY, {"at": "8E", "word": "DOG"}),
    ("misses_start", EMPTY, {"tiles": tiles("H9", "DOG")}),
    ("not_connected", CAT, {"at": "1A", "word": "DOG"}),
    ("not_connected", CAT, {"at": "9J", "word": "DOG"}),  # corner to corner
    ("not_connected", CAT, {"at": "8K", "word": "DOG"}),  # one square apart
    ("not_connected", CAT_IN_CORNER, {"at": "1M", "word": "DOG"}),  # the edges do not meet
    ("not_in_line", EMPTY, {"tiles": tiles("8G", "CA") + tiles("9I", "T")}),
    ("not_in_line", EMPTY, {"tiles": tiles("8G", "CAT") + tiles("9I", "O")}),
    ("gap", EMPTY, {"tiles": tiles("8H", "A.TE")}),
    ("gap", EMPTY, {"tiles": tiles("H8", "AT.E")}),
    ("gap", CAT, {"tiles": tiles("8F", "S....S")}),
    ("gap", EMPTY, {"at": "8H", "word": "CA.S"}),
    ("occupied", CAT, {"at": "8G", "word": "DOGS"}),
    ("occupied", CAT, {"at": "H7", "word": "DOG"}),
    ("occupied", CAT, {"tiles": tiles("H8", "OX")}),
    ("off_board", CAT_IN_CORNER, {"at": "15M", "word": "CATS"}),
    ("off_board", CAT_IN_CORNER, {"at": "O15", "word": "TO"}),
    ("off_board", CAT_IN_CORNER, {"tiles": tiles("15P", "S")}),
    ("off_board", draw("A1", "CAT"), {"tiles": [{"row": 0, "col": -1, "letter": "S"}]}),
    ("too_short", EMPTY, {"at": "8H", "word": "A"}),
    ("too_short", EMPTY, {"tiles": tiles("8H", "A")}),
]


@pytest.mark.parametrize(("code", "board", "play"), MISPLACED)
def test_misplaced_play_scores_nothing_and_leaves_the_board(api, code, board, play):
    answer = api.score(board=board, **play)
    assert answer["problem"]["code"] == code
    assert answer["problem"]["message"]
    assert isinstance(answer["problem"]["squares"], list)
    assert (answer["valid"], answer["score"], answer["bonus"], answer["board"]) == (False, 0, 0, board)


def test_misplaced_bingo_gets_no_bonus(api):
    answer = api.score(at="1A", word="RETAINS")
    assert (answer["score"], answer["bonus"]) == (0, 0)


@pytest.mark.parametrize("word", ["CAT", "...", "(CAT)"])
def test_play_must_add_a_tile(api, word):
    answer = api.score(board=CAT, at="8G", word=word)
    assert (answer["valid"], answer["score"], answer["board"]) == (False, 0, CAT)


@pytest.mark.parametrize(
    ("word", "rack"), [("CAT", "CAR"), ("TOOT", "TOT"), ("CaT", "CAT"), ("cAtS", "AS?"), ("CAT", "CA?")]
)
def test_tiles_must_be_on_the_rack(api, word, rack):
    answer = api.score(at="8G", word=word, rack=rack)
    assert (answer["valid"], answer["problem"]["code"]) == (False, "not_in_rack")


def test_tiles_already_down_need_not_be_on_the_rack(api):
    assert api.score(board=CAT, at="8G", word="CATS", rack="S")["valid"] is True


def test_no_rack_holds_eight_tiles(api):
    answer = api.score(at="8A", word="RETAINED")
    assert (answer["valid"], answer["problem"]["code"]) == (False, "not_in_rack")


def test_invalid_word_still_gets_its_score(api):
    answer = api.score(at="8B", word="RETAINZ")
    assert (answer["valid"], answer["problem"]["code"], answer["score"]) == (False, "invalid_word", 84)
    assert "RETAINZ" in answer["problem"]["message"]
    assert answer["board"] == draw("B8", "RETAINZ")


def test_invalid_cross_word_is_singled_out(api):
    answer = api.score(board=CAT, at="J8", word="ZOO")
    assert answer["problem"]["code"] == "invalid_word"
    assert {word["word"]: word["valid"] for word in answer["words"]} == {"ZOO": True, "CATZ": False}
    assert "CATZ" in answer["problem"]["message"]


@pytest.mark.parametrize(("at", "word", "spelled"), [("8J", "SO", "CATSO"), ("8E", "SO", "SOCAT")])
def test_tiles_touching_an_end_join_the_word(api, at, word, spelled):
    answer = api.score(board=CAT, at=at, word=word)
    assert answer["problem"]["code"] == "invalid_word"
    assert [(made["word"], made["valid"]) for made in answer["words"]] == [(spelled, False)]
