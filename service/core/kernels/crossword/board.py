"""The board as the move search sees it, and what each empty square allows.

The board is stored twice, the second time transposed, so that every play runs left to right. Each row of either
copy is a line, and an empty rim surrounds them.
"""

import numpy as np

from wordrack.core.codes import BLANKED, EMPTY, LETTER, LETTERS, MAX_SIDE, TURN
from wordrack.core.kernels.crossword.ranking import SQUARE_BITS, unpack_play
from wordrack.core.kernels.crossword.stalemate import TURN_RULES
from wordrack.core.kernels.crossword.wordmap import word_through
from wordrack.core.kernels.jit import i64, inline, record, step, u
from wordrack.core.kernels.machine import int64s, lowest, prefetch, wipe
from wordrack.core.kernels.records import Board, Rules, Search
from wordrack.core.kernels.tables import child, ends_word, first_child, follow, is_hidden, spelling

STRIDE = MAX_SIDE + 1
LINES = MAX_SIDE + 2  # in each copy
DOWN = LINES * STRIDE  # the first square of the transposed copy
SQUARES = 2 * DOWN
assert SQUARES <= 1 << SQUARE_BITS, "a square must fit in a move's code"
assert STRIDE < 31, "the columns of a line must fit in 32 bits, and the lines of both copies in 64"


def _twins() -> np.ndarray[tuple[int], np.dtype[np.int16]]:
    twins = np.zeros((2, LINES, STRIDE), np.int16)
    across = np.arange(STRIDE * STRIDE).reshape(STRIDE, STRIDE)
    twins[0, :STRIDE], twins[1, :STRIDE] = across.T + DOWN, across.T
    return twins.ravel()


TWIN = _twins()  # the same square in the other copy

RULES = record(
    size=np.int64,
    start=np.int64,  # the square that the first play covers
    symmetric=np.int64,  # whether the layout is its own transpose
    bingo_bonus=np.int64,
    turns=TURN_RULES,
    tournament=np.int64,  # the ending
    counts=(np.int32, LETTER + 1),
    values=(np.int32, 2 * BLANKED),  # by tile; a blank is worth 0 whatever it stands for
    letter_premium=(np.int8, SQUARES),
    word_premium=(np.int8, SQUARES),
)

# "Before" and "after" are the runs of tiles that touch an empty square, in its own line.
BOARD = record(
    cross_set=(np.int64, SQUARES),  # letters that make a word with the crossing line; for a tile, its own letter
    follows=(np.int64, SQUARES),  # letters that can come next in a word that starts with the run before
    precedes=(np.int64, SQUARES),  # letters that some word has just ahead of the run after
    run_key=(np.int64, SQUARES),  # on the first and the last tile of a run; 0 on an empty square
    run_score=(np.int16, SQUARES),  # the same
    cross_score=(np.int16, SQUARES),  # of the tiles that touch it in the crossing line; -1 if there are none
    before=(np.int8, SQUARES),  # how many tiles
    after=(np.int8, SQUARES),
    tiles=(np.uint8, SQUARES),
    taken=(np.int32, 2 * LINES),  # for each line, a bit for each column with a tile
    count=np.int64,  # of tiles
)
# The letters that end a word after a node of the GADDAG. Most crossings are of one tile, so the same few nodes recur.
HOOKS = record(node=np.int64, letters=np.int64)
REMEMBERED = 2048


@inline
def square_at(row: int, col: int) -> int:
    return (row + 1) * STRIDE + col + 1


@inline
def columns(rules: Rules) -> int:
    """A bit for each column of a line that is on the board."""
    return (2 << rules.size) - 2


@inline
def anchors_of(work: Search, line: int) -> int:
    """A bit for each column of a line that is empty and touches a tile."""
    lines, taken = work.board.taken, i64(work.board.taken[u(line)])
    return (taken << 1 | taken >> 1 | lines[u(line - 1)] | lines[u(line + 1)]) & ~taken & columns(work.rules)


@step
def clear(board: Board) -> None:
    for letters in (board.cross_set, board.follows, board.precedes):
        for square in range(SQUARES):
            letters[square] = LETTERS
    for square in range(SQUARES):
        board.cross_score[square] = -1
    wipe(board.run_key)
    wipe(board.run_score)
    for lengths in (board.before, board.after):
        wipe(lengths)
    wipe(board.tiles)
    wipe(board.taken)
    board.count = 0


