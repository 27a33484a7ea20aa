"""With one or two tiles in the bag, `deep` against the mean over every draw of the endgames solved one by one."""

import random
from itertools import combinations

import pytest

from tests.support import games
from tests.support.boards import CAT

BEST = "/v1/moves/best"
WORDS = ["AT", "TA", "AS", "CAT", "CATS", "SAT", "TAS", "SCAT", "ACT", "TAT"]


def solved_draws(api, request, move, unseen, bag):
    """The change in spread, for each way to draw the bag after a play that empties it."""
    terms = {"rules": request["rules"], "lexicon": request["lexicon"]}
    board = api.post("/v1/score", board=CAT, move=move, **terms)["board"]
    for drawn in combinations(range(len(unseen)), bag):
        theirs = "".join(tile for place, tile in enumerate(unseen) if place not in drawn)
        solved = api.post(BEST, board=board, rack=theirs, strategy="deep", iterations=1000, **terms)["endgame"]
        assert solved["exact"]
        yield move["score"] - solved["value"]


@pytest.mark.parametrize(("seed", "bag"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_chance_is_the_share_of_draws_that_win(api, add_lexicon, seed, bag):
    chance = random.Random(seed)
    rack, unseen = "AT" + "V" * 5, "".join(chance.sample("ASTS", 3)) + "Q" + "V" * (3 + bag)
    rules = games.only("CAT" + rack + unseen, values={"S": chance.randint(3, 9), "V": 1})
    request = {"board": CAT, "rack": rack, "rules": rules, "lexicon": add_lexicon("cats-at", WORDS)}
    request |= {"strategy": "deep", "iterations": 10_000, "filter": {"uses": "AT"}}
    values = sorted(solved_draws(api, request, api.best(**request), unseen, bag))
    spread = -(values[0] + values[-1]) // 2
    move = api.best(spread=spread, **request)
    values = [*solved_draws(api, request, move, unseen, bag)]
    wins = sum((spread + value > 0) + (spread + value == 0) / 2 for value in values) / len(values)
    assert move["win_probability"] == pytest.approx(wins, abs=1e-4)
    assert move["equity"] == pytest.approx(sum(values) / len(values), abs=0.01)
    assert 0 < wins < 1
