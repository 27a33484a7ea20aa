"""What `deep` makes of the opponent's last play."""

import pytest

from tests.support import games
from tests.support.api import names
from tests.support.boards import CAT, draw, placed_by, square_name

BEST = "/v1/moves/best"
DEEP = {"strategy": "deep", "iterations": 200, "seed": 1}


def chance(api, **request):
    return api.post(BEST, **DEEP | request)["win_probability"]


@pytest.mark.parametrize("bag", [1, 2, 3])
def test_tile_that_would_have_scored_more_is_taken_to_be_in_the_bag(api, add_lexicon, bag):
    """Whoever has the S wins with CATS. The opponent played CAT."""
    rules = games.only("CAT" + "V" * (13 + bag) + "S", values={"S": 50, "V": 0})
    lexicon = add_lexicon("fish", ["CAT", "CATS", "AV"])
    request = {"board": CAT, "rack": "V" * 7, "rules": rules, "lexicon": lexicon}
    blind, told = (chance(api, last_play=squares, **request) for squares in ([], ["G8", "H8", "I8"]))
    assert told > 1.15 * blind > 0


def test_game_gives_the_last_play(api):
    game = games.after(api, games.start(api, seed=4), "equity")
    moved = api.post(games.TURN, game=game, strategy="equity")
    game, squares = moved["game"], [*map(square_name, placed_by(moved["move"]))]
    first, second = game["players"]
    position = {"board": game["board"], "rack": first["rack"], "spread": first["score"] - second["score"]}
    told = api.post(BEST, last_play=squares, **position, **DEEP)
    assert api.post(BEST, game=game, **DEEP) == told
    assert api.post(games.TURN, game=game, **DEEP)["move"] == told["move"]
    assert api.post(BEST, game=game, last_play=[], **DEEP) == api.post(BEST, **position, **DEEP) != told


@pytest.mark.parametrize(("strategy", "infers"), [("equity", True), ("score", False), ("beginner", False)])
def test_nothing_is_inferred_from_a_computer_that_ignores_leaves(api, strategy, infers):
    game = games.start(api, [{"strategy": strategy}, "B"], seed=4)
    game = games.after(api, game, "beginner")
    assert (api.post(BEST, game=game, **DEEP) != api.post(BEST, game=game, last_play=[], **DEEP)) == infers


def test_nothing_is_inferred_after_a_pass(api):
    game = games.after(api, games.start(api, seed=4), "equity", games.PASS)
    assert api.post(BEST, game=game, **DEEP) == api.post(BEST, game=game, last_play=[], **DEEP)


def test_squares_may_come_in_any_order_and_case(api):
    request = {"board": CAT, "rack": "DEILRSU"}
    assert chance(api, last_play=["i8", "8G", "H8", "H8"], **request) == chance(
        api, last_play=["G8", "H8", "I8"], **request
    )


def test_squares_may_be_one_string(api):
    request = {"board": CAT, "rack": "DEILRSU"}
    assert chance(api, last_play="G8, H8 I8", **request) == chance(api, last_play=["G8", "H8", "I8"], **request)


def test_play_that_others_depend_on_was_not_the_last(api):
    problem = api.refused_post(BEST, board=draw("G8", "CAT\n..O\n..E"), rack="DEILRSU", last_play=["I9"], **DEEP)
    assert names(problem, "every square")


def test_last_play_may_be_a_phony(api):
    assert 0 < chance(api, board=draw("G8", "ZXQ"), rack="DEILRSU", last_play=["G8", "H8", "I8"]) < 1


def test_rack_of_too_many_blanks_is_not_guessed_at(api):
    request = {"board": draw("G8", "cat"), "board_blanks": ["G8", "H8", "I8"], "rules": {"counts": {"?": 6}}}
    request |= {"rack": "DEILRSU", "iterations": 2}
    assert chance(api, last_play=["G8", "H8", "I8"], **request) == chance(api, **request)


@pytest.mark.parametrize(
    ("squares", "code", "cause"),
    [
        (["A1"], "invalid_field", "A1"),
        (["G8", "H9"], "invalid_field", "one row or one column"),
        (["Z9"], "bad_square", "Z9"),
        (["G8 CAT"], "bad_square", "each one"),
        (["H8"] * 22, "over_limit", 21),
    ],
)
def test_squares_that_are_not_a_play_are_refused(api, squares, code, cause):
    problem = api.refused_post(BEST, board=draw("G8", "CAT\n.T."), rack="DEILRSU", last_play=squares, **DEEP)
    assert (problem["code"], problem["field"]) == (code, "last_play")
    assert names(problem, cause)


def test_opponent_is_taken_to_have_kept_good_tiles(api):
    """Unless they have just drawn a whole rack."""
    request = {"board": draw("H8", "RETAINS"), "rack": "DEILRUU", "iterations": 1500}
    fresh, kept = (
        api.best(last_play=squares, **DEEP | request)["equity"] for squares in ([f"{col}8" for col in "HIJKLMN"], [])
    )
    assert 1 < fresh - kept < 8
