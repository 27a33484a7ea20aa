"""Exporting GCG, and reviewing it as programs write it."""

import gzip

import pytest

from tests.support import games
from tests.support.api import names, problem_of
from tests.support.boards import CAT, EMPTY
from tests.support.games import PASS, after, exported, play, reviewed

PLAYERS = "#player1 A Ann Lee\n#player2 B Bo\n"
OPENING = PLAYERS + ">A: ACEINRT 8G CAT +10 10\n"


def outline(review):
    """The turns and adjustments, in the file's order."""
    events = sorted(review["turns"] + review["adjustments"], key=lambda event: event["line"])
    return [(event["player"], event["type"], event["score"], event["total"]) for event in events]


def test_export(api):
    game = games.dealt(api, "ACEINRT", "DGOQSV?")
    game = after(api, game, play("8G", "CAT"), {"type": "exchange", "exchange": "VQ"}, PASS)
    assert exported(api, game).split("\n") == [
        *["#character-encoding UTF-8", "#player1 A A", "#player2 B B", "#lexicon english"],
        "#wordrack-rules {}",
        *[">A: ACEINRT 8G CAT +10 10", ">B: DGOQSV? -QV +0 0", f">A: {game['players'][0]['rack']} - +0 10"],
        *[f"#rack2 {game['players'][1]['rack']}", ""],
    ]
    assert "#wordrack-rules" not in exported(api, games.start(api))


@pytest.mark.parametrize(
    "pair",
    [
        ["A\n>B: QI 8H QI +999 999", "B\r#lexicon other"],
        ["A\x85B\u2028C\u2029D", "E\vF\fG\x1cH\0"],
        ["Same Name", "Same Name"],
        ["a b", "a:b"],
        [" ", ">#:"],
        ["Żaneta 🐈", "123"],
    ],
)
def test_name_cannot_break_a_line(api, pair):
    game = after(api, games.start(api, pair), "score", "score")
    assert [seat["name"] for seat in game["players"]] == pair
    starts = [line[:8] if line[0] == "#" else line[0] for line in exported(api, game).splitlines()]
    assert starts == [
        "#charact",
        "#player1",
        "#player2",
        "#lexicon",
        ">",
        ">",
        "#rack1 " + game["players"][0]["rack"][0],
    ]
    games.assert_survives_review(api, game)


@pytest.mark.parametrize(
    "rules",
    [
        "wordfeud",
        "super_scrabble",
        {"layout": ["T     T", *["   d   "] * 5, "       "], "base": "words with friends\u2028"},
        {"layout": ["Q" * 21] * 21, "values": dict.fromkeys("AEINRST", 100), "counts": dict.fromkeys("AEINRST", 50)},
    ],
)
def test_rules_survive_export(api, rules):
    review = games.assert_survives_review(api, games.finished(api, games.start(api, rules=rules)))
    assert (review["strategy"], review["equity_lost"]) == ("score", [0, 0])
    assert ["wordrack train" in warning for warning in review["warnings"]] == [True]


def test_polish_export_is_declared_utf8(api, add_lexicon):
    game = games.start(api, ["Łucja", "B"], lexicon=add_lexicon("zal", ["ŻAL"], "polish"))
    tiles = game["bag"] + "".join(seat["rack"] for seat in game["players"])
    for tile in "ŻAL":
        tiles = tile + tiles.replace(tile, "", 1)
    game["players"][0]["rack"], game["players"][1]["rack"], game["bag"] = tiles[:7], tiles[7:14], tiles[14:]
    game = after(api, game, play("8G", "ŻAL"))
    record = exported(api, game)
    assert record.startswith("#character-encoding UTF-8\n#player1 Łucja Łucja\n")
    assert " 8G ŻAL +16 16\n" in record
    games.assert_survives_review(api, game)


@pytest.mark.parametrize("kind", ["spanish", "polish"])
def test_games_in_other_languages_survive_export(api, lexicons, kind):
    words = ""
    for seed in range(6):
        rules = {"counts": {"CH": 9, "LL": 9, "H": 9} if kind == "spanish" else {"Ż": 20, "Ą": 20}}
        game = games.finished(api, games.start(api, seed=seed, lexicon=lexicons[kind], rules=rules))
        assert games.assert_survives_review(api, game)["lexicon"] == lexicons[kind]
        words += "".join(game["board"])
    assert ("[CH]" if kind == "spanish" else "Ż") in words


