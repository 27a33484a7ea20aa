"""Rollouts: make a candidate move, deal the unseen tiles, and let both sides play on by equity."""

from math import erf, sqrt

import numpy as np

from wordrack.core.codes import CENT, EQUITY, EXCHANGE, LETTER, PLAY, RACK_SIZE
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import BOARD, make_play, set_up
from wordrack.core.kernels.crossword.game import GAME, HAND, draw, set_out
from wordrack.core.kernels.crossword.network import add_board_values, board_value
from wordrack.core.kernels.crossword.rack import SUBSETS
from wordrack.core.kernels.crossword.ranking import kind_of, move_at, play_code, subset_of, swap_code
from wordrack.core.kernels.crossword.stalemate import STALL
from wordrack.core.kernels.crossword.turns import choose_move, make_move
from wordrack.core.kernels.jit import Box, Row, inline, kernel, record, step, u
from wordrack.core.kernels.machine import popcount
from wordrack.core.kernels.records import Candidate, Game, Search, Simulation
from wordrack.core.kernels.rng import reseed

CANDIDATES = 96
PLIES = 2  # after the candidate; once the bag is empty, a rollout goes on to the end
RESULTS = 3
CHANCE, GAIN, LEAD = range(RESULTS)  # what a rollout gives: see `roll_out`

_STEADIER = 0.88  # leads swing less between players who look ahead than in the games that the table is from
_LASTING = 0.2  # the share of a board value that is still to come when a rollout stops
# Solving an endgame gains this many points over playing it by equity, for whoever moves first: a part for any, and one
# for each tile on the other rack. Then the same for the standard deviation. Both are fitted to self-play.
_EDGE, _EDGE_A_TILE = 1.5, 1.0
_DOUBT, _DOUBT_A_TILE = 9.0, 1.6

CANDIDATE = record(
    code=np.int64,
    score=np.int64,
    equity=np.int64,
    value=np.int64,  # its equity and its board value
    discount=np.float64,  # points off the lead that its rollouts promise, unless the game ends at once
    board=BOARD,  # as the move leaves it
)
SIMULATION = record(
    spread=np.int64,
    bag=np.int64,
    seed=np.int64,
    usual=np.int64,  # the board value of the best move by equity
    unseen=(np.int32, LETTER + 1),
    hand=HAND,
    stall=STALL,
    exchanges=(np.int64, 2),
    candidates=(CANDIDATE, CANDIDATES + 2),  # the last are for a pass, and a move to be rated
    leaves=(np.int64, 2),  # the value of each player's last leave
    dealt=GAME,  # before the candidate
    game=GAME,
)


@inline
def _note_move(work: Search, candidate: Candidate, code: int, score: int) -> None:
    leaves = work.rack.exchange_value if kind_of(code) == EXCHANGE else work.rack.leave_value
    candidate.code, candidate.score, candidate.equity = code, score, score * CENT + leaves[u(subset_of(code))]
    candidate.board, candidate.discount = work.board, 0.0


@kernel
def take_candidates(box: Box, simulation_box: Box, wanted: int) -> int:
    """Of the moves of a sorted ranking by equity, keep the best with their board values. Returns how many."""
    work, simulation = box[0], simulation_box[0]
    simulation.hand.size, simulation.hand.score = work.rack.size, 0
    for place in range(work.rack.size):
        simulation.hand.tiles[place] = work.rack.tiles[place]
    simulation.usual = add_board_values(work, simulation.bag, work.ranking.kept)
    ranking.sort(work.ranking)
    for place in range(min(work.ranking.kept, wanted)):
        simulation.candidates[place].value, code, score = move_at(work.ranking, place)
        if kind_of(code) == PLAY:
            make_play(work, code)
        _note_move(work, simulation.candidates[place], code, score)
        work.board = work.spare
    return min(work.ranking.kept, wanted)


@kernel
def add_candidate(box: Box, simulation_box: Box, place: int, after: bytes, subset: int, score: int, kind: int) -> None:
    """Right after the others: a move given by the board after it, since its words need not be in the lexicon."""
    work, simulation = box[0], simulation_box[0]
    candidate = simulation.candidates[place]
    set_up(work, after)
    _note_move(work, candidate, play_code(0, 0, subset) if kind == PLAY else swap_code(subset), score)
    candidate.value = candidate.equity + board_value(work, candidate.code, simulation.bag) - simulation.usual


