"""Seeded games conserve their tiles, end, and survive export and review."""

import msgspec

from service.core.answers import as_objects
from service.core.crossword import hints
from service.core.games import gcg, gcg_export, referee
from service.core.games.document import audit
from service.core.games.review import Reviewer
from service.core.lexicon.lexicon import NOTHING_HIDDEN, Judge
from service.core.lexicon.store import Library
from tests.oracles.english import BAG
from tests.support import games

GAMES = 100
STRATEGIES = ["equity", "score", "casual", "equity", "beginner"]


def test_seeded_games(home):
    lexicon, kinds = Library(home).get("english"), set()
    judge = Judge(lexicon, [], [])
    for seed in range(GAMES):
        state = audit(referee.start(lexicon, "scrabble", [referee.Entrant()] * (2 + seed % 3), seed), lexicon)
        while not state.game.over:
            player = hints.Player(home, STRATEGIES[(seed + state.game.turn) % 5], seed + len(state.game.history))
            move = as_objects(hints.best_move(referee.view(state, NOTHING_HIDDEN)[1], player)).move
            moved = referee.take_turn(state, move, judge)
            assert (moved.problem, moved.move.score) == (None, move.score), seed
            assert games.every_tile(msgspec.to_builtins(moved.game)) == list(BAG), seed
            state = audit(moved.game, lexicon)
        game, record = state.game, gcg.read(gcg_export.export(state).encode())
        review = Reviewer(record, state.board.rules, judge, NOTHING_HIDDEN, home).review([])
        assert (review.scores, review.board, review.warnings) == ([p.score for p in game.players], game.board, []), seed
        assert [(t.type, t.score, t.word) for t in review.turns] == [(t.type, t.score, t.word) for t in game.history]
        kinds |= {turn.type for turn in game.history}
    assert kinds == {"play", "exchange", "pass"}