@pytest.mark.parametrize("event", ["AEIOOS[CH] 8G O[CH]O", "AEIOOSCH 8G OCHO"])
def test_spanish_tiles_with_or_without_brackets(api, add_lexicon, event):
    review = reviewed(api, f">A: {event} +14 14", lexicon=add_lexicon("ocho", ["OCHO"], "spanish"))
    assert [(turn["rack"], turn["word"], turn["score"]) for turn in review["turns"]] == [("A[CH]EIOOS", "O[CH]O", 14)]


def test_review_compares_each_turn_with_the_best(api):
    review = reviewed(api, OPENING)
    [turn] = review["turns"]
    moves = api.post("/v1/moves", rack="ACEINRT", strategy="equity", limit=None)["moves"]
    played = next(move for move in moves if (move.get("at"), move.get("word")) == ("8G", "CAT"))
    assert (turn["best"], turn["equity_lost"]) == (moves[0], round(moves[0]["equity"] - played["equity"], 2))
    assert (review["players"], review["scores"], review["board"]) == (["Ann Lee", "Bo"], [10, 0], CAT)
    assert review["equity_lost"] == [turn["equity_lost"], 0]


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        *((f">B: SU 8G {word} +6 6", [(1, "play", 6, 6)]) for word in ("...S", "CATS", "(CAT)S", "CaTS")),
        (">B:  OS   j7  OS  +8  8  OS, CATS  ", [(1, "play", 8, 8)]),
        (">B: SU 8G ...S", [(1, "play", 6, 6)]),
        (">B: 8G ...S +6 -4", [(1, "play", 6, -4)]),
        (">B: S? 8G ...s +5 5", [(1, "play", 5, 5)]),
        (">B: AEGILNS 8G ...ALINGS +39 39", [(1, "play", 39, 39)]),
        *((f">B: {move} +0 0", [(1, "pass", 0, 0)]) for move in ("QV -", " -", "QV -0")),
        *((f">B: {move} +0 0", [(1, "exchange", 0, 0)]) for move in ("AIIOUUV -IUUV", "AIIOUUV -4", "-4", "-Q?")),
        (">A: ACEINRT -- -10 0", [(0, "withdrawal", -10, 0)]),
        (">A: ACEINRT -- +0 0", [(0, "withdrawal", -10, 0)]),
        *((f">A: {rack} (challenge) +5 15", [(0, "challenge_bonus", 5, 15)]) for rack in ("DEGILNO", "", "UNKNOWN")),
        *((f">B: {time} -10", [(1, "time_penalty", -10, -10)]) for time in ("QI (time) -10", "(time) +-10")),
        (">A: (QI) +22 32", [(0, "end_rack", 22, 32)]),
        (">A: (QI) +11 21\n>B: QI (QI) -11 -11", [(0, "end_rack", 11, 21), (1, "end_rack", -11, -11)]),
        (">A: S (S) -1 9\n>B: QI (QI) -11 -11", [(0, "end_rack", -1, 9), (1, "end_rack", -11, -11)]),
        (">A: EINRS 8G ...S +6 16", [(0, "play", 6, 16)]),
        ("#note a # b\n\nmore of it >B: S 8G ...S +6 6\n#note again\n#- on\n#rack2 AB\n#incomplete AB\n#style x", []),
    ],
)
def test_event(api, events, expected):
    review = reviewed(api, OPENING + events)
    assert (outline(review), review["warnings"]) == ([(0, "play", 10, 10), *expected], [])
    totals = {1: 0} | {player: total for player, _, _, total in outline(review)}
    assert review["scores"] == [totals[0], totals[1]]


def test_withdrawn_play_frees_its_squares(api):
    record = PLAYERS + ">A: ACEINRT 8G TCA +10 10\n>A: ACEINRT -- -10 0\n"
    assert reviewed(api, record)["board"] == EMPTY
    phony, again = reviewed(api, record + ">B: ACT 8G CAT +10 10")["turns"]
    assert (phony["type"], phony["withdrawn"], phony["invalid_words"], again["score"]) == ("play", True, ["TCA"], 10)
    assert phony["equity_lost"] == phony["best"]["equity"]


