"""`wordrack move` and `wordrack score`."""

import re

import pytest

from tests.support.boards import CAT, EMPTY, MIDGAME


def text(board):
    return "\n".join(board) + "\n"


def test_move_draws_the_board_with_the_move_on_it(wordrack, saved, pets):
    output = wordrack.output("move", saved(text(CAT)), "S", "--lexicon", pets)
    letters = [re.sub("[^A-Za-z]", "", line) for line in output.splitlines()]
    assert sum("CATS" in line for line in letters) >= 2  # once named, once drawn


def test_move_as_json_is_the_http_answer(wordrack, saved, api):
    answer = api.post("/v1/moves/best", board=MIDGAME, rack="aeinst?")
    assert wordrack.json("move", saved(text(MIDGAME)), "aeinst?") == answer


def test_no_play_is_an_answer(wordrack, saved, pets):
    assert "exchange" in wordrack.output("move", saved(text(EMPTY)), "BBFFVVW", "--lexicon", pets).lower()


def test_score_shows_each_word(wordrack, saved):
    output = wordrack.output("score", saved(text(CAT)), "J8", "SO")
    assert {"CATS", "6", "SO", "2", "8"} <= set(re.findall(r"\w+", output))


@pytest.mark.parametrize(("at", "word"), [("I8", ".AX"), ("8G", "cats"), ("8J", "SO"), ("1A", "DOG")])
def test_score_as_json_is_the_http_answer(wordrack, saved, api, at, word):
    assert wordrack.json("score", saved(text(CAT)), at, word) == api.score(board=CAT, at=at, word=word)


@pytest.mark.parametrize(("at", "word"), [("8J", "SO"), ("1A", "DOG")])
def test_score_says_why_a_play_is_illegal(wordrack, saved, api, at, word):
    message = api.score(board=CAT, at=at, word=word)["problem"]["message"]
    assert message in wordrack("score", saved(text(CAT)), at, word).output


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        pytest.param(text(CAT).rstrip(), "utf-8", id="no last line end"),
        pytest.param(text(CAT) + "\n", "utf-8", id="empty last line"),
        pytest.param(text(CAT).replace("\n", "\r\n"), "utf-8-sig", id="byte-order mark and CRLF"),
        pytest.param(text(CAT).replace("\n", "\r\n"), "utf-16", id="UTF-16"),
        pytest.param(text(CAT).replace(".", " "), "utf-8", id="spaces"),
        pytest.param(text(CAT).lower(), "utf-8", id="lower case"),
    ],
)
def test_board_file_as_people_save_it(wordrack, saved, api, content, encoding):
    assert wordrack.json("score", saved(content, encoding), "I8", ".AX") == api.score(board=CAT, at="I8", word=".AX")


@pytest.mark.parametrize("command", [("move", "DOG"), ("score", "8G", "CATS")])
def test_bad_board_file_names_the_cause(wordrack, saved, tmp_path, command):
    name, *args = command
    assert "row 3" in wordrack.error(name, saved(text([*CAT[:2], "." * 16, *CAT[3:]])), *args).lower()
    assert "absent.txt" in wordrack.error(name, tmp_path / "absent.txt", *args)


def test_bad_rack_names_the_character(wordrack, saved):
    assert "%" in wordrack.error("move", saved(text(CAT)), "DO%")


def test_play_in_doubt_is_refused(wordrack, saved):
    assert "blank" in wordrack.error("score", saved(text(EMPTY)), "8G", "Cat")
