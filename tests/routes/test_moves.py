"""Listing moves and choosing the best."""

from collections import Counter

import pytest

from tests.oracles.english import BAG
from tests.support.boards import CAT, MIDGAME, draw, tiles


def named(plays):
    return sorted((play["at"], play["word"], play["score"]) for play in plays)


def crowded_board(tile_count, rack):
    """A board whose top rows hold that many of the tiles that are not on the rack."""
    letters = "".join((Counter(BAG) - Counter(rack + "??")).elements())[:tile_count].ljust(225, ".")
    return [letters[start : start + 15] for start in range(0, 225, 15)]


def test_move_has_every_field(api, add_lexicon):
    move = api.best(rack="ZEBR?IT", lexicon=add_lexicon("zebra", ["ZEBRA"]))
    expected = {"type": "play", "at": "8D", "word": "ZEBRa", "score": 50, "leave": "IT", "words": ["ZEBRA"]}
    assert move.items() >= (expected | {"tiles": tiles("8D", "ZEBRa")}).items()


def test_opening_plays_run_across_only(api, pets):
    assert named(api.plays(rack="CAT", lexicon=pets)) == [
        ("8F", "CAT", 10),
        ("8G", "AT", 4),
        ("8G", "CAT", 10),
        ("8H", "AT", 4),
        ("8H", "CAT", 10),
    ]


def test_word_includes_the_tiles_already_down(api, pets):
    [play] = api.plays(board=draw("G8", "CaT"), rack="SV", lexicon=pets)
    assert (play["at"], play["word"], play["words"], play["leave"]) == ("8G", "CaTS", ["CATS"], "V")
    assert play["tiles"] == tiles("8J", "S")


def test_lone_tile_is_named_for_the_word_it_makes(api, pets):
    assert named(api.plays(board=CAT, rack="T", lexicon=pets)) == [("H8", "AT", 2)]


def test_one_tile_that_makes_two_words_counts_once_as_across(api, pets):
    board = draw(
        "G8",
        """
        CA
        A.
        """,
    )
    [play] = [play for play in api.plays(board=board, rack="T", lexicon=pets) if play["tiles"] == tiles("9H", "T")]
    assert (play["at"], play["score"], play["words"]) == ("9G", 4, ["AT", "AT"])


def test_each_place_for_a_blank_is_a_play_of_its_own(api, pets):
    plays = [play for play in api.plays(rack="CAT?", lexicon=pets) if play["at"] == "8F"]
    assert sorted((play["word"], play["score"], play["leave"]) for play in plays) == [
        ("CAT", 10, "?"),
        ("CATs", 10, ""),
        ("CAt", 8, "T"),
        ("CaT", 8, "A"),
        ("cAT", 4, "C"),
    ]


def test_repeated_tiles_do_not_repeat_a_play(api, pets):
    assert named(api.plays(rack="AAATTT", lexicon=pets)) == [("8G", "AT", 4), ("8H", "AT", 4)]
    assert named(api.plays(rack="??", lexicon=pets)) == [("8G", "at", 0), ("8H", "at", 0)]


def test_board_may_hold_phonies(api, pets):
    assert named(api.plays(board=draw("G8", "XAX"), rack="T", lexicon=pets)) == [("H8", "AT", 2)]


def test_limit_defaults_to_ten(api):
    assert (
        api.post("/v1/moves", board=MIDGAME, rack="AEINRST")["moves"] == api.plays(board=MIDGAME, rack="AEINRST")[:10]
    )


@pytest.mark.parametrize("limit", [1, 2, 7, 100, 10_000])
def test_limit_cuts_the_one_order_and_leaves_the_count(api, limit):
    plays = api.plays(board=MIDGAME, rack="AEINRST")
    answer = api.post("/v1/moves", board=MIDGAME, rack="AEINRST", limit=limit)
    assert (answer["count"], answer["moves"]) == (len(plays), plays[:limit])


@pytest.mark.parametrize("path", ["/v1/moves", "/v1/moves/best"])
def test_score_is_the_default_strategy(api, path):
    assert api.post(path, board=CAT, rack="DOGS", strategy="score") == api.post(path, board=CAT, rack="DOGS")


def test_no_play_is_an_answer(api, pets):
    assert api.plays(board=CAT, rack="VVWW", lexicon=pets) == []


def test_with_no_play_the_best_move_is_an_exchange(api, pets):
    move = api.best(rack="BBFFVVW", lexicon=pets)
    assert (move["type"], move["score"]) == ("exchange", 0)
    assert move["exchange"]
    assert sorted(move["exchange"] + move["leave"]) == sorted("BBFFVVW")


@pytest.mark.parametrize(("on_board", "kind"), [(79, "exchange"), (80, "pass")])
def test_exchange_needs_seven_tiles_in_the_bag(api, pets, on_board, kind):
    move = api.best(board=crowded_board(on_board, "BBFFVVW"), rack="BBFFVVW", lexicon=pets)
    assert (move["type"], move["score"]) == (kind, 0)


@pytest.mark.parametrize(("bag_count", "kind"), [(7, "exchange"), (6, "pass"), (0, "pass")])
def test_bag_count_overrides_the_unseen_tiles(api, pets, bag_count, kind):
    assert api.best(rack="BBFFVVW", bag_count=bag_count, lexicon=pets)["type"] == kind


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("/v1/moves", "limit", -1),
        ("/v1/moves", "limit", 1.5),
        ("/v1/moves", "limit", "ten"),
        ("/v1/moves", "strategy", "cunning"),
        ("/v1/moves", "rules", "chess"),
        ("/v1/moves/best", "strategy", "cunning"),
        ("/v1/moves/best", "bag_count", -1),
    ],
)
def test_bad_option_is_named(api, path, field, value):
    assert api.refused_post(path, rack="CAT", **{field: value})["field"] == field
