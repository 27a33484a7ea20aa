"""The scorer against the move generator and the oracle."""

import random

import pytest

from tests.oracles.crossword import ACROSS, DOWN, Tile, bonus, placement_faults, score, scored_words, step
from tests.oracles.english import SCRABBLE
from tests.properties.positions import SERIES, positions
from tests.support import wordlists
from tests.support.boards import SIZE, placed_by, rows_of, tiles_of

WHOLE_GAME = "self_played-sample-1"


def random_tiles(chance, position):
    """Some of the rack, laid near a tile: mostly in a row, at times with a slip."""
    square = chance.choice(sorted(position.board) or [SCRABBLE.start])
    square = tuple(min(max(place + chance.randint(-2, 1), 0), SIZE - 1) for place in square)
    direction, placed = chance.choice([ACROSS, DOWN]), {}
    for tile in chance.sample(position.rack, chance.randint(1, len(position.rack))):
        while square in position.board and chance.random() < 0.95:
            square = step(square, direction)
        placed[square] = Tile("E", blank=True) if tile == "?" else Tile(tile)
        square = step(square, chance.choices([direction, (1, 1), step(direction, direction)], [30, 1, 1])[0])
    return placed


def assert_rescored(api, request, board, moves):
    for move in moves:
        answer = api.score(move=move, **request)
        assert (answer["valid"], answer["score"]) == (True, move["score"]), (request, move)
        assert sorted(word["word"] for word in answer["words"]) == sorted(move["words"])
        assert answer["board"] == rows_of(board | placed_by(move))


def test_every_move_of_a_game_rescores_to_the_same_points(api, lexicons):
    for position in positions(WHOLE_GAME):
        request = position.request(lexicons)
        assert_rescored(api, request, position.board, api.plays(**request))


@pytest.mark.parametrize("series", [series for series in SERIES if series != WHOLE_GAME])
def test_spread_of_moves_rescores_to_the_same_points(api, lexicons, series):
    """These positions have thousands of moves, and each move is a request."""
    for position in positions(series):
        request = position.request(lexicons)
        moves = api.plays(**request)
        assert_rescored(api, request, position.board, moves[:: len(moves) // 40 + 1])


@pytest.mark.parametrize("series", SERIES)
def test_random_tiles_get_the_oracles_verdict(api, lexicons, series):
    chance = random.Random(series)
    for position in positions(series):
        board, words = position.board, wordlists.words(position.kind)
        for _ in range(12):
            placed = random_tiles(chance, position)
            request = position.request(lexicons) | {"tiles": tiles_of(placed)}
            answer = api.score(**request)
            if faults := placement_faults(SCRABBLE, board, placed):
                assert answer["problem"]["code"] in faults, request
                assert (answer["valid"], answer["score"], answer["board"]) == (False, 0, rows_of(board))
                continue
            made = [("".join(word), points, word in words) for word, points in scored_words(SCRABBLE, board, placed)]
            assert sorted((word["word"], word["score"], word["valid"]) for word in answer["words"]) == sorted(made)
            assert (answer["score"], answer["bonus"]) == (score(SCRABBLE, board, placed), bonus(SCRABBLE, placed))
            assert answer["valid"] is all(valid for _, _, valid in made), request
