"""Rollouts: make a candidate move, deal the unseen tiles, and let both sides play on by equity."""

from math import erf, sqrt, tanh

import numpy as np

from wordrack.core.codes import CENT, EQUITY, EXCHANGE, LETTER, PLAY, RACK_SIZE
from wordrack.core.kernels.crossword import outlook, ranking
from wordrack.core.kernels.crossword.board import BOARD, make_play, set_up
from wordrack.core.kernels.crossword.game import GAME, HAND, draw, others_value, set_out
from wordrack.core.kernels.crossword.network import add_board_values, board_value
from wordrack.core.kernels.crossword.outlook import OUTLOOK, in_units
from wordrack.core.kernels.crossword.rack import tiles_in
from wordrack.core.kernels.crossword.ranking import kind_of, move_at, play_code, subset_of, swap_code
from wordrack.core.kernels.crossword.stalemate import STALL
from wordrack.core.kernels.crossword.turns import choose_move, make_move
from wordrack.core.kernels.jit import Box, Row, i64, inline, kernel, record, step, u
from wordrack.core.kernels.records import Candidate, Game, Search, Simulation
from wordrack.core.kernels.rng import reseed

CANDIDATES = 96
PLIES = 2  # after the candidate; once the bag is empty, a rollout goes on to the end
RESULTS = 3
CHANCE, GAIN, LEAD = range(RESULTS)  # what a rollout gives: see `roll_out`
LATE = (1 + PLIES) * RACK_SIZE  # tiles in the bag. From here a rollout may reach the endgame; the outlook judges it

_BLOCKING = 2 * RACK_SIZE  # tiles in the bag. With more, it is not worth the time to find what a block would cost
_STEADIER = 0.9  # leads swing less between players who look ahead than in the games that the table is from
_LASTING = 0.2  # the share of a board value that is still to come when a rollout stops
_MOST_GIVEN_UP, _MOST_TURNS = 25, 8  # that the outlook is told of: units of value, and turns of an endgame

CANDIDATE = record(
    code=np.int64,
    score=np.int64,
    equity=np.int64,
    value=np.int64,  # its equity and its board value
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
    outlook=OUTLOOK,
)


@inline
def _note_move(work: Search, candidate: Candidate, code: int, score: int) -> None:
    leaves = work.rack.exchange_value if kind_of(code) == EXCHANGE else work.rack.leave_value
    candidate.code, candidate.score, candidate.equity = code, score, score * CENT + leaves[u(subset_of(code))]
    candidate.board = work.board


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


@inline
def _gain(game: Game) -> int:
    return game.hands[0].score - game.hands[1].score


@inline
def _make_candidate(work: Search, simulation: Simulation, candidate: Candidate) -> None:
    work.board, simulation.game = candidate.board, simulation.dealt
    outlook.begin(simulation.outlook)
    outlook.note_turn(work, simulation.outlook, simulation.game, (candidate.equity, candidate.code, candidate.score), 0)
    make_move(work, simulation.game, candidate.score, candidate.code, False)


@step
def _play_turn(work: Search, simulation: Simulation) -> None:
    game, is_late = simulation.game, simulation.bag <= LATE
    may_block = is_late and game.bag_size <= _BLOCKING
    equity, code, score = choose_move(work, game, EQUITY, outlook.SHORTLIST if may_block else 1)
    if is_late:
        if_blocked = outlook.cost_of_block(work, simulation.outlook) if may_block else 0
        outlook.note_turn(work, simulation.outlook, game, (equity, code, score), if_blocked)
    simulation.leaves[u(game.turn)] = equity - score * CENT
    is_last = game.turns == PLIES and game.bag_size > tiles_in(subset_of(code))
    make_move(work, game, score, code, not is_last)


