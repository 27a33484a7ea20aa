"""The game document: old ones open, and those that do not add up are refused."""

import copy
import json

import pytest

from tests.routes.test_odd_input import HOLE, ODD_JSON, ODD_TEXT, with_a_hole
from tests.support import games
from tests.support.api import names, problem_of
from tests.support.boards import draw
from tests.support.games import PASS, TURN, after, play

# As released versions wrote it. Add documents; never change one.
FORMAT_1 = """{"format":1,"lexicon":"english","rules":{"layout":[".....",".....","..D..",".....","....."],
"counts":{"A":4,"B":0,"C":1,"D":1,"E":4,"F":0,"G":1,"H":0,"I":1,"J":0,"K":0,"L":0,"M":0,"N":1,"O":1,"P":0,"Q":1,"R":1,
"S":1,"T":2,"U":0,"V":0,"W":0,"X":0,"Y":0,"Z":0,"?":1},"exchange_min_bag":2,"scoreless_turns":3},"seed":7,
"board":[".....",".....",".CaT.",".....","....."],"board_blanks":["C3"],"bag":"QEA",
"players":[{"name":"Ann","rack":"AADEEGS","score":8},{"name":"Bot","rack":"AEINORT","score":0,"strategy":"score"}],
"history":[{"player":0,"rack":"ACDEGT?","type":"play","score":8,"total":8,"at":"3B","word":"CaT"},
{"player":1,"rack":"AINOQRT","type":"exchange","score":0,"total":0,"exchange":"Q"}],
"turn":0,"over":false,"ending":null,"winner":null}"""
GAME = json.loads(FORMAT_1)


def changed(game, changes):
    """A copy with new values at paths such as players.0.rack."""
    game = copy.deepcopy(game)
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = game
        for step in steps:
            holder = holder[step]
        holder[last] = value
    return game


def assert_refused(api, game, cause):
    for problem in (api.refused_post(TURN, game=game, strategy="score"), api.refused_post("/v1/games/gcg", game=game)):
        assert problem["field"] == "game"
        assert names(problem, cause), problem


def test_format_1(api):
    game = after(api, GAME, play("3B", "CaTS"))
    turn = {"player": 0, "rack": "AADEEGS", "score": 5, "total": 13} | play("3B", "CaTS")
    changes = {"board.2": ".CaTS", "bag": "QE", "players.0.rack": "AAADEEG", "players.0.score": 13, "turn": 1}
    assert game == changed(GAME, changes | {"history": [*GAME["history"], turn]})
    assert api.post(TURN, game=game)["move"]["type"] == "play"
    assert games.exported(api, game).endswith(
        ">Ann: ACDEGT? 3B CaT +8 8\n>Bot: AINOQRT -Q +0 0\n>Ann: AADEEGS 3B ...S +5 13\n#rack2 AEINORT\n"
    )


def passes(first, count):
    return [{"player": n % 2, "rack": "A", "score": 0, "total": 0 if n % 2 else 8} | PASS for n in range(first, count)]


