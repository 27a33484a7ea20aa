"""Equity, the human players and deep. No test depends on the exact leave values that ship."""

import pytest

from tests.oracles.english import BAG, VALUES
from tests.support import games, wordlists
from tests.support.api import Api, names, problem_of
from tests.support.boards import CAT, MIDGAME, draw
from tests.support.games import only

BEST = "/v1/moves/best"
DEEP = {"board": MIDGAME, "rack": "DEILRSU", "strategy": "deep", "iterations": 24, "seed": 5}


def test_equity_is_the_score_and_the_worth_of_the_leave(api):
    answer = api.post("/v1/moves", board=MIDGAME, rack="AEGISV?", strategy="equity", limit=None)
    moves, worths = answer["moves"], {}
    assert [move["equity"] for move in moves] == sorted((move["equity"] for move in moves), reverse=True)
    for move in moves:
        worth = round(move["equity"] - move["score"], 2)
        assert worths.setdefault(move["leave"], worth) == worth
    assert worths["?"] > worths["S"] > worths[""] == 0 > worths["V"]
    assert answer["count"] == len(api.plays(board=MIDGAME, rack="AEGISV?")) == len(moves) - 127
    assert api.best(board=MIDGAME, rack="AEGISV?", strategy="equity") == moves[0]


def test_equity_exchanges_a_bad_rack_that_score_plays(api):
    assert api.best(rack="IIUUUVW", strategy="equity")["type"] == "exchange"
    assert api.best(rack="IIUUUMW", strategy="equity")["type"] == "exchange"
    assert api.best(rack="IIUUUMW")["type"] == "play"


@pytest.mark.parametrize(("on_board", "allowed"), [(79, True), (80, False)])
@pytest.mark.parametrize("strategy", ["equity", "beginner", "casual"])
def test_exchange_needs_seven_in_the_bag(api, strategy, on_board, allowed):
    letters = "".join(BAG[2 : 2 + on_board]).ljust(225, ".")
    board = [letters[start : start + 15] for start in range(0, 225, 15)]
    moves = api.post("/v1/moves", board=board, rack="UUVVWWY", strategy=strategy, limit=None)["moves"]
    assert any(move["type"] == "exchange" for move in moves) == allowed


def test_exchange_is_no_larger_than_the_bag(api):
    request = {"rack": "BCDFGJK", "strategy": "equity", "rules": {"exchange_min_bag": 1}, "limit": None}
    assert {len(move["exchange"]) for move in api.post("/v1/moves", bag_count=3, **request)["moves"]} == {1, 2, 3}
    assert [move["type"] for move in api.post("/v1/moves", bag_count=0, **request)["moves"]] == ["pass"]


def test_equity_with_the_bag_empty(api):
    game = games.start(api)
    while game["bag"]:
        game = games.after(api, game, "score")
    position = {"board": game["board"], "board_blanks": game["board_blanks"], "strategy": "equity"}
    unseen = "".join(seat["rack"] for seat in game["players"])
    kept, values = set(), VALUES | {"?": 0}
    for size in (max(len(unseen) - 7, 1), 2, 3):
        for move in api.post("/v1/moves", rack=unseen[:size], limit=None, bag_count=0, **position)["moves"]:
            left, theirs = (sum(map(values.get, tiles)) for tiles in (move.get("leave", unseen[:size]), unseen[size:]))
            kept.add(move.get("leave") != "")
            assert move["equity"] - move["score"] == (2 * theirs if move.get("leave") == "" else -10 - 1.5 * left)
    assert kept == {True, False}


@pytest.mark.parametrize("strategy", ["equity", "deep"])
def test_any_tiles_have_leave_values(api, lexicons, strategy):
    for preset in api.get("/v1/rules")["crossword"]:
        assert "warnings" not in api.post(BEST, rack="AZ", strategy=strategy, iterations=2, rules=preset)
    for other in [{"rules": {"values": {"Q": 9}}}, {"lexicon": lexicons["polish"]}]:
        answer = api.post(BEST, rack="AZ", strategy=strategy, iterations=2, **other)
        assert "equity" in answer["move"]
        assert ["wordrack train" in warning for warning in answer["warnings"]] == [True]


