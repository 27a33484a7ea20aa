"""The kernels that play whole games, and gather what training learns from."""

import numpy as np

from wordrack.core.codes import CENT, DEEP, EQUITY, RACK_SIZE
from wordrack.core.kernels.crossword.board import clear
from wordrack.core.kernels.crossword.game import GAME, deal
from wordrack.core.kernels.crossword.leaves import place_of, rank_choices
from wordrack.core.kernels.crossword.rack import COUNT, add_tile
from wordrack.core.kernels.crossword.strategy import choose
from wordrack.core.kernels.crossword.turns import choose_move, make_move
from wordrack.core.kernels.jit import Box, Row, kernel, record, step, u
from wordrack.core.kernels.records import Match, Search
from wordrack.core.kernels.rng import below, reseed

NOTES = 4096  # room for a game's; any more are dropped
SAMPLE = record(tiles=(np.uint8, RACK_SIZE + 1), equity=np.int64)  # a rack, and what its best move was worth
STANDING = record(bag=np.int64, player=np.int64, lead=np.int64)  # of the mover, in cents, counting the leaves
MATCH = record(
    players=(np.int64, 2),  # their strategies, in order of play
    probes=np.int64,  # random racks to try on each board, for training
    cut_short=np.int64,  # moves, in all games so far, that were only the best found within the search's allowance
    leaves=(np.int64, 2),  # the value of each player's last leave
    sampled=np.int64,
    stood=np.int64,
    game=GAME,
    samples=(SAMPLE, NOTES),
    standings=(STANDING, NOTES),
    pool=(np.uint8, GAME["bag"].shape),
)


@kernel
def begin(box: Box, match_box: Box, seed: int, number: int, first: int, second: int) -> None:
    work, match = box[0], match_box[0]
    clear(work.board)
    reseed(match.game, seed, 2 * number)
    reseed(work, seed, 2 * number + 1)
    deal(match.game, 2, work.rules.counts)
    match.players[0], match.players[1] = first, second
    match.leaves[0] = match.leaves[1] = match.sampled = match.stood = 0


@step
def _probe(work: Search, match: Match) -> None:
    """Note what a rack drawn at random would be worth here. Racks met in play would flatter the tiles that are kept."""
    size, sample = match.game.bag_size, match.samples[u(match.sampled)]
    for place in range(size):
        match.pool[place] = match.game.bag[place]
    work.rack.size = 0
    for left in range(size, size - RACK_SIZE, -1):
        place = u(below(work, left))
        add_tile(work.rack, match.pool[place])
        match.pool[place] = match.pool[u(left - 1)]
    work.budget = work.allowance
    sample.equity = choose(work, EQUITY, size + RACK_SIZE, 0, 0, 1)[0]
    for place in range(RACK_SIZE):
        sample.tiles[place] = work.rack.tiles[place]
    match.sampled += 1


@step
def _take_notes(work: Search, match: Match) -> None:
    game, mover = match.game, match.game.turn
    if match.stood < NOTES:
        standing = match.standings[u(match.stood)]
        lead = (game.hands[mover].score - game.hands[1 - mover].score) * CENT
        standing.bag, standing.player = game.bag_size, mover
        standing.lead = lead + match.leaves[mover] - match.leaves[1 - mover]
        match.stood += 1
    for _ in range(match.probes):
        if game.bag_size >= RACK_SIZE and match.sampled < NOTES:
            _probe(work, match)


@kernel
def play_on(box: Box, match_box: Box, score: int, code: int) -> tuple[int, int, int, int]:
    """Make a move if `code` is not negative, then play until the game ends or a deep player is to move.

    Returns whether it has ended, the number of turns so far, and the scores.
    """
    work, match = box[0], match_box[0]
    game = match.game
    if code >= 0:
        make_move(work, game, score, code, True)
    while not game.over and match.players[game.turn] != DEEP:
        if match.probes:
            _take_notes(work, match)
        value, code, score = choose_move(work, game, match.players[game.turn], 1)
        match.cut_short += work.budget < 0
        match.leaves[game.turn] = value - score * CENT
        make_move(work, game, score, code, True)
    return game.over, game.turns, game.hands[0].score, game.hands[1].score


@kernel
def credit(box: Box, samples: Row, totals: Row) -> None:
    """Count each sample, and add its equity, in the row of `totals` for every leave that could have drawn to it.

    The larger leaves may have no rows.
    """
    leaves = box[0].leaves
    for sample in samples:
        rank_choices(leaves, sample.tiles, RACK_SIZE)
        for kept in range(COUNT - 1):
            place = place_of(leaves, kept)
            if place < len(totals):
                totals[u(place), 0] += 1
                totals[u(place), 1] += sample.equity
