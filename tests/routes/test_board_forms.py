"""The ways to write a crossword board and a rack."""

import pytest

from tests.support.api import names
from tests.support.boards import CAT, EMPTY, MIDGAME, board_of, draw, rows_of, transposed


def with_empty(mark):
    return [row.replace(".", mark) for row in MIDGAME]


def cells(empty, tile=str):
    return [[empty if letter == "." else tile(letter) for letter in row] for row in MIDGAME]


def tile_object(letter):
    return {"letter": letter.upper(), "blank": letter.islower()}


def with_row(number, row):
    return [*CAT[: number - 1], row, *CAT[number:]]


def table(gap, empty="", before="", after="", end="\n"):
    """`before` may hold a place for the row's number."""
    rows = enumerate(cells(empty), 1)
    return "".join(before.format(number) + gap.join(row) + after + end for number, row in rows)


COLUMNS = "ABCDEFGHIJKLMNO"
FORMS = {
    "commas": table(","),
    "semicolons, one after the last cell too": table(";", after=";", end="\r\n"),
    "tabs": table("\t"),
    "tabs, numbered": "\t" + "\t".join(COLUMNS) + "\n" + table("\t", before="{}\t"),
    "quoted cells": table('","', before='"', after='"'),
    "spreadsheet with a title": "Our game" + "," * 14 + "\n" + "," * 14 + "\n" + table(","),
    "spaced out and numbered": f"   {' '.join(COLUMNS)}\n" + table(" ", ".", before="{:2} "),
    "bars": table("|", " ", before="|", after="|"),
    "bars with nothing between": table("|", before="|", after="|"),
    "framed": table(" ", ".", before="{:2}|", after="|"),
    "indented": table("", ".", before="\t", after=" \t"),
    "quoted rows": table("", ".", before='"', after='"'),
    "fenced": "```\n" + table("", ".") + "```\n",
    "slashes": "/".join(MIDGAME),
    "spaces, trimmed": "".join(row.rstrip() + "\n" for row in with_empty(" ")),
    "rows with spaces": with_empty(" "),
    "rows with dashes": with_empty("-"),
    "rows with underscores": with_empty("_"),
    "rows with mixed marks": [row.replace("....", ". -_") for row in MIDGAME],
    "lines": "\n".join(MIDGAME),
    "lines with a last line end": "\n".join(MIDGAME) + "\n",
    "lines with CRLF": "\r\n".join(MIDGAME) + "\r\n",
    "lines with spaces": "\n".join(with_empty(" ")),
    "lines with spaces and a last line end": "\n".join(with_empty(" ")) + "\n",
    "cells with null": cells(None),
    "cells with empty strings": cells(""),
    "cells with dots": cells("."),
    "cells with spaces": cells(" "),
    "cell objects": cells(None, tile_object),
    "cell objects without blank": cells(None, lambda letter: {"letter": letter}),
}

ENDPOINTS = {
    "/v1/score": {"at": "D8", "word": "ZOOS"},
    "/v1/moves": {"rack": "AEINRST"},
    "/v1/moves/best": {"rack": "AEINRST"},
}


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answer(api, path, form):
    assert api.post(path, board=FORMS[form], **ENDPOINTS[path]) == api.post(path, board=MIDGAME, **ENDPOINTS[path])


@pytest.mark.parametrize("gap", ",\t")
@pytest.mark.parametrize("corner", ["A1", "H8", "O15"])
def test_lone_tile_in_a_spreadsheet(api, gap, corner):
    rows = draw(corner, "Q")
    saved = "\n".join(gap.join(row).replace(".", "") for row in rows)
    assert api.score(board=saved, move={"type": "pass"})["board"] == rows


def test_rows_run_from_the_top_and_columns_from_the_left(api):
    down = rows_of(transposed(board_of(CAT)))
    assert api.score(board=CAT, at="8J", word="S")["valid"] is True
    assert api.score(board=down, at="H10", word="S")["valid"] is True
    assert api.score(board=down, at="8J", word="S")["valid"] is False


