"""Filters, ratings, positions and views, as a front end uses them."""

import json
from collections import Counter

import pytest

from tests.support.api import names
from tests.support.boards import CAT
from tests.support.games import PASS, after, dealt, exported, finished, play, reviewed, start

RATE, POSITION, VIEW = "/v1/moves/rate", "/v1/position", "/v1/games/view"
TEXT = {"Accept": "text/plain"}
DEEP = {"strategy": "deep", "iterations": 30, "seed": 1}


def test_deep_weighs_only_the_wanted_plays(api):
    request = {"board": CAT, "rack": "AEINRST", "filter": {"keeps": "s", "direction": "down"}, "distinct": True}
    moves = api.post("/v1/moves", limit=None, **request, **DEEP)["moves"]
    assert all("S" in move["leave"] and move["at"][0].isalpha() for move in moves)
    assert len({move["word"] for move in moves}) == len(moves) > 10


@pytest.mark.parametrize("strategy", ["score", "equity", "casual", "deep"])
def test_when_no_play_passes(api, strategy):
    request = {"board": CAT, "rack": "AEINRST", "filter": {"uses": "Z"}, "strategy": strategy, "iterations": 2}
    answer = api.post("/v1/moves", **request)
    assert (answer["count"], answer["moves"], api.best(**request)["type"]) == (0, [], "pass")


def test_filter_with_no_keys_is_none_and_none_outlasts_its_request(api):
    before = api.best(rack="UUVVWWQ", strategy="equity")
    api.best(rack="UUVVWWQ", filter={"uses": "Q"})
    assert api.best(rack="UUVVWWQ", strategy="equity", filter={}) == before | {"type": "exchange"}


@pytest.mark.parametrize("wanted", [{"covers": ["Z99"]}, {"uses": "4"}, {"pattern": "C!T"}])
def test_bad_filter_names_its_key(api, wanted):
    assert api.refused_post("/v1/moves", rack="CAT", filter=wanted)["field"] == "filter." + "".join(wanted)


def test_illegal_move_is_rated_with_its_problem(api):
    rating = api.post(RATE, rack="CATZ", at="8H", word="TZC")
    assert (rating["problem"]["code"], rating["move"], rating["rank"]) == ("invalid_word", None, None)
    assert rating["best"] == api.best(rack="CATZ")


@pytest.mark.parametrize("more", [{}, {"strategy": "equity"}, DEEP])
def test_house_word_may_be_the_best(api, more):
    rating = api.post(RATE, rack="QZXJKVW", at="8H", word="QZXJKVW", allow=["qzxjkvw"], **more)
    assert (rating["rank"], rating["points_lost"], rating["best"]["word"]) == (1, 0, "QZXJKVW")


def test_deep_rates_a_move_that_it_would_not_weigh(api):
    request = {"board": CAT, "rack": "AEINRST"}
    bad = api.post(RATE, move={"type": "exchange", "exchange": "S"}, **request, **DEEP)
    assert bad["win_probability_lost"] > 0.05
    assert bad["rank"] > 100
    assert bad["move"]["rollouts"] == 30
    good = api.post(RATE, move=api.best(**request, **DEEP), **request, **DEEP)
    assert (good["rank"], good["win_probability_lost"]) == (1, 0)


def test_position_shows_what_is_unseen_and_what_is_no_word(api):
    board = [*CAT[:8], "......XQ.......", *CAT[9:]]
    seen = api.post(POSITION, board=board, rack="A??", spread=-7)
    assert [(word["at"], word["word"]) for word in seen["invalid_words"]] == [("9G", "XQ"), ("G8", "CX"), ("H8", "AQ")]
    assert (seen["unseen"]["A"], sum(seen["unseen"].values()), seen["bag_count"]) == (7, 92, 85)
    assert not {"?", "X", "Q"} & seen["unseen"].keys()
    assert api.post(POSITION, cgp=seen["cgp"]) == seen | {"rules": {"base": "scrabble"}, "scores": [0, 7]}
    assert api.post(POSITION, board=board, allow=["xq", "cx", "aq"])["invalid_words"] == []


def test_position_warns_of_surplus_tiles_and_keeps_changed_rules(api):
    seen = api.post(POSITION, rack="ZZZ", rules={"bingo_bonus": 35})
    assert "2 more of the tile Z" in seen["warnings"][0]
    assert api.post(POSITION, cgp=seen["cgp"])["rules"] == {"base": "scrabble", "bingo_bonus": 35}


