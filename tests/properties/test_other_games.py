"""Moves and scores against the oracle in other languages, on other boards, and with words held back."""

import random

import pytest

from tests.oracles.crossword import Rules, legal_plays
from tests.oracles.english import LAYOUT
from tests.support import languages, wordlists
from tests.support.boards import at_name, blank_squares, bracketed, placed_by, rows_of, written

TURNS = 7
GAMES = [  # word list, side of a random layout (or the standard one), vocabulary
    ("spanish", None, "all"),
    ("spanish", 9, "all"),
    ("polish", None, "all"),
    ("polish", 21, "all"),
    (languages.WIDE, 8, "all"),
    ("dense", 21, "all"),
    ("dense", 3, "all"),
    ("ranked", None, "common"),
    ("ranked", 11, "familiar"),
]


def drawn_rules(chance, language, side):
    """The oracle's rules, and the request's."""
    if side is None:
        return Rules(languages.values(language), LAYOUT, 50), {"counts": {"?": 30}}
    layout = ["".join(chance.choices(".dtqDTQ", [20, 3, 2, 1, 2, 1, 1], k=side)) for _ in range(side)]
    values, bonus = {tile: chance.randint(0, 12) for tile in languages.values(language)}, chance.randint(0, 99)
    return Rules(values, layout, bonus), {"layout": layout, "values": values, "bingo_bonus": bonus, "counts": {"?": 30}}


def drawn_rack(chance, words, turn):
    """Tiles that tend to spell something; the more blanks, the fewer of them, or the oracle would take minutes."""
    size, blanks = [(7, 0), (7, 1), (4, 2), (7, 0), (4, 3), (4, 4), (2, 0)][turn]
    blanks = min(blanks, 1) if len(words) > 400 else blanks
    tiles = [tile for word in chance.sample([word for word in words if 3 < len(word) < 8], 2) for tile in word]
    return tiles[: size - blanks] + ["?"] * blanks


def offered_words(chance, kind, vocabulary):
    words = sorted(wordlists.words(kind))
    exclude = set(chance.sample(words, len(words) // 8))
    known = [word for word in words if vocabulary == "all" or "".join(word) in wordlists.vocabulary(vocabulary)]
    return [word for word in known if word not in exclude], sorted(map("".join, exclude))


@pytest.mark.parametrize(("kind", "side", "vocabulary"), GAMES)
def test_game_agrees_with_the_oracle(api, lexicons, kind, side, vocabulary):
    chance, board, blanks_played = random.Random(f"{kind} {side}"), {}, []
    rules, overrides = drawn_rules(chance, wordlists.language_of(kind), side)
    for turn in range(TURNS):
        words, exclude = offered_words(chance, kind, vocabulary)
        rack = drawn_rack(chance, words, turn)
        plays = sorted(legal_plays(rules, set(words), board, rack), key=lambda play: sorted(play.tiles))
        request = {"lexicon": lexicons[kind], "rules": overrides, "exclude": exclude}
        request |= {"board": rows_of(board, len(rules.layout)), "board_blanks": blank_squares(board)}
        request["rack"] = "".join(map(bracketed, rack))

        moves = api.plays(vocabulary=vocabulary, **request)
        served = {frozenset(placed_by(move).items()): (move["at"], move["word"], move["score"]) for move in moves}
        right = {p.tiles: (at_name(p.start, p.direction), "".join(map(written, p.word)), p.score) for p in plays}
        assert (len(moves), served) == (len(plays), right), request
        if not plays:
            continue
        assert api.best(vocabulary=vocabulary, **request) == moves[0]
        assert moves[0]["score"] == max(play.score for play in plays)
        for move in moves[:: len(moves) // 10 + 1]:
            answer = api.score(move=move, **request)
            assert (answer["valid"], answer["score"]) == (True, move["score"]), (request, move)
        blanks_played += [sum(tile.blank for _, tile in play.tiles) for play in plays]
        board |= dict(max(plays, key=lambda play: len(play.tiles)).tiles)
    assert len(blanks_played) > len(rules.layout)
    assert max(blanks_played) == 4 or kind == "ranked" or side == 3