def test_rough_leave_values_know_good_tiles_from_bad(api):
    moves = api.post("/v1/moves", rack="?SQV", strategy="equity", limit=None, rules={"values": {"Q": 9}})["moves"]
    worth = {move["leave"]: move["equity"] for move in moves if move["type"] == "exchange"}
    assert worth["?"] > 15 > worth["S"] > 0 > max(worth["Q"], worth["V"])


@pytest.mark.parametrize("counts", ["", "A", "????", "?????????AT"])
def test_tile_sets_that_cannot_be_dealt_have_leave_values_too(api, pets, counts):
    assert api.best(rack="CAT", strategy="equity", lexicon=pets, rules=only(counts))["word"] == "CAT"


def test_other_english_lexicons_share_the_values(api, pets):
    own, shipped = (api.plays(rack="CATQ", strategy="equity", lexicon=name) for name in (pets, "english"))
    assert own[0] in shipped


@pytest.mark.parametrize(("strategy", "vocabulary"), [("beginner", "common"), ("casual", "familiar")])
def test_human_players_are_seeded_and_keep_to_their_words(api, strategy, vocabulary):
    request = {"board": MIDGAME, "rack": "AEILNS?", "strategy": strategy}
    moves = [api.best(seed=seed, **request) for seed in range(20)]
    assert moves == [api.post("/v1/moves", seed=seed, **request)["moves"][0] for seed in range(20)]
    assert len({move["word"] for move in moves}) > 5
    assert {word for move in moves for word in move["words"]} <= wordlists.vocabulary(vocabulary)
    assert max(move["score"] for move in moves) < api.best(board=MIDGAME, rack="AEILNS?")["score"] - 20
    drawn = api.post(BEST, **request)
    assert api.post(BEST, seed=drawn["seed"], **request) == drawn


def test_beginner_makes_a_strange_word_only_when_it_cannot_exchange(api):
    assert api.best(rack="QI", strategy="beginner") == {"type": "exchange", "exchange": "IQ", "score": 0, "leave": ""}
    assert api.best(rack="QI", strategy="beginner", bag_count=6)["word"] == "QI"


def test_human_move_does_not_depend_on_an_earlier_long_list(api):
    request = {"board": MIDGAME, "rack": "AES????", "strategy": "beginner", "seed": 1}
    before = api.best(**request)
    assert api.post("/v1/moves", offset=900_000, board=CAT, rack="S")["moves"] == []
    assert api.best(**request) == before


@pytest.mark.parametrize("strategy", ["equity", "positional", "beginner", "casual", "deep"])
def test_excluded_words_are_not_offered(api, strategy):
    request = DEEP | {"strategy": strategy, "iterations": 2}
    words = api.best(**request)["words"]
    moves = api.post("/v1/moves", exclude=words, **request)["moves"]
    assert not {word for move in moves for word in move.get("words", [])} & set(words)


def test_deep_ranks_its_candidates_by_chance_of_winning(api):
    answer = api.post(BEST, **DEEP)
    candidates = answer["candidates"]
    chances = [move["win_probability"] for move in candidates]
    assert chances == sorted(chances, reverse=True)
    assert 0 < chances[-1] < chances[0] == answer["win_probability"] < 1
    assert (answer["move"], answer["seed"], max(move["rollouts"] for move in candidates)) == (candidates[0], 5, 24)
    by_equity = api.post("/v1/moves", **DEEP | {"strategy": "equity", "limit": 48})["moves"]
    weighed, considered = ([(m["at"], m["word"], m["score"]) for m in moves] for moves in (candidates, by_equity))
    assert len(set(weighed)) == 16
    assert set(considered[:3]) <= set(weighed) <= set(considered)
    assert api.post("/v1/moves", limit=3, offset=1, **DEEP)["moves"] == candidates[1:4]


