"""Word look-up, one at a time and in lists."""

import pytest

from tests.support import wordlists

NOT_TILES = ["c4t", "cat!", "ca t", "ca?", "can't", "кот", "猫", "🐈", "cat\0", "c\0at"]


@pytest.mark.parametrize("typed", ["quiz", "QUIZ", "Quiz", "qUiZ"])
def test_word_in_any_case_has_its_face_value(api, typed):
    expected = {"word": "QUIZ", "valid": True, "prefix": True, "score": 22, "lexicon": "english"}
    assert api.get(f"/v1/words/{typed}").items() >= expected.items()


@pytest.mark.parametrize(
    ("word", "valid", "prefix"),
    [("cat", True, True), ("cats", True, False), ("ca", False, True), ("c", False, True), ("catss", False, False)],
)
def test_prefix_means_that_a_longer_word_starts_this_way(api, pets, word, valid, prefix):
    answer = api.get(f"/v1/words/{word}", lexicon=pets)
    assert (answer["valid"], answer["prefix"]) == (valid, prefix)


@pytest.mark.parametrize("word", ["pizzazz", "counterrevolutionaries"])
def test_validity_ignores_tile_counts_and_board_size(api, word):
    assert api.get(f"/v1/words/{word}")["valid"] is True


@pytest.mark.parametrize(
    "text",
    ["c4t", "ca%20t", "ca%3F", "%E7%8C%AB", "cat%00", "c%0Aat", "and/or", "and%2For", "cat/", "cat//s", "%2Fcat"],
)
def test_text_that_tiles_cannot_spell_is_not_a_word(api, text):
    answer = api.get(f"/v1/words/{text}")
    assert (answer["valid"], answer["prefix"]) == (False, False)


def test_check_is_itself_a_word(api):
    answer = api.get("/v1/words/check")
    assert (answer["word"], answer["valid"]) == ("CHECK", True)


def test_list_keeps_its_order_and_repeats(api):
    answer = api.post("/v1/words/check", words=["zebra", "Zebrx", "CAT", "zebra"])
    assert answer["all_valid"] is False
    assert [(result["word"], result["valid"]) for result in answer["results"]] == [
        ("ZEBRA", True),
        ("ZEBRX", False),
        ("CAT", True),
        ("ZEBRA", True),
    ]


def test_list_of_real_words_is_all_valid(api):
    assert api.post("/v1/words/check", words=["qi", "selfie", "emoji"])["all_valid"] is True


@pytest.mark.parametrize("text", [*NOT_TILES, "", "a", "cat\ndog", "cat,dog", "cat\0dog"])
def test_odd_entry_is_not_a_word_and_leaves_its_neighbours_alone(api, text):
    answer = api.post("/v1/words/check", words=["cat", text, "dog", "dgo"])
    assert [result["valid"] for result in answer["results"]] == [True, False, True, False]


def test_a_hundred_thousand_words_in_one_request(api):
    known = wordlists.english()
    real = sorted(known)[::5][:50_000]
    asked = real + [word[:-1] + "E" for word in real]
    results = api.post("/v1/words/check", words=asked)["results"]
    assert len(results) == 100_000
    assert [word for word, result in zip(asked, results, strict=True) if result["valid"] != (word in known)] == []


@pytest.mark.parametrize("fields", [{}, {"words": None}, {"words": 7}, {"words": ["cat", 7]}, {"words": [["cat"]]}])
def test_list_must_hold_text(api, fields):
    assert api.refused_post("/v1/words/check", **fields)["field"].startswith("words")
