"""The ways to write a Boggle grid."""

import pytest

from tests.support.api import names


def assert_read_as(api, board, picture, **options):
    """Paths are part of the answer, so equal answers mean equal grids."""
    expected = api.boggle([row.split() for row in picture.split("/")], **options)
    assert expected["count"] > 0
    assert api.boggle(board, **options) == expected


@pytest.mark.parametrize(
    "board",
    [
        "perslatgsineters",
        "PERSLATGSINETERS",
        "Perslatgsineters\n",
        "pers/latg/sine/ters",
        "pers / latg / sine / ters",
        "pers latg sine ters",
        "pers\nlatg\nsine\nters",
        "pers\r\nlatg\r\nsine\r\nters\r\n",
        "p e r s l a t g s i n e t e r s",
        "p,e,r,s,l,a,t,g,s,i,n,e,t,e,r,s",
        "p e r s\nl a t g\ns i n e\nt e r s",
        "p e r s/l a t g/s i n e/t e r s",
        "p,e,r,s/l,a,t,g/s,i,n,e/t,e,r,s",
        "p, e, r, s\nl, a, t, g\ns, i, n, e\nt, e, r, s",
        ["pers", "latg", "sine", "ters"],
        ["p e r s", "l a t g", "s i n e", "t e r s"],
        ["P,E,R,S", "L,A,T,G", "S,I,N,E", "T,E,R,S"],
        [list("pers"), list("latg"), list("sine"), list("ters")],
    ],
)
def test_every_form_of_a_square(api, board):
    assert_read_as(api, board, "P E R S / L A T G / S I N E / T E R S")


@pytest.mark.parametrize(
    ("board", "picture"),
    [
        ("streaedlp", "S T R / E A E / D L P"),
        ("ligdrmanesietildsracsepes", "L I G D R / M A N E S / I E T I L / D S R A C / S E P E S"),
        ("pers/late/sind", "P E R S / L A T E / S I N D"),
        ("pers late sind", "P E R S / L A T E / S I N D"),
        ("ca ts", "C A / T S"),
        ("c/a/t", "C / A / T"),
        (["cats"], "C A T S"),
        ("perslatg/sineters", "P E R S L A T G / S I N E T E R S"),
        ("str#aedlp", "S T R / # A E / D L P"),
        ("th,e/a,n", "TH E / A N"),
        ("th e\na n", "TH E / A N"),
    ],
)
def test_other_shapes_and_faces(api, board, picture):
    assert_read_as(api, board, picture)


@pytest.mark.parametrize(
    ("board", "picture"),
    [
        ("qitearsnd", "QU I T / E A R / S N D"),
        ("quitearsnd", "QU I T / E A R / S N D"),
        ("QuITEARSND", "QU I T / E A R / S N D"),
        ("qu i t e a r s n d", "QU I T / E A R / S N D"),
        ("quit ear snd", "QU I T / E A R / S N D"),
        ("quitearsn", "QU U I / T E A / R S N"),
        ("qui/te", "QU I / T E"),
        (["qui", "te"], "QU I / T E"),
        ("qui/tea", "QU U I / T E A"),
        ("quuitearsn", "QU U I / T E A / R S N"),
    ],
)
def test_reading_of_qu_that_gives_a_whole_grid_wins(api, board, picture):
    assert_read_as(api, board, picture)


def test_plain_q_in_a_string(api):
    assert_read_as(api, "qatsuierd", "Q A T / S U I / E R D", plain_q=True)
    assert "QAT" in [found["word"] for found in api.boggle("qatsuierd", plain_q=True)["words"]]


def test_rows_of_faces_keep_their_shape(api, pets):
    [found] = api.boggle([list("XXCATXXXX")], lexicon=pets)["words"]
    assert found["path"] == [[0, 2], [0, 3], [0, 4]]


@pytest.mark.parametrize(
    ("board", "causes"),
    [
        ("perslatgsineter", [15]),
        ("pers/latg/sin/ters", ["row 3"]),
        (["pers", "latgs", "sine"], ["row 2"]),
        ([["A", "B"], ["C"]], ["row 2"]),
        ("pers/la7g/sine/ters", [7]),
        ("pers/la?g/sine/ters", ["?"]),
        ([["A", "Ж"]], ["Ж"]),
        (["a" * 11] * 2, [10]),
        (["ab"] * 11, [10]),
        ("a" * 121, [10]),
        ("", []),
        (" / ", []),
        ([], []),
        ([[]], []),
        ([["A", ""]], []),
    ],
)
def test_bad_grid_names_the_cause(api, board, causes):
    problem = api.refused_post("/v1/boggle/solve", board=board)
    assert problem["field"] == "board"
    assert names(problem, *causes), problem["detail"]


@pytest.mark.parametrize("fields", [{}, {"board": None}, {"board": 16}, {"board": [[1, 2], [3, 4]]}])
def test_grid_must_be_text(api, fields):
    assert api.refused_post("/v1/boggle/solve", **fields)["field"].startswith("board")
