"""Solving a Boggle grid, given as rows of faces."""

import pytest

from tests.oracles.boggle import read_path

QUITE = [["QU", "I"], ["T", "E"]]


@pytest.fixture(scope="module")
def q_words(add_lexicon):
    return add_lexicon("q_words", ["QUITE", "QUIET", "QUIT", "TIE", "QI", "QIT"])


@pytest.fixture(scope="module")
def short_words(add_lexicon):
    return add_lexicon("short_words", ["AT", "CAT", "ACT", "TAT", "THAT", "HAT", "CHAT"])


def scores(answer):
    return [(found["word"], found["score"]) for found in answer["words"]]


def spellings(answer):
    return [found["word"] for found in answer["words"]]


@pytest.mark.parametrize("face", ["QU", "Qu", "qu", "Q", "q"])
def test_qu_is_one_face_of_two_letters(api, q_words, face):
    answer = api.boggle([[face, "I"], ["T", "E"]], lexicon=q_words)
    assert scores(answer) == [("QUIET", 2), ("QUITE", 2), ("QUIT", 1), ("TIE", 1)]
    assert (answer["count"], answer["score"]) == (4, 6)
    assert answer["words"][2]["path"] == [[0, 0], [0, 1], [1, 0]]


def test_plain_q_is_one_letter(api, q_words):
    assert spellings(api.boggle([["Q", "I"], ["T", "E"]], plain_q=True, lexicon=q_words)) == ["QIT", "TIE"]


def test_two_letter_face_is_used_whole(api, short_words):
    assert spellings(api.boggle([["TH", "A"], ["C", "T"]], lexicon=short_words)) == ["ACT", "CAT", "THAT"]


def test_length_counts_letters_not_dice(api, short_words):
    assert spellings(api.boggle([["C", "AT"]], lexicon=short_words)) == ["CAT"]


@pytest.mark.parametrize(
    ("grid", "found"),
    [
        pytest.param([["C", "A", "T"]], ["CAT"], id="no jump and no die twice"),
        pytest.param([["T"], ["A"], ["C"]], ["CAT"], id="upwards"),
        pytest.param([["C", "#", "#"], ["#", "A", "#"], ["#", "#", "T"]], ["CAT"], id="diagonal"),
        pytest.param([["A", "T", "X", "C"]], [], id="no wrap within a row"),
        pytest.param([["X", "X", "X", "C"], ["A", "T", "X", "X"]], [], id="no wrap into the next row"),
        pytest.param([["C", "#", "A", "T"]], [], id="blocked"),
        pytest.param([["#"]], [], id="only a blocker"),
        pytest.param([["A"]], [], id="one die"),
    ],
)
def test_path_steps_to_unused_neighbours(api, short_words, grid, found):
    answer = api.boggle(grid, lexicon=short_words)
    assert (answer["count"], spellings(answer)) == (len(found), found)


def test_word_with_several_paths_scores_once(api, short_words):
    grid = [["T", "A"], ["A", "T"]]
    answer = api.boggle(grid, lexicon=short_words)
    assert (answer["count"], answer["score"]) == (1, 1)
    assert read_path(grid, answer["words"][0]["path"]) == "TAT"


def test_points_by_length(api, add_lexicon):
    lexicon = add_lexicon("ladder", ["ABCDEFGHIJ"[:length] for length in range(2, 11)])
    answer = api.boggle([list("ABCDEFGHIJ")], lexicon=lexicon)
    points = {len(word): score for word, score in scores(answer)}
    assert points == {3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11, 9: 11, 10: 11}


def test_three_letter_words_count_on_a_large_grid_too(api, short_words):
    grid = [list("XXXXXXXXXX")] * 9 + [list("XXXXXXXCAT")]
    [found] = api.boggle(grid, lexicon=short_words)["words"]
    assert (found["word"], found["path"]) == ("CAT", [[9, 7], [9, 8], [9, 9]])


def test_paths_are_the_default_detail(api, q_words):
    assert api.boggle(QUITE, detail="paths", lexicon=q_words) == api.boggle(QUITE, lexicon=q_words)


def test_less_detail_keeps_the_totals(api, q_words):
    words, totals = (api.boggle(QUITE, detail=detail, lexicon=q_words) for detail in ("words", "totals"))
    assert (words["count"], words["score"]) == (totals["count"], totals["score"]) == (4, 6)
    assert len(words["words"]) == 4
    assert not any("path" in found for found in words["words"])
    assert "words" not in totals


def test_unknown_detail_is_refused(api):
    assert api.refused_post("/v1/boggle/solve", board=QUITE, detail="all")["field"] == "detail"
