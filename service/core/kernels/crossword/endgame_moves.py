"""The moves of one position in an endgame, with what is known of each before it is searched.

If the opponent can go out, and a move leaves that play undisturbed, the move is worth no more than its score less what
going out gains. That bound proves most moves useless without making them, and puts the blocking ones first.
"""

import numpy as np

from wordrack.core.codes import BLANK, EMPTY, PLAY
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import SQUARES, STRIDE, TWIN, anchors_of
from wordrack.core.kernels.crossword.filters import restrict_rack
from wordrack.core.kernels.crossword.game import hand_value
from wordrack.core.kernels.crossword.rack import COUNT, FIRST, SUBSETS, distinct_form, list_subsets
from wordrack.core.kernels.crossword.search import find_sizes, lay_out
from wordrack.core.kernels.crossword.spans import BOTTOM, list_slots
from wordrack.core.kernels.crossword.turns import pick_up
from wordrack.core.kernels.jit import inline, record, step, u
from wordrack.core.kernels.machine import lowest, popcount, wipe
from wordrack.core.kernels.records import Endgame, Frame, Hand, Search
from wordrack.core.kernels.rng import scramble
from wordrack.core.kernels.tables import spelling

INFINITY = 1 << 30
THREATS = 63  # the opponent's best outplays that are tracked
INDEX_BITS = 20
ROOM = 1 << INDEX_BITS - 1  # for the moves of all positions on the current line
_INDEX = (1 << INDEX_BITS) - 1
HISTORY = 1 << 14

# Guesses in points, for ordering moves and for the horizon. Proofs do not rest on them.
_REPLY = 12  # what the opponent scores before the mover goes out
_SLOW = 10  # what it costs not to be able to go out next turn
_TILE_LEFT = 3
_HISTORY_MOST = 10
_UNFINISHED = 10_000  # what a strict pass takes off for each turn that the mover still needs

MOVE = record(code=np.int64, score=np.int32, bound=np.int32, estimate=np.int32)
MOVES = {
    "threats": (np.int64, THREATS + 2),  # their scores, best first, then -INFINITY
    "blocks": (np.int64, SQUARES),  # the threats that a tile on each square would disturb
    "best_with": (np.int64, COUNT),  # the best score of each choice from the mover's rack; -1 if it has no play
    "prospects": (np.int64, COUNT),  # by subset played
    "strict": np.int64,  # whether this pass only seeks a proof
    "listed": np.int64,  # whether the search has the slots of the board as it stands
    "history": (np.int32, HISTORY),  # how often a move has been best, by its mark
    "keys": (np.int64, ROOM),  # a move's rank above its index
    "moves": (MOVE, ROOM),
}


@inline
def mark_of(code: int) -> int:
    """A short name for a move, whatever rack it came from."""
    return scramble(ranking.without_subset(code)) & (HISTORY - 1)


@inline
def _is_stuck(work: Search, tile: int) -> bool:
    """A quick test for the case that makes endgames long. A lone tile needs only to pass both cross-checks."""
    board, letters = work.board, 0
    for row in range(work.rules.size):
        anchors, line = anchors_of(work, row + 1), (row + 1) * STRIDE
        while anchors:
            square = u(line + lowest(anchors))
            anchors &= anchors - 1
            letters |= board.cross_set[square] & board.cross_set[u(TWIN[square])]
    return tile != BLANK and letters >> tile & 1 == 0


@step
def find_outplays(work: Search, end: Endgame, hand: Hand, wanted: int) -> None:
    """Fill the ranking with a hand's best plays of all its tiles. The search is then ready for its smaller plays."""
    ranking.begin(work.ranking, wanted)
    work.budget = work.allowance
    pick_up(work, hand)
    if hand.size == 1 and _is_stuck(work, hand.tiles[0]):
        work.rack.face[FIRST[1]] = work.rules.values[hand.tiles[0]]  # all that valuing a pass needs
        return
    if not end.listed:
        list_slots(work)
        end.listed = not work.filter.active
    list_subsets(work)
    if work.filter.active:
        restrict_rack(work)
    lay_out(work)
    find_sizes(work, hand.size, hand.size, BOTTOM, True)


@inline
def _guard(end: Endgame, square: int, threat: int) -> None:
    end.blocks[u(square)] |= 1 << threat
    end.blocks[u(TWIN[u(square)])] |= 1 << threat


@step
def _note_threats(work: Search, end: Endgame, opponent: Hand, wanted: int) -> None:
    """A threat is disturbed by a tile on one of its squares, or at either end of one of its words."""
    board = work.board
    find_outplays(work, end, opponent, wanted)
    ranking.sort(work.ranking)
    if work.ranking.kept:
        wipe(end.blocks)
    end.threats[work.ranking.kept] = -INFINITY
    for threat in range(work.ranking.kept):
        _, code, score = ranking.move_at(work.ranking, threat)
        word, first, _ = ranking.unpack_play(code)
        length, end.threats[threat] = len(spelling(work.lexicon, word)), score
        for square in range(first - 1, first + length + 1):
            if board.tiles[u(square)] == EMPTY:
                _guard(end, square, threat)
                if first <= square < first + length:
                    twin = TWIN[u(square)]
                    _guard(end, twin - board.before[u(twin)] - 1, threat)
                    _guard(end, twin + board.after[u(twin)] + 1, threat)


