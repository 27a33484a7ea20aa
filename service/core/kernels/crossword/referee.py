"""The rules of `game` for Python: a game that a caller holds is loaded, moved on by a turn, and read back."""

from service.core.kernels.chance import reseed
from service.core.kernels.crossword import game as rules
from service.core.kernels.jit import Box, kernel


@kernel
def deal(box: Box, game_box: Box, players: int, seed: int) -> None:
    reseed(game_box[0], seed, 0)
    rules.deal(game_box[0], players, box[0].rules.counts)


@kernel
def take_turn(box: Box, game_box: Box, seed: int, used: int, score: int, exchanging: bool) -> None:
    game = game_box[0]
    reseed(game, seed, game.turns + 1)
    rules.take_turn(box[0].rules, game, used, score, exchanging)