def test_unknown_tiles_are_not_judged(api):
    unrecorded, counted = reviewed(api, PLAYERS + ">A: - +0 0\n>B: AIIOUUV -4 +0 0")["turns"]
    assert (unrecorded["best"], unrecorded["equity_lost"], counted["equity_lost"]) == (None, None, None)
    assert counted["best"]["type"] == "exchange"


def test_disagreements_are_warnings(api, pets):
    review = reviewed(api, "#lexicon NOWHERE\n#game-type wordsmog\n>A: ACT 8G CAT +15 15\n>B: Q 8G ...S +6 6")
    assert [(turn["score"], turn["recorded_score"]) for turn in review["turns"]] == [(10, 15), (6, 6)]
    causes = ["NOWHERE", "wordsmog", "Line 3", "Line 4"]
    assert all(cause in warning for cause, warning in zip(causes, review["warnings"], strict=True))
    wishing = f"#lexicon {pets}\n{OPENING}"
    assert [reviewed(api, wishing, **query)["lexicon"] for query in ({}, {"lexicon": "english"})] == [pets, "english"]


def test_position_with_too_many_plays_is_a_warning(api, monkeypatch):
    from service.core.kernels.crossword import moves

    monkeypatch.setattr(moves, "rank", lambda *_: (-1, 0))
    review = reviewed(api, OPENING)
    assert (review["scores"], review["turns"][0]["best"]) == ([10, 0], None)
    assert "Line 3" in review["warnings"][0]


def test_header_in_any_order_and_the_larger_board(api):
    header = "#rack1 ACT\n#incomplete\n#player2 2 Two\n#id x 1\n#tile A a\n#board-layout SuperCrosswordGame\n"
    review = reviewed(api, header + "#player1 1 One\n>2: ACT 11J CAT +10 10\n>1: (time) +-10 -10")
    assert (review["players"], review["scores"], len(review["board"])) == (["One", "Two"], [-10, 10], 21)


@pytest.mark.parametrize(("declared", "used"), [("ce\u0301sar", "césar"), ("césar", "ce\u0301sar")])
def test_nickname_with_its_accent_typed_either_way(api, declared, used):
    assert reviewed(api, f"#player1 B Bo\n#player2 {declared}\n>{used}: ACT 8G CAT +10 10")["scores"] == [0, 10]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(api, encoding, line_end):
    record = "#player1 césar César Ñu\n#player2 B Bo\n#note wait\x85>B: Q - +0 0\n>césar: ACT 8G CAT +10 10"
    review = reviewed(api, record.replace("\n", line_end).encode(encoding))
    assert (review["players"], outline(review), review["turns"][0]["line"]) == (
        ["César Ñu", "Bo"],
        [(0, "play", 10, 10)],
        4,
    )


@pytest.mark.parametrize(
    ("record", "causes"),
    [
        ("", ["not a GCG"]),
        (gzip.compress(OPENING.encode(), mtime=0), ["compressed"]),
        ("#player1 A Ann\n#player2 A Al\n", ["line 2", "nickname"]),
        ("#player1\n", ["line 1", "nickname"]),
        (OPENING + ">C: S 8G ...S +6 6", ["line 4", "players"]),
        (OPENING + ">B S 8G ...S +6 6", ["line 4"]),
        (OPENING + ">B: QV -Q", ["line 4", "total"]),
        (OPENING + ">B: DOG 1A DOG +5 5", ["line 4", "touch"]),
        (OPENING + ">B: DOG 8G DOG +5 5", ["line 4", "one tile"]),
        (OPENING + ">B: ДА 9G ДА +5 5", ["line 4", "not a tile"]),
        (OPENING + ">B: ABCDEFGH - +0 0", ["line 4", 7]),
        (OPENING + ">B: ACT -- -10 0", ["line 4", "withdraw"]),
        (OPENING + ">A: ACT -- -10 0\n" * 2, ["line 5", "withdraw"]),
        ("#wordrack-rules {\n" + OPENING, ["wordrack-rules"]),
    ],
)
def test_bad_record(api, record, causes):
    problem = problem_of(games.send_gcg(api, record), 422)
    assert problem["code"] == "bad_gcg"
    assert names(problem, *causes), problem


def test_limits(api):
    assert problem_of(games.send_gcg(api, OPENING + ">B: - +0 0\n" * 1008), 422)["code"] == "over_limit"
    assert problem_of(games.send_gcg(api, OPENING + "#note " + "x" * (1 << 20)), 413)
