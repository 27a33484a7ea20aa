"""The `deep` strategy: simulation while there are tiles in the bag, and an exact search after that."""

from dataclasses import dataclass

import msgspec
import numpy as np

from service.core import codes, limits
from service.core.crossword import endgame, simulation
from service.core.crossword.budget import Budget
from service.core.crossword.endgame import Endgame
from service.core.crossword.engine import DeepEngine, Position
from service.core.crossword.leaves import Leaves
from service.core.crossword.move import Move
from service.core.crossword.rack import unseen
from service.core.errors import InputError, check_limit
from service.core.kernels.crossword import moves as kernels

_UNPROVEN_ERROR = 12  # points


@dataclass
class Thinker:
    """The position has passed `check_tiles`. `leaves` may be None when the bag is empty."""

    engine: DeepEngine
    position: Position
    leaves: Leaves | None
    spread: int
    seed: int
    budget: Budget

    def _think(self) -> list[simulation.Verdict]:
        """No verdicts mean that the engine holds a solved endgame."""
        self.engine.use(self.position.board.rules, self.position.hidden, self.leaves)
        if self.position.bag and self.leaves:
            return simulation.simulate(self.engine, self.position, self.leaves, self.spread, self.seed, self.budget)
        endgame.solve(self.engine, self.position, self.budget)
        return []

    def choice(self) -> tuple[int, int]:
        """The best move's score and code."""
        if verdicts := self._think():
            candidate = self.engine.simulation[0]["candidates"][verdicts[0].place]
            return int(candidate["score"]), int(candidate["code"])
        line = self.engine.endgame[0]["line"]
        return int(line["scores"][0]), int(line["codes"][0])

    def candidates(self) -> tuple[list[Move], Endgame | None]:
        """The moves considered, best first; with the bag empty, just the best."""
        if verdicts := self._think():
            self.engine.rank(self.position, "equity", len(verdicts), prune=True)  # rollouts used the same memory
            self.engine.sort("equity", len(verdicts))
            moves = msgspec.json.decode(self.engine.json_list(kernels.write, 0, len(verdicts)), type=list[Move])
            for verdict in verdicts:
                move = moves[verdict.place]
                move.win_probability, move.equity, move.rollouts = (
                    verdict.win_probability,
                    verdict.equity,
                    verdict.rollouts,
                )
            return [moves[verdict.place] for verdict in verdicts], None
        solved = endgame.describe(self.engine)
        chance = (1 + float(np.sign(self.spread + solved.value))) / 2 if solved.exact else self._guess(solved.value)
        return [msgspec.structs.replace(solved.line[0], win_probability=chance)], solved

    def _guess(self, value: int) -> float:
        """A rough chance from an unproven value, which is never reported as certain."""
        return round(min(max(0.5 + 0.5 * float(np.tanh((self.spread + value) / _UNPROVEN_ERROR)), 0.01), 0.99), 4)


def check_tiles(position: Position) -> None:
    """Deep deals out the unseen tiles, so the position must come from the tile set."""
    rules, counts = position.board.rules, unseen(position.board, position.rack)
    if counts.min() < 0:
        tile = int(counts.argmin())
        name = "blanks" if tile == codes.BLANK else f"of the tile {rules.language.tiles.symbols[tile]}"
        detail = (
            f"The board and rack hold {rules.counts[tile] - counts[tile]} {name}, but the set has {rules.counts[tile]}."
        )
        raise InputError("too_many_tiles", detail, "board")
    if (expected := max(int(counts.sum()) - codes.RACK_SIZE, 0)) != position.bag:
        detail = f"With {counts.sum()} tiles unseen and one opponent, the bag holds {expected}, and not {position.bag}."
        raise InputError("invalid_field", detail, "bag_count")
    # Any of the blanks that are not on the board may meet on one rack, while there are tiles to draw.
    blanks = int(counts[codes.BLANK]) + (position.rack.count(codes.BLANK) if position.bag else 0)
    check_limit(blanks, limits.RACK_BLANKS, "blanks that one rack could hold", "rules.counts")
