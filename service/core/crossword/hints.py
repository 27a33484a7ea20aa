"""The moves that a position offers, and the best of them."""

import msgspec

from service.core import limits
from service.core.crossword.board import Board
from service.core.crossword.engine import Engine
from service.core.crossword.move import Move
from service.core.kernels.crossword import moves as kernels
from service.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon
from service.core.scratch import page, written


class Position(msgspec.Struct):
    """All that the player to move can see."""

    lexicon: Lexicon
    board: Board
    rack: bytes
    bag: int  # how many tiles
    hidden: Hidden = NOTHING_HIDDEN
    warnings: list[str] = []  # about how the request was read


class Moves(msgspec.Struct, omit_defaults=True):
    """Best first. `count` is the number of distinct legal placements."""

    count: int
    moves: list[Move]
    lexicon: str
    warnings: list[str] = []


class BestMove(msgspec.Struct, omit_defaults=True):
    move: Move
    lexicon: str
    warnings: list[str] = []


def list_moves(position: Position, limit: int | None = 10, offset: int = 0) -> Moves:
    wanted = offset + min(limits.ITEMS_LISTED, limits.ITEMS_LISTED if limit is None else limit)
    with position.lexicon.lend(Engine) as engine:
        engine.use(position.board.rules, position.hidden)
        count = engine.rank(position.board.cells, position.rack, max(wanted, 1), prune=False)
        first, stop = page(count, offset, limit)
        kernels.sort(engine.box)
        return Moves(
            count, written(engine.json_list(kernels.write, first, stop)), position.lexicon.name, position.warnings
        )


def best_move(position: Position) -> BestMove:
    """With no legal play, an exchange if the bag allows, or else a pass."""
    rules = position.board.rules
    with position.lexicon.lend(Engine) as engine:
        engine.use(rules, position.hidden)
        if not engine.rank(position.board.cells, position.rack, 1, prune=True):
            kernels.fall_back(engine.box, position.bag >= max(rules.exchange_min_bag, len(position.rack)))
        return BestMove(written(engine.text(kernels.write, 0, 1)[1:]), position.lexicon.name, position.warnings)