@inline
def _threat_left(work: Search, end: Endgame, code: int) -> int:
    """The score of the best threat that a move does not disturb, or -INFINITY."""
    blocked = 0
    if ranking.kind_of(code) == PLAY and end.threats[0] != -INFINITY:
        word, first, _ = ranking.unpack_play(code)
        for square in range(first, first + len(spelling(work.lexicon, word))):
            blocked |= end.blocks[u(square)]
    return end.threats[u(lowest(~blocked))]


@step
def _stack_moves(work: Search, end: Endgame, frame: Frame) -> None:
    """Stack the moves that do not go out, each with what it seems worth if the opponent does not."""
    rack, held = work.rack, (1 << work.rack.size) - 1
    for tiles in range(held + 1):
        end.best_with[tiles] = -1
    for place in range(work.ranking.kept):
        _, code, score = ranking.move_at(work.ranking, place)
        tiles = u(SUBSETS[u(ranking.subset_of(code))])
        end.best_with[tiles] = max(end.best_with[tiles], score)
    end.best_with[held] = frame.outplay
    whole, theirs = rack.face[FIRST[u(rack.size)]], hand_value(work.rules, frame.hands[1])
    for subset in range(FIRST[u(rack.size)]):
        kept, left = held & ~SUBSETS[subset], whole - rack.face[subset]
        finish = end.best_with[u(distinct_form(rack, kept))]
        caught = theirs - 2 * left - _TILE_LEFT * popcount(kept) - _SLOW
        guess = finish + 3 * theirs // 2 - _REPLY if finish >= 0 else caught
        end.prospects[subset] = guess - end.strict * _UNFINISHED * (1 if finish >= 0 else 2)
    for place in range(work.ranking.kept):
        _, code, score = ranking.move_at(work.ranking, place)
        move, subset = end.moves[u(frame.first + place)], u(ranking.subset_of(code))
        move.code, move.score, move.estimate = code, score, score + end.prospects[subset]
        move.bound = move.score - 2 * (whole - rack.face[subset])  # still less the threat


@step
def list_moves(work: Search, end: Endgame, frame: Frame, favourite: int) -> int:
    """List the moves that do not end the game and may beat alpha. Returns the highest bound among those that cannot.

    The search is ready for the mover's plays.
    """
    ranking.begin(work.ranking, ranking.room(work.ranking))
    for size in range(1, work.rack.size):  # of moves that seem alike, the last listed is tried first
        find_sizes(work, size, size, BOTTOM, False)
    if not (frame.pass_ends or work.filter.active):
        ranking.offer(work.ranking, 0, ranking.swap_code(0), 0)
    filtered, work.filter.active = work.filter.active, False
    count, useless = work.ranking.kept, -INFINITY
    end.effort += count
    if work.budget < 0 or count >= min(work.ranking.wanted, ROOM - frame.first):
        end.overflowed = True
        return useless
    _stack_moves(work, end, frame)
    _note_threats(work, end, frame.hands[1], min(max(4 * count - 3, 1), THREATS))
    for index in range(frame.first, frame.first + count):
        move = end.moves[u(frame.stop)] = end.moves[u(index)]
        if frame.zero_ends and move.score == 0 and not filtered:  # its tiles are worth nothing, so it equals the pass
            continue
        bound = min(move.bound - _threat_left(work, end, move.code), INFINITY)
        if bound <= frame.alpha:
            useless = max(useless, bound)
            continue
        move, mark = end.moves[u(frame.stop)], mark_of(move.code)
        move.bound, move.estimate = bound, min(bound, move.estimate)
        rank = INFINITY if mark == favourite else move.estimate + min(end.history[u(mark)], _HISTORY_MOST)
        end.keys[u(frame.stop)] = rank << INDEX_BITS | frame.stop
        frame.stop += 1
    return useless


@inline
def next_move(end: Endgame, frame: Frame) -> int:
    """Take the frame's best untried move off its list, and return its index."""
    best = end.keys[u(frame.next)]
    for place in range(frame.next, frame.stop):
        best = max(best, end.keys[u(place)])
    place = frame.next
    while end.keys[u(place)] != best:
        place += 1
    end.keys[u(place)] = end.keys[u(frame.next)]
    frame.next += 1
    return best & _INDEX


@step
def drop_useless(end: Endgame, frame: Frame) -> None:
    """Take all the untried moves that cannot beat alpha off the list. Picking them one by one would be quadratic."""
    for place in range(frame.next, frame.stop):
        move = end.moves[u(end.keys[u(place)] & _INDEX)]
        surely = move.bound <= frame.alpha
        if surely or (frame.depth <= 1 and move.estimate <= frame.alpha):
            frame.best = max(frame.best, move.bound if surely else move.estimate)
            frame.proven &= surely
            end.keys[u(place)] = end.keys[u(frame.next)]
            frame.next += 1
