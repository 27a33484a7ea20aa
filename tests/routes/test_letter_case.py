"""Lower case is a blank, but what people type in lower case must never silently score as blanks."""

import pytest

from tests.support.boards import CAT, draw, tiles


def read_play(api, **fields):
    """The tiles on the board after a legal play, in reading order."""
    answer = api.score(**fields)
    assert answer["problem"] is None
    return "".join(answer["board"]).replace(".", "")


def read_board(api, board, **fields):
    """How the board was read, seen through a pass."""
    return read_play(api, board=board, move={"type": "pass"}, **fields)


def ambiguous_field(api, path="/v1/score", **fields):
    problem = api.refused_post(path, **fields)
    assert problem["code"] == "ambiguous_case"
    return problem["field"]


def row_of_cells(*cells):
    board = [[None] * 15 for _ in range(15)]
    board[7][6 : 6 + len(cells)] = cells
    return board


class TestPlay:
    @pytest.mark.parametrize(
        ("word", "score"), [("CAT", 10), ("CaT", 8), ("cAT", 4), ("CAt", 8), ("caT", 2), ("cAt", 2)]
    )
    def test_capital_after_the_first_letter_makes_case_literal(self, api, word, score):
        answer = api.score(at="8G", word=word)
        assert (answer["score"], answer["board"]) == (score, draw("G8", word))

    @pytest.mark.parametrize("word", ["quiz", "Quiz", "cat"])
    def test_more_lower_case_than_the_set_has_blanks_is_plain(self, api, word):
        assert read_play(api, at="8G", word=word) == word.upper()

    def test_plain_reading_comes_before_the_rack(self, api):
        assert api.score(at="8G", word="cat", rack="C??")["problem"]["code"] == "not_in_rack"

    @pytest.mark.parametrize(
        ("at", "word", "read"), [("I8", "to", "CATO"), ("H7", "Ha", "HCAT"), ("8G", "Cats", "CATS")]
    )
    def test_lower_case_that_spells_out_a_real_tile_is_plain(self, api, at, word, read):
        assert read_play(api, board=CAT, at=at, word=word) == read

    def test_spelling_out_a_blank_settles_nothing(self, api):
        assert ambiguous_field(api, board=draw("G8", "CAt"), at="I8", word="to") == "word"

    @pytest.mark.parametrize(
        ("word", "rack", "read"),
        [
            ("Cat", "CAT", "CAT"),
            ("Cat", "CAT?", "CAT"),
            ("Cat", "C??", "Cat"),
            ("at", "ATE", "AT"),
            ("at", "??E", "at"),
            ("Za", "za", "ZA"),
            ("Za", "z?", "Za"),
        ],
    )
    def test_doubt_is_settled_by_the_one_reading_that_fits_the_rack(self, api, word, rack, read):
        assert read_play(api, at="8G", word=word, rack=rack) == read

    @pytest.mark.parametrize("word", ["Cat", "at", "Za"])
    def test_doubt_with_no_rack_is_refused(self, api, word):
        assert ambiguous_field(api, at="8G", word=word) == "word"

    @pytest.mark.parametrize(("at", "word"), [("I8", "To"), ("I8", ".o"), ("8G", "...s"), ("8J", "s")])
    def test_doubt_beside_tiles_already_down_is_refused(self, api, at, word):
        assert ambiguous_field(api, board=CAT, at=at, word=word) == "word"

    @pytest.mark.parametrize("rack", ["CAT??", "DOG"])
    def test_doubt_is_refused_if_the_rack_fits_both_readings_or_neither(self, api, rack):
        assert ambiguous_field(api, at="8G", word="Cat", rack=rack) == "word"

    @pytest.mark.parametrize("word", ["zebRA", "ZEbra", "zEbRa"])
    def test_literal_case_with_too_many_blanks_is_refused(self, api, word):
        assert ambiguous_field(api, at="8D", word=word) == "word"

    def test_blank_added_to_tiles_spelled_out_in_capitals(self, api):
        assert read_play(api, board=CAT, at="8G", word="CATs") == "CATs"

    @pytest.mark.parametrize("word", ["CaTS", "CATS", "cats", "...S"])
    def test_blank_already_down_stays_one_however_it_is_spelled(self, api, word):
        answer = api.score(board=draw("G8", "CaT"), at="8G", word=word)
        assert (answer["score"], answer["board"]) == (5, draw("G8", "CaTS"))

    def test_rule_holds_inside_a_move(self, api):
        assert read_play(api, move={"type": "play", "at": "8G", "word": "quiz"}) == "QUIZ"
        assert ambiguous_field(api, move={"type": "play", "at": "8G", "word": "Cat"})


