"""Solve an endgame: iterative-deepening alpha-beta, with null windows after the first move and a transposition table.

A value is the change in spread from here on, for the mover. Going out gains twice the other rack; in a stalemate each
player loses their own. Two passes in a row are taken for one, since more would only offer the same choices again.

Every result also says whether it is proven, which it is unless it rests on an estimate at the horizon. Proven results
hold at any depth, so each deepening searches only what is still open.

A fair guess at the horizon gives good answers but few proofs, since it lets a move be refuted by a line that goes on.
So some passes are strict: there, whoever has not gone out at the horizon has lost. Only their proofs are kept.

The search is a loop over explicit frames, so it can stop after any node and go on later.
"""

import numpy as np

from wordrack.core.codes import BLANKED, EMPTY, PASS, RACK_SIZE
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import BOARD, DOWN, TWIN, make_play
from wordrack.core.kernels.crossword.endgame_moves import (
    INFINITY,
    MOVES,
    drop_useless,
    find_outplays,
    list_moves,
    mark_of,
    next_move,
)
from wordrack.core.kernels.crossword.game import HAND, hand_value, take_out
from wordrack.core.kernels.crossword.rack import SUBSETS
from wordrack.core.kernels.crossword.stalemate import STALL, count_turn
from wordrack.core.kernels.jit import Box, inline, kernel, record, step, u
from wordrack.core.kernels.machine import wipe
from wordrack.core.kernels.records import Endgame, Entry, Frame, Search
from wordrack.core.kernels.rng import scramble
from wordrack.core.kernels.tables import spelling

PLIES = 4 * RACK_SIZE + 4  # every tile played singly, each after a pass
PROVEN = 255  # as a depth
ENTRIES = 1 << 18
_OPENING_EFFORT = 50  # what opening a frame costs, in moves listed
# The depth of each pass, negative for a strict one: with time to seek a proof first, and then without. Past a few moves
# most lines have ended, and one more ply would cost about as much as going to the end.
_LATER_PASSES = [-6, 6, -10, 10, -18, -PLIES - 2]
_PASSES = np.array([[1, 2, -4, 4, *_LATER_PASSES], [1, 2, 4, -4, *_LATER_PASSES]])

ENTRY = record(
    key=np.int64,
    lower=np.int32,
    upper=np.int32,
    lower_depth=np.uint8,
    upper_depth=np.uint8,
    favourite=np.int16,
    strict=np.uint8,  # the kind of pass that any estimates in it are from
)
LINE = record(length=np.int64, scores=(np.int64, PLIES), codes=(np.int64, PLIES))
FRAME = record(
    hands=(HAND, 2),  # the mover's first
    passed=np.int64,  # whether the last move of the search was a pass
    stall=STALL,
    pass_ends=np.int64,  # whether a pass would end the game
    zero_ends=np.int64,  # whether a play that scores 0 would
    tiles_key=np.int64,
    key=np.int64,
    depth=np.int64,
    floor=np.int64,  # alpha as it was on entry
    alpha=np.int64,
    beta=np.int64,
    best=np.int64,
    proven=np.int64,
    favourite=np.int64,
    outplay=np.int64,  # the score of the best; -1 if there is none
    first=np.int64,  # its moves on the stack: where they start, the first untried one, and where they stop
    next=np.int64,
    stop=np.int64,
    move=np.int64,  # the one being searched
    probing=np.int64,  # whether with a null window
    saved=np.int64,  # whether `board` is filled
    line=LINE,
    board=BOARD,
)
ENDGAME = record(
    salt=np.int64,  # makes the table's entries from earlier searches miss, so that it never needs clearing
    passes=np.int64,  # begun
    hurried=np.int64,
    ply=np.int64,
    overflowed=np.int64,
    effort=np.int64,
    trial=STALL,
    filtered=np.int64,  # whether the first move must pass the search's filter
    counting=np.int64,  # whether it only counts the first moves that are worth more than the bar
    bar=np.int64,
    counted=np.int64,
    # The best answer so far
    value=np.int64,
    exact=np.int64,
    depth=np.int64,
    better=np.int64,  # than the bar
    line=LINE,
    frames=(FRAME, PLIES + 1),
    table=(ENTRY, ENTRIES),
    **MOVES,
)


@inline
def _key_of(end: Endgame, frame: Frame) -> int:
    """The salt leaves a position's place in the table alone, so that earlier searches cannot change a result."""
    stall = frame.stall
    counts = ((stall.turns << 16 | stall.scoreless) << 16 | stall.passes) << 1 | stall.at_zero
    key = frame.tiles_key ^ scramble(-1 - (counts << 1 | frame.passed))  # negative, unlike any tile's
    for hand in frame.hands:
        tiles = 1
        for place in range(hand.size):
            tiles = tiles << 8 | hand.tiles[place]
        key = scramble(key ^ tiles)
    return key ^ end.salt * ENTRIES


@inline
def _forget_other_estimates(end: Endgame, entry: Entry) -> None:
    if entry.strict != end.strict:
        entry.lower_depth *= entry.lower_depth == PROVEN
        entry.upper_depth *= entry.upper_depth == PROVEN
        entry.strict = end.strict


