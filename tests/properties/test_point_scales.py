"""When every score is ten times as high, the chances of `deep` stay about the same."""

import numpy as np
import pytest

from tests.oracles.english import VALUES
from tests.support import games

TENFOLD = {"values": {tile: 10 * value for tile, value in VALUES.items()}, "bingo_bonus": 500}


def late_position(api, seed, bag):
    game = games.start(api, seed=seed)
    while len(game["bag"]) > bag:
        game = games.after(api, game, "score")
    return {"board": game["board"], "board_blanks": game["board_blanks"], "rack": game["players"][game["turn"]]["rack"]}


def chance(api, lead, **request):
    """When the mover should end up ahead by about that much."""
    best = api.post("/v1/moves/best", strategy="deep", seed=1, **request)
    spread = lead - round(best["endgame"]["value"] if best.get("endgame") else best["move"]["equity"])
    return api.post("/v1/moves/best", strategy="deep", seed=1, spread=spread, **request)["win_probability"]


@pytest.mark.parametrize(("bag", "iterations", "lead", "tolerance"), [(16, 60, 30, 0.08), (0, 1, 2, 0.03)])
def test_chances_do_not_depend_on_the_size_of_a_point(api, bag, iterations, lead, tolerance):
    requests = [late_position(api, seed, bag) | {"iterations": iterations} for seed in range(12)]
    usual = np.array([chance(api, lead, **request) for request in requests])
    tenfold = np.array([chance(api, 10 * lead, rules=TENFOLD, **request) for request in requests])
    in_doubt = usual < 0.95
    assert in_doubt.sum() >= 2
    assert abs(usual - tenfold)[in_doubt].mean() < tolerance
