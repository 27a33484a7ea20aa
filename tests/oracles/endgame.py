"""Endgames by plain minimax: every play and the pass, to the end of the game."""

from functools import cache

from tests.oracles.crossword import leave, legal_plays


def rack_value(rules, rack):
    return sum(rules.values[tile] for tile in rack if tile != "?")


def solve(rules, words, board, mine, theirs):
    """The change in spread for the mover, with best play by both sides."""

    @cache
    def plays(tiles, rack):
        return legal_plays(rules, words, dict(tiles), rack)

    @cache
    def value(tiles, mine, theirs, passed):
        caught = rack_value(rules, theirs) - rack_value(rules, mine)
        values = [caught if passed else -value(tiles, theirs, mine, True)]
        for play in plays(tiles, mine):
            left = tuple(leave(mine, dict(play.tiles)))
            rest = -value(tiles | play.tiles, theirs, left, False) if left else 2 * rack_value(rules, theirs)
            values.append(play.score + rest)
        return max(values)

    return value(frozenset(board.items()), tuple(sorted(mine)), tuple(sorted(theirs)), False)
