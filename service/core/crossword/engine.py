"""Scratch memory for the move search, loaded with a lexicon and rules."""

import numpy as np

from service.core import limits
from service.core.crossword.rules import Rules
from service.core.errors import InputError
from service.core.kernels import jit
from service.core.kernels.crossword import board, moves, search
from service.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon
from service.core.scratch import Scratch


class Engine(Scratch):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon, search.SEARCH)
        self._rules: Rules | None = None
        self._make_room(limits.ITEMS_LISTED)

    def _make_room(self, wanted: int) -> None:
        self._moves = np.empty(2 * wanted, np.int64)
        self.record["ranking"]["moves"] = jit.link(self._moves)

    def use(self, rules: Rules, hidden: Hidden = NOTHING_HIDDEN) -> None:
        self.hide(hidden)
        if rules is self._rules:
            return
        self._rules, loaded, size = rules, self.record["rules"], rules.size
        row, col = divmod(rules.start, size)
        loaded["size"], loaded["start"] = size, (row + 1) * board.STRIDE + col + 1
        loaded["symmetric"] = row == col and rules.layout == tuple(map("".join, zip(*rules.layout, strict=True)))
        loaded["bingo_bonus"] = rules.bingo_bonus
        loaded["values"][: len(rules.values)] = list(rules.values)
        for name, premiums in [("letter_premium", rules.letter_premiums), ("word_premium", rules.word_premiums)]:
            across = np.frombuffer(premiums, np.uint8).reshape(size, size)
            loaded[name].reshape(2, board.LINES, board.STRIDE)[:, 1 : size + 1, 1 : size + 1] = across, across.T

    def rank(self, cells: bytes, rack: bytes, wanted: int, prune: bool) -> int:
        """Keep the best `wanted` plays. Returns how many plays there are, unless pruning."""
        if 2 * wanted > len(self._moves):
            self._make_room(wanted)
        plays = moves.rank(self.box, cells, rack, wanted, prune, limits.MOVE_WORK)
        if plays < 0:
            raise InputError("too_complex", "This position has too many plays to search.", "rack")
        return plays
