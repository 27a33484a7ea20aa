"""The fields that choose a computer player, and running one without holding up other requests."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Meta

from service.core import codes, limits
from service.core.crossword.budget import Budget
from service.core.crossword.engine import Position, Strategy
from service.core.crossword.hints import Player
from service.routes.endpoint import Shelf
from service.routes.fields import Offering, Seed
from service.routes.workload import Caller, aside_if

Answer = TypeVar("Answer")
StrategyField = Annotated[Strategy, Meta(description="What kind of player chooses.")]


class Choosing(Offering, kw_only=True):
    seed: Seed | None = None
    time_ms: Annotated[int, Meta(ge=1, le=limits.DEEP_MS, description="For `deep`; 500 by default.")] | None = None
    iterations: (
        Annotated[
            int, Meta(ge=1, le=limits.DEEP_ITERATIONS, description="In place of `time_ms`, for a repeatable answer.")
        ]
        | None
    ) = None

    def player(self, shelf: Shelf, strategy: Strategy, spread: int, caller: Caller | None = None) -> Player:
        """The clock of a deep player starts now."""
        budget = (
            Budget(self.time_ms, self.iterations, caller.has_gone if caller else bool) if strategy == "deep" else None
        )
        return Player(shelf.library.home, strategy, self.seed, spread, budget)


def think(
    shelf: Shelf,
    asked: Choosing,
    strategy: Strategy,
    spread: int,
    position: Position,
    job: Callable[[Position, Player], Answer],
    listed: int = 0,
) -> Answer:
    """Do a job for a player, on another thread if it may be slow. `listed` is how many moves it may list."""
    if strategy == "deep":
        caller = Caller.current()
        with shelf.deep_seats.one():
            return caller.run(job, position, asked.player(shelf, strategy, spread, caller))
    blanks, lists_all = position.rack.count(codes.BLANK), listed > 0 or strategy not in ("score", "equity")
    slow = blanks + lists_all > 2 or listed > 500
    return aside_if(slow, job, position, asked.player(shelf, strategy, spread))
