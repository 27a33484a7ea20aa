"""A position, as the searches take it."""

import msgspec
import numpy as np

from wordrack.core import codes
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.filters import Wanted
from wordrack.core.crossword.last_play import LastPlay
from wordrack.core.crossword.rack import unseen
from wordrack.core.crossword.stall import Stall
from wordrack.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon


class Position(msgspec.Struct):
    """All that the player to move can see."""

    lexicon: Lexicon
    board: Board
    rack: bytes
    bag: int  # how many tiles
    hidden: Hidden = NOTHING_HIDDEN
    warnings: list[str] = []  # about how the request was read
    spread: int = 0  # the mover's score less the opponent's
    stall: Stall = Stall()
    exchanges: tuple[int, int] = (0, 0)  # how many the mover has made, and the next player
    wanted: Wanted | None = None  # the only plays to offer
    distinct: bool = False  # whether to offer one play of each word
    last_play: LastPlay | None = None  # the opponent's, if it was the last turn and says something of their rack

    def unseen_tiles(self) -> bytes:
        """In order of code. The board and the rack must come from the tile set."""
        counts = unseen(self.board, self.rack)
        return np.repeat(np.arange(len(counts), dtype=np.uint8), counts).tobytes()

    def others_value(self) -> int:
        """What the other racks are worth, which is known once the bag is empty."""
        if self.bag:
            return 0
        counts = np.maximum(unseen(self.board, self.rack), 0)
        value, tiles = int(counts @ np.frombuffer(self.board.rules.values, np.uint8)), int(counts.sum())
        most = codes.RACK_SIZE * (codes.MAX_PLAYERS - 1)  # a `bag_count` of 0 may leave more unseen than racks hold
        return value if tiles <= most else value * codes.RACK_SIZE // tiles
