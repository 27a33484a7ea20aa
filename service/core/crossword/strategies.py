"""The kinds of computer player, and what each needs."""

from typing import Literal, NamedTuple

from wordrack.core import codes
from wordrack.core.errors import InputError

Strategy = Literal["score", "equity", "positional", "beginner", "casual", "deep"]
Yardstick = Literal["score", "equity", "deep"]  # those that can rate a move


class Traits(NamedTuple):
    code: int  # by which the kernels know it
    needs_leaves: bool = False
    is_human: bool = False  # it weighs every play, with a seeded whim, and the ranking's order is not its own
    looks_ahead: bool = False  # on a clock, and against one opponent
    weighs_exchanges: bool = True  # against plays, so that they are listed among them


STRATEGIES: dict[Strategy, Traits] = {
    "score": Traits(codes.SCORE, weighs_exchanges=False),
    "equity": Traits(codes.EQUITY, needs_leaves=True),
    "positional": Traits(codes.POSITIONAL, needs_leaves=True),
    "beginner": Traits(codes.BEGINNER, is_human=True),
    "casual": Traits(codes.CASUAL, is_human=True),
    "deep": Traits(codes.DEEP, needs_leaves=True, looks_ahead=True),
}


def check_players(strategy: Strategy | None, players: int) -> None:
    if strategy and STRATEGIES[strategy].looks_ahead and players > 2:
        raise InputError("invalid_field", f"The {strategy} strategy is for two players, and not {players}.", "strategy")