@inline
def _recall(end: Endgame, frame: Frame) -> bool:
    """Whether the table settles the frame. On the main line it only suggests a move, to keep the line whole."""
    entry = end.table[u(frame.key & (ENTRIES - 1))]
    if entry.key != frame.key:
        return False
    frame.favourite = entry.favourite
    _forget_other_estimates(end, entry)
    if frame.beta - frame.alpha > 1:
        return False
    if entry.lower >= frame.beta and entry.lower_depth >= frame.depth:
        frame.best, frame.proven = entry.lower, entry.lower_depth == PROVEN
        return True
    if entry.upper <= frame.alpha and entry.upper_depth >= frame.depth:
        frame.best, frame.proven = entry.upper, entry.upper_depth == PROVEN
        return True
    return False


@inline
def _remember(end: Endgame, frame: Frame) -> None:
    entry, depth = end.table[u(frame.key & (ENTRIES - 1))], PROVEN if frame.proven else frame.depth
    if entry.key != frame.key:
        entry.key, entry.lower, entry.upper, entry.lower_depth, entry.upper_depth = frame.key, -INFINITY, INFINITY, 0, 0
    entry.favourite = frame.favourite
    _forget_other_estimates(end, entry)
    # An estimate never outlives a proof that contradicts it.
    if frame.best > frame.floor:
        entry.lower, entry.lower_depth = frame.best, depth
        entry.upper_depth *= entry.upper >= frame.best
    if frame.best < frame.beta:
        entry.upper, entry.upper_depth = frame.best, depth
        entry.lower_depth *= entry.lower <= frame.best


@inline
def _is_counting(end: Endgame) -> bool:
    return end.ply == 0 and end.counting != 0


@step
def _consider(end: Endgame, frame: Frame, value: int, proven: bool, score: int, code: int, searched: bool) -> None:
    """Take in what a move is worth. If it was `searched`, the next frame holds the line after it."""
    if _is_counting(end):
        end.counted += value > end.bar
        frame.proven &= proven
        return
    frame.best = max(frame.best, value)
    frame.proven = proven if value >= frame.beta else frame.proven & proven
    if value <= frame.alpha:
        return
    frame.alpha, frame.favourite = value, mark_of(code)
    line, after = frame.line, end.frames[u(end.ply + 1)].line
    line.scores[0], line.codes[0], line.length = score, code, 1 + (after.length if searched else 0)
    for ply in range(1, line.length):
        line.scores[ply], line.codes[ply] = after.scores[ply - 1], after.codes[ply - 1]
    if searched:
        end.history[u(frame.favourite)] += frame.depth


@inline
def _answer(end: Endgame) -> None:
    """Adopt the root's best line. Until a new depth has searched the last one's favourite, that one knows better."""
    end.value, end.line = end.frames[0].alpha, end.frames[0].line


@inline
def _would_end(work: Search, end: Endgame, frame: Frame, passing: bool) -> bool:
    """Whether a pass, or else a play that scores 0, would end the game."""
    end.trial = frame.stall
    return count_turn(work.rules.turns, end.trial, False, passing, False)


@inline
def _go_out(work: Search, end: Endgame, frame: Frame) -> None:
    find_outplays(work, end, frame.hands[0], ranking.room(work.ranking) if _is_counting(end) else 1)
    frame.outplay = -1
    for place in range(work.ranking.kept):
        _, code, frame.outplay = ranking.move_at(work.ranking, place)
        value = frame.outplay + 2 * hand_value(work.rules, frame.hands[1])
        _consider(end, frame, value, True, frame.outplay, code, False)


@step
def _open(work: Search, end: Endgame, frame: Frame) -> bool:
    """Try the moves that end the game, and list the others if need be. Returns whether the table settled it."""
    frame.best, frame.proven, frame.floor, frame.favourite = -INFINITY, True, frame.alpha, -1
    frame.next = frame.stop = frame.first
    frame.line.length, frame.saved, frame.key = 0, False, _key_of(end, frame)
    if not _is_counting(end) and _recall(end, frame):
        return True
    favourite, mine, theirs = frame.favourite, frame.hands[0], frame.hands[1]
    if end.ply == 0 and end.line.length and not end.strict:  # the answer so far goes first, not a strict pass's
        favourite = mark_of(end.line.codes[0])
    frame.pass_ends = frame.passed != 0 or _would_end(work, end, frame, True)
    frame.zero_ends = _would_end(work, end, frame, False)
    work.filter.active = end.filtered and end.ply == 0
    if frame.pass_ends and not work.filter.active:
        value = hand_value(work.rules, theirs) - hand_value(work.rules, mine)
        _consider(end, frame, value, True, 0, ranking.swap_code(0), False)
    if frame.alpha < frame.beta:
        _go_out(work, end, frame)
    if frame.alpha < frame.beta:
        frame.best = max(frame.best, list_moves(work, end, frame, favourite))
    return False


