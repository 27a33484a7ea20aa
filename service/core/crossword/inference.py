"""Which tiles the opponent is likely to have kept.

Players hold on to good tiles turn after turn, so a good leave is likelier than the unseen tiles alone would make it.
And a leave is as likely as the last play would have been sensible with it. Few play AH for 12 with a bingo on the rack,
and whoever gives up points to play one tile is keeping something good. The numbers are fitted to the games of `deep`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core import codes, limits
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.position import Position
from wordrack.core.kernels.crossword import inference as kernels

# Each so many points of leave value make a leave e times likelier. A blank is spent sooner than its value says.
_LIKING, _BLANK_SPENT = 25.0, 15.0
_USUAL_LEAVE = 3  # tiles
# Each so many points of equity forgone make a leave e times less likely. Near the end, equity is a poorer guide.
_SLACKS = {4: 5.5, 11: 3.3, 18: 2.5}  # by the tiles in the bag
# People overlook plays, so no leave is ruled out.
_OVERSIGHT, _OVERSIGHT_SLACK, _WORST = 0.02, 20.0, 200
_LEAVES_A_TURN = 16  # between looks at the clock


def is_informed(position: Position) -> bool:
    """Whether there is a last play to learn from."""
    last = position.last_play
    return last is not None and (last.tiles + position.unseen_tiles()).count(codes.BLANK) <= limits.RACK_BLANKS


def tiles_kept(position: Position) -> int:
    """By the last play, or else as many as players usually keep."""
    if position.last_play and is_informed(position):
        return codes.RACK_SIZE - len(position.last_play.tiles)
    return _USUAL_LEAVE if any(position.board.cells) else 0


def priors(engine: Engine, leaves: NDArray[np.uint8]) -> NDArray[Any]:
    """How much likelier than chance each row of sorted leaves is, whatever was played."""
    kernels.find_worths(engine.box, leaves, worths := np.empty(len(leaves)))
    return np.exp((worths - _BLANK_SPENT * (leaves == codes.BLANK).sum(axis=1)) / _LIKING)  # type: ignore[no-any-return]


def likelihoods(engine: Engine, position: Position, leaves: NDArray[np.uint8], clock: Clock) -> NDArray[Any]:
    """Of the position's last play, for each row of sorted leaves; or for as many as there is time for."""
    last, regrets, done = position.last_play, np.empty(len(leaves)), 0
    assert last
    while done < len(leaves) and clock.seconds_left() > 0:
        engine.keep_to(clock, searches=_LEAVES_A_TURN)
        some, bag = slice(done, done + _LEAVES_A_TURN), position.bag + len(last.tiles)
        kernels.find_regrets(engine.box, last.before.cells, last.tiles, last.score, bag, leaves[some], regrets[some])
        done += _LEAVES_A_TURN
    slack = np.interp(position.bag, [*_SLACKS], [*_SLACKS.values()])
    regrets = regrets[:done].clip(0, _WORST)
    return np.exp(-regrets / slack) + _OVERSIGHT * np.exp(-regrets / _OVERSIGHT_SLACK)
