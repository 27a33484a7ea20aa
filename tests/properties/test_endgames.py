"""The endgame solver against plain minimax, and its lines against the rule book."""

import random
from collections import Counter, defaultdict

import pytest

from tests.oracles import endgame
from tests.oracles.crossword import Rules, leave, legal_plays
from tests.oracles.english import VALUES
from tests.support import games, wordlists
from tests.support.boards import CAT, blank_squares, placed_by, rows_of
from wordrack.core.crossword.board import read_board
from wordrack.core.crossword.engine import DeepEngine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rules import Overrides, resolve
from wordrack.core.crossword.turns import as_hand
from wordrack.core.kernels.crossword import endgame as kernels
from wordrack.core.lexicon.store import Store

TILES = "AAAEEENNNTTTQ"  # no word has a Q, so a player can be stuck with it


def small_endgame(seed):
    """The oracle's rules, words, board and two racks, on a small random layout."""
    chance = random.Random(seed)
    side, most = chance.choice([3, 4, 5, 5, 6]), chance.choice([10, 10, 100])
    layout = ["".join(chance.choices(".dtqDTQ", [12, 3, 2, 1, 2, 1, 1], k=side)) for _ in range(side)]
    rules = Rules(VALUES | {tile: chance.randint(0, most) for tile in "AENTQ"}, layout, 50)
    words, board = {word for word in wordlists.words("dense") if len(word) <= side}, {}
    for _ in range(chance.choice([0, 1, 2, 2, 3, 4])):
        if plays := legal_plays(rules, words, board, chance.sample(TILES, 4)):
            board |= dict(chance.choice(sorted(sorted(play.tiles) for play in plays)))
    mine, theirs = (chance.sample(TILES, size) for size in chance.choice([(1, 3), (2, 2), (3, 1), (3, 2), (2, 3)]))
    if seed % 4 == 0:
        chance.choice([mine, theirs])[0] = "?"
    return rules, words, board, mine, theirs


def request_for(lexicons, rules, board, mine, theirs):
    rows = rows_of(board, len(rules.layout))
    overrides = games.only([*games.tiles_on(rows), *mine, *theirs], layout=rules.layout, values=rules.values)
    position = {"board": rows, "board_blanks": blank_squares(board), "rack": "".join(mine)}
    return position | {"lexicon": lexicons["dense"], "rules": overrides, "strategy": "deep"}


def worth_of(line, rules, words, board, racks):
    """The change in spread along a line, which must be legal and must stop just as the game ends."""
    value, passes = 0, 0
    for ply, move in enumerate(line):
        assert all(racks)
        assert passes < 2
        mover, passes = ply % 2, passes + 1 if move["type"] == "pass" else 0
        if not passes:
            legal = {play.tiles: play.score for play in legal_plays(rules, words, board, racks[mover])}
            assert legal[frozenset(placed_by(move).items())] == move["score"]
            board, racks[mover] = board | placed_by(move), leave(racks[mover], placed_by(move))
        value += -move["score"] if mover else move["score"]
    assert passes == 2 or not all(racks)
    left = endgame.rack_value(rules, racks[1]) - endgame.rack_value(rules, racks[0])
    return value + left * (1 if all(racks) else 2)


def test_small_endgames_match_minimax(api, lexicons):
    lengths = set()
    for seed in range(30):
        rules, words, board, mine, theirs = small_endgame(seed)
        answer = api.post("/v1/moves/best", iterations=1000, **request_for(lexicons, rules, board, mine, theirs))
        solved = answer["endgame"]
        assert (solved["value"], solved["exact"]) == (endgame.solve(rules, words, board, mine, theirs), True), seed
        assert worth_of(solved["line"], rules, words, board, [mine, theirs]) == solved["value"], seed
        assert solved["line"][0].items() <= answer["move"].items()
        lengths.add(len(solved["line"]))
    assert max(lengths) >= 4


def test_endgames_near_a_stalemate_match_minimax(api, lexicons):
    changed = 0
    for seed in range(60):
        rules, words, board, mine, theirs = small_endgame(seed)
        chance = random.Random(seed)
        rules.values.update(dict.fromkeys(chance.sample("AENT", seed % 3), 0))  # so that plays can score 0
        limits = chance.choice([(1, 100), (2, 100), (3, 100), (6, 100), (100, 1), (100, 3), (6, 4)])
        passes = min(limits) - chance.randint(1, min(*limits, 2))
        request = request_for(lexicons, rules, board, mine, theirs)
        request["rules"] |= {"scoreless_turns": limits[0], "passes_to_end": limits[1]}
        solved = api.post("/v1/moves/best", iterations=1000, scoreless_so_far=passes, **request)["endgame"]
        right = endgame.solve(rules, words, board, mine, theirs, limits, (passes, passes))
        assert (solved["value"], solved["exact"]) == (right, True), seed
        changed += right != endgame.solve(rules, words, board, mine, theirs)
    assert changed >= 3


