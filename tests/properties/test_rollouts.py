"""Deep and human players on whole games under odd rules. Every move must pass the rule book."""

import pytest

from tests.support import games

LAYOUTS = {"largest": ["Q" * 21] * 21, "smallest": ["Q..", ".q.", "..."], "plain": ["." * 9] * 9}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("opponent", ["beginner", "casual"])
def test_game_of_legal_moves(api, layout, opponent):
    game = games.start(api, rules={"layout": LAYOUTS[layout], "exchange_min_bag": 1})
    tiles = games.every_tile(game)
    while not game["over"]:
        answer = api.post(games.TURN, game=game, strategy=opponent if game["turn"] else "deep", iterations=1)
        assert answer["problem"] is None
        game = answer["game"]
        assert answer["move"]["score"] == game["history"][-1]["score"]
        assert 0 <= answer["move"].get("win_probability", 0) <= 1
        assert games.every_tile(game) == tiles
    games.assert_survives_review(api, game)
