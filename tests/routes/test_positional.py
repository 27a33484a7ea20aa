"""The board value, and the `positional` player. No test depends on the exact weights that ship."""

import pytest

from tests.support import games
from tests.support.boards import MIDGAME
from wordrack.core.crossword import leaves
from wordrack.core.crossword.rules import resolve
from wordrack.core.crossword.selfplay import Match
from wordrack.core.lexicon.store import Store


def name_of(move):
    return move.get("at"), move.get("word"), move.get("exchange")


def positions(api, seed, **fields):
    game = games.start(api, seed=seed, **fields)
    while not game["over"]:
        yield game
        game = games.after(api, game, "positional")


@pytest.mark.parametrize("rules", ["scrabble", "super_scrabble", {"layout": ["Q" * 5] * 5}])
def test_it_reorders_only_the_close_moves(api, rules):
    changed = 0
    for game in positions(api, 3, rules=rules):
        plain, moves = (
            api.post("/v1/moves", game=game, strategy=by, limit=9)["moves"] for by in ("equity", "positional")
        )
        close = max(sum(move["equity"] >= plain[0]["equity"] - 5 for move in plain[:4]), 1)
        assert {*map(name_of, moves[:close])} == {*map(name_of, plain[:close])}
        assert [*map(name_of, moves[close:])] == [*map(name_of, plain[close:])]
        assert [move["equity"] for move in moves] == sorted((move["equity"] for move in moves), reverse=True)
        assert plain[0] in moves
        assert api.best(game=game, strategy="positional") == moves[0]
        assert game["bag"] or moves == plain
        changed += moves != plain
    assert changed


def test_pages_filters_and_distinct_words_hold(api):
    request = {"board": MIDGAME, "rack": "DEILRS?", "strategy": "positional", "filter": {"max_length": 4}}
    moves = api.post("/v1/moves", distinct=True, **request)["moves"]
    assert len({move["word"].upper() for move in moves if len(move["word"]) <= 4}) == 10
    assert api.post("/v1/moves", distinct=True, offset=1, limit=2, **request)["moves"] == moves[1:3]


def test_it_keeps_a_vowel_from_a_triple_word_lane(api, add_lexicon):
    """The two plays score alike and keep the same tiles, but one opens the edge row."""
    layout = ["T.T...T.T", *["." * 9] * 8]
    request = {"board": ["." * 9] * 4 + ["...CAT..."] + ["." * 9] * 4, "rack": "AERVVWW", "rules": {"layout": layout}}
    request |= {"lexicon": add_lexicon("lanes", ["CAT", "AERT", "TAER", "AT", "AB", "BA", "AX", "AM", "MA"])}
    request |= {"filter": {"uses": "AER"}}
    assert [api.best(strategy=by, **request)["word"] for by in ("equity", "positional")] == ["AERT", "TAER"]


def test_it_beats_equity(home):
    lexicon = Store(home).get("english")
    rules = resolve("scrabble", lexicon.language)
    match = Match(lexicon, rules, leaves.stored(rules, home), ("positional", "equity"), seed=1)
    assert match.sum_up(match.play(10_000, 1)).confidence_interval[0] > 0.5
