"""Positions in CGP."""

import pytest

from tests.support.api import names
from tests.support.boards import draw


def cgp(row="6CaT6", rest="EINRST?/ 0/8 0", size=15):
    empty = [str(size)] * (size // 2)
    return f"{'/'.join([*empty, row, *empty])} {rest}"


@pytest.mark.parametrize(
    "text",
    [
        cgp(),
        cgp(rest="EINRST?"),
        cgp(rest="EINRST?/ABC -5/8 2 lex ENGLISH; gid x; lm -2;"),
        cgp(rest="EINRST?/ 0/8 0 -lex english -ld english"),
        f"\ufeffcgp {cgp()}\r\n",
    ],
)
def test_same_answer_as_a_board_and_rack(api, text):
    assert api.post("/v1/moves", cgp=text) == api.post("/v1/moves", board=draw("G8", "CaT"), rack="EINRST?")


def test_case_is_literal(api):
    assert api.score(cgp=cgp("6cat6"), at="8J", word="S")["score"] == 1


def test_size_and_operations_pick_the_rules(api):
    assert api.score(cgp=cgp("21", "/", 21), at="11K", word="AT")["valid"]
    bingo = {"cgp": cgp("15", "RETAINS/ 0/0 0 bb 35;"), "at": "8B", "word": "RETAINS"}
    assert (api.score(**bingo)["bonus"], api.score(rules="wordfeud", **bingo)["bonus"]) == (35, 40)
    assert api.score(rack="RETAIN", **bingo)["problem"]["code"] == "not_in_rack"


def test_lexicon_is_only_a_wish(api, pets):
    def used(wish, **fields):
        answer = api.post("/v1/moves/best", cgp=cgp(rest=f"S/ 0/8 0 lex {wish};"), **fields)
        return answer["lexicon"], " ".join(answer.get("warnings", []))

    assert used(pets) == (pets, "")
    for (lexicon, warning), wish in [(used("NWL23"), "NWL23"), (used(pets, lexicon="english"), pets)]:
        assert (lexicon, "english" in warning, wish in warning) == ("english", True, True)


@pytest.mark.parametrize(
    ("row", "read"), [("6O[ch]O6", "O[ch]O"), ("6OCHO6", "O[CH]O"), ("6OchO6", "O[ch]O"), ("6OCHO5", "OCHO")]
)
def test_digraphs_with_or_without_brackets(api, lexicons, row, read):
    answer = api.score(cgp=cgp(row, "CHLLRRAEIO/"), move={"type": "pass"}, lexicon=lexicons["spanish"])
    assert answer["board"][7].strip(".") == read


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (" ", ["empty"]),
        ("15/15 A/ 0/0 0", [2, 15]),
        (cgp("6CAT5"), ["row 8", 14]),
        (cgp("6CЖT6"), ["row 8", "Ж"]),
        (cgp(rest="ABCDEFGH/ 0/0 0"), [7]),
        (cgp(rest="A/ lex CSW21;"), ["scores"]),
        (cgp(rest="A/ 0/0 0 bb many;"), ["bingo_bonus"]),
    ],
)
def test_bad_cgp_names_the_cause(api, text, causes):
    problem = api.refused_post("/v1/moves", cgp=text)
    assert problem["field"] == "cgp"
    assert names(problem, *causes), problem["detail"]


def test_cgp_and_board_together_are_refused(api):
    assert api.refused_post("/v1/moves", cgp=cgp(), board=draw("G8", "CAT"))["field"] == "cgp"
