"""The move generator against the oracle and against itself."""

import pytest

from tests.oracles.crossword import leave, score, scored_words
from tests.oracles.english import SCRABBLE
from tests.properties.positions import SERIES, positions
from tests.support import wordlists
from tests.support.boards import at_name, placed_by, transposed, written


def served(move):
    tiles = sorted(placed_by(move).items())
    return tiles, move["at"], move["word"], move["score"], sorted(move["words"]), sorted(move["leave"])


def expected(position, play):
    placed = dict(play.tiles)
    words = sorted("".join(word) for word, _ in scored_words(SCRABBLE, position.board, placed))
    at, word = at_name(play.start, play.direction), "".join(map(written, play.word))
    return sorted(play.tiles), at, word, play.score, words, leave(position.rack, placed)


@pytest.mark.parametrize("series", SERIES)
def test_moves_are_the_oracles_best_first(api, lexicons, series):
    for position in positions(series):
        request = position.request(lexicons)
        moves = api.plays(**request)
        assert sorted(map(served, moves)) == sorted(expected(position, play) for play in position.plays), request
        assert [move["score"] for move in moves] == sorted((play.score for play in position.plays), reverse=True)


@pytest.mark.parametrize("series", SERIES)
def test_best_move_is_the_first_of_the_list(api, lexicons, series):
    for position in positions(series):
        request = position.request(lexicons)
        best = api.best(**request)
        if position.plays:
            assert best == api.post("/v1/moves", **request)["moves"][0], request
            assert best["score"] == max(play.score for play in position.plays)
        else:
            assert best["type"] in {"exchange", "pass"}


@pytest.mark.parametrize("series", [series for series in SERIES if not series.startswith("openings")])
def test_transposing_keeps_every_score(api, lexicons, series):
    for position in positions(series):
        if position.board:
            request = position._replace(board=transposed(position.board)).request(lexicons)
            scores = {frozenset(transposed(placed_by(move)).items()): move["score"] for move in api.plays(**request)}
            assert scores == {play.tiles: play.score for play in position.plays}, request


def test_whole_lexicon_with_both_blanks(api):
    """Too large for the oracle to list: every play must be sound, and none of the sample's may be missing."""
    position = next(position for position in positions("scattered-sample-1") if position.rack.count("?") == 2)
    moves = api.plays(**position.request({"sample": "english"}))
    found = {frozenset(placed_by(move).items()): move["score"] for move in moves}
    assert len(found) == len(moves) > len(position.plays)
    assert {play.tiles for play in position.plays} <= found.keys()
    assert {word for move in moves for word in move["words"]} <= wordlists.english()
    for tiles in list(found)[::10]:
        assert found[tiles] == score(SCRABBLE, position.board, dict(tiles))


def test_positions_reach_the_hard_cases():
    every = [position for series in SERIES for position in positions(series)]
    plays = [play for position in every for play in position.plays]
    squares = {square for play in plays for square, _ in play.tiles}
    assert squares == SCRABBLE.squares
    assert {len(play.tiles) for play in plays} == set(range(1, 8))
    assert {sum(tile.blank for _, tile in play.tiles) for play in plays} == {0, 1, 2}
    assert max(len(play.word) for play in plays) > 8
    assert any(tile.blank for position in every for tile in position.board.values())
    assert any(not position.plays for position in every)
