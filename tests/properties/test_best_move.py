"""The pruned search against the full list, and the board that is kept up move by move against one loaded afresh."""

import random

import numpy as np
import pytest

from tests.oracles.english import VALUES
from wordrack.core.crossword import leaves
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rules import Overrides, resolve
from wordrack.core.crossword.selfplay import Match
from wordrack.core.crossword.strategies import STRATEGIES
from wordrack.core.kernels.crossword import selfplay as kernels
from wordrack.core.lexicon.store import Store

BAGS = [*range(10), 14, 86]
RULES = {
    "scrabble": "scrabble",
    "super": "super_scrabble",
    "friends": "words_with_friends",
    "largest": Overrides(layout=["Q" * 21] * 21, values=dict.fromkeys(VALUES, 100), bingo_bonus=1000),
    "costly": Overrides(layout=["t..T" * 5] * 20, values=dict.fromkeys(VALUES, 100) | {"E": 7}, bingo_bonus=1000),
    "letters": Overrides(layout=["q" * 21] * 21, start="U21", values={"E": 100, "Q": 0}, counts={"?": 4}),
    "worthless": Overrides(values=dict.fromkeys(VALUES, 0), bingo_bonus=0, scoreless_turns=20),
    "smallest": Overrides(layout=["Qd.", ".T.", "q.."], start="A3"),
}


def match_under(home, name, seed):
    """With random leave values, which try the bounds harder than learned ones do."""
    lexicon = Store(home).get("english")
    rules = resolve(RULES[name], lexicon.language)
    values = np.random.default_rng(seed).integers(-4000, 4000, leaves.starts(len(rules.counts))[-1], np.int16)
    values[::2] = values[::2] // 1000 * 1000  # for ties
    return Match(lexicon, rules, leaves.Leaves(values, np.ones((1, 2)), 0, 0), ("equity", "score"), seed)


def best(match, position, strategy, wanted, prune, engine):
    """The values, codes and scores of the best moves."""
    engine.use(match.rules, leaves=match.leaves)
    _, kept = engine.rank(position, strategy, wanted, prune)
    engine.sort(kept)
    return engine.moves[:kept].tolist()


def stepped(match, runner, number):
    """Each position of a game in which every move is chosen on a board that is loaded from scratch."""
    engine, deep = Engine(match.lexicon), STRATEGIES["deep"].code  # the kernel waits to be given a deep player's move
    kernels.begin(runner.engine.box, runner.box, match.seed, number, deep, deep)
    while not runner.match["game"]["over"]:
        position = runner.position()
        yield position
        [[_, code, score]] = best(match, position, match.players[runner.match["game"]["turn"]], 1, True, engine)
        kernels.play_on(runner.engine.box, runner.box, score, code)


@pytest.mark.parametrize("name", RULES)
def test_pruned_best_is_the_top_of_the_full_list(home, name):
    match, chance, tried = match_under(home, name, 1), random.Random(name), 0
    engine = Engine(match.lexicon)
    with match.runner() as runner:
        boards = [position.board for number in range(2) for position in stepped(match, runner, number)]
    pool = [tile for tile, count in enumerate(match.rules.counts) if tile for _ in range(count)]
    for board in chance.sample(boards, min(len(boards), 40)):
        for size, blanks in [
            (7, 0),
            (7, 1),
            (chance.randint(1, 6), 0),
            chance.choice([(6, 2), (3, 1), (2, 2), (3, 3)]),
        ]:
            rack = bytes(chance.sample(pool, size - blanks)) + bytes(blanks)
            position = Position(match.lexicon, board, rack, BAGS[tried // 4 % len(BAGS)])
            for strategy in ("score", "equity"):
                full = best(match, position, strategy, 16, False, engine)
                assert best(match, position, strategy, 1, True, engine) == full[:1], (board.rows(), rack, position.bag)
                assert best(match, position, strategy, 16, True, engine) == full, (board.rows(), rack, position.bag)
            tried += 1
    assert tried >= 4 * len(BAGS)


@pytest.mark.parametrize("name", RULES)
def test_kept_board_plays_the_same_game_as_fresh_ones(home, name):
    match = match_under(home, name, 2)
    with match.runner() as runner:
        for number in range(5):
            result, cells = runner.play(number, match.players), runner.engine.cells()
            turns = len(list(stepped(match, runner, number)))
            assert (turns, *runner.match["game"]["hands"]["score"][:2]) == result
            assert runner.engine.cells() == cells != Board.empty(match.rules).cells


def test_other_rules_leave_nothing_behind(home):
    matches, shared = [match_under(home, name, 3) for name in RULES], Engine(Store(home).get("english"))
    cases = []
    for match in matches:
        fresh = Engine(match.lexicon)
        with match.runner() as runner:
            positions = list(stepped(match, runner, 0))[:12]
        cases += [(match, position, best(match, position, "equity", 5, True, fresh)) for position in positions]
    random.Random(3).shuffle(cases)
    for match, position, moves in cases:
        assert best(match, position, "equity", 5, True, shared) == moves
