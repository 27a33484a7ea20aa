"""The ways to write a play."""

import pytest

from tests.support.api import names
from tests.support.boards import CAT, draw, tiles

SCATS = tiles("8F", "S...S")


@pytest.mark.parametrize(
    "play",
    [
        {"at": "8F", "word": "SCATS"},
        {"at": "8f", "word": "SCATS"},
        {"at": "8F", "word": "S...S"},
        {"at": "8F", "word": "S(CAT)S"},
        {"at": "8F", "word": "S(C).TS"},
        {"tiles": SCATS},
        {"tiles": SCATS[::-1]},
        {"tiles": [{"row": 7, "col": 5, "letter": "S"}, {"row": 7, "col": 9, "letter": "S"}]},
        {"move": {"type": "play", "at": "8F", "word": "SCATS"}},
        {"move": {"type": "play", "tiles": SCATS}},
    ],
)
def test_every_form_gives_the_same_answer(api, play):
    answer = api.score(board=CAT, **play)
    assert (answer["valid"], answer["score"], answer["board"]) == (True, 7, draw("F8", "SCATS"))
    assert answer == api.score(board=CAT, tiles=SCATS)


@pytest.mark.parametrize(
    ("at", "board"), [("8H", draw("H8", "AT")), ("H8", draw("H8", "A T")), ("h8", draw("H8", "A T"))]
)
def test_number_first_runs_across_and_letter_first_runs_down(api, at, board):
    assert api.score(at=at, word="AT")["board"] == board


def test_rows_of_two_digits(api):
    board = draw("K12", "A")
    assert api.score(board=board, at="12K", word="AT")["board"] == draw("K12", "AT")
    assert api.score(board=board, at="K12", word="AT")["board"] == draw("K12", "A T")


def test_tiles_of_a_move_rule_over_its_other_fields(api):
    move = {"type": "play", "at": "1A", "word": "DOG", "score": 999, "leave": "QQ", "words": ["DOG"], "tiles": SCATS}
    assert api.score(board=CAT, move=move) == api.score(board=CAT, tiles=SCATS)


@pytest.mark.parametrize("move", [{"type": "pass"}, {"type": "exchange", "exchange": "QV"}])
def test_pass_and_exchange_score_nothing(api, move):
    answer = api.score(board=CAT, rack="AEIQRSV", move=move)
    assert (answer["valid"], answer["score"], answer["words"], answer["board"]) == (True, 0, [], CAT)


def test_exchanged_tiles_must_be_on_the_rack(api):
    answer = api.score(rack="AEIQRSV", move={"type": "exchange", "exchange": "QQ"})
    assert (answer["valid"], answer["problem"]["code"]) == (False, "not_in_rack")


@pytest.mark.parametrize("at", ["", "8", "H", "88", "HH", "8H8", "8.5H", "-8H", "²H", "8" * 5000 + "H"], ids=range(10))
def test_malformed_square_is_refused(api, at):
    assert api.refused_post("/v1/score", at=at, word="CAT")["field"] == "at"


@pytest.mark.parametrize(("word", "character"), [("C4T", "4"), ("CA!", "!"), ("CA?", "?"), ("CAЖ", "Ж")])
def test_character_that_is_not_a_tile_is_named(api, word, character):
    problem = api.refused_post("/v1/score", at="8G", word=word)
    assert problem["field"] == "word"
    assert character in problem["detail"]


@pytest.mark.parametrize("word", ["", "(CATS", "CAT)S", "[CATS"])
def test_malformed_word_is_refused(api, word):
    assert api.refused_post("/v1/score", board=CAT, at="8G", word=word)["field"] == "word"


@pytest.mark.parametrize(
    "tile",
    [
        {"row": 7, "col": 7},
        {"row": 7, "letter": "A"},
        {"row": "8", "col": 7, "letter": "A"},
        {"row": 7, "col": 7, "letter": ""},
        {"row": 7, "col": 7, "letter": "AB"},
        {"row": 7, "col": 7, "letter": "4"},
        {"row": 7, "col": 7, "letter": "A", "blnak": True},
    ],
)
def test_malformed_tile_is_refused(api, tile):
    assert api.refused_post("/v1/score", tiles=[tile, *tiles("8I", "T")])["field"].startswith("tiles")


def test_two_tiles_on_one_square_are_never_a_play(api):
    response = api.send("/v1/score", tiles=tiles("8H", "AT") + tiles("8I", "X"))
    assert response.status_code == 422 or response.json["problem"]["code"] == "occupied"


@pytest.mark.parametrize(
    "play",
    [
        {},
        {"at": "8G"},
        {"word": "CAT"},
        {"at": "8G", "word": "CAT", "tiles": tiles("8G", "DOG")},
        {"at": "8G", "word": "CAT", "move": {"type": "pass"}},
        {"move": {"type": "play"}},
        {"move": {"type": "exchange"}},
        {"move": {"type": "resign"}},
    ],
)
def test_request_must_hold_exactly_one_whole_play(api, play):
    problem = api.refused_post("/v1/score", **play)
    assert any(names(problem, field) for field in ("at", "word", "tiles", "move", "type", "exchange"))
