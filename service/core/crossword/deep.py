"""The `deep` strategy: simulation while there are tiles in the bag, and an exact search after that."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wordrack.core import codes, limits
from wordrack.core.crossword import endgame, simulation, upsets
from wordrack.core.crossword.answers import Endgame
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import DeepEngine
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.move import Attempt, Move
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import unseen
from wordrack.core.errors import InputError, check_limit

_LISTED, _LISTED_NEAR_THE_END = 16, 32  # candidates


class Comparison(NamedTuple):
    """A move beside the best one, each with what the search made of it."""

    move: Move
    best: Move
    better: int  # how many of the moves weighed are
    place: int | None = None  # if a simulation would not have weighed it: how many of them are ahead by equity
    exact: bool | None = None  # in an endgame

    def lost(self, measure: Literal["score", "equity", "win_probability"]) -> float:
        return round(max(float(getattr(self.best, measure) - getattr(self.move, measure)), 0.0), 4)


@dataclass
class DeepSearch:
    """The position has passed `check_tiles`. `leaves` may be None when the bag is empty."""

    engine: DeepEngine
    position: Position
    leaves: Leaves | None
    seed: int
    clock: Clock

    def __post_init__(self) -> None:
        self.engine.use(self.position.board.rules, self.position.hidden, self.leaves)
        self.engine.keep_to(self.clock)

    def search(self) -> list[simulation.Verdict]:
        """No verdicts mean that the engine holds a solved endgame."""
        if self.position.bag and self.leaves:
            return self._simulate(self.leaves)
        endgame.solve(self.engine, self.position, self.clock)
        return []

    def _simulate(self, leaves: Leaves, attempt: Attempt | None = None) -> list[simulation.Verdict]:
        return simulation.Simulation(self.engine, self.position, leaves, self.seed, self.clock, attempt).verdicts()

    def choice(self) -> tuple[int, int]:
        """The best move's score and code."""
        if verdicts := self.search():
            candidate = self.engine.simulation[0]["candidates"][verdicts[0].place]
            return int(candidate["score"]), int(candidate["code"])
        line = self.engine.endgame[0]["line"]
        return int(line["scores"][0]), int(line["codes"][0])

    def candidates(self) -> tuple[list[Move], Endgame | None]:
        """The moves considered, best first; with the bag empty, just the best."""
        if verdicts := self.search():
            listed = _LISTED_NEAR_THE_END if self.position.bag <= codes.RACK_SIZE else _LISTED
            return [*map(self._weighed, verdicts[:listed])], None
        solved = endgame.describe(self.engine, self.position)
        chance = self._chance(solved, solved.value, endgame.is_certain(self.engine, self.position, solved))
        return [replace(solved.line[0], win_probability=chance)], solved

    def compare(self, attempt: Attempt, ranking: bool) -> Comparison:
        """With the bag empty, counting the better moves takes a search of its own, so that is only for a `ranking`."""
        if not (self.position.bag and self.leaves):
            return self._compare_endings(attempt, ranking)
        verdicts = self._simulate(self.leaves, attempt)
        own = next(verdict for verdict in verdicts if verdict.is_rated)
        move = self._weighed(own, replace(attempt.move))
        ahead = [each for each in verdicts if (each.win_probability, each.equity) > (own.win_probability, own.equity)]
        equities = self.engine.simulation[0]["candidates"]["equity"][: len(verdicts)]
        place = None if own.is_chosen else int((equities > equities[own.place]).sum())
        return Comparison(move, self._weighed(ahead[0]) if ahead else move, len(ahead), place)

    def _compare_endings(self, attempt: Attempt, ranking: bool) -> Comparison:
        endgame.solve(self.engine, self.position, self.clock.part(0.5))
        solved = endgame.describe(self.engine, self.position)
        value, exact, better = solved.value, endgame.is_certain(self.engine, self.position, solved), 0
        chance = self._chance(solved, value, exact)
        if not attempt.is_same(solved.line[0]):
            value, exact = endgame.value_of(self.engine, self.position, attempt, self.clock.part(0.5 if ranking else 1))
        move = replace(attempt.move, equity=float(value), win_probability=self._chance(solved, value, exact))
        if value > solved.value:
            return Comparison(move, move, 0, exact=exact and solved.exact)
        best = replace(solved.line[0], equity=float(solved.value), win_probability=chance)
        if ranking and value < solved.value:
            better, counted = endgame.count_better(self.engine, self.position, value, self.clock)
            better, exact = max(better, 1), exact and counted
        return Comparison(move, best, better, exact=exact and solved.exact)

    def _weighed(self, verdict: simulation.Verdict, move: Move | None = None) -> Move:
        move = move or simulation.move_at(self.engine, self.position, verdict.place)
        move.win_probability, move.equity, move.rollouts = verdict.win_probability, verdict.equity, verdict.rollouts
        return move

    def _chance(self, solved: Endgame, value: int, exact: bool) -> float:
        return upsets.win_probability(self.position, solved, value, exact)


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
