"""The words that a rack makes."""

import pytest

CMAL = [
    ("CALM", 8),
    ("CLAM", 8),
    ("CAM", 7),
    ("MAC", 7),
    ("LAC", 5),
    ("LAM", 5),
    ("MAL", 5),
    ("AM", 4),
    ("MA", 4),
    ("AL", 2),
    ("LA", 2),
]


def listed(answer):
    return [(found["word"], found["score"]) for found in answer["words"]]


@pytest.mark.parametrize("rack", ["cmal", "CMAL", "Calm"])
def test_words_come_by_score_then_alphabet(api, rack):
    answer = api.get("/v1/anagrams", rack=rack)
    assert (answer["count"], listed(answer)) == (11, CMAL)
    assert {found["blanks"] for found in answer["words"]} == {""}
    assert not answer.get("ignored")


def test_characters_that_are_not_tiles_are_reported(api):
    answer = api.get("/v1/anagrams", rack="cm!a#l")
    assert listed(answer) == CMAL
    assert sorted(answer["ignored"]) == ["!", "#"]


@pytest.mark.parametrize("blank", "?_*")
def test_blank_scores_nothing_and_is_named(api, pets, blank):
    words = api.get("/v1/anagrams", rack=f"ta{blank}", lexicon=pets)["words"]
    assert [(found["word"], found["score"], found["blanks"]) for found in words] == [("AT", 2, ""), ("CAT", 2, "C")]


def test_word_appears_once_with_its_real_tiles(api, pets):
    answer = api.get("/v1/anagrams", rack="cat??", lexicon=pets)
    assert listed(answer) == [("CAT", 5), ("CATS", 5), ("AT", 2)]


def test_tile_is_used_only_as_often_as_it_is_held(api, add_lexicon):
    lexicon = add_lexicon("repeats", ["BAN", "BANANA", "NAAN", "NAB"])
    assert listed(api.get("/v1/anagrams", rack="baann", lexicon=lexicon)) == [("BAN", 5), ("NAB", 5), ("NAAN", 4)]


@pytest.mark.parametrize("rack", ["a", "?", "vvv"])
def test_no_words_is_an_answer(api, rack):
    answer = api.get("/v1/anagrams", rack=rack)
    assert (answer["count"], answer["words"]) == (0, [])


@pytest.mark.parametrize("limit", [1, 3, 11, 10_000])
def test_count_is_the_total_before_the_limit(api, limit):
    answer = api.get("/v1/anagrams", rack="cmal", limit=limit)
    assert (answer["count"], listed(answer)) == (11, CMAL[:limit])


def test_limit_defaults_to_a_thousand(api):
    whole = api.get("/v1/anagrams", rack="aerst??", limit=10_000)
    answer = api.get("/v1/anagrams", rack="aerst??")
    assert answer["count"] == whole["count"] > 1000
    assert answer["words"] == whole["words"][:1000]


def test_min_length_drops_short_words(api):
    answer = api.get("/v1/anagrams", rack="cmal", min_length=3)
    assert (answer["count"], listed(answer)) == (7, CMAL[:7])


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({}, "rack"),
        ({"rack": "a" * 1000}, "rack"),
        ({"rack": "cmal", "limit": -1}, "limit"),
        ({"rack": "cmal", "limit": "ten"}, "limit"),
        ({"rack": "cmal", "limit": 1.5}, "limit"),
        ({"rack": "cmal", "min_length": "x"}, "min_length"),
    ],
)
def test_bad_query_names_its_parameter(api, query, field):
    assert api.refused_get("/v1/anagrams", **query)["field"] == field
