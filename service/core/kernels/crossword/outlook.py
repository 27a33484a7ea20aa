"""The outlook: how a game ends between players who look ahead, given how a rollout by equity went on the same deal.

Near the end those differ. A set-up gets blocked, a player stuck with a tile would have seen it coming, and a plan to go
out in two beats the top score. So a small neural network, trained on games that `deep` played out, reads the rollout's
turns. It gives the points to add to the rollout's lead, and the doubt in that.

It sees the game from the side of whoever is to move where the rollout stops looking ahead. Like the board value, it
names no letter and no square.
"""

from math import exp

import numpy as np

from wordrack.core.codes import BLANK, CENT, MAX_SIDE, PLAY
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import DOWN, STRIDE, TWIN
from wordrack.core.kernels.crossword.game import hand_value
from wordrack.core.kernels.crossword.rack import tiles_in
from wordrack.core.kernels.jit import LINK, i64, inline, record, step, u
from wordrack.core.kernels.lanes import LANES, greater, load, spread, store
from wordrack.core.kernels.machine import int32s, wipe
from wordrack.core.kernels.records import Game, Hand, Outlook, Search
from wordrack.core.kernels.tables import spelling

BEFORE, AFTER = 3, 5  # the turns that it reads, on each side of the stop
FACTS, TOTALS = 12, 8  # of a turn, and of the rollout
INPUTS, WIDTH = (BEFORE + AFTER) * FACTS + TOTALS, 2 * LANES
SCALE = 1 << 14  # of the weights: a row for each input, and then one for each of the two outputs
POINTS = 10  # units, for an output of 1
SHORTLIST = 4  # the moves among which a play's fallback is sought
_MOST = 120  # for an input, so that strange rules give no wild answers
_NO_FALLBACK = 60  # units
_LEAST_DOUBT, _MOST_DOUBT = -3.0, 1.5  # of its logarithm

Area = tuple[int, int, int, int]  # the first and last row of a word, and its first and last column

OUTLOOK = record(
    weights=LINK,
    unit=np.float64,  # the points that it takes for one
    last_code=np.int64,
    turns=(np.int32, (2 * BEFORE + AFTER + 1, FACTS)),  # from row BEFORE on; the last row takes all later turns
    inputs=(np.int32, INPUTS),
    hidden=(np.int32, WIDTH),
)


@inline
def begin(outlook: Outlook) -> None:
    wipe(outlook.turns)
    outlook.last_code = ranking.swap_code(0)


@inline
def in_units(outlook: Outlook, points: float) -> int:
    return int(points / outlook.unit)


@inline
def _area_of(work: Search, code: int) -> Area:
    word, first, _ = ranking.unpack_play(code)
    last = first + len(spelling(work.lexicon, word)) - 1
    if first >= DOWN:
        first, last = i64(TWIN[u(first)]), i64(TWIN[u(last)])
    return first // STRIDE, last // STRIDE, first % STRIDE, last % STRIDE


@step
def _distance(work: Search, code: int, other: int) -> int:
    """Between two moves' main words: 0 if they share a square, and 1 if they touch."""
    if ranking.kind_of(code) != PLAY or ranking.kind_of(other) != PLAY:
        return MAX_SIDE
    one, two = _area_of(work, code), _area_of(work, other)
    return max(one[0] - two[1], two[0] - one[1], 0) + max(one[2] - two[3], two[2] - one[3], 0)


@step
def cost_of_block(work: Search, outlook: Outlook) -> int:
    """The units that the best move of a sorted ranking is ahead of its fallback: the best one in another place."""
    (best, code, _), cost = ranking.move_at(work.ranking, 0), _NO_FALLBACK
    for place in range(1, work.ranking.kept):
        value, other, _ = ranking.move_at(work.ranking, place)
        cost = min(in_units(outlook, (best - value) // CENT), _NO_FALLBACK)
        if _distance(work, code, other):
            break
    return cost


@inline
def _describe_hand(work: Search, outlook: Outlook, hand: Hand) -> tuple[int, int, int, int]:
    """Its tiles, their value, the highest value, and its blanks."""
    top = blanks = 0
    for place in range(hand.size):
        top, blanks = max(top, i64(work.rules.values[hand.tiles[place]])), blanks + (hand.tiles[place] == BLANK)
    return hand.size, in_units(outlook, hand_value(work.rules, hand)), in_units(outlook, top), blanks


@inline
def _capped(fact: int) -> int:
    return min(max(fact, -_MOST), _MOST)


@step
def note_turn(work: Search, outlook: Outlook, game: Game, move: tuple[int, int, int], if_blocked: int) -> None:
    """Before it is taken. `if_blocked` is its `cost_of_block`."""
    (equity, code, score), hand = move, game.hands[u(game.turn)]
    played, leave = tiles_in(ranking.subset_of(code)), equity // CENT - score if game.bag_size else 0
    tiles = (played, i64(played == hand.size), max(game.bag_size - played, 0))
    was_opened, outlook.last_code = i64(_distance(work, code, outlook.last_code) <= 1), code
    row = outlook.turns[u(min(BEFORE + game.turns, len(outlook.turns) - 1))]
    worth, held = (in_units(outlook, score), in_units(outlook, leave)), _describe_hand(work, outlook, hand)
    for index, fact in enumerate((1, *worth, *tiles, *held, if_blocked, was_opened)):
        row[index] = _capped(fact)


@inline
def _gather(outlook: Outlook, stop: int, totals: tuple[int, ...]) -> None:
    for turn in range(BEFORE + AFTER):
        for fact in range(FACTS):
            outlook.inputs[turn * FACTS + fact] = outlook.turns[u(stop + turn), fact]
    for index, total in enumerate(totals):
        outlook.inputs[INPUTS - TOTALS + index] = _capped(total)


@inline
def _output(outlook: Outlook, row: int) -> float:
    weights, total = int32s(outlook.weights), 0
    for unit in range(WIDTH):
        total += i64(outlook.hidden[unit]) * weights[(INPUTS + row) * WIDTH + unit]
    return total / SCALE**2


@step
def judge(outlook: Outlook, stop: int, totals: tuple[int, ...]) -> tuple[float, float]:
    """The points to add, and the scale of the logistic error in them. The look-ahead took `stop` turns."""
    _gather(outlook, stop, totals)
    weights = int32s(outlook.weights)
    for lane in range(0, WIDTH, LANES):
        hidden = spread(0)
        for index in range(INPUTS):
            hidden = hidden + load(weights, index * WIDTH + lane) * outlook.inputs[index]
        store(outlook.hidden, lane, greater(hidden, 0))
    points = POINTS * outlook.unit
    return points * _output(outlook, 0), points * exp(min(max(_output(outlook, 1), _LEAST_DOUBT), _MOST_DOUBT))
