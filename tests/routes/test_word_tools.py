"""`include`, patterns, and house words."""

import pytest

from tests.support.api import names
from tests.support.boards import CAT


def test_only_what_is_asked_for_is_included(api):
    plain = api.get("/v1/words/quiz")
    assert api.get("/v1/words/quiz", include="hooks,anagrams").keys() - plain.keys() == {"hooks", "anagrams"}
    assert api.refused_get("/v1/words/quiz", include="rhymes")["field"].startswith("include")


@pytest.mark.parametrize(
    ("word", "base"),
    [("zebras", "ZEBRA"), ("geese", "GOOSE"), ("hated", "HATE"), ("happiest", "HAPPY"), ("cities", "CITY")],
)
def test_definitions_follow_inflections(api, word, base):
    senses = api.get(f"/v1/words/{word}", include="definitions")["definitions"]
    assert base in {sense["word"] for sense in senses} <= {base, word.upper()}


@pytest.mark.parametrize(("typed", "meant"), [("recieve", "RECEIVE"), ("teh", "THE"), ("definately", "DEFINITELY")])
def test_likeliest_word_is_suggested_first(api, typed, meant):
    assert api.get(f"/v1/words/{typed}", include="suggestions")["suggestions"][0] == meant


def test_word_has_no_suggestions_and_a_phony_no_definitions(api):
    assert api.get("/v1/words/cat", include="suggestions")["suggestions"] == []
    assert api.get("/v1/words/cat", include="definitions", exclude="cat")["definitions"] == []


def test_pattern_is_paged_after_it_is_counted(api, pets):
    answer = api.get("/v1/words", pattern="*.t*", offset=1, limit=1, lexicon=pets)
    assert (answer["count"], answer["words"]) == (3, ["CAT"])


@pytest.mark.parametrize(
    ("field", "text", "cause"), [("pattern", "c4t", 4), ("pattern", "?" * 63, 62), ("prefix", "c*", "*")]
)
def test_bad_pattern_names_the_cause(api, field, text, cause):
    problem = api.refused_get("/v1/words", **{field: text})
    assert (problem["field"], names(problem, cause)) == (field, True)


def test_house_words_in_checks(api):
    answer = api.post(
        "/v1/words/check", words=["zorp", "cat", "qat", "10th"], allow=["Zorp", "qat", "10th"], exclude=["CAT", "qat"]
    )
    assert [result["valid"] for result in answer["results"]] == [True, False, False, False]
    assert api.get("/v1/words/zorp", allow="zorp,zorps", include="hooks")["hooks"]["back"] == ["S"]
    assert api.get("/v1/words/zorp")["valid"] is False


def test_house_words_in_scoring_include_cross_words(api):
    play = {"board": CAT, "at": "J8", "word": "ZA"}
    assert api.score(**play)["problem"]["code"] == "invalid_word"
    assert api.score(allow=["catz"], **play)["valid"] is True
    assert api.score(board=CAT, at="J8", word="SO", exclude=["cats"])["problem"]["code"] == "invalid_word"


def test_vocabulary_limits_offers_and_never_validity(api, lexicons):
    assert api.get("/v1/words/qat", vocabulary="common", include="hooks")["valid"] is True
    assert api.refused_get("/v1/words", vocabulary="common", lexicon=lexicons["polish"])["code"] == "no_vocabulary"
