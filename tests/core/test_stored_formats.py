"""What released versions wrote under lexicons/ must open for ever. Add cases here; never change one."""

import gzip

from tests.support.api import Api

SHIPPED_LANGUAGE = """{"format":1,"about":{"name":"Old","language":"spanish","own_language":null},
"words":["OCHO","AÑO"],"definitions":{"AÑO":"year\\ntwelve months"}}"""
OWN_LANGUAGE = """{"format":1,"about":{"name":"old","language":"tiny","own_language":{
"tiles":{"scrabble":{"A":[9,1],"Å":[2,4],"İ":[1,2],"V":[2,3],"?":[2,0]}},
"code_page":"cp1257","drop_accents":true,"fold":{"W":"V"},"capitals":{"i":"İ"}}},"words":["VÅİ"],"definitions":{}}"""


def api_with(home, stored):
    (home / "lexicons").mkdir()
    (home / "lexicons" / "old.json.gz").write_bytes(gzip.compress(stored.encode()))
    return Api.start()


def test_format_1(own_home):
    api = api_with(own_home, SHIPPED_LANGUAGE)
    assert api.get("/v1/words", lexicon="old") == {"count": 2, "words": ["AÑO", "OCHO"], "lexicon": "Old"}
    senses = api.get("/v1/words/año", lexicon="old", include="definitions")["definitions"]
    assert [sense["text"] for sense in senses] == ["year", "twelve months"]
    assert api.best(rack="OO[CH]", lexicon="old")["score"] == 14


def test_format_1_with_its_own_language(own_home):
    entry = api_with(own_home, OWN_LANGUAGE).get("/v1/words/wåi", lexicon="old")
    assert (entry["word"], entry["valid"], entry["score"]) == ("VÅİ", True, 9)


def test_newer_format_asks_for_an_upgrade(own_home):
    listed = api_with(own_home, '{"format":1000}').get("/v1/lexicons")["lexicons"]
    assert "Upgrade" in listed[1]["error"]
