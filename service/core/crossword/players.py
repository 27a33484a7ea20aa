"""The moves that a position offers, and the one that a given kind of player makes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from wordrack.core import budget, limits, seeds
from wordrack.core.answers import page
from wordrack.core.crossword import derived
from wordrack.core.crossword.answers import BestMove, Moves
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deep import DeepSearch, check_tiles
from wordrack.core.crossword.engine import DeepEngine, Engine
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.requests import Choosing
from wordrack.core.crossword.strategies import STRATEGIES, Strategy
from wordrack.core.kernels.jit import working_time
from wordrack.core.lexicon.context import Context

_MOVE_BYTES = 300


class Player(msgspec.Struct):
    """A computer player. `clock` is for one that looks ahead."""

    context: Context
    strategy: Strategy = "score"
    seed: int | str | None = None
    clock: Clock | None = None

    @classmethod
    def asked_for(cls, context: Context, asked: Choosing, strategy: Strategy) -> "Player":
        clock = Clock(asked.time_ms, asked.iterations) if STRATEGIES[strategy].looks_ahead else None
        return cls(context, strategy, asked.seed, clock)


# Each search is given the method of Engine that hands over its moves: as objects, or as JSON for an answer in `Json`.
Lister = Callable[[Engine, Position, Strategy, int, int], Any]
Teller = Callable[[Engine, Position, Strategy], Any]


def _leaves(position: Position, player: Player) -> Leaves:
    began = working_time()
    found, warnings = derived.find(position.lexicon, position.board.rules, player.context.home)
    if warnings and warnings[0] not in position.warnings:
        position.warnings = position.warnings + warnings
    if player.clock:  # loading them is no part of the search
        player.clock.started += working_time() - began
    return found


def prepare(engine: Engine, position: Position, player: Player) -> int | None:
    """Returns the seed, for a player who uses one."""
    traits = STRATEGIES[player.strategy]
    engine.use(position.board.rules, position.hidden, _leaves(position, player) if traits.needs_leaves else None)
    return seeds.given_or_drawn(player.seed) if traits.is_human else None


@contextmanager
def looking_ahead(position: Position, player: Player) -> Iterator[DeepSearch]:
    budget.not_quick()
    check_tiles(position)
    values = _leaves(position, player) if position.bag else None
    with player.context.deep_search(), position.lexicon.lend(DeepEngine) as engine:
        yield DeepSearch(engine, position, values, seeds.given_or_drawn(player.seed), player.clock or Clock())


def _look_ahead(position: Position, player: Player) -> BestMove:
    with looking_ahead(position, player) as search:
        moves, solved = search.candidates()
    chance, name, seed = moves[0].win_probability or 0.0, position.lexicon.name, None if solved else search.seed
    return BestMove(moves[0], name, chance, None if solved else moves, solved, seed, position.warnings)


def list_moves(position: Position, player: Player, limit: int | None, offset: int, listed: Lister) -> Moves:
    """A player who looks ahead lists only the moves that it weighed."""
    traits = STRATEGIES[player.strategy]
    if traits.looks_ahead:
        best, count = _look_ahead(position, player), list_moves(position, Player(player.context), 0, 0, listed).count
        weighed = (best.candidates or [best.move]) if count or not position.wanted else []
        return Moves(count, weighed[offset:][:limit], best.lexicon, best.seed, best.warnings)
    wanted = offset + (limits.ITEMS_LISTED if limit is None else min(max(limit, 1), limits.ITEMS_LISTED))
    with position.lexicon.lend(Engine) as engine:
        seed = prepare(engine, position, player)
        count, kept = engine.rank(position, player.strategy, wanted, prune=False, seed=seed or 0)
        lists_swaps = traits.weighs_exchanges and not position.wanted
        first, stop = page(max(kept, count) if lists_swaps else count, offset, limit, _MOVE_BYTES)
        engine.sort(kept)
        moves = listed(engine, position, player.strategy, first, min(stop, kept))
    return Moves(count, moves, position.lexicon.name, seed, position.warnings)


def choose(engine: Engine, position: Position, player: Player, told: Teller) -> BestMove:
    seed = prepare(engine, position, player)
    _, kept = engine.rank(position, player.strategy, 1, prune=True, seed=seed or 0)
    engine.sort(kept)
    return BestMove(
        told(engine, position, player.strategy), position.lexicon.name, seed=seed, warnings=position.warnings
    )


def best_move(position: Position, player: Player, told: Teller = Engine.best) -> BestMove:
    """With no legal play, an exchange if the bag allows, or else a pass."""
    if STRATEGIES[player.strategy].looks_ahead:
        return _look_ahead(position, player)
    with position.lexicon.lend(Engine) as engine:
        return choose(engine, position, player, told)