@inline
def _tiles_key(work: Search, code: int) -> int:
    word, first, blanks = ranking.unpack_play(code)
    key = 0
    for place, letter in enumerate(spelling(work.lexicon, word)):
        square = first + place
        if work.board.tiles[u(square)] == EMPTY:
            across = square if square < DOWN else TWIN[u(square)]
            key ^= scramble(across << 8 | letter + (blanks & 1) * BLANKED)
            blanks >>= 1
    return key


@step
def _descend(work: Search, end: Endgame, frame: Frame) -> None:
    """Make the frame's current move, and set up the next frame to search it."""
    move, child = end.moves[u(frame.move)], end.frames[u(end.ply + 1)]
    if frame.saved:
        work.board = frame.board
    else:
        frame.board, frame.saved = work.board, True
    child.hands[0], child.hands[1] = frame.hands[1], frame.hands[0]
    take_out(child.hands[1], SUBSETS[ranking.subset_of(move.code)])
    child.passed, child.tiles_key = ranking.kind_of(move.code) == PASS, frame.tiles_key
    child.stall = frame.stall
    count_turn(work.rules.turns, child.stall, move.score != 0, child.passed != 0, False)
    if not child.passed:
        child.tiles_key ^= _tiles_key(work, move.code)
        make_play(work, move.code)
    end.listed = False
    child.depth, child.first = frame.depth - 1, frame.stop
    child.alpha, child.beta = move.score - (frame.alpha + 1 if frame.probing else frame.beta), move.score - frame.alpha
    end.ply += 1


@step
def _advance(work: Search, end: Endgame, frame: Frame) -> bool:
    """Go through the frame's moves until one needs a search. Returns whether the frame is finished."""
    while frame.alpha < frame.beta and frame.next < frame.stop:
        frame.move = next_move(end, frame)
        move = end.moves[u(frame.move)]
        if move.bound <= frame.alpha:
            frame.best = max(frame.best, move.bound)
        elif frame.depth <= 1:
            _consider(end, frame, move.estimate, False, move.score, move.code, False)
        else:
            frame.probing = frame.beta - frame.alpha > 1 and frame.alpha > -INFINITY and frame.next > frame.first + 1
            _descend(work, end, frame)
            return False
        if frame.alpha < frame.beta:
            drop_useless(end, frame)
    _remember(end, frame)
    return True


@inline
def _return(work: Search, end: Endgame) -> bool:
    """Hand a finished frame's value to the one before it. Returns whether that is finished too."""
    child = end.frames[u(end.ply)]
    end.ply -= 1
    frame = end.frames[u(end.ply)]
    move = end.moves[u(frame.move)]
    value = move.score - child.best
    if frame.probing and frame.alpha < value < frame.beta:
        frame.probing = False
        _descend(work, end, frame)
        return False
    _consider(end, frame, value, child.proven != 0, move.score, move.code, True)
    if end.ply == 0 and not end.strict:
        _answer(end)
    return _advance(work, end, frame)


@inline
def _rewind(work: Search, end: Endgame) -> None:
    if end.frames[0].saved:
        work.board = end.frames[0].board


@inline
def _deepen(work: Search, end: Endgame) -> None:
    root = end.frames[0]
    _rewind(work, end)
    depth = _PASSES[u(end.hurried), min(end.passes, _PASSES.shape[1] - 1)]
    root.depth, end.strict, end.passes = abs(depth), depth < 0, end.passes + 1
    root.alpha, root.beta = (end.bar, end.bar + 1) if end.counting else (-INFINITY, INFINITY)
    end.ply, end.listed, end.counted = 0, False, 0


@kernel
def count_in(box: Box, end_box: Box, scored: bool, passing: bool) -> bool:
    """Add a turn to the stall of the first frame, and return whether it ends the game."""
    return count_turn(box[0].rules.turns, end_box[0].frames[0].stall, scored, passing, False)


@kernel
def begin(box: Box, end_box: Box) -> None:
    """Start on the position that is on the search's board. The first frame has its `hands`, `stall` and `passed`."""
    work, end = box[0], end_box[0]
    root = end.frames[0]
    root.tiles_key = end.passes = root.first = root.saved = 0
    end.salt += 1
    wipe(end.history)
    end.exact = end.depth = end.better = end.overflowed = end.line.length = 0
    _deepen(work, end)


@kernel
def search(box: Box, end_box: Box, effort: int) -> bool:
    """Search on for about that much effort, counted in moves listed. Returns whether there is nothing more to do."""
    work, end = box[0], end_box[0]
    end.effort = 0
    while end.effort < effort and not (end.exact or end.overflowed):
        frame = end.frames[u(end.ply)]
        finished = _open(work, end, frame) or end.overflowed != 0 or _advance(work, end, frame)
        end.effort += _OPENING_EFFORT
        if end.frames[0].depth == 1:
            _answer(end)
        while finished and end.ply and not end.overflowed:
            finished = _return(work, end)
        if finished and not end.overflowed:
            if end.frames[0].proven or not end.strict:
                _answer(end)
                end.exact, end.depth, end.better = end.frames[0].proven, end.frames[0].depth, end.counted
            _deepen(work, end)
    work.filter.active = False
    return end.exact != 0 or end.overflowed != 0
