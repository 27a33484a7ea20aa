"""A game's racks and bag in the form that the kernels' rules of turn, draw and ending work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from wordrack.core import codes
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.rules import Rules
from wordrack.core.crossword.stall import Stall
from wordrack.core.kernels import jit
from wordrack.core.kernels.crossword import game as game_kernels
from wordrack.core.kernels.crossword import referee as kernels
from wordrack.core.lexicon.lexicon import Lexicon

_SCORELESS = {"play": 0, "pass": kernels.PASSED, "exchange": kernels.EXCHANGED}


@contextmanager
def kernel_game(lexicon: Lexicon, rules: Rules) -> Iterator[tuple[jit.Box, jit.Box]]:
    """The rules and a game, as the kernels take them."""
    with lexicon.lend(Engine) as engine:
        engine.use(rules)
        yield engine.box, np.zeros(1, game_kernels.GAME)


def as_hand(rack: bytes, score: int) -> tuple[int, list[int], int]:
    """The value of a HAND record, for sorted tiles."""
    return len(rack), list(rack.ljust(codes.RACK_SIZE + 1, b"\0")), score


def seat_players(game: Any, racks: list[bytes], scores: list[int], turn: int) -> None:
    game["players"], game["turn"] = len(racks), turn
    for index, (rack, score) in enumerate(zip(racks, scores, strict=True)):
        game["hands"][index] = as_hand(rack, score)


def adjustments(lexicon: Lexicon, rules: Rules, racks: list[bytes], last: int) -> list[int]:
    """What the racks add to each score, in a game that the turn of player `last` ended."""
    with kernel_game(lexicon, rules) as (box, boxed):
        game: Any = boxed[0]
        seat_players(game, racks, [0] * len(racks), last)
        kernels.settle(box, boxed, not racks[last])
    return [int(score) for score in game["hands"]["score"][: len(racks)]]


class Replay(NamedTuple):
    """What the rules of exchange and stalemate make of a history."""

    stall: Stall
    exchanges: list[int]  # by player
    stalemates: list[int]  # the turns that end the game, by index
    barred: list[int]  # the exchanges beyond a player's allowance


def replay(lexicon: Lexicon, rules: Rules, players: int, turns: list[tuple[str, int]]) -> Replay:
    """`turns` has each one's type and score."""
    kinds = bytes([kernels.SCORED if score else _SCORELESS[kind] for kind, score in turns])
    rulings = np.empty(len(turns), np.uint8)
    with kernel_game(lexicon, rules) as (box, boxed):
        game: Any = boxed[0]
        game["players"] = players
        kernels.replay(box, boxed, kinds, rulings)
    noted = [(index, ruling) for index, ruling in enumerate(rulings.tolist()) if ruling]
    return Replay(
        Stall(*game["stall"].tolist()),
        game["exchanges"].tolist(),
        [index for index, ruling in noted if ruling & kernels.ENDS],
        [index for index, ruling in noted if ruling & kernels.EXCHANGE_TOO_MANY],
    )
