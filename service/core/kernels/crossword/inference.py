"""How good the opponent's last play would have been, with each leave that they might have kept."""

from wordrack.core.codes import CENT, EQUITY
from wordrack.core.kernels.crossword.board import set_up
from wordrack.core.kernels.crossword.leaves import value_of
from wordrack.core.kernels.crossword.rack import add_tile, hold
from wordrack.core.kernels.crossword.strategy import choose
from wordrack.core.kernels.jit import Box, Row, kernel, u
from wordrack.core.kernels.rng import below, reseed


@kernel
def sample_leaves(box: Box, seed: int, unseen: Row, leaves: Row) -> None:
    """Fill each row with different tiles from `unseen`, which is shuffled on the way."""
    work = box[0]
    reseed(work, seed, -1)
    for leave in leaves:
        for place in range(len(leave)):
            other = u(place + below(work, len(unseen) - place))
            leave[place], unseen[other] = unseen[other], unseen[place]
            unseen[place] = leave[place]


@kernel
def find_worths(box: Box, leaves: Row, worths: Row) -> None:
    """The leave value in points of each row of sorted leaves."""
    for row in range(len(leaves)):
        worths[row] = value_of(box[0].leaves, leaves[row]) / CENT


@kernel
def find_regrets(box: Box, before: bytes, played: bytes, score: int, bag: int, leaves: Row, regrets: Row) -> None:
    """The points by which the best move beats the play, for each row of sorted leaves. The bag is that before it."""
    work = box[0]
    set_up(work, before)
    for row in range(len(leaves)):
        hold(work.rack, played)
        for tile in leaves[row]:
            add_tile(work.rack, tile)
        work.budget = work.allowance
        best = choose(work, EQUITY, bag, 0, 0, 1)[0]
        regrets[row] = max((best - value_of(work.leaves, leaves[row])) / CENT - score, 0.0)
