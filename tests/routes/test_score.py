"""The arithmetic of a legal play."""

import pytest

from tests.support.boards import CAT, EMPTY, draw, tiles


def word_scores(answer):
    return sorted((word["word"], word["score"]) for word in answer["words"])


def test_answer_shows_the_words_and_the_board_after(api):
    answer = api.score(at="8D", word="ZEBRA")
    assert (answer["valid"], answer["score"], answer["bonus"], answer["problem"]) == (True, 52, 0, None)
    assert [(word["word"], word["score"], word["valid"]) for word in answer["words"]] == [("ZEBRA", 52, True)]
    assert (answer["board"], answer["board_blanks"]) == (draw("D8", "ZEBRA"), [])


@pytest.mark.parametrize(("at", "score"), [("8D", 52), ("8F", 32), ("8H", 34), ("H4", 52), ("H6", 32), ("H8", 34)])
def test_letter_premium_comes_before_the_word_premium(api, at, score):
    assert api.score(at=at, word="ZEBRA")["score"] == score


def test_letter_premium_counts_in_both_words(api):
    answer = api.score(board=draw("G8", "BOA"), at="9I", word="XI")
    assert (answer["score"], word_scores(answer)) == (34, [("AX", 17), ("XI", 17)])


def test_word_premium_counts_only_in_the_words_that_cross_it(api):
    answer = api.score(board=draw("E4", "BE"), at="5E", word="EX")
    assert (answer["score"], word_scores(answer)) == (35, [("BE", 8), ("EX", 9), ("EX", 18)])


def test_premium_under_an_old_tile_is_spent(api):
    assert api.score(board=CAT, at="8G", word="CATS")["score"] == 6


def test_play_down_through_a_tile(api):
    answer = api.score(board=CAT, at="I8", word=".AX")
    assert (answer["score"], word_scores(answer)) == (11, [("TAX", 11)])


def test_triple_letter(api):
    assert api.score(board=draw("F7", "A"), at="F6", word="ZA")["score"] == 31


def test_two_double_words_make_four(api):
    assert api.score(board=draw("H5", "A"), at="5E", word="RETAINS")["score"] == 28


def test_three_triple_words_make_twenty_seven(api):
    board = draw("A1", ".XY.HEN.UTAZON.")
    answer = api.score(board=board, at="1A", word="OXYPHENBUTAZONE")
    assert (answer["valid"], answer["score"]) == (True, (41 + 3) * 27)


def test_bingo_bonus_is_not_multiplied(api):
    answer = api.score(at="8B", word="RETAINS")
    assert (answer["score"], answer["bonus"], word_scores(answer)) == (66, 50, [("RETAINS", 16)])


def test_seven_letters_with_one_already_down_are_no_bingo(api):
    answer = api.score(board=draw("H8", "S"), at="8B", word="RETAINS")
    assert (answer["score"], answer["bonus"]) == (8, 0)


def test_emptying_a_short_rack_is_no_bingo(api):
    answer = api.score(at="8G", word="CAT", rack="CAT")
    assert (answer["score"], answer["bonus"]) == (10, 0)


def test_blanks_count_towards_a_bingo(api):
    assert api.score(at="8B", word="REtAINs")["score"] == 5 * 2 + 50


def test_blank_is_worth_nothing(api):
    assert api.score(at="8G", word="CaT")["score"] == 8


def test_blank_on_a_letter_premium_is_worth_nothing_now_or_later(api):
    first = api.score(at="8D", word="zEBRA")
    assert (first["score"], first["board"], first["board_blanks"]) == (12, draw("D8", "zEBRA"), ["D8"])
    assert api.score(board=first["board"], at="D8", word=".OO")["score"] == 2


@pytest.mark.parametrize(("at", "letter", "word", "score"), [("8J", "S", "CATS", 6), ("9I", "O", "TO", 3)])
def test_lone_tile_scores_in_whichever_direction_makes_a_word(api, at, letter, word, score):
    down = at[1:] + at[0]
    for play in ({"at": at, "word": letter}, {"at": down, "word": letter}, {"tiles": tiles(at, letter)}):
        answer = api.score(board=CAT, **play)
        assert (answer["valid"], answer["score"], word_scores(answer)) == (True, score, [(word, score)])


def test_lone_tile_that_makes_two_words_scores_each_once(api):
    board = draw(
        "G8",
        """
        CAT
        ..O
        """,
    )
    answer = api.score(board=board, tiles=tiles("9H", "T"))
    assert (answer["score"], word_scores(answer)) == (4, [("AT", 2), ("TO", 2)])


def test_phony_on_the_board_does_not_spoil_a_play_through_it(api):
    answer = api.score(board=draw("G8", "CVT"), at="I8", word=".AX")
    assert (answer["valid"], answer["score"]) == (True, 11)


@pytest.mark.parametrize(
    ("corner", "at", "score"), [("B1", "1A", 27), ("O2", "O1", 27), ("B15", "15A", 27), ("A2", "A1", 27)]
)
def test_play_into_a_corner(api, corner, at, score):
    assert api.score(board=draw(corner, "X"), at=at, word="AX")["score"] == score


def test_row_does_not_run_on_into_the_next(api):
    board = draw(
        "A8",
        """
        .............A.
        Q..............
        """,
    )
    assert word_scores(api.score(board=board, at="8N", word="AX")) == [("AX", 27)]


def test_board_left_out_is_empty(api):
    assert api.score(at="8D", word="ZEBRA") == api.score(board=EMPTY, at="8D", word="ZEBRA")


def test_scrabble_is_the_default(api):
    assert api.score(at="8D", word="ZEBRA") == api.score(rules="scrabble", at="8D", word="ZEBRA")