def real_endgame(api, seed):
    game = games.start(api, seed=seed)
    while game["bag"]:
        game = games.after(api, game, "score")
    position = {"board": game["board"], "board_blanks": game["board_blanks"]}
    return position | {"rack": game["players"][game["turn"]]["rack"], "strategy": "deep"}


def test_only_proven_results_are_exact(api):
    """However early a search is stopped, an exact value is the final one, and its line ends the game."""
    seen = Counter()
    for seed in range(12):
        request = real_endgame(api, seed)
        *early, last = (api.post("/v1/moves/best", iterations=n, **request) for n in (1, 4, 16, 60))
        for answer in early:
            solved = answer["endgame"]
            seen[solved["exact"]] += 1
            if solved["exact"]:
                assert solved == last["endgame"]
                assert solved["line"][-1].get("leave") == "" or solved["line"][-2:] == [games.PASS | {"score": 0}] * 2
                assert answer["win_probability"] in (0, 0.5, 1)
            else:
                assert (0 < answer["win_probability"] < 1) == (answer["move"].get("leave") != "")
    assert min(seen[True], seen[False]) >= 3


def test_chance_in_an_unproven_endgame_grows_with_the_lead(api):
    requests = [real_endgame(api, seed) | {"iterations": 1} for seed in range(12)]
    answers = [(request, api.post("/v1/moves/best", **request)["endgame"]) for request in requests]
    middles = set()
    for request, solved in [(request, solved) for request, solved in answers if not solved["exact"]]:
        if solved["line"][0].get("leave") == "":
            continue
        spreads = [lead - solved["value"] for lead in (-300, -12, -1, 0, 1, 12, 300)]
        chances = [api.post("/v1/moves/best", spread=spread, **request)["win_probability"] for spread in spreads]
        assert chances == sorted(chances)
        assert (chances[0], chances[-1]) == (0.01, 0.99)
        middles.add(chances[4])
    assert len(middles) >= 3  # some endgames are harder than others


@pytest.mark.parametrize(("lead", "chance"), [(-1, 0), (0, 0.5), (1, 1)])
def test_chance_of_a_move_that_goes_out_is_certain_even_if_a_better_one_may_exist(api, lead, chance):
    request = {"board": CAT, "rack": "AEINRST", "strategy": "deep", "iterations": 1}
    request |= {"rules": games.only("CAT" + "AEINRST" + "DEGILOS") | {"bingo_bonus": 0}}
    best = api.post("/v1/moves/best", **request)
    assert (best["endgame"]["exact"], best["move"]["leave"]) == (False, "")
    request["spread"] = lead - best["endgame"]["value"]
    assert api.post("/v1/moves/best", **request)["win_probability"] == chance
    for move in (best["move"], games.PASS):
        assert api.post("/v1/moves/rate", move=move, **request)["best"]["win_probability"] == chance


def test_unfinished_search_repeats_whatever_came_before(api):
    request = {"board": CAT, "rack": "AEIOURV", "strategy": "deep"}
    request |= {"rules": games.only("CAT" + "AEIOURV" + "DGILNQW"), "iterations": 60}
    first, *others = (api.post("/v1/moves/best", **request) for _ in range(3))
    assert not first["endgame"]["exact"]
    assert others == [first] * 2


def test_new_depth_keeps_the_best_so_far(home):
    """Each depth starts with FILLE, which goes out for 81. Stopping there must not lose a better move from the last."""
    lexicon = Store(home).get("english")
    rules = resolve(Overrides(**games.only("CAT" + "EFILL" + "JQUUVVW")), lexicon.language)
    mine, theirs = map(lexicon.language.tiles.spell, ["EFILL", "JQUUVVW"])
    engine, values = DeepEngine(lexicon), defaultdict(list)
    engine.use(rules)
    engine.rank(Position(lexicon, read_board(CAT, rules, None), mine, 0), "score", 1, prune=True)
    engine.endgame[0]["frames"][0]["hands"] = [as_hand(bytes(sorted(rack)), 0) for rack in (mine, theirs)]
    kernels.begin(engine.box, engine.endgame)
    while len(values) < 5 and not kernels.search(engine.box, engine.endgame, 1):  # a position at a time
        values[int(engine.endgame[0]["depth"])].append(int(engine.endgame[0]["value"]))
    starts = [seen[:2] for seen in values.values() if len(seen) > 1]
    assert all(finished == next_begun for finished, next_begun in starts)
    assert 81 < max(starts)[0] <= max(map(max, values.values())) < 200  # a strict pass's values are in the thousands
