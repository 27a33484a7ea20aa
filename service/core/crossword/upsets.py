"""The chance of winning an endgame whose value is not proven.

In self-play such a value is most often exact. It is too high or too low by more than some margin with log-odds that
fall with that margin, and rise with the signs of a hard endgame: heavy tiles, a long line, a search cut off early.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core.crossword import networks
from wordrack.core.crossword.answers import Endgame
from wordrack.core.crossword.position import Position

MARGIN = 5  # points, for an input of 1
_LEAST = 0.01  # so that nothing unproven is reported as certain


def signs(position: Position, solved: Endgame) -> NDArray[Any]:
    """What is known of how hard an endgame is. Each is capped, so that strange rules give no wild answers."""
    rules, line, theirs = position.board.rules, solved.line, position.unseen_tiles()
    held = [(len(position.rack), len(theirs))]  # before each move of the line, and after the last
    for ply, move in enumerate(line):
        played = len(move.tiles or ())
        held.append((held[-1][0] - played * (1 - ply % 2), held[-1][1] - played * (ply % 2)))
    ends = 0 in held[-1] or [move.type for move in line[-2:]] == ["pass", "pass"]
    search = [not ends, len(line) % 2, min(len(line), 5), min(solved.depth, 4)]
    unit = networks.unit_of(rules)
    scores = [min(sum(move.score or 0 for move in line[ply : ply + 1]) / unit, 60) / 10 for ply in range(2)]
    heaviest = min(max(rules.values[tile] for tile in position.rack + theirs) / unit, 10) / 2
    return np.array([1, *search, *scores, heaviest, *held[1], *held[-1]])


def win_probability(position: Position, solved: Endgame, value: int, exact: bool) -> float:
    """After a move of some value, with a tie as half."""
    lead = position.spread + value
    if exact:
        return (1 + float(np.sign(lead))) / 2
    too_high, too_low = _upsets(signs(position, solved), abs(lead) / networks.unit_of(position.board.rules))
    chance = 1 - too_high if lead > 0 else too_low if lead < 0 else (1 + too_low - too_high) / 2
    return round(float(min(max(chance, _LEAST), 1 - _LEAST)), 4)


def _upsets(known: NDArray[Any], margin: float) -> NDArray[Any]:
    """The chances that the value is too high by more than a margin, and too low."""
    chances = 0.5 + 0.5 * np.tanh(networks.weights(networks.UPSETS) @ np.r_[known, margin / MARGIN] / 2)
    return chances / max(chances.sum(), 1)  # type: ignore[no-any-return]