def test_game_stands_for_its_position(api, pets):
    game = after(api, start(api, rules="wordfeud"), "score", "score", "score")
    mover, other = game["players"][1], game["players"][0]
    plain = {"board": game["board"], "rack": mover["rack"], "rules": "wordfeud"}
    plain["spread"] = mover["score"] - other["score"]
    for more in [{}, DEEP | {"last_play": []}]:
        assert api.post("/v1/moves", game=game, **more) == api.post("/v1/moves", **plain, **more)
    best, seen = api.best(game=game), api.post(POSITION, game=game)
    assert (api.score(game=game, move=best)["score"], api.post(RATE, game=game, move=best)["rank"]) == (
        best["score"],
        1,
    )
    assert Counter(seen["unseen"]) == Counter(game["bag"] + other["rack"])
    assert (seen["bag_count"], seen["cgp"].split()[1]) == (len(game["bag"]), mover["rack"] + "/")
    line = api.client.post(f"/v1/moves/batch?lexicon={pets}", data=json.dumps({"game": game})).data
    assert json.loads(line)["move"] == best


def test_game_that_cannot_stand_for_a_position(api):
    assert names(api.refused_post("/v1/moves", game=start(api), board=CAT), "board")
    assert api.refused_post("/v1/moves", game=finished(api, start(api)))["code"] == "game_over"
    assert names(api.refused_post("/v1/moves", game=start(api, "ABC"), **DEEP), "two players")
    assert api.post(POSITION, game=start(api, "ABC"))["bag_count"] == 79


def test_view_is_the_same_whatever_is_hidden(api):
    def seen(theirs, exchanged, seed):
        game = dealt(
            api, "CATDOGS", theirs, bag="E" * 20 + "".join((Counter("VVWWYYUUIINNRR") - Counter(theirs)).elements())
        )
        game |= {"seed": seed, "bag": "".join(sorted(game["bag"], key="E".__eq__))}
        return api.post(
            VIEW, game=after(api, game, play("8H", "CAT"), {"type": "exchange", "exchange": exchanged}), player="A"
        )

    view = seen("VVWWYYU", "VW", 1)
    assert view == seen("UIINNRR", "NR", 2)
    assert view["history"][1] == {"player": 1, "type": "exchange", "score": 0, "total": 0, "exchange_count": 2}
    assert (view["history"][0]["rack"], view["rack"], view["bag_count"]) == ("CATDOGS", "DEEEGOS", 24)
    assert sum(view["unseen"].values()) == 31


@pytest.mark.parametrize("player", [-1, 2, "C", "A"])
def test_view_needs_one_player(api, player):
    assert api.refused_post(VIEW, game=start(api, "AA"), player=player)["field"] == "player"


def test_any_text_or_integer_is_a_seed(api):
    seeds = [7, "2027-01-02", "2027-01-03", -1001234567890, 2**70, "ünï", ""]
    games = [start(api, seed=seed) for seed in seeds]
    assert len({game["bag"] for game in games}) == len(seeds)
    assert games == [start(api, seed=str(seed)) for seed in seeds] == [start(api, seed=game["seed"]) for game in games]
    assert games[0]["seed"] == 7


def test_review_solves_endgames(api):
    game, values = start(api, seed=3), []
    while not game["over"]:
        if not game["bag"]:
            rating = api.post(RATE, game=game, move=api.best(game=game), strategy="deep", time_ms=10_000)
            values.append((True, rating["equity_lost"]))
        game = after(api, game, "score")
    turns = reviewed(api, exported(api, game), time_ms=10_000)["turns"]
    assert [(turn["exact"], turn["equity_lost"]) for turn in turns[-len(values) :]] == values
    assert not any(turn["exact"] for turn in turns[: -len(values)])


def test_deep_review_reports_the_chance_lost(api):
    record = exported(api, after(api, dealt(api, "AEINRST", "QUIZEEE"), PASS, "equity"))
    review = reviewed(api, record, **DEEP)
    assert review == reviewed(api, record, **DEEP)
    assert review["win_probability_lost"] == [turn["win_probability_lost"] for turn in review["turns"]]
    assert review["win_probability_lost"][0] > 0.1 > review["win_probability_lost"][1]


def test_filter_for_a_first_play_down_gets_a_warning(api):
    def warnings(**fields):
        return len(api.post("/v1/moves", rack="AEINRST", **fields).get("warnings", []))

    assert warnings(filter={"covers": ["H10"]}) == warnings(filter={"direction": "down"}) == 1
    assert warnings(filter={"covers": ["J8"]}) == warnings(filter={"covers": ["H10"]}, board=CAT) == 0


def test_review_does_not_judge_a_pass_after_the_end(api):
    game = finished(api, start(api, seed=3))
    loser = game["players"][game["turn"]]
    record = exported(api, game).rsplit(">", 1)[0] + f">{loser['name']}: {loser['rack']} - +0 {loser['score']}\n"
    review = reviewed(api, record, time_ms=1)
    assert (review["turns"][-1]["type"], review["turns"][-1]["best"], review["warnings"]) == ("pass", None, [])


def test_text_is_given_to_a_client_that_knows_no_other_type(api):
    for answer in [api.client.get("/openapi.yaml", headers=TEXT), api.client.post("/v1/moves/batch", headers=TEXT)]:
        assert (answer.status_code, answer.mimetype) == (200, "text/plain")