def test_deep_repeats_with_iterations_and_a_seed(api):
    first = api.send(BEST, **DEEP).data
    other = api.post(BEST, **DEEP | {"seed": 6})
    assert api.send(BEST, **DEEP).data == first
    assert other["candidates"] != api.post(BEST, **DEEP)["candidates"]


def test_lead_raises_the_chance_of_winning(api):
    chances = [api.post(BEST, spread=spread, **DEEP)["win_probability"] for spread in (-100_000, -80, 0, 80, 100_000)]
    assert chances == sorted(set(chances))
    assert (chances[0], chances[-1]) == (0, 1)


@pytest.mark.parametrize(("spread", "so_far", "passes"), [(40, 5, True), (-40, 5, False), (40, 0, False)])
def test_deep_passes_when_that_wins_at_once(api, spread, so_far, passes):
    request = DEEP | {"board": CAT, "spread": spread, "scoreless_so_far": so_far, "rack": "EEILRTV"}
    assert (api.best(**request)["type"] == "pass") == passes


def test_one_rollout_is_no_certainty(api):
    game = games.start(api)
    while len(game["bag"]) > 7:
        game = games.after(api, game, "equity")
    request = {"game": game, "strategy": "deep", "iterations": 1, "spread": 0}
    assert all(0.1 < api.post(BEST, seed=seed, **request)["win_probability"] < 0.97 for seed in range(10))


def test_candidates_are_ranked_among_the_candidates(api):
    listed = api.post(BEST, **DEEP)["candidates"]
    ranks = [api.post("/v1/moves/rate", move=move, **DEEP)["rank"] for move in listed]
    assert ranks[0] == 1
    assert max(ranks) <= 20  # the moves weighed, whatever the equity of the others


def test_deep_answers_in_the_least_time(api):
    assert api.best(board=MIDGAME, rack="DEILRSU", strategy="deep", time_ms=1)["rollouts"] >= 1


@pytest.mark.parametrize(
    ("fields", "code", "causes"),
    [
        ({"rack": "QAT"}, "too_many_tiles", ["Q", 2, 1]),
        ({"rack": "A??"}, "too_many_tiles", ["blanks", 3, 2]),
        ({"bag_count": 0}, "invalid_field", ["bag"]),
        ({"time_ms": 100}, "invalid_field", ["time_ms", "iterations"]),
        ({"time_ms": 10_001, "iterations": None}, "invalid_field", [10000]),
        ({"board": CAT, "rack": "S", "rules": games.only("CATS")}, "game_over", ["gone out"]),
        ({"board": CAT, "rack": "QV", "rules": games.only("CATQV?????")}, "over_limit", ["blanks", 5, 4]),
        ({"board": CAT, "rack": "??", "rules": {"counts": {"?": 5}}}, "over_limit", ["blanks", 5, 4]),
    ],
)
def test_deep_refuses(api, fields, code, causes):
    problem = api.refused_post(BEST, **DEEP | fields)
    assert problem["code"] == code
    assert names(problem, *causes)


def test_surplus_tile_of_two_letters_is_named(api, lexicons):
    assert names(api.refused_post(BEST, rack="[CH][CH]", strategy="deep", lexicon=lexicons["spanish"]), "CH")


def test_endgame_needs_no_leave_values(api, pets):
    request = {"board": draw("H8", "AT"), "rack": "CS", "rules": games.only("ATCSQ"), "lexicon": pets}
    answer = api.post(BEST, strategy="deep", spread=-31, **request)
    assert [move.get("word") for move in answer["endgame"]["line"]] == ["CAT", None, "CATS"]
    assert (answer["endgame"]["value"], answer["endgame"]["exact"], answer["win_probability"]) == (31, True, 0.5)


def test_deep_searches_are_limited(api, monkeypatch):
    monkeypatch.setenv("WORDRACK_DEEP_SEARCHES", "0")
    busy = Api.start()
    for response in (busy.send(BEST, **DEEP), busy.send(games.TURN, game=games.start(api), strategy="deep")):
        assert problem_of(response, 503)["code"] == "too_busy"
        assert int(response.headers["Retry-After"]) > 0
    assert busy.best(rack="CAT", strategy="equity")
