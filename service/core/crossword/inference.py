"""What the opponent's last play says of the tiles that they kept.

A leave is as likely as the play would have been sensible with it. Few play AH for 12 with a bingo on the rack, and
whoever gives up points to play one tile is keeping something good.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core import codes, limits
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.position import Position
from wordrack.core.kernels.crossword import inference as kernels

# Each so many points of equity forgone make a leave e times less likely. Near the end, equity is a poorer guide.
_SLACK, _SLACK_NEAR_THE_END = 3.0, 6.0
_NEAR_THE_END = 2 * codes.RACK_SIZE  # tiles in the bag
# People overlook plays, so no leave is ruled out.
_OVERSIGHT, _OVERSIGHT_SLACK, _WORST = 0.02, 20.0, 200
_LEAVES_A_TURN = 16  # between looks at the clock


def tiles_kept(position: Position) -> int:
    """By the last play; 0 if nothing can be inferred."""
    last = position.last_play
    if last is None or (last.tiles + position.unseen_tiles()).count(codes.BLANK) > limits.RACK_BLANKS:
        return 0
    return codes.RACK_SIZE - len(last.tiles)


def likelihoods(engine: Engine, position: Position, leaves: NDArray[np.uint8], clock: Clock) -> NDArray[Any]:
    """Of the position's last play, for each row of sorted leaves; or for as many as there is time for."""
    last, regrets, done = position.last_play, np.empty(len(leaves)), 0
    assert last
    while done < len(leaves) and clock.seconds_left() > 0:
        engine.keep_to(clock, searches=_LEAVES_A_TURN)
        some, bag = slice(done, done + _LEAVES_A_TURN), position.bag + len(last.tiles)
        kernels.find_regrets(engine.box, last.before.cells, last.tiles, last.score, bag, leaves[some], regrets[some])
        done += _LEAVES_A_TURN
    slack = _SLACK_NEAR_THE_END if position.bag <= _NEAR_THE_END else _SLACK
    regrets = regrets[:done].clip(0, _WORST)
    return np.exp(-regrets / slack) + _OVERSIGHT * np.exp(-regrets / _OVERSIGHT_SLACK)
