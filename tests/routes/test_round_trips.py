"""Whatever the service returns is accepted back unchanged."""

import pytest

from tests.support.boards import CAT, MIDGAME, blank_squares, draw, placed_by, tiles


def position(answer):
    return {"board": answer["board"], "board_blanks": answer["board_blanks"]}


@pytest.mark.parametrize(
    ("board", "rack"), [(CAT, "S?"), (MIDGAME, "X?"), (draw("H8", "A"), "??")], ids=["cat", "midgame", "two blanks"]
)
def test_returned_move_in_every_form(api, board, rack):
    plays = api.plays(board=board, rack=rack)
    assert plays
    for play in plays[:: len(plays) // 40 + 1]:
        answer = api.score(board=board, move=play)
        assert (answer["valid"], answer["score"]) == (True, play["score"])
        assert api.score(board=board, rack=rack, tiles=play["tiles"]) == answer
        assert api.score(board=board, at=play["at"], word=play["word"], blanks=blank_squares(placed_by(play))) == answer


def test_returned_move_whose_case_would_be_in_doubt(api, pets):
    plays = api.plays(rack="CAT??", lexicon=pets)
    assert {"at", "At", "Cat"} <= {play["word"] for play in plays}
    for play in plays:
        answer = api.score(rack="CAT??", move=play, lexicon=pets)
        assert (answer["valid"], answer["score"]) == (True, play["score"])


@pytest.mark.parametrize(("bag_count", "kind"), [(50, "exchange"), (0, "pass")])
def test_returned_exchange_and_pass(api, pets, bag_count, kind):
    move = api.best(rack="BBFFVVW", bag_count=bag_count, lexicon=pets)
    answer = api.score(rack="BBFFVVW", move=move, lexicon=pets)
    assert (move["type"], answer["valid"], answer["score"]) == (kind, True, 0)


def test_returned_board_that_holds_only_blanks(api):
    after = position(api.score(tiles=tiles("8G", "at")))
    assert after == {"board": draw("G8", "at"), "board_blanks": ["G8", "H8"]}
    assert api.score(**after, at="8F", word="C..")["score"] == 3
    assert api.best(**after, rack="C")["words"]


def test_returned_board_after_a_misplaced_play(api):
    after = position(api.score(board=CAT, board_blanks=["G8"], at="1A", word="DOG"))
    assert api.score(**after, at="8G", word="CATS")["score"] == 3


def test_returned_leave_is_a_rack(api, pets):
    [play] = [
        play
        for play in api.plays(board=CAT, rack="SDO?", lexicon=pets)
        if play["word"] == "CATS" and play["at"] == "8G"
    ]
    assert api.plays(rack=play["leave"], lexicon=pets) == api.plays(rack="DO?", lexicon=pets)


def test_game_played_from_answers_alone(api):
    state, tile_count = {}, 0
    for rack in ["RETAIN?", "DOGLIKE", "QUAVERS", "MOIST?H", "BUNCOED", "FAIRWAY", "JINGLET"]:
        move = api.best(rack=rack, **state)
        answer = api.score(rack=rack, move=move, **state)
        state, tile_count = position(answer), tile_count + len(move["tiles"])
        assert (answer["valid"], answer["score"]) == (True, move["score"])
        assert len("".join(answer["board"]).replace(".", "")) == tile_count
        assert api.post("/v1/words/check", words=move["words"])["all_valid"] is True