@step
def _deal(simulation: Simulation, known: Row, number: int) -> None:
    """The `known` tiles come out first, to the opponent's rack and then to whoever draws. The rest are shuffled."""
    game = simulation.dealt
    reseed(game, simulation.seed, number)
    for tile in known:
        simulation.unseen[tile] -= 1
    set_out(game, 2, simulation.unseen)
    for place in range(len(known) - 1, -1, -1):
        simulation.unseen[known[place]] += 1
        game.bag[u(game.bag_size)] = known[place]
        game.bag_size += 1
    game.hands[0], game.stall = simulation.hand, simulation.stall
    game.exchanges[0], game.exchanges[1] = simulation.exchanges[0], simulation.exchanges[1]
    draw(game, game.hands[1], RACK_SIZE)


@inline
def _side(game: Game) -> int:
    """1 on the turn of the player whose moves are weighed, and -1 on the opponent's."""
    return 1 - 2 * game.turn


@step
def _play_ahead(work: Search, simulation: Simulation, candidate: Candidate) -> None:
    """The candidate and the plies after it, or as many of those as come before the endgame."""
    work.board, simulation.game = candidate.board, simulation.dealt
    game = simulation.game
    make_move(work, game, candidate.score, candidate.code, False)
    while not game.over and game.turns <= PLIES and game.bag_size:
        value, code, score = choose_move(work, game, EQUITY)
        simulation.leaves[u(game.turn)] = value - score * CENT
        last = game.turns == PLIES and game.bag_size > popcount(SUBSETS[subset_of(code)])
        make_move(work, game, score, code, not last)


@inline
def _gain(game: Game) -> int:
    return game.hands[0].score - game.hands[1].score


@inline
def _finish(work: Search, game: Game) -> tuple[float, float]:
    """Play an endgame out by equity. Returns what solving it would add for the first player, and the doubt in that."""
    began, side, tiles = game.turns, _side(game), game.hands[u(1 - game.turn)].size
    while not game.over:
        _, code, score = choose_move(work, game, EQUITY)
        make_move(work, game, score, code, True)
    if game.turns <= began + 1:  # going out at once is nearly always best
        return 0.0, 0.0
    return side * (_EDGE + _EDGE_A_TILE * tiles), _DOUBT + _DOUBT_A_TILE * tiles


@inline
def _outlook(work: Search, simulation: Simulation, candidate: Candidate, swings: Row) -> tuple[float, float, float]:
    """The gain so far, how much more is to be expected, and the standard deviation of that."""
    game = simulation.game
    if game.over or not game.bag_size:
        more, doubt = _finish(work, game)
        return float(_gain(game)), more, doubt
    bag, kept = min(game.bag_size, len(swings) - 1), simulation.leaves[0] - simulation.leaves[1]
    more = _side(game) * swings[bag, 0] + _LASTING * (candidate.value - candidate.equity) / CENT
    return _gain(game) + kept / CENT, more, _STEADIER * swings[bag, 1]


def chance_of_winning(lead: float, doubt: float) -> float:
    """With a tie as half."""
    return 0.5 + 0.5 * erf(lead / (max(doubt, 1e-9) * sqrt(2.0)))


_chance_of_winning = inline(chance_of_winning)


@kernel
def roll_out(box: Box, simulation_box: Box, chosen: Row, known: Row, first: int, swings: Row, out: Row) -> None:
    """Fill `out[result, candidate, deal]`. The deals are numbered from `first` on, and take rows of `known` in turn.

    GAIN is how much the mover's lead has grown, counting the leaves if the game goes on. LEAD is what the game should
    end with, and CHANCE the chance of winning that follows.
    """
    work, simulation = box[0], simulation_box[0]
    for column in range(out.shape[2]):  # a deal at a time, so that what its racks look up stays in the cache
        _deal(simulation, known[(first + column) % len(known)], first + column)
        for row in range(len(chosen)):
            candidate = simulation.candidates[chosen[row]]
            _play_ahead(work, simulation, candidate)
            gain, more, doubt = _outlook(work, simulation, candidate, swings)
            is_sure = not doubt and simulation.game.turns <= PLIES
            lead = simulation.spread + gain + more - (0 if is_sure else candidate.discount)
            out[GAIN, row, column], out[LEAD, row, column] = gain, lead
            out[CHANCE, row, column] = _chance_of_winning(lead, doubt)


@kernel
def reach_endgame(
    box: Box, simulation_box: Box, end_box: Box, place: int, known: Row, number: int
) -> tuple[int, int, int]:
    """Stop a rollout when the bag is empty, and give its racks and stall to the solver's first frame.

    Returns the gain so far, the turns taken, and the side that is then to move: 0 if there is no endgame.
    """
    work, simulation, root = box[0], simulation_box[0], end_box[0].frames[0]
    _deal(simulation, known[number % len(known)], number)
    _play_ahead(work, simulation, simulation.candidates[place])
    game = simulation.game
    root.hands[0], root.hands[1], root.stall = game.hands[u(game.turn)], game.hands[u(1 - game.turn)], game.stall
    return _gain(game), game.turns, 0 if game.over or game.bag_size else _side(game)