@inline
def lay(board: Board, square: int, tile: int) -> None:
    """Put a tile down in both copies. The squares around it then need new cross-sets."""
    for copy in (square, i64(TWIN[u(square)])):
        board.tiles[u(copy)] = tile
        board.cross_set[u(copy)] = 1 << (tile & LETTER)
        board.taken[u(copy) // u(STRIDE)] |= 1 << i64(u(copy) % u(STRIDE))
    board.count += 1


@inline
def run_end(board: Board, square: int, direction: int) -> int:
    """The first empty square from this one on, in a direction."""
    while board.tiles[u(square)] != EMPTY:
        square += direction
    return square


@step
def scan_run(work: Search, square: int) -> tuple[int, int]:
    """Tell the empty squares at the two ends of the run through a tile about it. Returns those squares."""
    board, gaddag = work.board, int64s(work.lexicon.gaddag)
    right = run_end(board, square, 1)
    left, node, key, score = right - 1, gaddag[0], 0, 0
    while board.tiles[u(left)] != EMPTY:
        tile = board.tiles[u(left)]
        node = follow(gaddag, node, tile & LETTER)
        key += work.lexicon.keys[tile & LETTER]
        score += work.rules.values[tile]
        left -= 1
    board.after[u(left)] = board.before[u(right)] = right - left - 1
    for end in (left + 1, right - 1):
        board.run_key[u(end)], board.run_score[u(end)] = key, score
    board.precedes[u(left)] = node
    board.follows[u(right)] = follow(gaddag, node, TURN)
    return left, right


@step
def _joining(work: Search, start: int, letters: int, first: int, stop: int) -> int:
    """Those of the letters that lead from a node, and then through the tiles on some squares, to the end of a word."""
    gaddag, joining = int64s(work.lexicon.gaddag), 0
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        node = gaddag[u(child(start, letter))]
        for place in range(first, stop):
            node = follow(gaddag, node, work.board.tiles[u(place)] & LETTER)
        joining |= ends_word(node) << letter
    return joining


@inline
def _hooks(work: Search, node: int) -> int:
    known = work.hooks[u(first_child(node) & REMEMBERED - 1)]
    if known.node != node:
        known.node, known.letters = node, _joining(work, node, node & LETTERS, 0, 0)
    return known.letters


@step
def cross_check(work: Search, square: int) -> None:
    """Work out which letters join the runs beside an empty square into a word, for plays that cross them."""
    board, follows, precedes = work.board, work.board.follows[u(square)], work.board.precedes[u(square)]
    before, after = board.before[u(square)], board.after[u(square)]
    # With a run before, read on from its turn. Otherwise the word is the run after, read backwards, and one letter.
    if before and after:
        cross_set = _joining(work, follows, follows & precedes & LETTERS, square + 1, square + 1 + after)
    else:
        cross_set = _hooks(work, follows if before else precedes)
    twin = TWIN[u(square)]
    board.cross_set[u(twin)] = _offered(work, square, cross_set) if work.lexicon.hidden.length else cross_set
    board.cross_score[u(twin)] = board.run_score[u(square - 1)] + board.run_score[u(square + 1)]


@step
def crossing_word(work: Search, square: int, letter: int) -> int:
    """The number of the word that a letter makes with the runs beside an empty square. It must make one."""
    board = work.board
    tiles = board.tiles[square - board.before[square] : square + board.after[square] + 1]
    key = board.run_key[square - 1] + work.lexicon.keys[letter] + board.run_key[square + 1]
    return word_through(work.lexicon, key, tiles, letter)


@step
def _offered(work: Search, square: int, cross_set: int) -> int:
    """Those of the letters whose word is not hidden."""
    letters = cross_set
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        if is_hidden(work.lexicon, crossing_word(work, square, letter)):
            cross_set ^= 1 << letter
    return cross_set


@inline
def on_board(rules: Rules, square: int) -> bool:
    return 0 < i64(u(square) % u(STRIDE)) <= rules.size


@inline
def _warm_up(work: Search) -> None:
    """Follow all the runs through the GADDAG side by side. One after another, each step would wait for memory."""
    board, gaddag, runs = work.board, int64s(work.lexicon.gaddag), 0
    squares, nodes = work.found.slots, work.found.words
    for line in range(2 * LINES):
        ends = i64(board.taken[line]) & ~(board.taken[line] >> 1) & board.taken[line] << 1
        while ends:
            squares[u(runs)], nodes[u(runs)] = line * STRIDE + lowest(ends), gaddag[0]
            runs, ends = runs + 1, ends & ends - 1
    while runs:
        waiting, runs = runs, 0
        for run in range(waiting):
            tile = board.tiles[u(squares[run])]
            node = follow(gaddag, nodes[run], tile & LETTER)  # an empty square reads as the turn
            prefetch(gaddag, min(first_child(node), len(gaddag) - 1))
            squares[u(runs)], nodes[u(runs)] = squares[run] - 1, node
            runs += tile != EMPTY


@step
def find_cross_sets(work: Search) -> None:
    """Find every cross-set, after its tiles were laid on a clear one."""
    _warm_up(work)
    for line in range(2 * LINES):
        taken = i64(work.board.taken[line])
        ends = taken & ~(taken >> 1)
        while ends:
            scan_run(work, line * STRIDE + lowest(ends))
            ends &= ends - 1
        beside = (taken << 1 | taken >> 1) & ~taken & columns(work.rules)
        while beside:
            cross_check(work, line * STRIDE + lowest(beside))
            beside &= beside - 1


@step
def set_up(work: Search, cells: bytes) -> None:
    """Load a board given row by row."""
    clear(work.board)
    size = work.rules.size
    for row in range(size):
        taken = 0
        for col in range(size):
            taken |= (cells[u(row * size + col)] != EMPTY) << col
        while taken:
            lay(work.board, square_at(row, lowest(taken)), cells[u(row * size + lowest(taken))])
            taken &= taken - 1
    find_cross_sets(work)


@inline
def _update_cross_sets(work: Search, square: int) -> None:
    for end in scan_run(work, square):
        if on_board(work.rules, end):
            cross_check(work, end)


@step
def make_play(work: Search, code: int) -> None:
    """Put a play on the board, and find again only the cross-sets at the ends of its words."""
    word, first, blanks = unpack_play(code)
    for place, letter in enumerate(spelling(work.lexicon, word)):
        if work.board.tiles[u(first + place)] == EMPTY:
            lay(work.board, first + place, letter + (blanks & 1) * BLANKED)
            blanks >>= 1
            _update_cross_sets(work, TWIN[u(first + place)])
    _update_cross_sets(work, first)
