"""Presets, overrides and GET /v1/rules."""

import pytest

from tests.oracles.crossword import Rules, score
from tests.oracles.english import LAYOUT, VALUES
from tests.support import languages
from tests.support.api import names
from tests.support.boards import placed_by

PRESETS = {  # side, bingo, tiles
    "scrabble": (15, 50, 100),
    "super_scrabble": (21, 50, 200),
    "words_with_friends": (15, 35, 104),
    "wordfeud": (15, 40, 104),
}


@pytest.mark.parametrize("name", PRESETS)
def test_published_rules_are_the_ones_played_by(api, name):
    rules = api.get("/v1/rules")["crossword"][name]
    assert (rules["size"], rules["bingo_bonus"], sum(t["count"] for t in rules["tiles"].values())) == PRESETS[name]
    assert rules["start"]["row"] == rules["start"]["col"] == rules["size"] // 2
    values = {letter: tile["value"] for letter, tile in rules["tiles"].items()}
    drawn = Rules(values, rules["layout"], rules["bingo_bonus"])
    moves = api.plays(rack="JUMBLED", rules=name)
    assert any(len(move["tiles"]) == 7 for move in moves)
    assert [move["score"] for move in moves] == [score(drawn, {}, placed_by(move)) for move in moves]


def test_standard_board_and_legend(api):
    book = api.get("/v1/rules")
    rules = book["crossword"]["scrabble"]
    assert rules["layout"] == list(LAYOUT)
    assert {letter: tile["value"] for letter, tile in rules["tiles"].items()} == VALUES | {"?": 0}
    assert (book["legend"]["t"], book["legend"]["Q"]) == ({"letter": 3, "word": 1}, {"letter": 1, "word": 4})


def test_pair_with_no_tile_set_asks_for_values(api, add_lexicon):
    lexicon = add_lexicon("zal", ["żal"], "polish")
    play = {"at": "8H", "word": "ŻAL", "lexicon": lexicon}
    assert api.get("/v1/rules", lexicon=lexicon)["crossword"]["wordfeud"]["tiles"] is None
    problem = api.refused_post("/v1/score", rules="wordfeud", **play)
    assert (problem["code"], problem["field"]) == ("unknown_tile_set", "rules.values")
    values = dict.fromkeys(languages.values("polish"), 2)
    assert api.score(rules={"base": "wordfeud", "values": values}, **play)["score"] == 6


def test_override_changes_only_what_it_names_and_only_for_that_request(api):
    play = {"at": "8B", "word": "RETAINS"}
    assert api.score(rules={"bingo_bonus": 0}, **play)["score"] == 16
    assert api.score(rules={"values": {"r": 5}}, **play)["score"] == 74
    assert api.score(rules={"layout": ["." * 15] * 15}, **play)["score"] == 57
    assert api.score(**play)["score"] == 66


def test_start_square(api, pets):
    rules = {"layout": ["...", "...", "..."], "start": "B1"}
    assert [move["at"] for move in api.plays(rack="CAT", rules=rules, lexicon=pets) if move["word"] == "CAT"] == [
        "1A",
        "B1",
    ]
    assert api.score(at="2A", word="CAT", rules=rules)["problem"]["squares"] == ["B1"]


@pytest.mark.parametrize(
    ("rules", "causes"),
    [
        ("monopoly", ["monopoly", "wordfeud"]),
        ({"layout": ["..", ".."]}, [2, 3]),
        ({"layout": ["." * 22] * 22}, [22, 21]),
        ({"layout": ["...", "..", "..."]}, ["row 2"]),
        ({"layout": ["...", "...", ".x."]}, ["row 3", "x"]),
        ({"start": "P1"}, ["P1"]),
        ({"values": {"Ж": 1}}, ["Ж"]),
        ({"values": {"?": 1}}, ["blank"]),
        ({"values": {"a": 1, "A": 2}}, ["twice"]),
        ({"bingo": 1}, ["bingo"]),
    ],
)
def test_bad_rules_name_the_cause(api, rules, causes):
    problem = api.refused_post("/v1/moves", rack="CAT", rules=rules)
    assert problem["field"].startswith("rules")
    assert names(problem, *causes), problem["detail"]