REPEAT = GAME["history"][0] | {"player": 1, "score": 0, "total": 0}
# Two empty squares stand in for the two tiles that no turn played.
ON_NOTHING = {"history.1": REPEAT | {"at": "1A", "word": "\0\0"}, "board.4": "EA...", "bag": "Q"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 1"),
        ({"bag": "QEAA"}, "tile A"),
        ({"bag": "QE"}, "tile A"),
        ({"bag": "QE4"}, "not a tile"),
        ({"players.0.rack": "AADEEGZ"}, "tile S"),
        ({"players.0.rack": "AADEEG", "bag": "QEAS"}, "more to draw"),
        ({"players.0.rack": "AAADEEGS", "bag": "QE"}, "limit"),
        ({"rules.counts.?": 5, "bag": "QEA????"}, "blanks"),
        ({"board.2": ".CAT."}, "tile ?"),
        ({"board.2": "..CaT"}, "turn 1"),
        ({"board.0": "Q....", "bag": "EA"}, "no turn played"),
        ({"board": GAME["board"][1:]}, "rows"),
        ({"board": []}, "board"),
        ({"board_blanks": []}, "board_blanks"),
        ({"history.0.at": "3D"}, "turn 1"),
        ({"history.0.at": "30Z"}, "turn 1"),
        ({"history.0.word": None}, "whole play"),
        ({"history.1.exchange": None}, "whole exchange"),
        ({"history.1": REPEAT}, "0 tiles"),
        (ON_NOTHING, "turn 2"),
        ({"history.1.player": 0}, "turn 2"),
        ({"history.0.total": 9}, "turn 1"),
        ({"history.1.score": 1, "history.1.total": 1, "players.1.score": 1}, "cannot have"),
        ({"players.1.score": 50}, "player 2"),
        ({"turn": 1}, "turn"),
        ({"turn": -2}, "turn"),
        ({"over": True}, "not ended"),
        ({"winner": 0}, "winner"),
        ({"ending": {"reason": "went_out", "adjustments": [0, 0]}}, "not ended"),
        ({"history": GAME["history"] + passes(2, 4)}, "has ended"),
        ({"history": GAME["history"] + passes(2, 6)}, "goes on"),
        ({"history": GAME["history"] + passes(2, 1002)}, "1,000"),
    ],
)
def test_game_that_does_not_add_up(api, changes, cause):
    assert_refused(api, changed(GAME, changes), cause)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"over": False}, "has ended"),
        ({"winner": 1}, "winner"),
        ({"ending.reason": "scoreless_turns"}, "reason"),
        ({"ending.adjustments": [14]}, "each player"),
        ({"ending.adjustments": [100, 0], "players.0.score": 166}, "adjustments"),
        ({"ending.adjustments": [14, 1], "players.1.score": 1}, "adjustments"),
        ({"players.0.rack": "EEEEEEE", "players.1.rack": ""}, "emptied"),
    ],
)
def test_ending_that_does_not_add_up(api, changes, cause):
    game = after(api, games.dealt(api, "AEINRST", "EEEEEEE", bag=""), play("8B", "RETAINS"))
    assert (game["board"], games.scores(game)) == (draw("B8", "RETAINS"), [80, 0])
    assert_refused(api, changed(game, changes), cause)


OVER = changed(GAME, {"history": GAME["history"] + passes(2, 4), "over": True, "winner": 0, "players.0.score": -1})
OVER = changed(OVER, {"players.1.score": -7, "ending": {"reason": "scoreless_turns", "adjustments": [-9, -7]}})
THINKING = {"strategy": "deep", "seed": 1, "iterations": 1, "time_ms": None}
BODIES = {
    "start": (
        "/v1/games",
        {"players": [{"name": "A", "strategy": "casual"}, "B"], "seed": 1, "lexicon": "english"},
        {},
    ),
    "turn": (TURN, {"game": {key: value for key, value in GAME.items() if key != "rules"}}, {"strategy": "casual"}),
    "move": (TURN, {"move": play("3B", "CaTS"), "blanks": ["C3"], "allow": ["zorp"]}, {"game": GAME}),
    "export": ("/v1/games/gcg", {"game": {key: OVER[key] for key in ("players", "history", "ending")}}, {}),
    "deep": ("/v1/moves/best", THINKING | {"spread": 0, "bag_count": 0}, {"rack": "AT", "rules": games.only("ATQ")}),
    "equity": ("/v1/moves/best", {"bag_count": 7, "rack": "AT"}, {"strategy": "equity"}),
}


@pytest.mark.parametrize("name", BODIES)
def test_odd_value_anywhere_in_a_body(api, name):
    path, varied, fixed = BODIES[name]

    def whole(part):
        base = {"turn": GAME, "export": OVER}.get(name)
        has_game = isinstance(part, dict) and isinstance(part.get("game"), dict)
        return part if part == HOLE else fixed | part | ({"game": base | part["game"]} if has_game else {})

    assert api.send(path, **whole(varied)).status_code == 200
    for template in (json.dumps(whole(holed)) for holed in with_a_hole(varied)):
        for odd in ODD_JSON:
            response = api.client.post(path, data=template.replace(json.dumps(HOLE), odd))
            assert response.status_code == 200 or problem_of(response, 400, 413, 422), (odd[:20], template)


def test_odd_text_anywhere_in_a_gcg_file(api):
    record = "#player1 A Ann\n#lexicon english\n#wordrack-rules {}\n#board-layout x\n#tile-distribution english\n"
    record += ">A: ACT 8G CAT +10 10\n>A: ACT -- -10 0\n>B: QV -Q +0 0\n>A: (QV) +28 28"
    words = record.replace("\n", " \n ").split(" ")
    assert len(games.reviewed(api, record)["turns"]) == 2
    for place in range(len(words)):
        for odd in ODD_TEXT:
            text = " ".join([*words[:place], odd, *words[place + 1 :]]).replace(" \n ", "\n")
            response = games.send_gcg(api, text.encode(errors="surrogatepass"))
            assert response.status_code == 200 or problem_of(response, 422), ascii(text)