@pytest.mark.parametrize(
    "board", [EMPTY, [[None] * 15] * 15, "\n".join([" " * 15] * 15)], ids=["rows", "cells", "spaces"]
)
def test_empty_board_in_any_form(api, board):
    assert api.post("/v1/moves", board=board, rack="CAT") == api.post("/v1/moves", rack="CAT")


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize(
    ("board", "causes"),
    [
        pytest.param(CAT[:14], [14, 15], id="too few rows"),
        pytest.param([*CAT, CAT[0]], [16, 15], id="too many rows"),
        pytest.param(with_row(3, "." * 14), ["row 3", 14, 15], id="short row"),
        pytest.param(with_row(12, "." * 16), ["row 12", 16, 15], id="long row"),
        pytest.param(["." * 14, "." * 16, *CAT[2:]], ["row 1", 14], id="short row and long row"),
        pytest.param(["." * 15 + "\n..", "." * 12, *CAT[2:]], ["row 1"], id="line end in a long row"),
        pytest.param("\n".join(with_row(12, "." * 16)), ["row 12"], id="long line"),
        pytest.param([list(row) for row in with_row(3, "." * 14)], ["row 3"], id="short row of cells"),
        pytest.param(with_row(5, "......7........"), [7], id="digit"),
        pytest.param(with_row(5, "......?........"), ["?"], id="blank with no letter"),
        pytest.param(with_row(5, "......Ж........"), ["Ж"], id="foreign letter"),
        pytest.param(with_row(5, "......[CH]........"), ["CH"], id="foreign tile"),
        pytest.param([["AB"] + [None] * 14] + [[None] * 15] * 14, ["AB"], id="two letters in a cell"),
    ],
)
def test_bad_board_names_the_cause(api, path, board, causes):
    problem = api.refused_post(path, board=board, **ENDPOINTS[path])
    assert problem["field"] == "board"
    assert names(problem, *causes), problem["detail"]


def test_line_end_inside_a_row_shifts_no_tile(api):
    assert api.score(board=with_row(3, ".......\n......."), move={"type": "pass"})["board"] == CAT


def test_bad_character_is_located(api):
    problem = api.refused_post("/v1/moves", board=with_row(5, "......%........"), rack="CAT")
    assert names(problem, "row 5") or names(problem, "G5"), problem["detail"]


@pytest.mark.parametrize("board", [7, True, {"rows": CAT}, [7] * 15, [[7] * 15] * 15, [[{"blank": True}] * 15] * 15])
def test_board_of_the_wrong_type_is_refused(api, board):
    assert api.refused_post("/v1/moves", board=board, rack="CAT")["field"].startswith("board")


@pytest.mark.parametrize("rack", ["aeinrs?", "Aeinrs?", "AEINRS_", "AEINRS*", "?SRNIEA"])
def test_rack_in_either_case_any_order_and_with_any_blank(api, rack):
    assert api.post("/v1/moves", board=CAT, rack=rack) == api.post("/v1/moves", board=CAT, rack="AEINRS?")


@pytest.mark.parametrize("path", ENDPOINTS)
@pytest.mark.parametrize(("rack", "cause"), [("AEINRSTU", 7), ("CA4", 4), ("CAЖ", "Ж"), ("O[CH]O", "CH"), ("CA%", "%")])
def test_bad_rack_names_the_cause(api, path, rack, cause):
    problem = api.refused_post(path, board=MIDGAME, **ENDPOINTS[path] | {"rack": rack})
    assert problem["field"] == "rack"
    assert names(problem, cause), problem["detail"]


@pytest.mark.parametrize("path", ["/v1/moves", "/v1/moves/best"])
def test_finding_moves_needs_a_rack(api, path):
    assert api.refused_post(path, board=CAT)["field"] == "rack"