@inline
def _play_out(work: Search, simulation: Simulation) -> tuple[int, int, int, int]:
    """An endgame. Returns the first mover's gain, the turns, the tiles' worth that they caught, and if it stalled."""
    game = simulation.game
    side, before, began, caught = _side(game), _gain(game), game.turns, 0
    while not game.over:
        caught = side * _side(game) * others_value(work.rules, game)
        _play_turn(work, simulation)
    stalled = i64(game.hands[u(1 - game.turn)].size > 0)
    gain, caught = in_units(simulation.outlook, side * (_gain(game) - before)), in_units(simulation.outlook, caught)
    return gain, min(game.turns - began, _MOST_TURNS), caught * (1 - stalled), stalled


@inline
def _by_table(simulation: Simulation, swings: Row) -> tuple[float, float, float]:
    """With tiles in the bag: the gain so far, the final lead to expect, and the standard deviation of that."""
    game = simulation.game
    bag, gain = min(game.bag_size, len(swings) - 1), _gain(game) + (simulation.leaves[0] - simulation.leaves[1]) / CENT
    return gain, simulation.spread + gain + _side(game) * swings[bag, 0], swings[bag, 1]


def chance_of_winning(lead: float, doubt: float) -> float:
    """With a tie as half."""
    return 0.5 + 0.5 * erf(lead / (max(doubt, 1e-9) * sqrt(2.0)))


_chance_of_winning = inline(chance_of_winning)


@inline
def _judge_early(simulation: Simulation, candidate: Candidate, swings: Row) -> tuple[float, float, float]:
    gain, lead, doubt = _by_table(simulation, swings)
    lead += _LASTING * (candidate.value - candidate.equity) / CENT
    return _chance_of_winning(lead, _STEADIER * doubt), gain, lead


@inline
def _judge_late(work: Search, simulation: Simulation, candidate: Candidate, swings: Row) -> tuple[float, float, float]:
    game, notes = simulation.game, simulation.outlook
    side, stop = _side(game), game.turns
    if game.bag_size:
        ending, (gain, lead, _) = (0, 0, 0, 0), _by_table(simulation, swings)
    else:
        ending, gain = _play_out(work, simulation), float(_gain(game))
        lead = simulation.spread + gain
    # A move that gives up much is likely a set-up.
    given_up = min(in_units(notes, max(simulation.candidates[0].value - candidate.value, 0) // CENT), _MOST_GIVEN_UP)
    move = (in_units(notes, side * (candidate.value - candidate.equity) // CENT), side * given_up)
    points, doubt = outlook.judge(notes, stop, (1, in_units(notes, side * lead), *ending, *move))
    lead += side * points
    return 0.5 + 0.5 * tanh(lead / doubt / 2), gain, lead


@inline
def _roll_out_once(work: Search, simulation: Simulation, candidate: Candidate, swings: Row) -> tuple[float, ...]:
    game = simulation.game
    _make_candidate(work, simulation, candidate)
    while not game.over and game.turns <= PLIES and game.bag_size:
        _play_turn(work, simulation)
    if game.over:
        lead = float(simulation.spread + _gain(game))
        return _chance_of_winning(lead, 0.0), float(_gain(game)), lead
    if simulation.bag <= LATE:
        return _judge_late(work, simulation, candidate, swings)
    return _judge_early(simulation, candidate, swings)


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
            results = _roll_out_once(work, simulation, simulation.candidates[chosen[row]], swings)
            for result in range(RESULTS):
                out[result, row, column] = results[result]


@kernel
def reach_endgame(box: Box, simulation_box: Box, end_box: Box, place: int, known: Row, number: int) -> bool:
    """Make a candidate, and give the racks and stall to the solver's first frame. Returns whether it is an endgame."""
    work, simulation, root = box[0], simulation_box[0], end_box[0].frames[0]
    _deal(simulation, known[number % len(known)], number)
    _make_candidate(work, simulation, simulation.candidates[place])
    game = simulation.game
    root.hands[0], root.hands[1], root.stall = game.hands[1], game.hands[0], game.stall
    return not (game.over or game.bag_size)
