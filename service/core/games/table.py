"""A game's racks and bag in the form that the kernels' rules of turn, draw and ending work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from service.core import codes
from service.core.crossword.engine import Engine
from service.core.crossword.rules import Rules
from service.core.kernels import jit
from service.core.kernels.crossword import game as game_kernels
from service.core.kernels.crossword import referee as kernels
from service.core.lexicon.lexicon import Lexicon


@contextmanager
def empty_table(lexicon: Lexicon, rules: Rules) -> Iterator[tuple[jit.Box, jit.Box]]:
    """The rules and a game, as the kernels take them."""
    with lexicon.lend(Engine) as engine:
        engine.use(rules)
        yield engine.box, np.zeros(1, game_kernels.GAME)


def seat_players(table: Any, racks: list[bytes], scores: list[int], turn: int) -> None:
    table["players"], table["turn"] = len(racks), turn
    for index, (rack, score) in enumerate(zip(racks, scores, strict=True)):
        table["hands"][index] = len(rack), list(rack.ljust(codes.RACK_SIZE + 1, b"\0")), score


def adjustments(lexicon: Lexicon, rules: Rules, racks: list[bytes], last: int) -> list[int]:
    """What the racks add to each score, in a game that the turn of player `last` ended."""
    with empty_table(lexicon, rules) as (box, boxed):
        table: Any = boxed[0]
        seat_players(table, racks, [0] * len(racks), last)
        table["scoreless"] = rules.scoreless_turns  # so that a pass ends it, with the racks as they are
        kernels.take_turn(box, boxed, 0, 0, 0, False)
    return [int(score) for score in table["hands"]["score"][: len(racks)]]