class TestBlanksField:
    @pytest.mark.parametrize("word", ["CAT", "cat", "Cat", "cAT"])
    @pytest.mark.parametrize(("blanks", "read"), [([], "CAT"), (["H8"], "CaT"), (["I8", "G8"], "cAt")])
    def test_overrides_case(self, api, word, blanks, read):
        assert read_play(api, at="8G", word=word, blanks=blanks) == read

    def test_leaves_the_case_of_the_board_alone(self, api):
        assert read_play(api, board=draw("G8", "CaT"), at="8J", word="s", blanks=[]) == "CaTS"

    def test_does_not_settle_a_board_in_doubt(self, api):
        assert ambiguous_field(api, board=draw("G8", "at"), at="8I", word="E", blanks=[]) == "board"

    @pytest.mark.parametrize("square", ["A1", "Z99", "8", ""])
    def test_must_name_squares_of_the_play(self, api, square):
        assert api.refused_post("/v1/score", at="8G", word="CAT", blanks=[square])["field"].startswith("blanks")


class TestTiles:
    @pytest.mark.parametrize(("letter", "blank", "read"), [("A", True, "CaT"), ("a", False, "CAT"), ("a", True, "CaT")])
    def test_blank_flag_wins_over_case(self, api, letter, blank, read):
        play = [*tiles("8G", "C.T"), {"row": 7, "col": 7, "letter": letter, "blank": blank}]
        assert read_play(api, tiles=play) == read

    def test_blank_flag_wins_over_the_blanks_field(self, api):
        assert read_play(api, tiles=tiles("8G", "CaT"), blanks=[]) == "CaT"

    def test_blank_flags_leave_no_doubt(self, api):
        assert read_play(api, tiles=tiles("8G", "at")) == "at"

    @pytest.mark.parametrize(("letters", "read"), [("CaT", "CaT"), ("cat", "CAT")])
    def test_without_the_flag_case_is_read_as_in_a_word(self, api, letters, read):
        play = [{"row": 7, "col": col, "letter": letter} for col, letter in enumerate(letters, 6)]
        assert read_play(api, tiles=play) == read


class TestBoard:
    @pytest.mark.parametrize("word", ["CaT", "Cat", "cAt"])
    def test_any_capital_makes_case_literal(self, api, word):
        assert read_board(api, draw("G8", word)) == word

    @pytest.mark.parametrize("word", ["cat", "zebra"])
    def test_more_lower_case_than_the_set_has_blanks_is_plain(self, api, word):
        assert read_board(api, draw("G8", word)) == word.upper()

    @pytest.mark.parametrize("word", ["at", "Zebra", "zeBRa"])
    @pytest.mark.parametrize(
        ("path", "fields"), [("/v1/score", {"at": "9G", "word": "AT"}), ("/v1/moves", {}), ("/v1/moves/best", {})]
    )
    def test_doubt_or_too_many_blanks_is_refused(self, api, word, path, fields):
        assert ambiguous_field(api, path, board=draw("G8", word), rack="AT", **fields) == "board"

    @pytest.mark.parametrize("word", ["AT", "at", "At"])
    @pytest.mark.parametrize(("blanks", "read"), [([], "AT"), (["H8"], "At"), (["G8", "H8"], "at")])
    def test_board_blanks_overrides_case(self, api, word, blanks, read):
        assert read_board(api, draw("G8", word), board_blanks=blanks) == read

    def test_board_blanks_leaves_the_case_of_the_play_alone(self, api):
        assert read_play(api, board=draw("G8", "cat"), board_blanks=[], at="8G", word="CATs") == "CATs"
        assert ambiguous_field(api, board=CAT, board_blanks=[], at="8J", word="s") == "word"

    @pytest.mark.parametrize("square", ["A1", "Z99", "8", ""])
    def test_board_blanks_must_name_tiles(self, api, square):
        problem = api.refused_post("/v1/moves", board=CAT, board_blanks=[square], rack="S")
        assert problem["field"].startswith("board_blanks")

    @pytest.mark.parametrize("fields", [{}, {"board_blanks": []}])
    @pytest.mark.parametrize(("letter", "blank", "read"), [("A", True, "CaT"), ("a", False, "CAT")])
    def test_blank_flag_of_a_cell_always_wins(self, api, fields, letter, blank, read):
        assert read_board(api, row_of_cells("C", {"letter": letter, "blank": blank}, "T"), **fields) == read

    def test_blank_flags_leave_no_doubt(self, api):
        board = row_of_cells({"letter": "a", "blank": False}, {"letter": "t", "blank": True})
        assert read_board(api, board) == "At"

    def test_cells_in_lower_case_are_read_as_rows_are(self, api):
        assert read_board(api, row_of_cells(*"cat")) == "CAT"
        assert ambiguous_field(api, "/v1/moves", board=row_of_cells(*"at"), rack="S") == "board"

    def test_moves_see_the_same_board_as_the_scorer(self, api):
        assert api.plays(board=draw("G8", "cat"), rack="S") == api.plays(board=CAT, rack="S")
        assert api.plays(board=CAT, board_blanks=["G8"], rack="S") == api.plays(board=draw("G8", "cAT"), rack="S")
